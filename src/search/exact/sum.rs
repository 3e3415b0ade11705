//! A weighted sum, with nothing rounded.

use super::Ratio;

/// The outcomes of a chance node so far.
#[derive(Clone, Default)]
pub(in crate::search) struct WeightedSum {
    /// What the whole outcomes add. Most are whole, and they need no fractions.
    whole: i128,
    /// What the others add, if there are any.
    rest: Option<Ratio>,
    odds: i64,
}

impl WeightedSum {
    #[inline]
    pub fn add(&mut self, weight: u32, value: &Ratio) {
        self.odds += i64::from(weight);
        if let Ratio::Small(number, 1) = *value
            && let Ok(number) = i64::try_from(number)
        {
            self.whole += i128::from(weight) * i128::from(number);
        } else {
            self.add_to_rest(value.times(weight.into()));
        }
    }

    fn add_to_rest(&mut self, term: Ratio) {
        self.rest = Some(match &self.rest {
            Some(rest) => rest.plus(&term),
            None => term,
        });
    }

    /// The weighted average, which is 0 if no outcome is possible.
    pub fn mean(&self) -> Ratio {
        let whole = Ratio::whole(self.whole);
        let total = match &self.rest {
            Some(rest) => rest.plus(&whole),
            None => whole,
        };
        total.over(self.odds.max(1))
    }

    /// Whether the outcomes are whole and `value` is their whole mean. It needs no division.
    #[inline]
    pub fn has_whole_mean(&self, value: &Ratio) -> bool {
        if let Ratio::Small(number, 1) = *value
            && let Ok(number) = i64::try_from(number)
        {
            self.rest.is_none() && self.whole == i128::from(self.odds) * i128::from(number)
        } else {
            false
        }
    }
}
