//! The checksum in the last line of each figure and document that `quiz` writes.
//!
//! It covers the file's name, its text and the scripts of its exercises. So it shows that the file
//! is unchanged and belongs to those scripts, however a later version would draw them. Teachers
//! keep their folders for years, so neither the line nor the way to compute it may change.

use crate::lesson::Exercise;
use crate::render::lesson::exercise;
use itertools::Itertools;

const WORDS: &str = "By this checksum, lazymax quiz knows that the file is unchanged:";

/// `text` with the seal as its last line. A format that is no figure gets none.
pub fn sealed(text: String, name: &str, exercises: &[Exercise]) -> String {
    match seal(&text, name, exercises) {
        Some(line) => text + &line,
        None => text,
    }
}

/// Whether `text` has a seal, be it broken or not.
pub fn is_present(text: &str) -> bool {
    text.contains(WORDS)
}

/// Whether `text` is just what was sealed under this name for these exercises.
pub fn is_intact(text: &str, name: &str, exercises: &[Exercise]) -> bool {
    let Some(last_line) = text.split_inclusive('\n').next_back() else { return false };
    let body = &text[..text.len() - last_line.len()];
    seal(body, name, exercises).is_some_and(|line| line == last_line)
}

fn seal(body: &str, name: &str, exercises: &[Exercise]) -> Option<String> {
    let (open, close) = match name.rsplit_once('.')?.1 {
        "svg" | "html" => ("<!--", " -->"),
        "tex" => ("%", ""),
        "dot" => ("//", ""),
        _ => return None,
    };
    let scripts = exercises.iter().map(exercise::script).join("");
    let sum = checksum(&[name, &scripts, body].join("\0"));
    Some(format!("{open} {WORDS} {sum:016x}{close}\n"))
}

/// The 64-bit FNV-1a hash, written out so that no update of a dependency can change it.
pub fn checksum(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;
    text.bytes().fold(OFFSET_BASIS, |sum, byte| (sum ^ u64::from(byte)).wrapping_mul(PRIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_checksum_is_fnv_1a() {
        assert_eq!(checksum("foobar"), 0x8594_4171_f739_67e8);
    }

    #[test]
    fn any_change_breaks_the_seal() {
        let text = sealed("A tree.\n".to_owned(), "key.tex", &[]);
        assert!(is_intact(&text, "key.tex", &[]));
        assert!(!is_intact(&text, "exam.tex", &[]));
        for changed in
            [text.replace("tree", "Tree"), format!("{text}% mine\n"), format!("\n{text}")]
        {
            assert!(is_present(&changed) && !is_intact(&changed, "key.tex", &[]), "{changed}");
        }
    }
}
