//! The names that need no definition: the built-ins, which are written in Rust, and the functions
//! of the prelude, which are written in the language.

use super::builtin::Builtin;
use super::compile::Compiler;
use super::machine::Closure;
use super::scope::Scope;
use super::value::Value;
use crate::base::{Fault, excerpt};
use crate::syntax::{Dialect, Parser, head_turn};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::OnceLock;

/// Before a name, this asks for Clojure's meaning of it.
const CLOJURE_CORE: &str = "clojure.core/";

/// The public names of `clojure.core` 1.11, and its special forms.
const CLOJURE_NAMES: &str = include_str!("clojure-names.txt");

/// The functions that the prelude has from Clojure's other namespaces.
const NAMESPACED: [&str; 6] = [
    "clojure.string/join",
    "clojure.set/union",
    "clojure.set/intersection",
    "clojure.set/difference",
    "clojure.set/subset?",
    "clojure.set/superset?",
];

pub struct Library {
    builtins: HashMap<&'static str, &'static Builtin>,
    /// The built-ins that are called `clojure.core/NAME`, by NAME.
    clojure_core: HashMap<&'static str, &'static Builtin>,
    prelude: &'static str,
    /// The text of each function of the prelude, by its name.
    sources: OnceLock<HashMap<&'static str, &'static str>>,
}

thread_local! {
    /// A function of the prelude is compiled when it is first used, so that starting costs nothing.
    /// The sessions of a thread share it: a recursive function refers to itself and is never freed,
    /// so a copy for each session would leak.
    static COMPILED: RefCell<HashMap<&'static str, Value>> = RefCell::default();
}

impl Library {
    pub fn new(all: impl Iterator<Item = &'static Builtin>, prelude: &'static str) -> Library {
        let mut builtins = HashMap::new();
        let mut clojure_core = HashMap::new();
        for builtin in all {
            match builtin.name.strip_prefix(CLOJURE_CORE) {
                Some(name) => clojure_core.insert(name, builtin),
                None => builtins.insert(builtin.name, builtin),
            };
        }
        Library { builtins, clojure_core, prelude, sources: OnceLock::new() }
    }

    /// The built-in that is called `name` in `dialect`. The heads of nodes may be written in any
    /// case.
    pub fn builtin(&self, name: &str, dialect: Dialect) -> Option<&'static Builtin> {
        let asks_for_clojure = name.starts_with(CLOJURE_CORE) || dialect.prefers_clojure_core();
        let name = library_name(name);
        if asks_for_clojure && let Some(builtin) = self.clojure_core.get(name) {
            return Some(builtin);
        }
        match head_turn(name) {
            Some(_) => self.builtins.get(name.to_lowercase().as_str()).copied(),
            None => self.builtins.get(name).copied(),
        }
    }

    /// Whether `name` is a built-in or a function of the prelude.
    pub fn knows(&self, name: &str) -> bool {
        self.builtin(name, Dialect::default()).is_some() || self.source(name).is_some()
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        let builtins = self.builtins.values().chain(self.clojure_core.values());
        builtins.map(|builtin| builtin.name).chain(self.prelude().map(|(name, _)| name))
    }

    /// The name and the text of each function of the prelude, in the order written.
    pub fn prelude(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.prelude.split("\n\n").filter_map(|source| {
            let name = source.strip_prefix("(defn ")?.split_whitespace().next()?;
            Some((name, source.trim_end()))
        })
    }

    /// The full name and the text of the function of the prelude that is called `name`.
    pub fn source(&self, name: &str) -> Option<(&'static str, &'static str)> {
        let sources = self.sources.get_or_init(|| self.prelude().collect());
        let (name, source) = sources.get_key_value(library_name(name))?;
        Some((name, source))
    }

    pub(super) fn prelude_function(
        &self,
        name: &str,
        scope: &Scope,
    ) -> Result<Option<Value>, Fault> {
        let Some((name, source)) = self.source(name) else { return Ok(None) };
        if let Some(function) = COMPILED.with_borrow(|compiled| compiled.get(name).cloned()) {
            return Ok(Some(function));
        }
        let Some(form) = Parser::of_library(source).next_form()? else { return Ok(None) };
        let [_defn, _name, _docstring, arities @ ..] = form.parts() else { return Ok(None) };
        let function = Closure::of_prelude(Compiler::of_prelude(scope).lambda(name, arities)?);
        COMPILED.with_borrow_mut(|compiled| compiled.insert(name, function.clone()));
        Ok(Some(function))
    }
}

/// The name under which the library keeps what a script calls `name`. A function of another
/// namespace is known under any alias or none, so `str/join` and `join` are both
/// `clojure.string/join`.
fn library_name(name: &str) -> &str {
    if let Some(name) = name.strip_prefix(CLOJURE_CORE) {
        return name;
    }
    // `clojure.set/join` is another function, which lazymax does not have.
    if name.ends_with("set/join") {
        return name;
    }
    let short = without_namespace(name);
    NAMESPACED.into_iter().find(|full| without_namespace(full) == short).unwrap_or(name)
}

/// The shortest name by which a script can call the library's function `name`.
pub(super) fn short_name(name: &str) -> &str {
    if NAMESPACED.contains(&name) { without_namespace(name) } else { name }
}

fn without_namespace(name: &str) -> &str {
    name.rsplit_once('/').map_or(name, |(_, short)| short)
}

/// The error for `name`, if it is a name of Clojure's or of Java's that lazymax does not have.
pub fn lacking(name: &str) -> Option<Fault> {
    let is_interop = name.starts_with('.') || name.ends_with('.');
    let has_namespace = name.len() > 1 && name.contains('/');
    let whose = if CLOJURE_NAMES.split_whitespace().any(|known| known == name) {
        "is Clojure's"
    } else if is_interop || has_namespace {
        "belongs to Java or to a library"
    } else {
        return None;
    };
    let hint = "it has the part of Clojure that searches and games use: :help clojure lists it, \
                and `defn` adds to it";
    Some(
        Fault::new(format!("`{}` {whose}, and lazymax does not have it", excerpt(name))).hint(hint),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::testing::LIBRARY;

    fn found(name: &str, dialect: Dialect) -> Option<&'static str> {
        LIBRARY.builtin(name, dialect).map(|builtin| builtin.name)
    }

    #[test]
    fn the_dialect_or_a_prefix_chooses_between_twins() {
        assert_eq!(found("max", Dialect::Lazymax), Some("max"));
        assert_eq!(found("max", Dialect::Clojure), Some("clojure.core/max"));
        assert_eq!(found("clojure.core/max", Dialect::Lazymax), Some("clojure.core/max"));
        assert_eq!(found("clojure.core/inc", Dialect::Lazymax), Some("inc"));
    }

    #[test]
    fn only_the_head_of_a_node_may_be_written_in_capitals() {
        assert_eq!(found("MAX", Dialect::Lazymax), Some("max"));
        assert_eq!(found("INC", Dialect::Lazymax), None);
    }

    #[test]
    fn a_namespaced_function_is_known_under_any_alias() {
        let names = ["join", "str/join", "set/join", "/"].map(library_name);
        assert_eq!(names, ["clojure.string/join", "clojure.string/join", "set/join", "/"]);
        assert_eq!(["clojure.set/union", "Math/abs"].map(short_name), ["union", "Math/abs"]);
    }

    #[test]
    fn a_lacking_name_is_traced_to_its_owner() {
        assert!(lacking("defrecord").unwrap().details().message.contains("is Clojure's"));
        assert!(lacking(".indexOf").unwrap().details().message.contains("Java"));
        assert!(lacking("my-function").is_none());
    }
}
