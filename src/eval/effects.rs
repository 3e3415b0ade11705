//! What a form has done that depends on when it ran. A saved script must repeat these things.

use std::collections::HashSet;
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Effects {
    /// Whether it has changed an atom or drawn a random number.
    pub changes_state: bool,
    pub reads_atom: bool,
    /// The names that it has looked up in the latest scope, and not where they were written. A lazy
    /// value that is computed from one of them keeps the result after the name is defined again.
    pub late_names: HashSet<Rc<str>>,
}

impl Effects {
    pub fn uses_state(&self) -> bool {
        self.changes_state || self.reads_atom
    }

    pub fn is_empty(&self) -> bool {
        !self.uses_state() && self.late_names.is_empty()
    }

    pub(super) fn note_late_name(&mut self, name: &str) {
        if !self.late_names.contains(name) {
            self.late_names.insert(name.into());
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::eval::testing::scope_after;

    #[test]
    fn only_a_name_that_had_no_value_where_it_was_written_is_late() {
        let scope = scope_after("(def a 1) (def c (+ a b)) (def b 2) c");
        assert_eq!(Vec::from_iter(scope.take_effects().late_names), ["b".into()]);
        assert!(scope.take_effects().is_empty());
    }
}
