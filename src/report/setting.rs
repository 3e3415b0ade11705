//! The one table of search options.
//!
//! Calls and `:set` are parsed by it. Help, completion and the web page list what it says, and the
//! flags of `quiz` and `check` are made from it. `docs/architecture.md` lists the steps to add an option.

use super::{Algorithm, Fail, Options};
use crate::base::Num;
use crate::search::Cut;
use crate::tree::Sum;
use std::time::Duration;

/// The name of one option, in the order of [`SETTINGS`]. Add a new one last: the answers that the web
/// page has saved depend on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Depth,
    Window,
    Cut,
    Fail,
    From,
    Bounds,
    Sum,
    Time,
    Threads,
    Table,
    Moves,
    Seed,
    With,
    View,
}

/// All that is known of one option.
pub struct SettingRow {
    pub setting: Setting,
    pub name: &'static str,
    /// An example, and what it does, for `:help`.
    pub usage: &'static str,
    pub purpose: &'static str,
    /// Whether a search takes it. None takes those that only say how to watch one.
    pub is_taken_by: fn(Algorithm) -> bool,
    pub accepts: Accepts,
    /// The label of its menu in the web page, if it has one.
    pub menu: Option<&'static str>,
}

/// The values that an option accepts, and how each is stored.
pub enum Accepts {
    /// One of these words. The first is the default.
    Word(&'static [Alternative]),
    /// A whole number from `least` to `most`. An error calls it `what`.
    Whole { what: &'static str, least: u64, most: u64, store: fn(&mut Options, u64) },
    /// Any whole number.
    Seed(fn(&mut Options, u64)),
    /// A number that is not negative.
    Amount { what: &'static str, store: fn(&mut Options, &Num) },
    /// `[LOW HIGH]`, where LOW is below HIGH.
    Window(fn(&mut Options, Num, Num)),
    /// `[LOW HIGH]`, where the two may be equal.
    Interval(fn(&mut Options, Num, Num)),
    /// The first for a single value, and the second for a vector.
    Either(&'static Accepts, &'static Accepts),
    /// The name of a search. It chooses what to run, and is not stored in the options.
    Search,
}

/// One of the words that an option accepts.
pub struct Alternative {
    pub word: &'static str,
    /// What it means, in a menu.
    pub caption: &'static str,
    pub store: fn(&mut Options),
}

pub const SETTINGS: &[SettingRow] = &[
    SettingRow {
        setting: Setting::Depth,
        name: "depth",
        usage: ":depth N",
        purpose: "stop after N plies, at static values",
        is_taken_by: |_| true,
        accepts: Accepts::Whole {
            what: "a depth",
            least: 0,
            most: u32::MAX as u64 - 1,
            store: |options, plies| options.depth = plies.try_into().ok(),
        },
        menu: None,
    },
    SettingRow {
        setting: Setting::Window,
        name: "window",
        usage: ":window [A B]",
        purpose: "the root's α and β",
        is_taken_by: has_window,
        accepts: Accepts::Window(|options, alpha, beta| options.window = Some((alpha, beta))),
        menu: None,
    },
    SettingRow {
        setting: Setting::Cut,
        name: "cut",
        usage: ":cut :strict",
        purpose: "cut on α > β only, where :equal cuts on α ≥ β",
        is_taken_by: has_window,
        accepts: Accepts::Word(&[
            word("equal", "α ≥ β", |options| options.cut = Cut::Equal),
            word("strict", "α > β", |options| options.cut = Cut::Strict),
        ]),
        menu: Some("Cut when"),
    },
    SettingRow {
        setting: Setting::Fail,
        name: "fail",
        usage: ":fail :hard",
        purpose: "clamp each value to its window, unlike :soft; :clamped does so before the test",
        is_taken_by: has_window,
        accepts: Accepts::Word(&[
            word("soft", "fail soft", |options| options.fail = Fail::Soft),
            word("hard", "fail hard", |options| options.fail = Fail::Hard),
            word("clamped", "clamp, then test", |options| options.fail = Fail::Clamped),
        ]),
        menu: Some("Bounds"),
    },
    SettingRow {
        setting: Setting::From,
        name: "from",
        usage: ":from :right",
        purpose: "visit children from the right, not the :left",
        is_taken_by: |search| !search.is_engine(),
        accepts: Accepts::Word(&[
            word("left", "left to right", |options| options.from_right = false),
            word("right", "right to left", |options| options.from_right = true),
        ]),
        menu: Some("Go from"),
    },
    SettingRow {
        setting: Setting::Bounds,
        name: "bounds",
        usage: ":bounds [LO HI]",
        purpose: "every leaf lies within these; star1 and interval-search prune by them",
        is_taken_by: |search| !search.is_for_players() || search == Algorithm::PRUNED_MAX_N,
        accepts: Accepts::Interval(|options, low, high| options.bounds = Some((low, high))),
        menu: None,
    },
    SettingRow {
        setting: Setting::Sum,
        name: "sum",
        usage: ":sum S",
        purpose: "a payoff's entries add up to S at most, or lie in [LO HI]; for pruned-max-n",
        is_taken_by: Algorithm::is_for_players,
        accepts: Accepts::Either(
            &Accepts::Amount {
                what: "a sum",
                store: |options, most| options.sum = Some(Sum::AtMost(most.clone())),
            },
            &Accepts::Interval(|options, low, high| options.sum = Some(Sum::Within(low, high))),
        ),
        menu: None,
    },
    SettingRow {
        setting: Setting::Time,
        name: "time",
        usage: ":time SECONDS",
        purpose: "the time that deepen, solve and mcts may take",
        is_taken_by: Algorithm::is_engine,
        accepts: Accepts::Amount { what: "a time", store: store_time },
        menu: None,
    },
    SettingRow {
        setting: Setting::Threads,
        name: "threads",
        usage: ":threads N",
        purpose: "the threads of deepen and solve",
        is_taken_by: Algorithm::is_engine,
        accepts: Accepts::Whole {
            what: "the number of threads",
            least: 1,
            most: 256,
            store: |options, threads| options.threads = threads.try_into().ok(),
        },
        menu: None,
    },
    SettingRow {
        setting: Setting::Table,
        name: "table-mb",
        usage: ":table-mb N",
        purpose: "the size of their transposition table, in MiB",
        is_taken_by: Algorithm::is_engine,
        accepts: Accepts::Amount { what: "a table's size", store: store_table_size },
        menu: None,
    },
    SettingRow {
        setting: Setting::Moves,
        name: "moves",
        usage: ":moves :all",
        purpose: "have them value every move of the root, not only the :best",
        is_taken_by: Algorithm::is_engine,
        accepts: Accepts::Word(&[
            word("best", "the best move", |options| options.all_moves = false),
            word("all", "every move", |options| options.all_moves = true),
        ]),
        menu: None,
    },
    SettingRow {
        setting: Setting::Seed,
        name: "seed",
        usage: ":seed S",
        purpose: "have them pick among equal moves by this seed, which also draws the playouts of mcts",
        is_taken_by: Algorithm::is_engine,
        accepts: Accepts::Seed(|options, seed| options.seed = Some(seed)),
        menu: None,
    },
    SettingRow {
        setting: Setting::With,
        name: "with",
        usage: ":with SEARCH",
        purpose: "the search to trace, step through, draw or mark",
        is_taken_by: |_| false,
        accepts: Accepts::Search,
        menu: None,
    },
    SettingRow {
        setting: Setting::View,
        name: "view",
        usage: ":view :mover",
        purpose: "tell values as negamax sees them, not as :max does",
        is_taken_by: |_| false,
        accepts: Accepts::Word(&[
            word("max", "as MAX sees them", |options| options.as_mover = false),
            word("mover", "negated, as in negamax", |options| options.as_mover = true),
        ]),
        menu: Some("Values"),
    },
];

impl Setting {
    pub const fn row(self) -> &'static SettingRow {
        &SETTINGS[self as usize]
    }

    pub fn named(name: &str) -> Option<Setting> {
        SETTINGS.iter().find(|row| row.name == name).map(|row| row.setting)
    }

    /// Whether `play` and `mcts` take it.
    pub fn limits_play(self) -> bool {
        matches!(self, Setting::Depth | Setting::Time | Setting::Seed)
    }

    /// Whether it changes the tree and not the search, so that a user's own search can have it too.
    pub fn reshapes(self) -> bool {
        matches!(self, Setting::Depth | Setting::From)
    }

    /// Whether some search that tells its steps takes it. None takes `:with` or `:view`.
    pub fn is_watchable(self) -> bool {
        Algorithm::ALL.iter().any(|search| !search.is_engine() && search.takes(self))
    }
}

impl SettingRow {
    /// The words that it accepts. There are none if its value is of another kind.
    pub fn alternatives(&self) -> &'static [Alternative] {
        if let Accepts::Word(alternatives) = self.accepts { alternatives } else { &[] }
    }
}

const fn word(word: &'static str, caption: &'static str, store: fn(&mut Options)) -> Alternative {
    Alternative { word, caption, store }
}

fn has_window(search: Algorithm) -> bool {
    !search.is_engine() && !search.is_for_players()
}

/// A time of more than 30 years is no limit.
fn store_time(options: &mut Options, seconds: &Num) {
    let seconds = seconds.to_f64();
    options.time = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds < 1e9);
}

fn store_table_size(options: &mut Options, mebibytes: &Num) {
    let bytes = mebibytes.times(&Num::Int(1 << 20)).quot(&Num::ONE).ok();
    options.table_bytes = Some(bytes.and_then(|bytes| bytes.whole()).unwrap_or(usize::MAX));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_to_its_own_row() {
        for row in SETTINGS {
            assert_eq!(row.setting.row().name, row.name);
            assert_eq!(Setting::named(row.name), Some(row.setting));
            assert!(row.usage.starts_with(&format!(":{} ", row.name)));
        }
    }

    #[test]
    fn the_first_word_of_an_option_is_its_default() {
        for first in SETTINGS.iter().filter_map(|row| row.alternatives().first()) {
            let mut options = Options::default();
            (first.store)(&mut options);
            assert_eq!(
                format!("{options:?}"),
                format!("{:?}", Options::default()),
                "{}",
                first.word
            );
        }
    }
}
