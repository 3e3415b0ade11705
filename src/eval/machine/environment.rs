//! The values of the names in sight.

use crate::eval::expr::Expr;
use crate::eval::scope::Scope;
use crate::eval::thunk::Lazy;
use crate::tree::Pruning;
use smallvec::SmallVec;

/// Most functions have no more than seven names, and so need no allocation for them.
pub type Slots = SmallVec<[Lazy; 7]>;

pub struct Environment {
    /// The parameters and `let` names, by the numbers that the compiler gave them.
    pub slots: Slots,
    pub scope: Scope,
    /// How the nodes that are made here are searched. A call hands it on to the function called.
    pub pruning: Pruning,
}

impl Environment {
    /// The environment of a top-level form.
    #[inline]
    pub fn top(scope: &Scope) -> Environment {
        Environment { slots: Slots::new(), scope: scope.clone(), pruning: Pruning::On }
    }

    /// A copy for computing `expr` later. The slots that `expr` does not read are `nil` or left
    /// out, so that the copy does not hold the head of a long sequence.
    #[inline]
    pub fn captured_by(&self, expr: &Expr) -> Environment {
        self.captured_below(expr, usize::MAX)
    }

    /// The same for an `expr` whose slots from `end` on are its own.
    #[inline]
    pub fn captured_below(&self, expr: &Expr, end: usize) -> Environment {
        let mut slots = Slots::new();
        for &slot in expr.free_slots.iter().take_while(|slot| **slot < end) {
            while slots.len() < slot {
                slots.push(Lazy::default());
            }
            slots.push(self.slots[slot].clone());
        }
        Environment { slots, scope: self.scope.clone(), pruning: self.pruning }
    }

    /// Drops slots or adds empty ones, so that the next to be pushed is slot `len`.
    #[inline]
    pub fn resize(&mut self, len: usize) {
        if self.slots.len() != len {
            self.slots.resize_with(len, Lazy::default);
        }
    }
}
