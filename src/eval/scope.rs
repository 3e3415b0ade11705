//! Top-level definitions.
//!
//! A scope is a snapshot. Delayed work keeps the one that it was written in, so laziness never
//! changes a result, and `(def t (edit t …))` sees the old `t`. A defined function is bound to the
//! scope that names it, so functions see each other whichever came first.

use super::builtin::{Builtin, Library};
use super::expr::Lambda;
use super::machine::Closure;
use super::thunk::Lazy;
use super::value::Value;
use crate::tree::{Fault, Span};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub struct Scope(Rc<Snapshot>);

#[derive(Clone)]
struct Snapshot {
    id: u64,
    names: im::HashMap<Rc<str>, Definition>,
    defaults: Defaults,
    shared: Rc<Shared>,
}

/// What all the scopes of one session have in common.
struct Shared {
    library: &'static Library,
    texts: Rc<dyn Texts>,
    last_id: Cell<u64>,
    /// Where a name is looked for that had no value when it was written.
    latest: RefCell<Option<Scope>>,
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
        let (latest, stuck, names, defaults) = Default::default();
        let shared = Rc::new(Shared { library, texts, last_id: Cell::new(1), latest, stuck });
        Scope(Rc::new(Snapshot { id: 1, names, defaults, shared }))
    }

    fn changed(&self, change: impl FnOnce(&mut Snapshot)) -> Scope {
        self.0.shared.last_id.update(|id| id + 1);
        let mut snapshot = Snapshot { id: self.0.shared.last_id.get(), ..Snapshot::clone(&self.0) };
        change(&mut snapshot);
        Scope(Rc::new(snapshot))
    }

    pub fn with(&self, name: &Rc<str>, definition: Definition) -> Scope {
        self.changed(|scope| drop(scope.names.insert(name.clone(), definition)))
    }

    pub fn with_defaults(&self, defaults: Defaults) -> Scope {
        self.changed(|scope| scope.defaults = defaults)
    }

    /// The same built-ins and files, with nothing defined or set.
    pub fn emptied(&self) -> Scope {
        self.changed(|scope| (scope.names, scope.defaults) = Default::default())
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
        let result = work();
        self.0.shared.latest.replace(before);
        result
    }

    pub(super) fn stuck(&self) -> &Cell<Option<Lazy>> {
        &self.0.shared.stuck
    }

    /// The names that are defined or built in.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.names.keys().map(AsRef::as_ref).chain(self.0.shared.library.0.keys().copied())
    }

    pub fn builtin(&self, name: &str) -> Option<&'static Builtin> {
        self.0.shared.library.find(name)
    }

    pub fn defines(&self, name: &str) -> bool {
        self.0.names.contains_key(name)
    }

    pub fn knows(&self, name: &str) -> bool {
        self.defines(name) || self.builtin(name).is_some()
    }

    pub fn defined(&self, name: &str) -> Option<Lazy> {
        Some(match self.0.names.get(name)? {
            Definition::Value(value) => value.clone(),
            Definition::Function(lambda) => Closure::top_level(lambda, self).into(),
        })
    }
}

/// A use of a top-level name. It remembers what it found in the scope that asked last, since a
/// lookup in the map takes as long as a whole node of a search.
pub struct Global {
    pub name: Rc<str>,
    scope: Cell<u64>,
    builtin: Cell<Option<&'static Builtin>>,
    value: RefCell<Lazy>,
}

impl Global {
    pub fn new(name: Rc<str>) -> Global {
        Global { name, scope: Cell::new(0), builtin: Cell::new(None), value: RefCell::default() }
    }

    /// The built-in that the name stands for, unless a definition hides it.
    #[inline]
    pub fn builtin(&self, scope: &Scope) -> Option<&'static Builtin> {
        (self.scope.get() == scope.0.id || self.find(scope)).then(|| self.builtin.get())?
    }

    #[inline]
    pub fn get(&self, scope: &Scope) -> Option<Lazy> {
        if self.scope.get() == scope.0.id || self.find(scope) {
            return Some(self.value.borrow().clone());
        }
        scope.0.shared.latest.borrow().as_ref()?.defined(&self.name)
    }

    #[cold]
    fn find(&self, scope: &Scope) -> bool {
        let defined = scope.defined(&self.name);
        let builtin = scope.builtin(&self.name).filter(|_| defined.is_none());
        let Some(value) = defined.or(builtin.map(|builtin| Value::Builtin(builtin).into())) else {
            return false;
        };
        self.scope.set(scope.0.id);
        self.builtin.set(builtin);
        self.value.replace(value);
        true
    }
}
