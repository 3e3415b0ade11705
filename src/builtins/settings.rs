//! The options of a search: those written in a call, over those of `:set`.

use super::keywords::{Keywords, choice, interval, pair, seed};
use crate::base::{Fault, Num};
use crate::eval::call::{Call, whole};
use crate::eval::scope::Defaults;
use crate::eval::value::Value;
use crate::report::{Accepts, Algorithm, Options, SETTINGS, Setting};
use crate::tree::GameTree;
use itertools::Itertools;

/// The options that say how to watch a search, and not how to run it.
pub const WATCHING: [&str; 2] = [Setting::With.row().name, Setting::View.row().name];

impl Defaults {
    /// These defaults with `setting` set to `value`, or else unset.
    pub fn with(&self, setting: Setting, value: Option<Value>) -> Result<Defaults, Fault> {
        let row = setting.row();
        if let Some(value) = &value {
            // A value that no search could take is an error at once.
            store(&mut Options::default(), &row.accepts, value)?;
        }
        let others = self.0.iter().filter(|(name, _)| *name != row.name).cloned();
        Ok(Defaults(others.chain(value.map(|value| (row.name, value))).collect()))
    }

    fn get(&self, setting: Setting) -> Option<&Value> {
        self.0.iter().find(|(name, _)| *name == setting.row().name).map(|(_, value)| value)
    }

    /// The options for `tree`. If its file states a rule for cutoffs, that overrides the default.
    pub fn options(&self, tree: Option<&GameTree>) -> Result<Options, Fault> {
        let mut options = Options::default();
        for (name, value) in &self.0 {
            if let Some(setting) = Setting::named(name) {
                store(&mut options, &setting.row().accepts, value)?;
            }
        }
        if let Some((_, cut)) = tree.and_then(|tree| tree.provenance()?.rules) {
            options.cut = cut;
        }
        Ok(options)
    }

    /// The search for `tree` where a call names none.
    pub fn algorithm(&self, tree: &GameTree, options: &Options) -> Result<Algorithm, Fault> {
        let fitting = Algorithm::fitting(tree, options)?;
        let asked =
            tree.provenance().and_then(|from| from.rules).map(|(name, _)| Value::text(name));
        let chosen = asked.as_ref().or(self.get(Setting::With)).map(algorithm).transpose()?;
        Ok(chosen.filter(|set| set.is_for_players() == fitting.is_for_players()).unwrap_or(fitting))
    }
}

/// Reads `value` as an option that `accepts` such values, and stores it in `options`.
fn store(options: &mut Options, accepts: &Accepts, value: &Value) -> Result<(), Fault> {
    match *accepts {
        Accepts::Word(alternatives) => {
            let words = alternatives.iter().map(|one| (one.word, one.store)).collect_vec();
            choice(value, &words)?(options);
        }
        Accepts::Whole { what, least, most, store } => {
            store(options, whole(value, what, (least, most))?);
        }
        Accepts::Seed(store) => store(options, seed(value)?),
        Accepts::Amount { what, store } => store(options, &amount(value, what)?),
        Accepts::Window(store) => {
            let (alpha, beta) = pair(value)?;
            if alpha >= beta {
                return Err(Fault::new("this window is empty")
                    .hint("alpha must be below beta, as in :window [0 10]"));
            }
            store(options, alpha, beta);
        }
        Accepts::Interval(store) => {
            let (low, high) = interval(value)?;
            store(options, low, high);
        }
        Accepts::Either(single, vector) => {
            let accepts = if matches!(value, Value::Vector(_)) { vector } else { single };
            store(options, accepts, value)?;
        }
        Accepts::Search => drop(algorithm(value)?),
    }
    Ok(())
}

pub fn amount(value: &Value, what: &str) -> Result<Num, Fault> {
    Some(value.number()?)
        .filter(|amount| *amount >= Num::ZERO)
        .ok_or_else(|| Fault::new(format!("{what} cannot be negative")).hint("give 0 or more"))
}

/// The search that a value names: the built-in itself, or its name as a keyword or a string.
pub fn algorithm(value: &Value) -> Result<Algorithm, Fault> {
    let named = match value {
        Value::Builtin(builtin) => Algorithm::named(builtin.name),
        Value::Keyword(name) | Value::Text(name) => Algorithm::named(name),
        _ => None,
    };
    named.ok_or_else(|| {
        value.is_not("a built-in search").hint("name one such as alpha-beta or star1")
    })
}

/// The options of a call that runs searches, and the keywords that it has besides.
pub struct Asked {
    pub options: Options,
    pub keywords: Keywords,
}

impl Asked {
    /// Reads the options from argument `first` on: those that `takes` allows, and `more`.
    pub fn read(
        call: &Call,
        first: usize,
        takes: impl Fn(Setting) -> bool,
        more: &[&str],
    ) -> Result<Asked, Fault> {
        let rows = SETTINGS.iter().filter(|row| takes(row.setting));
        let known = rows.map(|row| row.name).chain(more.iter().copied()).collect_vec();
        let keywords = Keywords::read(call, first, &known)?;
        let tree = if let Value::Tree(tree) = call.value(0)? { Some(tree) } else { None };
        let mut options = call.place.scope().defaults().options(tree.as_ref())?;
        // `:with` may name a function of the user's, so it is left to the caller.
        for row in SETTINGS.iter().filter(|row| row.setting != Setting::With) {
            keywords.value(call, row.name, |value| store(&mut options, &row.accepts, &value))?;
        }
        Ok(Asked { options, keywords })
    }

    /// The same for a call that watches one search of `tree`, which `:with` may name.
    pub fn watching(
        call: &Call,
        first: usize,
        tree: &GameTree,
        more: &[&str],
    ) -> Result<(Algorithm, Asked), Fault> {
        let more = [more, &WATCHING].concat();
        let Asked { options, keywords } = Asked::read(call, first, Setting::is_watchable, &more)?;
        let algorithm = match keywords.value(call, "with", |value| algorithm(&value))? {
            Some(named) => named,
            None => call.place.scope().defaults().algorithm(tree, &options)?,
        };
        let algorithm = watchable(algorithm)
            .map_err(|fault| call.blame(keywords.get("with").unwrap_or(0), fault))?;
        Ok((algorithm, Asked::read(call, first, |setting| algorithm.takes(setting), &more)?))
    }
}

/// The form of `algorithm` that records its steps. The engine has none.
pub fn watchable(algorithm: Algorithm) -> Result<Algorithm, Fault> {
    let algorithm = algorithm.watchable();
    if !algorithm.is_engine() {
        return Ok(algorithm);
    }
    let name = algorithm.name;
    Err(Fault::new(format!("`{name}` keeps no record of its steps")).hint(format!(
        "(compare T lazy-negamax {name}) shows its counts; you can watch the searches that it is \
        built from: lazy-negamax, pvs, mtdf and progressive"
    )))
}
