//! Bytes to text.

use crate::base::{Fault, Span};
use encoding_rs::Encoding;

/// The largest script, in bytes.
pub const MAX_SCRIPT: usize = 64 << 20;

/// The text of a file. Its lines end in `\n`.
pub struct Decoded {
    /// What is not valid in the encoding stands as U+FFFD here.
    pub text: String,
    /// The encoding, if some bytes are not valid in it.
    failed: Option<&'static Encoding>,
}

/// Reads `bytes` as their byte-order mark says, or else in `encoding`.
pub fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<Decoded, Fault> {
    check_size(bytes.len())?;
    let (text, encoding, has_errors) = encoding.decode(bytes);
    Ok(Decoded { text: normalized(text.into_owned())?, failed: has_errors.then_some(encoding) })
}

impl Decoded {
    /// The error for the first bytes that are not valid, if there are any. `source` is the number
    /// by which its span names this text.
    pub fn fault(&self, source: u32) -> Option<Fault> {
        let encoding = self.failed?;
        let at = self.text.find(char::REPLACEMENT_CHARACTER)?;
        let line = self.text[..at].matches('\n').count() + 1;
        let start = u32::try_from(at).ok()?;
        let hint = "save the file as UTF-8, or name its encoding: --encoding windows-1252 for \
                    Western Europe, windows-1250 for Central Europe, windows-1251 for Cyrillic";
        let fault = Fault::new(format!("line {line} is not valid {}", encoding.name()));
        Some(fault.hint(hint).at(Span { source, start, end: start + 3 }))
    }

    pub fn into_valid(self) -> Result<String, Fault> {
        self.fault(0).map_or(Ok(self.text), Err)
    }
}

/// `text`, with `\n` at the end of each line. It fails if `text` is too long, or is no text.
pub fn normalized(text: String) -> Result<String, Fault> {
    check_size(text.len())?;
    if text.contains('\0') {
        return Err(Fault::new("this is binary data, not a script").hint(
            "save it as plain text in UTF-8, or give its encoding, as in --encoding utf-16le",
        ));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn check_size(bytes: usize) -> Result<(), Fault> {
    if bytes > MAX_SCRIPT {
        return Err(Fault::new("the script is larger than the limit of 64 MiB")
            .hint("split it, or generate the tree with `uniform` or `unfold`"));
    }
    Ok(())
}
