//! The steps of a search. Values and windows are from MAX's side.

use super::Bound;
use crate::base::Num;
use crate::search::{Remark, Window};
use crate::tree::Worth;

/// How many of the children that a cutoff skips are named in its event.
pub(super) const NAMED_CHILDREN: usize = 6;

#[derive(Clone, Debug)]
pub struct Step {
    /// The node at which the search stands, as an index into [`Record::nodes`](super::Record).
    pub node: usize,
    /// That node's alpha and beta after the step.
    pub window: Option<Window<Num>>,
    pub event: Event,
}

/// What happens in one step.
#[derive(Clone, Debug)]
pub enum Event {
    /// An inner node is entered.
    Enter,
    /// A leaf or a static value is read.
    Read,
    /// A static value is read in one pass, at a node that a later pass may open.
    Estimate(Worth),
    /// The mover compares the value of a child with the best so far.
    Weigh {
        child: usize,
        value: Worth,
        /// The best value, now that this child is counted.
        best: Worth,
        /// The same before. `None` for the first child.
        best_before: Option<Worth>,
        is_better: bool,
        /// The window before this step.
        before: Option<Window<Num>>,
    },
    /// An outcome of chance narrows the range of the average.
    Narrow {
        range: (Num, Num),
    },
    /// The node stops.
    Cutoff {
        /// How many children it skips, where that is known. It is 0 after the last child.
        skipped: Option<usize>,
        /// The places of the first few of them.
        first: Vec<usize>,
    },
    Remark(Remark<Worth>),
    /// An inner node is left.
    Exit(Bound, Worth),
}

impl Event {
    /// Whether a pass of deepening starts here, from the root.
    pub fn is_pass(&self) -> bool {
        matches!(self, Event::Remark(Remark::Pass(_)))
    }

    /// Whether the search arrives at a node.
    pub fn is_entry(&self) -> bool {
        matches!(self, Event::Enter | Event::Read | Event::Estimate(_))
    }

    /// Whether this is a cutoff with children left.
    pub fn skips(&self) -> bool {
        matches!(self, Event::Cutoff { skipped, .. } if *skipped != Some(0))
    }
}
