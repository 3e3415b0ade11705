//! What `verify` found out about a user's search.

use super::{Fields, Report};
use crate::search::Counts;
use crate::tree::{Fault, Worth};
use std::rc::Rc;

pub struct Verdict {
    pub name: Rc<str>,
    /// How many trees it was tried on.
    pub trees: u64,
    /// `None` when all is well.
    pub finding: Option<Finding>,
}

/// A tree on which the search goes wrong, or reads too much.
pub struct Finding {
    /// Alpha-beta's search of that tree.
    pub witness: Report,
    pub notation: String,
    /// What the user's search made of it.
    pub theirs: Result<(Worth, Counts), Fault>,
}

impl Finding {
    pub fn is_correct(&self) -> bool {
        self.theirs.as_ref().is_ok_and(|(value, _)| *value == self.witness.value)
    }
}

impl Verdict {
    pub fn fields(&self, locate: &dyn Fn(&Fault) -> Fields) -> Fields {
        let finding = self.finding.as_ref();
        let error = finding.and_then(|finding| finding.theirs.as_ref().err());
        let mut fields = vec![
            ("type", "verify".into()),
            ("correct", finding.is_none_or(Finding::is_correct).into()),
            ("optimal", finding.is_none().into()),
            ("tree", finding.map(|finding| finding.notation.as_str()).into()),
        ];
        fields.extend(error.map(|fault| ("error", locate(fault).into())));
        fields
    }
}
