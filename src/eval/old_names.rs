//! The names by which `session` calls two methods.

use super::builtin::Builtin;
use super::library::Library;
use super::scope::Scope;
use crate::base::Fault;
use crate::syntax::Dialect;

impl Scope {
    pub fn patiently<R>(&self, work: impl Fn() -> Result<R, Fault>) -> Result<R, Fault> {
        self.retry_if_too_deep(work)
    }
}

impl Library {
    pub fn own(&self, name: &str) -> Option<&'static Builtin> {
        self.builtin(name, Dialect::Lazymax)
    }
}
