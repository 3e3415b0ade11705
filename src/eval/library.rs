//! The names that need no definition: built-ins, and the functions of the prelude.

use super::builtin::Builtin;
use super::compile::Compiler;
use super::machine::Closure;
use super::scope::Scope;
use super::value::Value;
use crate::base::{Fault, Span, excerpt};
use crate::syntax::{Dialect, Parser, head_turn};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::OnceLock;

/// Before a name, this asks for Clojure's meaning of it.
pub const CLOJURE: &str = "clojure.core/";

/// The public names of `clojure.core` 1.11, and its special forms.
const CLOJURE_NAMES: &str = include_str!("clojure-names.txt");

pub struct Library {
    /// The names that are never an unknown leaf.
    own: HashMap<&'static str, &'static Builtin>,
    /// Outside Clojure's dialect these, like those of the prelude, are functions only where a function is
    /// needed. So `last` and `key` still serve as unknowns and as labels.
    borrowed: HashMap<&'static str, &'static Builtin>,
    prelude: &'static str,
    sources: OnceLock<HashMap<&'static str, &'static str>>,
}

thread_local! {
    /// A function of the prelude is compiled when it is first used, so that starting costs nothing.
    static COMPILED: RefCell<HashMap<&'static str, Value>> = RefCell::default();
}

impl Library {
    pub fn new(
        own: impl Iterator<Item = &'static Builtin>,
        borrowed: impl Iterator<Item = &'static Builtin>,
        prelude: &'static str,
    ) -> Library {
        let entry = |builtin: &'static Builtin| (builtin.name, builtin);
        let (own, borrowed) = (own.map(entry).collect(), borrowed.map(entry).collect());
        Library { own, borrowed, prelude, sources: OnceLock::new() }
    }

    /// The heads of nodes may be written in any case.
    pub fn own(&self, name: &str) -> Option<&'static Builtin> {
        let lower = || head_turn(name).and_then(|_| self.own.get(name.to_lowercase().as_str()));
        self.own.get(name).or_else(lower).copied()
    }

    /// A name after a colon, which no definition can have, finds its built-in whatever is defined.
    pub fn find(&self, name: &str, dialect: Dialect) -> Option<&'static Builtin> {
        let (name, dialect) = plain(name, dialect);
        let in_clojure =
            (dialect == Dialect::Clojure).then(|| self.borrowed.get(&*format!("{CLOJURE}{name}")));
        in_clojure.flatten().or(self.borrowed.get(name)).copied().or_else(|| self.own(name))
    }

    /// Each function of the prelude with its text, in the order written.
    pub fn prelude(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.prelude.split("\n\n").filter_map(|source| {
            let name = source.strip_prefix("(defn ")?.split_whitespace().next()?;
            Some((name, source.trim_end()))
        })
    }

    pub fn source(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let sources = self.sources.get_or_init(|| self.prelude().collect());
        sources
            .get_key_value(plain(name, Dialect::Clojure).0)
            .map(|(name, source)| (*name, *source))
    }

    pub fn knows(&self, name: &str) -> bool {
        self.find(name, Dialect::Clojure).is_some() || self.source(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let builtins = self.own.keys().chain(self.borrowed.keys()).copied();
        builtins.filter(|name| !name.contains(' ')).chain(self.prelude().map(|(name, _)| name))
    }

    /// The function that `name` is where nothing is defined.
    pub(super) fn function(
        &self,
        name: &str,
        dialect: Dialect,
        scope: &Scope,
    ) -> Result<Option<Value>, Fault> {
        if let Some(builtin) = self.find(name, dialect) {
            return Ok(Some(Value::Builtin(builtin)));
        }
        let Some((name, source)) = self.source(name) else { return Ok(None) };
        if let Some(function) = COMPILED.with_borrow(|compiled| compiled.get(name).cloned()) {
            return Ok(Some(function));
        }
        let mut parser = Parser::new(source, Span::PRELUDE);
        parser.dialect = Dialect::Clojure;
        let Some(form) = parser.next_form()? else { return Ok(None) };
        let lambda = Compiler::of_prelude(scope).lambda(name.into(), false, &form.parts()[3..])?;
        let function = Closure::unscoped(lambda);
        COMPILED.with_borrow_mut(|compiled| compiled.insert(name, function.clone()));
        Ok(Some(function))
    }
}

/// What we have of Clojure's libraries.
const LIBRARIES: [&str; 6] = [
    "clojure.string/join",
    "clojure.set/union",
    "clojure.set/intersection",
    "clojure.set/difference",
    "clojure.set/subset?",
    "clojure.set/superset?",
];

/// A name without what stands before it, and the dialect that this asks for. A function of a library is
/// known under any alias or none. The `join` of sets is another one, which we lack.
fn plain(name: &str, dialect: Dialect) -> (&str, Dialect) {
    let name = name.strip_prefix(':').unwrap_or(name);
    if let Some(name) = name.strip_prefix(CLOJURE) {
        return (name, Dialect::Clojure);
    }
    let last = name.rsplit('/').next();
    let known = LIBRARIES.into_iter().find(|full| full.rsplit('/').next() == last);
    (known.filter(|_| !name.ends_with("set/join")).unwrap_or(name), dialect)
}

/// The error for a name of Clojure's or of Java's that we lack, if `name` is one.
pub fn lacking(name: &str) -> Option<Fault> {
    let is_java =
        name.starts_with('.') || name.ends_with('.') || (name.len() > 1 && name.contains('/'));
    let what = match () {
        () if CLOJURE_NAMES.split_whitespace().any(|known| known == name) => "is Clojure's",
        () if is_java => "belongs to Java or to a library",
        () => return None,
    };
    let fault = Fault::new(format!("`{}` {what}, and lazymax does not have it", excerpt(name)));
    Some(fault.hint("it has the part of Clojure that searches and games use: :help lists it, and `defn` adds to it"))
}
