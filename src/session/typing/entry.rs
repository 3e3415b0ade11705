//! What people type and paste that is not quite the language: prompts, and commands with no colon.

use super::{Vocabulary, ends_in_string, open_brackets, tokens};
use crate::syntax::token::{Token, is_word};
use itertools::Itertools;

/// The prompt of the REPL, as the manual shows it.
const PROMPT: &str = "> ";

/// `text` without the prompts that were pasted with it. Within brackets, `>` is the function.
pub fn without_prompts(text: String) -> String {
    if !text.trim_start().starts_with(PROMPT) {
        return text;
    }
    let mut kept = String::new();
    let mut copied_to = 0;
    let mut depth = 0_usize;
    for (token, bytes) in tokens(&text) {
        match token {
            Token::Open(_) | Token::OpenFunction | Token::OpenSet => depth += 1,
            Token::Close(_) => depth = depth.saturating_sub(1),
            Token::Word(">") if depth == 0 && text[bytes.start..].starts_with(PROMPT) => {
                let before = text[..bytes.start].trim_end_matches([' ', '\t']);
                if before.is_empty() || before.ends_with('\n') {
                    kept += &text[copied_to..before.len()];
                    copied_to = bytes.start + PROMPT.len();
                }
            }
            _ => {}
        }
    }
    kept + &text[copied_to..]
}

/// The command that `text` means if it is `help`, `help NAME`, `quit` or `exit`, and the user has
/// not defined that name.
pub fn bare_command(text: &str, is_defined: &dyn Fn(&str) -> bool) -> Option<String> {
    let text = text.trim();
    let name = text.split(' ').next()?;
    (is_help_or_quit(text) && !is_defined(name)).then(|| format!(":{text}"))
}

fn is_help_or_quit(text: &str) -> bool {
    match text.split(' ').take(3).collect_vec().as_slice() {
        ["help" | "quit" | "exit"] => true,
        ["help", topic] => topic.trim_start_matches(':').chars().all(is_word),
        _ => false,
    }
}

impl Vocabulary {
    /// If the last line of `entry` asks for help or for the end while a bracket is open, the lines
    /// before it and that line.
    pub fn split_at_command<'a>(&self, entry: &'a str) -> Option<(&'a str, &'a str)> {
        let (before, line) = entry.rsplit_once('\n')?;
        let line = line.trim();
        let command = line.strip_prefix(':').unwrap_or(line);
        let name = command.split(' ').next()?;
        // The entry may bind the name, as `(let [help 1]` does.
        let is_own_name = command == line
            && (self.is_defined(name) || tokens(before).any(|(word, _)| word == Token::Word(name)));
        let is_in_brackets = !open_brackets(before).is_empty() && !ends_in_string(before);
        (is_help_or_quit(command) && is_in_brackets && !is_own_name).then_some((before, line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;

    #[test]
    fn only_a_prompt_outside_brackets_and_strings_is_dropped() {
        for (text, kept) in [
            ("> (def a 1)\n> (inc a)", "(def a 1)\n(inc a)"),
            ("> (\n> 2 1)", "(\n> 2 1)"),
            ("> \"a\n> b\"", "\"a\n> b\""),
            ("(\n> 2 1)", "(\n> 2 1)"),
            (">", ">"),
        ] {
            assert_eq!(without_prompts(text.to_owned()), kept);
        }
    }

    #[test]
    fn help_and_quit_are_commands_within_brackets_unless_they_are_names() {
        let mut session = Session::new();
        session.run("(def exit 1)");
        let vocabulary = session.vocabulary();
        assert_eq!(vocabulary.split_at_command("(max 1\n  quit"), Some(("(max 1", "quit")));
        assert_eq!(vocabulary.split_at_command("(max\n:help max"), Some(("(max", ":help max")));
        for entry in ["(max 1\nexit", "(let [help 1]\nhelp", "(str \"a\nquit", "(max 1\nhelp)"] {
            assert_eq!(vocabulary.split_at_command(entry), None, "{entry}");
        }
    }
}
