//! The words that fit at the cursor.

use super::brackets::{OpenBracket, levels};
use super::options::{OptionWords, options_of, plot_options, values_of};
use super::{Vocabulary, without_prompts};
use crate::builtins::{self, LIBRARY};
use crate::report::{Algorithm, Setting};
use crate::session::commands::COMMANDS;
use crate::session::help;
use crate::session::set::{DIALECTS, dialect_word};
use crate::syntax::Dialect;
use crate::syntax::token::{Token, is_word};
use itertools::Itertools;

/// What may stand at a place in an entry.
enum Expected {
    /// One of these words, which a command takes with or without a colon.
    Word(Vec<String>),
    /// One of the values of an option. Those that are keywords have their colon.
    Value(Vec<String>),
    /// Any name, or one of these keywords.
    Argument(Vec<String>),
}

impl Vocabulary {
    /// Where the last word of `before` starts, and the words that it may become.
    pub fn complete(&self, before: &str) -> (usize, Vec<String>) {
        let lead = before.trim_end_matches(is_word);
        let typed = &before[lead.len()..];
        let has_colon = lead.ends_with(':');
        let words = match self.expected(lead) {
            Expected::Word(words) => words,
            Expected::Value(words) | Expected::Argument(words) if has_colon => {
                words.iter().filter_map(|word| word.strip_prefix(':')).map_into().collect()
            }
            Expected::Value(words) if words.iter().any(|word| word.starts_with(typed)) => words,
            Expected::Value(_) | Expected::Argument(_) => self.all_names().collect(),
        };
        let fitting = words.into_iter().filter(|word| word.starts_with(typed));
        (lead.len(), fitting.sorted().dedup().collect())
    }

    /// Whether one of an option's few values is due after `lead`.
    pub fn expects_value(&self, lead: &str) -> bool {
        matches!(self.expected(lead), Expected::Value(_))
    }

    fn all_names(&self) -> impl Iterator<Item = String> {
        self.names.iter().map(|(name, _)| name.clone())
    }

    fn expected(&self, lead: &str) -> Expected {
        let lead = without_prompts(lead.to_owned());
        if lead.trim_start() == ":" {
            return Expected::Word(COMMANDS.map(|command| command.name.into()).into());
        }
        let levels = levels(lead.strip_suffix(':').unwrap_or(&lead));
        match levels.as_slice() {
            [whole] if let Some((Token::Keyword(command), _)) = whole.items.first() => {
                self.in_command(command, whole)
            }
            [.., call] if let Some(head) = call.head() => self.in_call(head, call),
            // The value of an option may be a vector of its words.
            [.., call, OpenBracket { bracket: Some('['), .. }]
                if let Some(options) = call.head().and_then(|head| self.options(head, call))
                    && let [.., (Token::Keyword(name), _), _] = call.items.as_slice() =>
            {
                value_of(name, options)
            }
            _ => Expected::Argument(all_options()),
        }
    }

    fn in_command(&self, command: &str, line: &OpenBracket) -> Expected {
        match (command, &line.items[1..]) {
            ("help", []) => {
                Expected::Word(help::topics().map_into().chain(self.all_names()).collect())
            }
            ("set", given) if given.len().is_multiple_of(2) => {
                Expected::Word(help::settable().map(|option| option.name.into()).collect())
            }
            ("set", [.., (Token::Word(option) | Token::Keyword(option), _)]) => {
                Expected::Word(settable_words(option))
            }
            ("trace" | "step" | "compare", _) => {
                among_options(line, options_in(command, Dialect::Lazymax, line).unwrap_or_default())
            }
            _ => Expected::Word(Vec::new()),
        }
    }

    fn in_call(&self, head: &str, call: &OpenBracket) -> Expected {
        match self.options(head, call) {
            Some(options) => among_options(call, options),
            None => Expected::Argument(all_options()),
        }
    }

    /// The options of `call`, if its `head` is a built-in that has any.
    pub(super) fn options(&self, head: &str, call: &OpenBracket) -> Option<Vec<OptionWords>> {
        if self.is_plot(call) {
            return Some(plot_options());
        }
        if self.is_defined(head) { None } else { options_in(head, self.dialect, call) }
    }
}

fn options_in(head: &str, dialect: Dialect, call: &OpenBracket) -> Option<Vec<OptionWords>> {
    let with = call.items.iter().tuple_windows().find_map(|pair| match pair {
        ((Token::Keyword("with"), _), (Token::Word(search), _)) => Algorithm::named(search),
        _ => None,
    });
    Some(options_of(LIBRARY.builtin(head, dialect)?, with)).filter(|options| !options.is_empty())
}

/// What comes next in `call`: the value of its last option, or an option that it lacks so far.
fn among_options(call: &OpenBracket, mut options: Vec<OptionWords>) -> Expected {
    let mut arguments = call.items.iter().skip(1);
    while let Some((token, _)) = arguments.next() {
        if let Token::Keyword(name) = token {
            if arguments.next().is_none() {
                return value_of(name, options);
            }
            options.retain(|option| option.name != *name);
        }
    }
    Expected::Argument(options.iter().map(|option| format!(":{}", option.name)).collect())
}

fn value_of(name: &str, options: Vec<OptionWords>) -> Expected {
    match options.into_iter().find(|option| option.name == name) {
        Some(option) if !option.values.is_empty() => Expected::Value(option.values),
        _ => Expected::Argument(Vec::new()),
    }
}

/// The words that `:set` takes for `option`.
fn settable_words(option: &str) -> Vec<String> {
    if option == "dialect" {
        return DIALECTS.map(|dialect| dialect_word(dialect).into()).into();
    }
    let values = Setting::named(option).map(Setting::row).map(values_of).unwrap_or_default();
    values.iter().map(|value| value.trim_start_matches(':').into()).collect()
}

/// The options of all built-ins, for a place that may hand its keywords on to any of them.
fn all_options() -> Vec<String> {
    let options = builtins::all().flat_map(|builtin| options_of(builtin, None));
    options.map(|option| format!(":{}", option.name)).collect()
}

#[cfg(test)]
mod tests {
    use crate::session::Session;
    use crate::syntax::token::is_word;

    fn offers(before: &str) -> String {
        Session::new().vocabulary().complete(before).1.join(" ")
    }

    #[test]
    fn a_call_offers_its_own_options_that_are_not_given_yet() {
        assert_eq!(offers("(lazy-negamax it :"), "bounds cut depth fail from window");
        assert_eq!(offers("(lazy-negamax (max 1 2) :cut :strict :depth 2 :f"), "fail from");
        assert_eq!(offers("(uniform 2 3 :"), "order range seed");
        assert_eq!(offers("(play g :"), "depth players seed time");
        assert_eq!(offers("(order t :"), "best fewest reverse worst");
        assert_eq!(offers(":trace :with max-n :"), "depth from sum view");
    }

    #[test]
    fn an_option_offers_its_own_values() {
        assert_eq!(offers(":set cut "), "equal strict");
        assert_eq!(offers(":set depth 2 fail :h"), "hard");
        assert_eq!(offers(":set depth "), "");
        assert_eq!(offers("(alpha-beta t :cut "), ":equal :strict");
        assert_eq!(offers("(alpha-beta t :depth :"), "");
        assert_eq!(offers("(uniform 2 3 :order :"), "best random worst");
        assert_eq!(offers("(trace t :with m"), "max-n minimax mtdf");
        assert_eq!(offers("(play g :players [:human :"), "ai human mcts random");
        assert_eq!(offers("(verify f :infinities t"), "true");
    }

    #[test]
    fn a_figure_that_may_be_a_plot_offers_the_options_of_a_plot() {
        assert_eq!(offers("(figure tb \"a.svg\" :lo"), "log");
        assert_eq!(offers("(figure (table r) \"a.svg\" :"), "log title x y y-label");
        assert_eq!(offers("(figure tb \"a.svg\" :x :d :log :"), "both x y");
    }

    #[test]
    fn every_keyword_that_is_offered_is_one_word() {
        let (_, words) = Session::new().vocabulary().complete("(my-search t :");
        assert!(words.contains(&"depth".to_owned()));
        assert!(words.iter().all(|word| word.chars().all(is_word) && !word.contains('|')));
    }
}
