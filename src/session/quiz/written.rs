//! Which files look like part of an exam, by their names and a few phrases in them.
//!
//! Teachers keep their folders for years, so the phrases that are looked for here must stay in the
//! files, or stay here beside their successors.

use super::sheets::FORMATS;

/// What a file of an exam is, going by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExamFile {
    /// `exercise-01.lmx`, with its number.
    Script(usize),
    /// `exercise-01-question.svg`, with its number.
    Question(usize),
    /// `exercise-01-key.svg`, with its number.
    Key(usize),
    /// `exam.tex` or `exam.html`.
    AllQuestions,
    /// `key.tex` or `key.html`.
    AllKeys,
}

impl ExamFile {
    /// `None` if `quiz` gives no file this name.
    pub fn named(name: &str) -> Option<ExamFile> {
        let (stem, format) = name.rsplit_once('.')?;
        match (stem, format) {
            ("exam", "tex" | "html") => return Some(ExamFile::AllQuestions),
            ("key", "tex" | "html") => return Some(ExamFile::AllKeys),
            _ => {}
        }
        let numbered = stem.strip_prefix("exercise-").filter(|_| FORMATS.contains(&format))?;
        let kind = numbered.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = numbered.strip_suffix(kind)?.parse().ok()?;
        match kind {
            "" if format == "lmx" => Some(ExamFile::Script(number)),
            "-question" => Some(ExamFile::Question(number)),
            "-key" => Some(ExamFile::Key(number)),
            _ => None,
        }
    }

    /// Whether `text` is what `quiz` puts in such a file. A figure that a teacher has drawn with
    /// lazymax looks the same as a [`ExamFile::Question`] or a [`ExamFile::Key`].
    pub fn is_like(self, text: &str) -> bool {
        match self {
            ExamFile::Script(_) | ExamFile::AllKeys => self.seed(text).is_some(),
            ExamFile::AllQuestions => {
                ["\\heading{Exercise 1}", "<h2>Exercise 1</h2>"].iter().any(|it| text.contains(it))
                    && text.contains("What is its value, and which leaves are never read?")
            }
            ExamFile::Question(number) => {
                let is_figure = ["% A game tree.", "// A game tree.", "<title>A game tree</title>"]
                    .iter()
                    .any(|title| text.contains(title));
                let is_tree = ["(max", "(min"].iter().any(|root| text.starts_with(root));
                is_figure || is_headed(text, number) || (is_tree && text.contains(" A: "))
            }
            ExamFile::Key(number) => {
                let is_figure = text.contains(" finds the value ") && text.contains(" read and ");
                let is_trace = text.starts_with("; The value is ") && text.contains("\n(trace ");
                is_figure || is_headed(text, number) || is_trace
            }
        }
    }

    /// The seed that `text` names. Only scripts and the document of keys name one.
    pub fn seed(self, text: &str) -> Option<u64> {
        let rest = match self {
            ExamFile::Script(number) => text.strip_prefix(&format!("; Exercise {number} of seed ")),
            ExamFile::AllKeys => text.split("Key to exercise 1 of seed ").nth(1),
            _ => None,
        };
        rest?.split(['.', '}', '<']).next()?.parse().ok()
    }
}

/// Whether `text` is a question or a key in the format `txt`: a heading, and a drawn tree.
fn is_headed(text: &str, number: usize) -> bool {
    text.starts_with(&format!("Exercise {number}.")) && text.contains(['─', '━', '│'])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_names_that_quiz_gives_are_known() {
        assert_eq!(ExamFile::named("exercise-007.lmx"), Some(ExamFile::Script(7)));
        assert_eq!(ExamFile::named("exercise-12-key.lmx"), Some(ExamFile::Key(12)));
        assert_eq!(ExamFile::named("key.html"), Some(ExamFile::AllKeys));
        for name in ["exam.pdf", "exercise-01.svg", "exercise-01-notes.txt", "exercise-.lmx"] {
            assert_eq!(ExamFile::named(name), None, "{name}");
        }
    }

    #[test]
    fn a_script_that_is_copied_to_another_number_is_the_teachers() {
        let script = "; Exercise 3 of seed 7.\n";
        assert_eq!(ExamFile::Script(3).seed(script), Some(7));
        assert!(!ExamFile::Script(31).is_like(script));
    }
}
