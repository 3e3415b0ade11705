//! Where a call was written.

use crate::base::Span;
use crate::eval::expr::CallExpr;
use crate::eval::machine::Environment;
use crate::eval::scope::Scope;
use crate::syntax::Dialect;
use crate::tree::Pruning;
use std::rc::Rc;

#[derive(Clone)]
pub struct CallSite {
    /// The span of the call, and then that of each argument.
    spans: Rc<[Span]>,
    /// If set, the index of the span at which every error points. When `(map f xs)` calls `f`, that
    /// call is written nowhere, so its errors point at `f`.
    blamed: Option<u32>,
    scope: Scope,
    dialect: Dialect,
    pruning: Pruning,
}

impl CallSite {
    #[inline]
    pub(in crate::eval) fn new(call: &CallExpr, env: &Environment) -> CallSite {
        CallSite {
            spans: call.spans.clone(),
            blamed: None,
            scope: env.scope.clone(),
            pruning: env.pruning,
            dialect: call.dialect,
        }
    }

    /// The site of the calls that a built-in makes of its argument `index`.
    pub fn within(&self, index: usize) -> CallSite {
        CallSite { blamed: self.blamed.or(u32::try_from(index + 1).ok()), ..self.clone() }
    }

    pub(super) fn with_pruning(&self, pruning: Pruning) -> CallSite {
        CallSite { pruning, ..self.clone() }
    }

    /// How the nodes that this call makes are searched.
    #[inline]
    pub fn pruning(&self) -> Pruning {
        self.pruning
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    /// The dialect in which the call was written.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn span(&self) -> Span {
        self.span_at(0)
    }

    #[inline]
    pub fn argument(&self, index: usize) -> Span {
        self.span_at(index + 1)
    }

    #[inline]
    fn span_at(&self, index: usize) -> Span {
        let index = self.blamed.map_or(index, |blamed| blamed as usize);
        self.spans.get(index).or(self.spans.first()).copied().unwrap_or_default()
    }
}
