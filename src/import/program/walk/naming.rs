//! The data and the settings that a file gives names to.

use super::super::findings::Candidate;
use super::super::syntax::Expression;
use super::super::value::{DataId, Link, ProgramValue, Relation};
use super::Walker;
use super::search::computed_tree;
use crate::base::{Fault, Span, excerpt};
use crate::import::stated::{Stated, StatedSetting};

/// The longest list that may be a setting, as `branching = [2, 3]` is.
const LONGEST_SETTING: usize = 64;

impl<'a> Walker<'_, 'a> {
    /// Notes data that is assigned to `name`, and so may be a tree.
    pub(super) fn note_candidate(
        &mut self,
        name: &'a str,
        value: &ProgramValue<'a>,
        written: &Expression<'a>,
    ) {
        // The lists in `tree = left + right` are no trees of their own.
        let joined = value
            .links(written.span)
            .into_iter()
            .filter(|link| link.relation == Relation::Rearranged);
        for link in joined.filter(|_| name.to_lowercase().ends_with("tree")) {
            self.heap
                .spoil(Link { relation: Relation::Same, ..link }, &computed_tree(written.span));
        }
        // Data keeps the name that it was first assigned to, and so do its copies and its parts.
        let is_alias = matches!(*value, ProgramValue::Data(id) if self.has_other_name(id, name));
        if !is_alias {
            self.candidates.extend(Candidate::of(value, Some(name), written, self.text));
        }
    }

    fn has_other_name(&self, id: DataId, name: &str) -> bool {
        let mut homes = self.heap.lineage(id).filter_map(|id| self.heap[id].home);
        homes.any(|home| home.name != name)
    }

    /// Notes an assignment such as `maximizing = False` or `branching factor = 4`.
    pub(super) fn note_setting(
        &mut self,
        words_before: &str,
        name: &str,
        value: &ProgramValue<'a>,
        span: Span,
    ) -> Result<(), Fault> {
        let known = match value {
            ProgramValue::Scalar(literal) => Some(literal.clone()),
            ProgramValue::Data(id)
                if self.heap.len(*id).is_some_and(|len| len <= LONGEST_SETTING)
                    && Stated::may_be_list(name) =>
            {
                self.heap.snapshot(*id)?.literal.ok().map(|literal| (*literal).clone())
            }
            ProgramValue::Unknown(_) => None,
            _ => return Ok(()),
        };
        let whole_name = format!("{} {name}", excerpt(words_before));
        let stated = match &known {
            Some(literal) => Stated::of(&whole_name, literal).or_else(|| Stated::of(name, literal)),
            None => Stated::unknown(name, span),
        };
        if let Some(stated) = stated {
            let stated =
                if self.context.is_conditional { stated.made_uncertain(span) } else { stated };
            self.settings.push(StatedSetting {
                stated,
                start: span.start as usize,
                scope: self.frame.span,
            });
        }
        Ok(())
    }
}
