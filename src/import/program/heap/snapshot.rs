//! Data of the heap as one literal, with each name in it replaced by its value.

use super::{Heap, HeapContent, MOST_COPIED, Snapshot, not_run, size};
use crate::base::Fault;
use crate::base::guard::{self, max_depth};
use crate::import::literal::{Literal, LiteralEntry, LiteralKind};
use crate::import::program::value::{DataId, ProgramValue};
use std::rc::Rc;

impl<'a> Heap<'a> {
    /// The data as it is now. Fails only at a limit.
    pub fn snapshot(&mut self, id: DataId) -> Result<Snapshot<'a>, Fault> {
        if let Some(known) = self.snapshots.get(&id) {
            return Ok(known.clone());
        }
        let parts = self.within(id);
        let change = parts.iter().find_map(|part| self.data[*part].change.clone());
        self.watched.extend(parts);
        let literal = match &self.data[id].content {
            HeapContent::Constant(literal) => Ok(literal.clone()),
            _ => self.literal(&ProgramValue::Data(id), 0).map(Rc::new),
        };
        if let Err(fault) = &literal
            && (fault.is_final() || self.copied > MOST_COPIED)
        {
            return Err(fault.clone());
        }
        let snapshot = Snapshot { literal, change, version: self.version };
        self.snapshots.insert(id, snapshot.clone());
        Ok(snapshot)
    }

    fn literal(&mut self, value: &ProgramValue<'a>, depth: usize) -> Result<Literal<'a>, Fault> {
        let id = match value {
            ProgramValue::Scalar(literal) => return Ok(literal.clone()),
            ProgramValue::Data(id) => *id,
            ProgramValue::Unknown(unknown) => return Err(unknown.reason.clone()),
            ProgramValue::Instance(_, class) => {
                return Err(not_run(self.text.slice(*class)).at(*class));
            }
            ProgramValue::Function(..) => {
                return Err(Fault::new("a function is no part of a tree"));
            }
        };
        let span = self.data[id].span;
        guard::poll()?;
        guard::check_stack()?;
        if depth >= max_depth() {
            return Err(
                guard::too_deep("this data lies within itself, or nests deeper than", "").at(span)
            );
        }
        self.count_copied(self.len(id).unwrap_or(1), id)?;
        let kind = match self.data[id].content.clone() {
            HeapContent::Constant(literal) => {
                self.count_copied(size(&literal), id)?;
                literal.kind.clone()
            }
            HeapContent::List(open, items) => {
                let items = items.iter().map(|item| self.literal(item, depth + 1));
                LiteralKind::List(
                    open,
                    items.collect::<Result<_, _>>().map_err(|fault| fault.at(span))?,
                )
            }
            HeapContent::Object(fields) => {
                let mut entries = Vec::with_capacity(fields.entries.len());
                for (key, key_span, value) in fields.entries {
                    let value = self.literal(&value, depth + 1).map_err(|fault| fault.at(span))?;
                    entries.push(LiteralEntry { key, span: key_span, value });
                }
                LiteralKind::Object(entries)
            }
        };
        Ok(Literal { kind, span })
    }

    pub(super) fn count_copied(&mut self, items: usize, id: DataId) -> Result<(), Fault> {
        self.copied += items;
        if self.copied > MOST_COPIED {
            let message = "the values of the names in this data pass the limit of 5,000,000 items";
            return Err(Fault::new(message).at(self.data[id].span));
        }
        Ok(())
    }
}
