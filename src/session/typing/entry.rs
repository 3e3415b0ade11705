//! What people type and paste that is not quite the language: prompts, and commands with no colon.

use super::{Vocabulary, ends_in_string, open_brackets, tokens};
use crate::session::commands::COMMANDS;
use crate::syntax::token::{Token, is_word};
use itertools::Itertools;

/// The prompt of the REPL, as the manual shows it.
const PROMPT: &str = "> ";

/// In a call of one of these, a line such as `:step 2` is a key and not a command.
const KEY_TAKERS: [&str; 6] = ["assoc", "hash-map", "case", "get", "->", "->>"];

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
    /// If the last line of `entry` is a command while a bracket or a string is open, the lines
    /// before it and that line.
    pub fn split_at_command<'a>(&self, entry: &'a str) -> Option<(&'a str, &'a str)> {
        let (before, line) = entry.rsplit_once('\n')?;
        let line = line.trim();
        let is_command = if ends_in_string(before) {
            // Any longer line is more likely to be the string's own text.
            !line.contains(' ') && self.asks_for_help_or_end(before, line)
        } else {
            !open_brackets(before).is_empty()
                && (self.asks_for_help_or_end(before, line) || self.is_other_command(before, line))
        };
        is_command.then_some((before, line))
    }

    fn asks_for_help_or_end(&self, before: &str, line: &str) -> bool {
        if let Some(command) = line.strip_prefix(':') {
            return is_help_or_quit(command);
        }
        let name = line.split(' ').next().unwrap_or_default();
        // The entry may bind the name, as `(let [help 1]` does.
        let is_own_name =
            self.is_defined(name) || tokens(before).any(|(word, _)| word == Token::Word(name));
        is_help_or_quit(line) && !is_own_name
    }

    /// Whether `line` starts with the name of a command, and does not continue `before`.
    fn is_other_command(&self, before: &str, line: &str) -> bool {
        let Some((Token::Keyword(name), _)) = tokens(line).next() else { return false };
        let is_known = COMMANDS.iter().any(|command| command.name == name.trim_end_matches('!'));
        is_known && is_balanced(line) && !self.takes_keyword(before, name)
    }

    /// Whether the keyword `name` is a key or an option in the innermost bracket of `before`.
    fn takes_keyword(&self, before: &str, name: &str) -> bool {
        let Some(open) = open_brackets(before).pop() else { return false };
        let Some(head) = open.head() else { return open.bracket == Some('{') };
        let options = self.options(head, &open).unwrap_or_default();
        KEY_TAKERS.contains(&head) || options.iter().any(|option| option.name == name)
    }
}

/// Whether `line` closes just the brackets that it opens.
fn is_balanced(line: &str) -> bool {
    open_brackets(line).is_empty() && !open_brackets(&format!("({line}")).is_empty()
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
    fn any_command_breaks_off_an_entry_unless_it_continues_a_call_or_a_map() {
        let vocabulary = Session::new().vocabulary();
        for (entry, is_command) in [
            ("(max 1\n:save z.lmx", true),
            ("(max 1\n:save! z.lmx", true),
            ("[[3 12]\n:trace", true),
            ("(max 1\n:step (min 1 2)", true),
            ("(str \"a\nquit", true),
            ("\"a\n:quit", true),
            ("(alpha-beta t\n:cut :strict", false),
            ("(figure t \"a.svg\"\n:step 3", false),
            ("(f t\n:step 3)", false),
            ("{:a 1\n:load 2", false),
            ("(assoc m\n:step 2", false),
        ] {
            assert_eq!(vocabulary.split_at_command(entry).is_some(), is_command, "{entry}");
        }
    }

    #[test]
    fn help_and_quit_are_commands_within_brackets_unless_they_are_names() {
        let mut session = Session::new();
        session.run("(def exit 1)");
        let vocabulary = session.vocabulary();
        assert_eq!(vocabulary.split_at_command("(max 1\n  quit"), Some(("(max 1", "quit")));
        assert_eq!(vocabulary.split_at_command("(max\n:help max"), Some(("(max", ":help max")));
        for entry in ["(max 1\nexit", "(let [help 1]\nhelp", "(str \"a\nhelp me", "(max 1\nhelp)"] {
            assert_eq!(vocabulary.split_at_command(entry), None, "{entry}");
        }
    }
}
