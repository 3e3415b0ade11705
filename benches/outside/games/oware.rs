//! A simple Oware. A move sows the seeds of a pit, one to each of the next pits. It captures the
//! last pits sown on the other side, for as long as they hold two or three.
//!
//! It is the narrow, deep game, and its estimate costs next to nothing.

use super::{count_estimate, hash};
use lazymax::search::engine::{Game, Moves};
use lazymax::search::{Estimate, Node, Side, Tree};
use std::convert::Infallible;

#[derive(Clone, Copy)]
pub struct Oware {
    /// The mover's six pits come first.
    pits: [u8; 12],
    /// How many more seeds the mover has captured.
    lead: i16,
    mover: Side,
}

impl Oware {
    pub const START: Self = Oware { pits: [4; 12], lead: 0, mover: Side::Max };

    /// How many more seeds lie on the mover's side.
    #[inline]
    fn surplus(&self) -> i16 {
        (0..6).map(|pit| i16::from(self.pits[pit]) - i16::from(self.pits[pit + 6])).sum()
    }
}

impl Tree for Oware {
    type Value = i16;
    type Error = Infallible;

    /// The game ends when the mover has no seeds. The other player keeps the rest.
    #[inline]
    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(if self.pits[..6] == [0; 6] {
            Node::Leaf(self.mover.view((self.lead + self.surplus()).signum() * i16::MAX))
        } else {
            Node::Turn(self.mover, self.children())
        })
    }
}

impl Estimate for Oware {
    #[inline]
    fn estimate(&self) -> Result<i16, Infallible> {
        count_estimate();
        Ok(self.mover.view(8 * self.lead + self.surplus()))
    }
}

impl Game for Oware {
    #[inline]
    fn key(&self) -> Option<u64> {
        let pits = self.pits.iter().fold(0, |bits, &seeds| bits << 5 ^ u64::from(seeds));
        Some(hash([pits, u64::from(self.lead.cast_unsigned()) << 1 | self.mover as u64]))
    }
}

impl Moves for Oware {
    type Move = u8;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u8> {
        (0..6).filter(|&pit| self.pits[usize::from(pit)] > 0)
    }

    #[inline]
    fn play(&self, pit: u8) -> Self {
        let mut pits = self.pits;
        let mut last = usize::from(pit);
        for _ in 0..std::mem::take(&mut pits[last]) {
            last = if last == 11 { 0 } else { last + 1 };
            pits[last] += 1;
        }
        let mut lead = self.lead;
        while last >= 6 && matches!(pits[last], 2 | 3) {
            lead += i16::from(std::mem::take(&mut pits[last]));
            last -= 1;
        }
        let turned = std::array::from_fn(|pit| pits[(pit + 6) % 12]);
        Oware { pits: turned, lead: -lead, mover: !self.mover }
    }

    #[inline]
    fn id_of(&self, pit: u8) -> Option<u16> {
        Some(u16::from(pit) + 6 * self.mover as u16)
    }
}
