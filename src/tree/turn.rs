//! Who moves at a node.

use crate::search::Side;

/// Who picks the child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Side(Side),
    Chance,
    /// Counted from 0.
    Player(usize),
}

impl From<Side> for Turn {
    fn from(side: Side) -> Turn {
        Turn::Side(side)
    }
}

impl From<usize> for Turn {
    fn from(player: usize) -> Turn {
        Turn::Player(player)
    }
}
