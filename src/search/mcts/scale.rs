//! The scale of a game's leaves, learnt from those that are read.

use super::reward::{Amounts, Reward};

/// No finite amount counts for more, so that sums stay finite.
const LARGEST: f64 = 1e200;

pub struct Scale {
    lowest: f64,
    highest: f64,
    /// The furthest from zero that a finite amount has been.
    furthest: f64,
    width: f64,
}

impl Scale {
    pub const UNKNOWN: Scale =
        Scale { lowest: f64::INFINITY, highest: f64::NEG_INFINITY, furthest: 0.0, width: 1.0 };

    /// Takes note of `value`, and gives it as finite amounts. An infinity counts as twice the
    /// furthest finite amount, or as 1 if there is none but zero.
    #[inline]
    pub fn measure<V: Reward>(&mut self, value: &V) -> V::Mean {
        let mut amounts = value.amounts();
        for part in amounts.parts_mut() {
            if part.is_finite() {
                *part = part.clamp(-LARGEST, LARGEST);
                self.furthest = self.furthest.max(part.abs());
            } else {
                *part = if self.furthest > 0.0 { 2.0 * self.furthest } else { 1.0 }.copysign(*part);
            }
            if !(self.lowest..=self.highest).contains(part) {
                (self.lowest, self.highest) = (self.lowest.min(*part), self.highest.max(*part));
                self.width =
                    if self.highest > self.lowest { self.highest - self.lowest } else { 1.0 };
            }
        }
        amounts
    }

    /// From the lowest amount to the highest, or 1 until two differ.
    #[inline]
    pub fn width(&self) -> f64 {
        self.width
    }
}
