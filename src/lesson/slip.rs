//! Numbers that are wrong only in how they are written. They are no sign of a faulty search.

use crate::base::Num;
use crate::search::Score;
use crate::tree::Worth;

#[derive(Clone, Debug, PartialEq)]
pub enum Slip {
    /// The number is the right one as MIN sees it, as in negamax.
    Negated,
    /// The number is a decimal near the right one, as 1.333 is near 4/3.
    Rounded { given: Worth, exact: Worth },
}

impl Slip {
    /// The slip that makes `given` of `exact`, which differs from it.
    pub(super) fn between(given: &Worth, exact: &Worth) -> Option<Slip> {
        Slip::rounding(given, exact).or_else(|| Slip::negation(given, exact))
    }

    pub(super) fn rounding(given: &Worth, exact: &Worth) -> Option<Slip> {
        let mut pairs = given.numbers().iter().zip(exact.numbers());
        let is_rounded = given.numbers().len() == exact.numbers().len()
            && pairs.all(|(given, exact)| is_near(given, exact));
        is_rounded.then(|| Slip::Rounded { given: given.clone(), exact: exact.clone() })
    }

    pub(super) fn negation(given: &Worth, exact: &Worth) -> Option<Slip> {
        let negated = exact.score()?.clone().negate();
        is_near(given.score()?, &negated).then_some(Slip::Negated)
    }
}

/// Whether `given` is `exact`, or a decimal that is off by less than one in its last place. The
/// second place counts as the last, because a sum of rounded numbers is further off than each.
fn is_near(given: &Num, exact: &Num) -> bool {
    if given == exact {
        return true;
    }
    let digits = given.decimal().unwrap_or_default();
    let Some((_, decimals)) = digits.split_once('.') else { return false };
    let last_place = Num::ratio(1, if decimals.len() == 1 { 10 } else { 100 });
    given.minus(&last_place) < *exact && *exact < given.plus(&last_place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::typed;

    fn slip(given: &str, exact: &str) -> Option<Slip> {
        Slip::between(&typed::value(given).unwrap(), &typed::value(exact).unwrap())
    }

    #[test]
    fn a_decimal_near_the_value_is_rounded() {
        for (given, exact) in
            [("1.333", "4/3"), ("-0.7", "-2/3"), ("0.6665", "2/3"), ("[1.33 2]", "[4/3 2]")]
        {
            assert!(matches!(slip(given, exact), Some(Slip::Rounded { .. })), "{given}");
        }
    }

    #[test]
    fn a_number_with_the_other_sign_is_negated() {
        for (given, exact) in [("-3", "3"), ("2.5", "-5/2"), ("-1.33", "4/3")] {
            assert_eq!(slip(given, exact), Some(Slip::Negated), "{given}");
        }
    }

    #[test]
    fn another_number_is_no_slip() {
        for (given, exact) in
            [("1", "4/3"), ("1.5", "4/3"), ("2.9", "3"), ("1.5", "inf"), ("1.33", "[4/3 2]")]
        {
            assert_eq!(slip(given, exact), None, "{given}");
        }
    }
}
