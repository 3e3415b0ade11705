//! Lines of text as they arrive, however an editor saved them.

use encoding_rs::{Decoder, UTF_8};
use std::collections::VecDeque;
use std::io::{self, BufRead};

/// The most bytes of a line that are kept, so that memory stays flat on any input.
const MAX_LINE_BYTES: usize = 1 << 16;

/// Reads UTF-8, or UTF-16 with a byte-order mark. A line ends in LF, CRLF or CR, and one that is
/// too long ends in `…`.
pub struct LineReader<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<char>,
    /// Whether the last character was a CR, so that an LF now ends no further line.
    follows_return: bool,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(source: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        LineReader { source, decoder, decoded: VecDeque::new(), follows_return: false }
    }

    fn character(&mut self) -> io::Result<Option<char>> {
        while self.decoded.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let has_ended = bytes.is_empty();
            let capacity = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(MAX_LINE_BYTES);
            let mut text = String::with_capacity(capacity);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, has_ended);
            self.source.consume(read);
            // Files that were joined have a byte-order mark at the start of each.
            self.decoded.extend(text.chars().filter(|&c| c != '\u{feff}'));
            if has_ended {
                self.decoder = None;
            }
        }
        Ok(self.decoded.pop_front())
    }

    /// The next line without its ending, or `None` at the end of the input.
    pub fn line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        while let Some(c) = self.character()? {
            let follows_return = std::mem::replace(&mut self.follows_return, c == '\r');
            match c {
                '\n' if follows_return => {}
                '\n' | '\r' => return Ok(Some(line)),
                _ if line.len() < MAX_LINE_BYTES => line.push(c),
                _ if !line.ends_with('…') => line.push('…'),
                _ => {}
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<String> {
        // A buffer of one byte splits every character and every CRLF.
        let mut reader = LineReader::new(io::BufReader::with_capacity(1, bytes));
        std::iter::from_fn(|| reader.line().unwrap()).collect()
    }

    #[test]
    fn every_kind_of_line_ending_ends_one_line() {
        assert_eq!(lines("α\r\nb\rc\n\nd".as_bytes()), ["α", "b", "c", "", "d"]);
    }

    #[test]
    fn a_long_line_is_cut_short() {
        let long = "x".repeat(MAX_LINE_BYTES);
        assert_eq!(lines(format!("{long}xx\ny").as_bytes()), [format!("{long}…"), "y".into()]);
    }
}
