//! Bytes to text, however an editor saved them.

use crate::tree::Fault;
use encoding_rs::{Encoding, WINDOWS_1252};

/// The largest script, in bytes.
pub const MAX_SCRIPT: usize = 64 << 20;

/// Reads UTF-8, UTF-16 with a byte-order mark, or else Windows-1252. Lines end in `\n` afterwards.
pub fn decode(bytes: Vec<u8>) -> Result<String, Fault> {
    if bytes.len() > MAX_SCRIPT {
        return Err(Fault::new("the script is larger than the limit of 64 MiB")
            .hint("split it, or generate the tree with `uniform` or `unfold`"));
    }
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, mark)) => {
            encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
        }
        None => String::from_utf8(bytes).unwrap_or_else(|error| {
            WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
        }),
    };
    if text.contains('\0') {
        return Err(Fault::new("this is binary data, not a script")
            .hint("save it as plain text in UTF-8, or in UTF-16 with a byte-order mark"));
    }
    Ok(if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}
