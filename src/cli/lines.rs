//! Lines of text as they arrive, however an editor saved them.

use encoding_rs::{Decoder, UTF_8};
use std::collections::VecDeque;
use std::io::{self, BufRead};

/// The most bytes of a line that are kept, so that memory stays flat on any input.
const LONGEST: usize = 1 << 16;

/// Reads UTF-8, or UTF-16 with a byte-order mark. A line ends in LF, CRLF or CR, and one that is
/// too long ends in `…`.
pub struct LineReader<R> {
    source: R,
    /// `None` once the source has ended.
    decoder: Option<Decoder>,
    decoded: VecDeque<char>,
    follows_return: bool,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(source: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        LineReader { source, decoder, decoded: VecDeque::new(), follows_return: false }
    }

    fn character(&mut self) -> io::Result<Option<char>> {
        while let (true, Some(decoder)) = (self.decoded.is_empty(), &mut self.decoder) {
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let has_ended = bytes.is_empty();
            let capacity = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(LONGEST);
            let mut text = String::with_capacity(capacity);
            let (_, read, _) = decoder.decode_to_string(bytes, &mut text, has_ended);
            self.source.consume(read);
            // Files that were joined have a mark at the start of each.
            self.decoded.extend(text.chars().filter(|&c| c != '\u{feff}'));
            self.decoder.take_if(|_| has_ended);
        }
        Ok(self.decoded.pop_front())
    }

    pub fn line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        while let Some(c) = self.character()? {
            match (c, std::mem::replace(&mut self.follows_return, c == '\r')) {
                ('\n', true) => {}
                ('\n' | '\r', _) => return Ok(Some(line)),
                _ if line.len() < LONGEST => line.push(c),
                _ if !line.ends_with('…') => line.push('…'),
                _ => {}
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}
