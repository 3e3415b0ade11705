//! A use of a top-level name, which is looked up when the code runs.

use super::scope::Scope;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::Fault;
use crate::syntax::Dialect;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Where a top-level name is looked for.
#[derive(Clone, Copy)]
pub enum Lookup {
    /// In the scope in which the code runs. If it has no value there, in the latest scope.
    OwnScope,
    /// In the latest scope, as Clojure does. A built-in that is being redefined keeps its meaning
    /// until the definition is complete.
    LatestScope,
    /// Among the functions of the prelude.
    Prelude,
}

/// A use of a top-level name. It caches the value that it found last, since a lookup in a scope
/// takes as long as searching a whole node.
pub struct Global {
    pub name: Rc<str>,
    lookup: Lookup,
    /// The id of the scope for which `cached` holds.
    cached_for: Cell<u64>,
    cached: RefCell<Lazy>,
}

/// The id of no scope.
const NO_SCOPE: u64 = u64::MAX;

impl Global {
    pub fn new(name: Rc<str>, lookup: Lookup) -> Global {
        Global { name, lookup, cached_for: Cell::new(NO_SCOPE), cached: RefCell::default() }
    }

    /// The value of the name for code that runs in `scope`, if it has one.
    #[inline]
    pub fn get(&self, scope: &Scope) -> Result<Option<Lazy>, Fault> {
        if self.cached_for.get() == self.cache_key(scope) {
            return Ok(Some(self.cached.borrow().clone()));
        }
        self.look_up(scope)
    }

    /// The id of the scope that the lookup depends on.
    #[inline]
    fn cache_key(&self, scope: &Scope) -> u64 {
        match self.lookup {
            Lookup::OwnScope => scope.id(),
            Lookup::LatestScope => scope.session().latest_id(),
            Lookup::Prelude => 0,
        }
    }

    #[cold]
    fn look_up(&self, scope: &Scope) -> Result<Option<Lazy>, Fault> {
        let name = &*self.name;
        let found = match self.lookup {
            Lookup::OwnScope => scope.defined(name),
            Lookup::LatestScope => in_latest_scope(name, scope)?,
            Lookup::Prelude => scope.library().prelude_function(name, scope)?.map(Lazy::Now),
        };
        let Some(value) = found else {
            // This is not cached, because the latest scope changes while `scope` stays the same.
            return Ok(scope.session().latest_definition(name));
        };
        self.cached_for.set(self.cache_key(scope));
        self.cached.replace(value.clone());
        Ok(Some(value))
    }
}

fn in_latest_scope(name: &str, scope: &Scope) -> Result<Option<Lazy>, Fault> {
    let session = scope.session();
    let defined =
        if session.has_latest() { session.latest_definition(name) } else { scope.defined(name) };
    if defined.is_some() {
        return Ok(defined);
    }
    let library = scope.library();
    Ok(match library.builtin(name, Dialect::Clojure) {
        Some(builtin) => Some(Value::Builtin(builtin).into()),
        None => library.prelude_function(name, scope)?.map(Lazy::Now),
    })
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::run;

    #[test]
    fn the_cache_does_not_outlive_a_definition() {
        assert_eq!(run("(def a 1) (defn f [] a) (f) (def a 2) (f)"), "2");
    }

    #[test]
    fn a_name_without_a_value_takes_a_later_one() {
        assert_eq!(run("(def b (inc a)) (def a 4) b"), "5");
    }

    #[test]
    fn only_in_clojures_dialect_does_a_closure_see_a_new_definition() {
        let script = "(def a 1) (def f (let [] (fn [] a))) (def a 2) (f)";
        assert_eq!(run(script), "1");
        assert_eq!(run(&format!("(ns test) {script}")), "2");
    }
}
