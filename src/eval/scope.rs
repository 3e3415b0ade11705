//! The top-level definitions at one moment of a session.
//!
//! A scope never changes: a definition makes a new one. Delayed work keeps the scope that it was
//! written in, so laziness never changes a result, and `(def t (edit t …))` sees the old `t`. A
//! top-level function runs in the scope that names it, so functions see each other whichever came
//! first.

use super::definitions::DefinedFunction;
use super::effects::Effects;
use super::library::Library;
use super::machine::Closure;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Span};
use crate::syntax::Dialect;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Clone)]
pub struct Scope(Rc<ScopeData>);

#[derive(Clone)]
struct ScopeData {
    /// Tells this scope from the others of its session.
    id: u64,
    definitions: im::HashMap<Rc<str>, Definition>,
    /// The names that `declare` has announced.
    declared: im::HashSet<Rc<str>>,
    defaults: Defaults,
    dialect: Dialect,
    session: Rc<SessionWide>,
}

/// What all the scopes of one session have in common.
pub struct SessionWide {
    library: &'static Library,
    texts: Rc<dyn Texts>,
    scopes_made: Cell<u64>,
    /// The scope of the form that is running. See [`Scope::as_latest`].
    latest: RefCell<Option<Scope>>,
    /// The id of `latest`, which is read at each use of a top-level name in Clojure's dialect.
    latest_id: Cell<u64>,
    random_draws: Cell<u64>,
    /// What has happened since [`Scope::take_effects`] was last called.
    effects: RefCell<Effects>,
    asserts_held: Cell<u64>,
    /// The innermost definition that was being computed when values nested too deep.
    too_deep: Cell<Option<Lazy>>,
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
    Function(Rc<DefinedFunction>),
}

/// Making scopes.
impl Scope {
    pub fn new(library: &'static Library, texts: Rc<dyn Texts>) -> Scope {
        let session = SessionWide {
            library,
            texts,
            scopes_made: Cell::new(1),
            latest: RefCell::default(),
            latest_id: Cell::default(),
            random_draws: Cell::default(),
            effects: RefCell::default(),
            asserts_held: Cell::default(),
            too_deep: Cell::default(),
        };
        Scope(Rc::new(ScopeData {
            id: 1,
            definitions: im::HashMap::new(),
            declared: im::HashSet::new(),
            defaults: Defaults::default(),
            dialect: Dialect::default(),
            session: Rc::new(session),
        }))
    }

    fn changed(&self, change: impl FnOnce(&mut ScopeData)) -> Scope {
        let scopes_made = &self.0.session.scopes_made;
        scopes_made.update(|count| count + 1);
        let mut data = ScopeData { id: scopes_made.get(), ..ScopeData::clone(&self.0) };
        change(&mut data);
        Scope(Rc::new(data))
    }

    pub fn with(&self, name: &Rc<str>, definition: Definition) -> Scope {
        self.changed(|scope| drop(scope.definitions.insert(name.clone(), definition)))
    }

    /// This scope, in which `name` is the user's even though it has no definition yet.
    pub(super) fn declaring(&self, name: &str) -> Scope {
        self.changed(|scope| drop(scope.declared.insert(name.into())))
    }

    pub fn with_defaults(&self, defaults: Defaults) -> Scope {
        self.changed(|scope| scope.defaults = defaults)
    }

    pub fn with_dialect(&self, dialect: Dialect) -> Scope {
        self.changed(|scope| scope.dialect = dialect)
    }

    /// The same scope under a new id, so that each name is looked up afresh.
    pub fn renewed(&self) -> Scope {
        self.changed(|_| {})
    }

    /// The same built-ins and files, with nothing defined or set.
    pub fn emptied(&self) -> Scope {
        self.changed(|scope| {
            scope.definitions = im::HashMap::new();
            scope.declared = im::HashSet::new();
            scope.defaults = Defaults::default();
            scope.dialect = Dialect::default();
        })
    }
}

/// Looking into a scope.
impl Scope {
    pub fn defines(&self, name: &str) -> bool {
        self.0.definitions.contains_key(name)
    }

    /// Whether the user has defined `name` with `defn`, or as a plain `fn`.
    pub fn defines_function(&self, name: &str) -> bool {
        matches!(self.0.definitions.get(name), Some(Definition::Function(_)))
    }

    pub(super) fn defines_or_declares(&self, name: &str) -> bool {
        self.defines(name) || self.0.declared.contains(name)
    }

    /// The value that the user has given to `name`.
    pub fn defined(&self, name: &str) -> Option<Lazy> {
        Some(match self.0.definitions.get(name)? {
            Definition::Value(value) => value.clone(),
            Definition::Function(function) => Closure::top_level(&function.lambda, self).into(),
        })
    }

    pub(super) fn functions(&self) -> impl Iterator<Item = &DefinedFunction> {
        self.0.definitions.values().filter_map(|definition| match definition {
            Definition::Function(function) => Some(&**function),
            Definition::Value(_) => None,
        })
    }

    /// The names that are defined or built in.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let defined = self.0.definitions.keys().map(AsRef::as_ref);
        defined.chain(self.library().names().map(|name| -> &str { name }))
    }

    pub fn dialect(&self) -> Dialect {
        self.0.dialect
    }

    pub fn defaults(&self) -> &Defaults {
        &self.0.defaults
    }

    pub(super) fn id(&self) -> u64 {
        self.0.id
    }
}

/// What belongs to the whole session.
impl Scope {
    pub(super) fn session(&self) -> &Rc<SessionWide> {
        &self.0.session
    }

    pub fn library(&self) -> &'static Library {
        self.session().library
    }

    pub fn texts(&self) -> &Rc<dyn Texts> {
        &self.session().texts
    }

    /// How many random numbers the session has drawn before this one.
    pub fn next_draw(&self) -> u64 {
        self.note_state_change();
        let draws = &self.session().random_draws;
        draws.replace(draws.get() + 1)
    }

    pub fn note_state_change(&self) {
        self.session().effects.borrow_mut().changes_state = true;
    }

    pub fn note_atom_read(&self) {
        self.session().effects.borrow_mut().reads_atom = true;
    }

    /// The effects since the last call.
    pub fn take_effects(&self) -> Effects {
        self.session().effects.take()
    }

    pub(super) fn count_held_assert(&self) {
        self.session().asserts_held.update(|count| count + 1);
    }

    /// How often an `assert` has held in this session.
    pub fn asserts_held(&self) -> u64 {
        self.session().asserts_held.get()
    }

    /// Runs `work` with this as the latest scope. A name that had no value where it was written is
    /// looked for there, so `(def t (max 3 x))` may come before `(def x 5)`.
    pub fn as_latest<R>(&self, work: impl FnOnce() -> R) -> R {
        let session = self.session();
        let outer = session.latest.replace(Some(self.clone()));
        let outer_id = session.latest_id.replace(self.id());
        let result = work();
        session.latest.replace(outer);
        session.latest_id.set(outer_id);
        result
    }
}

impl SessionWide {
    pub(super) fn has_latest(&self) -> bool {
        self.latest.borrow().is_some()
    }

    pub(super) fn latest_id(&self) -> u64 {
        self.latest_id.get()
    }

    pub(super) fn latest_definition(&self, name: &str) -> Option<Lazy> {
        let definition = self.latest.borrow().as_ref()?.defined(name)?;
        self.effects.borrow_mut().note_late_name(name);
        Some(definition)
    }

    /// Notes that computing `definition` nested too deep, unless one within it has been noted.
    pub(super) fn note_too_deep(&self, definition: Lazy) {
        let innermost = self.too_deep.take().unwrap_or(definition);
        self.too_deep.set(Some(innermost));
    }

    pub(super) fn take_too_deep(&self) -> Option<Lazy> {
        self.too_deep.take()
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::{run, scope_after};

    #[test]
    fn a_definition_leaves_the_older_scope_as_it_was() {
        let older = scope_after("(def a 1)");
        let newer = older.with(&"b".into(), super::Definition::Value(true.into()));
        assert!(newer.defines("a") && newer.defines("b"));
        assert!(!older.defines("b"));
    }

    #[test]
    fn a_value_keeps_the_old_definition_and_a_function_sees_the_new_one() {
        let script = "(def a 1) (def b (inc a)) (defn f [] (inc a)) (def a 10) [b (f)]";
        assert_eq!(run(script), "[2 11]");
    }

    #[test]
    fn an_emptied_scope_forgets_definitions_and_declarations() {
        let scope = scope_after("(def a 1) (declare b)").emptied();
        assert!(!scope.defines_or_declares("a") && !scope.defines_or_declares("b"));
    }
}
