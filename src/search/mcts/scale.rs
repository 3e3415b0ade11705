//! The scale of a game's leaves, learnt from those that are read.

use super::reward::{Amounts, Reward};

/// No finite amount counts for more, so that sums stay finite.
const MAX_AMOUNT: f64 = 1e200;

pub struct RewardScale {
    lowest: f64,
    highest: f64,
    /// The furthest from zero that a finite amount has been.
    furthest: f64,
    width: f64,
}

impl RewardScale {
    pub const UNKNOWN: RewardScale = RewardScale {
        lowest: f64::INFINITY,
        highest: f64::NEG_INFINITY,
        furthest: 0.0,
        width: 1.0,
    };

    /// Takes note of `value`, and gives it as finite amounts. An infinity counts as twice the
    /// furthest finite amount, or as 1 if there is none but zero.
    #[inline]
    pub fn measure<V: Reward>(&mut self, value: &V) -> V::Mean {
        let mut amounts = value.amounts();
        for part in amounts.parts_mut() {
            if part.is_finite() {
                *part = part.clamp(-MAX_AMOUNT, MAX_AMOUNT);
                self.furthest = self.furthest.max(part.abs());
            } else {
                let magnitude = if self.furthest > 0.0 { 2.0 * self.furthest } else { 1.0 };
                *part = magnitude.copysign(*part);
            }
            if !(self.lowest..=self.highest).contains(part) {
                self.lowest = self.lowest.min(*part);
                self.highest = self.highest.max(*part);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_infinite_leaf_counts_as_twice_the_furthest_finite_one() {
        let mut scale = RewardScale::UNKNOWN;
        let amounts = [i32::MAX, -5, i32::MAX].map(|leaf| scale.measure(&leaf));
        assert_eq!(amounts.map(f64::to_bits), [1.0, -5.0, 10.0].map(f64::to_bits));
        assert_eq!(scale.width().to_bits(), 15_f64.to_bits());
    }
}
