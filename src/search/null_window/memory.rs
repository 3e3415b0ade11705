//! What MTD(f) remembers between its passes: two bounds for each node, found by its place in the
//! tree.

use crate::search::{Score, Side, Window};
use std::cell::{RefCell, RefMut};

/// The most nodes that are remembered. Any others are searched anew in each pass.
const CAPACITY: usize = 500_000;

/// What earlier passes proved of one node, from MAX's side.
struct ProvenBounds<S> {
    lower: S,
    upper: S,
    mover: Side,
    /// The places of its children in the [`BoundsTable`].
    children: Vec<usize>,
}

impl<S: Score> ProvenBounds<S> {
    fn unknown() -> Self {
        ProvenBounds {
            lower: S::infinity().negate(),
            upper: S::infinity(),
            mover: Side::Max,
            children: Vec::new(),
        }
    }
}

/// The bounds of all the nodes that are remembered. The root comes first.
pub(super) struct BoundsTable<S>(RefCell<Vec<ProvenBounds<S>>>);

impl<S: Score> BoundsTable<S> {
    pub fn new() -> Self {
        BoundsTable(RefCell::new(vec![ProvenBounds::unknown()]))
    }

    pub fn root(&self) -> RememberedNode<'_, S> {
        RememberedNode { table: self, place: 0 }
    }
}

/// A node that has a place in the table.
pub(super) struct RememberedNode<'a, S> {
    table: &'a BoundsTable<S>,
    place: usize,
}

impl<S: Score> RememberedNode<'_, S> {
    fn bounds(&self) -> RefMut<'_, ProvenBounds<S>> {
        RefMut::map(self.table.0.borrow_mut(), |nodes| &mut nodes[self.place])
    }

    pub fn mover(&self) -> Side {
        self.bounds().mover
    }

    pub fn set_mover(&self, mover: Side) {
        self.bounds().mover = mover;
    }

    /// The bound that answers MAX's null `window`, if either does.
    pub fn probe(&self, window: &Window<S>) -> Option<S> {
        let bounds = self.bounds();
        if window.is_closed_by(&bounds.lower) {
            Some(bounds.lower.clone())
        } else if window.is_closed_by(&bounds.upper) {
            None
        } else {
            Some(bounds.upper.clone())
        }
    }

    /// Notes the result of a search in MAX's null `window`.
    pub fn store(&self, value: &S, is_exact: bool, window: &Window<S>) {
        let mut bounds = self.bounds();
        let failed_high = window.is_closed_by(value);
        if is_exact || failed_high {
            bounds.lower = value.clone();
        }
        if is_exact || !failed_high {
            bounds.upper = value.clone();
        }
    }

    /// Child `index`, unless the table is full. A search meets the children in order, so a new one
    /// is always the next.
    pub fn child(&self, index: usize) -> Option<Self> {
        let mut nodes = self.table.0.borrow_mut();
        let free_place = nodes.len();
        if index == nodes[self.place].children.len() && free_place < CAPACITY {
            nodes[self.place].children.push(free_place);
            nodes.push(ProvenBounds::unknown());
        }
        let place = *nodes[self.place].children.get(index)?;
        Some(RememberedNode { table: self.table, place })
    }
}
