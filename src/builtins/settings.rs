//! The options of a search: those written in a call, over those of `:set`.

use super::keywords::{Keywords, choice, interval, pair, seed};
use crate::base::{Fault, Num};
use crate::eval::call::{Call, whole};
use crate::eval::scope::Defaults;
use crate::eval::value::Value;
use crate::report::{Algorithm, Fail, Options, Setting};
use crate::search::Cut;
use crate::tree::{GameTree, Sum};
use std::time::Duration;

/// The options that say how to watch a search, and not how to run it.
pub const WATCHING: [&str; 2] = ["with", "view"];

impl Defaults {
    /// The names that `:set` takes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Setting::ALL.into_iter().map(|(_, name)| name).chain(WATCHING)
    }

    /// These defaults with `name` set to `value`, or else unset.
    pub fn with(&self, name: &'static str, value: Option<Value>) -> Result<Defaults, Fault> {
        match (name, &value) {
            ("with", Some(value)) => drop(algorithm(value)?),
            (_, Some(value)) => set(&mut Options::default(), name, value)?,
            (_, None) => {}
        }
        let others = self.0.iter().filter(|(other, _)| *other != name).cloned();
        Ok(Defaults(others.chain(value.map(|value| (name, value))).collect()))
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(given, _)| *given == name).map(|(_, value)| value)
    }

    /// The options for `tree`. Those of the file that it was read from win.
    pub fn options(&self, tree: Option<&GameTree>) -> Result<Options, Fault> {
        let mut options = Options::default();
        self.0.iter().try_for_each(|(name, value)| set(&mut options, name, value))?;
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
        let chosen = asked.as_ref().or(self.get("with")).map(algorithm).transpose()?;
        Ok(chosen.filter(|set| set.is_for_players() == fitting.is_for_players()).unwrap_or(fitting))
    }
}

fn set(options: &mut Options, name: &str, value: &Value) -> Result<(), Fault> {
    match name {
        "depth" => options.depth = Some(whole(value, "a depth", (0, u32::MAX - 1))?),
        "window" => options.window = Some(window(value)?),
        "cut" => options.cut = choice(value, &[("equal", Cut::Equal), ("strict", Cut::Strict)])?,
        "fail" => {
            options.fail = choice(
                value,
                &[("soft", Fail::Soft), ("hard", Fail::Hard), ("clamped", Fail::Clamped)],
            )?;
        }
        "from" => options.from_right = choice(value, &[("left", false), ("right", true)])?,
        "view" => options.as_mover = choice(value, &[("max", false), ("mover", true)])?,
        "moves" => options.all_moves = choice(value, &[("best", false), ("all", true)])?,
        "bounds" => options.bounds = Some(interval(value)?),
        "sum" if matches!(value, Value::Vector(_)) => {
            options.sum = Some(interval(value).map(|(low, high)| Sum::Within(low, high))?);
        }
        "sum" => options.sum = Some(Sum::AtMost(amount(value, "a sum")?)),
        "seed" => options.seed = Some(seed(value)?),
        "threads" => options.threads = Some(whole(value, "the number of threads", (1, 256))?),
        "time" => {
            let seconds = amount(value, "a time")?.to_f64();
            options.time = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds < 1e9);
        }
        "table-mb" => {
            let bytes = amount(value, "a table's size")?.mul(&(1_i64 << 20).into())?;
            options.table_bytes = Some(bytes.quot(&Num::ONE)?.whole().unwrap_or(usize::MAX));
        }
        _ => {}
    }
    Ok(())
}

fn window(value: &Value) -> Result<(Num, Num), Fault> {
    Some(pair(value)?).filter(|(alpha, beta)| alpha < beta).ok_or_else(|| {
        Fault::new("this window is empty").hint("alpha must be below beta, as in :window [0 10]")
    })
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
        let settings = Setting::ALL.into_iter().filter(|(setting, _)| takes(*setting));
        let known: Vec<&str> = settings.map(|(_, name)| name).chain(more.iter().copied()).collect();
        let keywords = Keywords::read(call, first, &known)?;
        let tree = if let Value::Tree(tree) = call.value(0)? { Some(tree) } else { None };
        let mut options = call.place.scope().defaults().options(tree.as_ref())?;
        for name in Defaults::names() {
            keywords.value(call, name, |value| set(&mut options, name, &value))?;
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
        let algorithm = algorithm.watchable();
        if algorithm.is_engine() {
            let fault = Fault::new(format!("`{}` keeps no record of its steps", algorithm.name))
                .hint("watch the searches that it is built from: lazy-negamax, pvs, mtdf and progressive");
            return Err(call.blame(keywords.get("with").unwrap_or(0), fault));
        }
        Ok((algorithm, Asked::read(call, first, |setting| algorithm.takes(setting), &more)?))
    }
}
