//! Top-level definitions.
//!
//! A scope is a snapshot. Delayed work keeps the one that it was written in, so laziness never
//! changes a result, and `(def t (edit t …))` sees the old `t`. A defined function is bound to the
//! scope that names it, so functions see each other whichever came first.

use super::builtins::{self, Builtin};
use super::expr::Lambda;
use super::machine::Closure;
use super::settings::Defaults;
use super::thunk::Lazy;
use super::value::Value;
use crate::tree::{Fault, Span};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub struct Scope(Rc<Snapshot>);

struct Snapshot {
    id: u64,
    names: im::HashMap<Rc<str>, Definition>,
    defaults: Defaults,
    texts: Rc<dyn Texts>,
}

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

thread_local! {
    static LAST_ID: Cell<u64> = const { Cell::new(0) };
    /// Where a name is looked for that had no value when it was written. It is never dropped,
    /// since the stack that is left at a thread's end may be too small for that.
    static LATEST: std::mem::ManuallyDrop<RefCell<Option<Scope>>> =
        const { std::mem::ManuallyDrop::new(RefCell::new(None)) };
}

impl Scope {
    pub fn empty(texts: Rc<dyn Texts>) -> Scope {
        Scope::new(im::HashMap::new(), Defaults::default(), texts)
    }

    fn new(
        names: im::HashMap<Rc<str>, Definition>,
        defaults: Defaults,
        texts: Rc<dyn Texts>,
    ) -> Scope {
        LAST_ID.set(LAST_ID.get() + 1);
        Scope(Rc::new(Snapshot { id: LAST_ID.get(), names, defaults, texts }))
    }

    pub fn with(&self, name: &Rc<str>, definition: Definition) -> Scope {
        Scope::new(
            self.0.names.update(name.clone(), definition),
            self.0.defaults.clone(),
            self.0.texts.clone(),
        )
    }

    pub fn with_defaults(&self, defaults: Defaults) -> Scope {
        Scope::new(self.0.names.clone(), defaults, self.0.texts.clone())
    }

    pub fn texts(&self) -> &Rc<dyn Texts> {
        &self.0.texts
    }

    pub fn defaults(&self) -> &Defaults {
        &self.0.defaults
    }

    /// Makes this the scope in which names without a value get their last chance.
    pub fn publish(&self) {
        let _old = LATEST.with(|latest| latest.replace(Some(self.clone())));
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.names.keys().map(AsRef::as_ref)
    }

    /// Whether `name` is defined or built in.
    pub fn knows(&self, name: &str) -> bool {
        self.0.names.contains_key(name) || builtins::find(name).is_some()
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
        LATEST.with(|latest| latest.borrow().as_ref()?.defined(&self.name))
    }

    #[cold]
    fn find(&self, scope: &Scope) -> bool {
        let defined = scope.defined(&self.name);
        let builtin = builtins::find(&self.name).filter(|_| defined.is_none());
        let Some(value) = defined.or(builtin.map(|builtin| Value::Builtin(builtin).into())) else {
            return false;
        };
        self.scope.set(scope.0.id);
        self.builtin.set(builtin);
        self.value.replace(value);
        true
    }
}
