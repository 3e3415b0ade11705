//! Top-level definitions.
//!
//! A scope is a snapshot. Delayed work keeps the one that it was written in, so laziness never
//! changes a result, and `(def t (edit t …))` sees the old `t`. A defined function is bound to the
//! scope that names it, so functions see each other whichever came first.

use super::builtin::Builtin;
use super::expr::Lambda;
use super::library::Library;
use super::machine::Closure;
use super::shortcut::Shortcut;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Span};
use crate::syntax::Dialect;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub struct Scope(Rc<Snapshot>);

#[derive(Clone)]
struct Snapshot {
    id: u64,
    names: im::HashMap<Rc<str>, Definition>,
    /// The names that a running script is going to define.
    promised: im::HashSet<Rc<str>>,
    defaults: Defaults,
    dialect: Dialect,
    shared: Rc<Shared>,
}

/// What all the scopes of one session have in common.
struct Shared {
    library: &'static Library,
    texts: Rc<dyn Texts>,
    last_id: Cell<u64>,
    /// Where a name is looked for that had no value when it was written.
    latest: RefCell<Option<Scope>>,
    latest_id: Cell<u64>,
    /// How many random numbers have been drawn.
    draws: Cell<u64>,
    /// Whether a built-in that short cuts rely on has ever been hidden by a definition.
    hides_builtin: Cell<bool>,
    /// The innermost definition that was being computed when values nested too deep.
    stuck: Cell<Option<Lazy>>,
}

/// The options that `:set` has given, by name.
#[derive(Clone, Default)]
pub struct Defaults(pub Vec<(&'static str, Value)>);

/// The texts that errors can point into.
pub trait Texts {
    /// Keeps `text`, and gives the number by which spans name it.
    fn keep(&self, name: &str, text: Rc<String>) -> u32;

    /// Reads and keeps a file that is named at `span`.
    fn load(&self, file: &str, span: Span) -> Result<(u32, Rc<String>), Fault>;
}

#[derive(Clone)]
pub enum Definition {
    Value(Lazy),
    Function(Rc<Lambda>),
}

impl Scope {
    pub fn new(library: &'static Library, texts: Rc<dyn Texts>) -> Scope {
        let (latest, latest_id, draws, hides_builtin, stuck, names, promised, defaults, dialect) =
            Default::default();
        let shared = Rc::new(Shared {
            library,
            texts,
            last_id: Cell::new(1),
            latest,
            latest_id,
            draws,
            hides_builtin,
            stuck,
        });
        Scope(Rc::new(Snapshot { id: 1, names, promised, defaults, dialect, shared }))
    }

    fn changed(&self, change: impl FnOnce(&mut Snapshot)) -> Scope {
        self.0.shared.last_id.update(|id| id + 1);
        let mut snapshot = Snapshot { id: self.0.shared.last_id.get(), ..Snapshot::clone(&self.0) };
        change(&mut snapshot);
        Scope(Rc::new(snapshot))
    }

    pub fn with(&self, name: &Rc<str>, definition: Definition) -> Scope {
        if self.library().find(name, Dialect::Clojure).is_some_and(Shortcut::relies_on) {
            self.0.shared.hides_builtin.set(true);
        }
        self.changed(|scope| drop(scope.names.insert(name.clone(), definition)))
    }

    pub fn with_defaults(&self, defaults: Defaults) -> Scope {
        self.changed(|scope| scope.defaults = defaults)
    }

    pub fn with_dialect(&self, dialect: Dialect) -> Scope {
        self.changed(|scope| scope.dialect = dialect)
    }

    /// This scope, where a call of `name` is compiled as a call even before its definition.
    pub fn promising(&self, name: &str) -> Scope {
        self.changed(|scope| drop(scope.promised.insert(name.into())))
    }

    pub(super) fn is_taken(&self, name: &str) -> bool {
        self.defines(name) || self.0.promised.contains(name)
    }

    #[inline]
    pub(super) fn allows_shortcuts(&self) -> bool {
        !self.0.shared.hides_builtin.get()
    }

    pub fn next_draw(&self) -> u64 {
        self.0.shared.draws.replace(self.0.shared.draws.get() + 1)
    }

    pub fn dialect(&self) -> Dialect {
        self.0.dialect
    }

    pub fn library(&self) -> &'static Library {
        self.0.shared.library
    }

    /// The same built-ins and files, with nothing defined or set.
    pub fn emptied(&self) -> Scope {
        self.changed(|scope| (scope.names, scope.defaults, scope.dialect) = Default::default())
    }

    pub fn texts(&self) -> &Rc<dyn Texts> {
        &self.0.shared.texts
    }

    pub fn defaults(&self) -> &Defaults {
        &self.0.defaults
    }

    /// Runs `work` with this as the scope in which names without a value get their last chance.
    pub fn as_latest<R>(&self, work: impl FnOnce() -> R) -> R {
        let before = self.0.shared.latest.replace(Some(self.clone()));
        let id = self.0.shared.latest_id.replace(self.0.id);
        let result = work();
        self.0.shared.latest.replace(before);
        self.0.shared.latest_id.set(id);
        result
    }

    pub(super) fn stuck(&self) -> &Cell<Option<Lazy>> {
        &self.0.shared.stuck
    }

    /// The names that are defined or built in.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0
            .names
            .keys()
            .map(AsRef::as_ref)
            .chain(self.library().names().map(|name| -> &str { name }))
    }

    pub fn builtin(&self, name: &str) -> Option<&'static Builtin> {
        self.library().find(name, self.dialect())
    }

    pub fn defines(&self, name: &str) -> bool {
        self.0.names.contains_key(name)
    }

    /// Whether `name`, standing alone, has a value.
    pub fn knows(&self, name: &str) -> bool {
        self.defines(name) || self.library().own(name).is_some()
    }

    /// The function that a name without a value stands for where a function is needed.
    pub(super) fn borrowed(&self, name: &str) -> Result<Option<Value>, Fault> {
        self.library().function(name, Dialect::Lazymax, self)
    }

    pub fn defined(&self, name: &str) -> Option<Lazy> {
        Some(match self.0.names.get(name)? {
            Definition::Value(value) => value.clone(),
            Definition::Function(lambda) => Closure::top_level(lambda, self).into(),
        })
    }
}

/// Where a top-level name is looked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    /// In the scope of its use, and among our own built-ins.
    Value,
    /// The same, and then in all the library.
    Function,
    /// In the latest scope, as Clojure does, and then in all the library.
    Var,
    /// In the library alone.
    Library(Dialect),
}

/// A use of a top-level name. It remembers what it found in the scope that asked last, since a
/// lookup in the map takes as long as a whole node of a search.
pub struct Global {
    pub name: Rc<str>,
    lookup: Lookup,
    scope: Cell<u64>,
    builtin: Cell<Option<&'static Builtin>>,
    value: RefCell<Lazy>,
}

impl Global {
    pub fn new(name: Rc<str>, lookup: Lookup) -> Global {
        let (builtin, value) = Default::default();
        Global { name, lookup, scope: Cell::new(u64::MAX), builtin, value }
    }

    /// What the lookup depends on.
    #[inline]
    fn id(&self, scope: &Scope) -> u64 {
        match self.lookup {
            Lookup::Value | Lookup::Function => scope.0.id,
            Lookup::Var => scope.0.shared.latest_id.get(),
            Lookup::Library(_) => 0,
        }
    }

    /// The built-in that the name stands for, unless a definition hides it.
    #[inline]
    pub fn builtin(&self, scope: &Scope) -> Option<&'static Builtin> {
        (self.scope.get() == self.id(scope) || self.find(scope).unwrap_or(false))
            .then(|| self.builtin.get())?
    }

    #[inline]
    pub fn get(&self, scope: &Scope) -> Result<Option<Lazy>, Fault> {
        if self.scope.get() == self.id(scope) || self.find(scope)? {
            return Ok(Some(self.value.borrow().clone()));
        }
        Ok(scope.0.shared.latest.borrow().as_ref().and_then(|latest| latest.defined(&self.name)))
    }

    #[cold]
    fn find(&self, scope: &Scope) -> Result<bool, Fault> {
        let (name, library) = (&*self.name, scope.library());
        let latest = scope.0.shared.latest.borrow().clone().unwrap_or(scope.clone());
        let (defined, dialect) = match self.lookup {
            Lookup::Value | Lookup::Function => (scope.defined(name), Dialect::Lazymax),
            Lookup::Var => (latest.defined(name), Dialect::Clojure),
            Lookup::Library(dialect) => (None, dialect),
        };
        let found = match (defined, self.lookup) {
            (Some(defined), _) => Some(defined),
            (_, Lookup::Value | Lookup::Function) if let Some(own) = library.own(name) => {
                Some(Value::Builtin(own).into())
            }
            (_, Lookup::Value) => None,
            (_, Lookup::Function) if latest.defines(name) => None,
            _ => library.function(name, dialect, scope)?.map(Lazy::Now),
        };
        let Some(value) = found else { return Ok(false) };
        self.scope.set(self.id(scope));
        self.builtin.set(if let Lazy::Now(Value::Builtin(builtin)) = value {
            Some(builtin)
        } else {
            None
        });
        self.value.replace(value);
        Ok(true)
    }
}
