//! The value of a tree with unknowns, as a formula that is as simple as the ranges of its parts allow.

use crate::base::Num;
use crate::search::{Cut, Side};
use itertools::Itertools;
use std::fmt;
use std::rc::Rc;

#[derive(Clone)]
pub enum Term {
    Number(Num),
    /// A finite number that lies within `bounds`.
    Unknown {
        name: Rc<str>,
        bounds: (Num, Num),
    },
    /// The greatest or the least of two or more.
    Best(Side, Vec<Term>),
    Sum {
        shares: Vec<Share>,
        constant: Num,
    },
}

/// A multiple of a term.
#[derive(Clone)]
pub struct Share {
    pub factor: Num,
    pub term: Term,
}

/// The least and the most that a term can be. The order compares `low` first.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct TermRange {
    low: Num,
    high: Num,
}

impl TermRange {
    /// The range as `side` sees it, for whom more is better.
    fn view(self, side: Side) -> TermRange {
        match side {
            Side::Max => self,
            Side::Min => TermRange { low: side.view(self.high), high: side.view(self.low) },
        }
    }

    /// The range of what `side` picks from two terms.
    fn best(self, other: TermRange, side: Side) -> TermRange {
        let pick = if side == Side::Max { Num::max } else { Num::min };
        TermRange { low: pick(self.low, other.low), high: pick(self.high, other.high) }
    }
}

impl Term {
    /// What `side` picks among `terms`. A term is left out if another is never worse.
    pub fn best(side: Side, terms: Vec<Term>) -> Term {
        let terms = terms.into_iter().flat_map(|term| match term {
            Term::Best(own, terms) if own == side => terms,
            other => vec![other],
        });
        let terms = terms.collect_vec();
        let ranges = terms.iter().map(|term| term.range().view(side)).collect_vec();
        // The safest term has the best worst case. Another matters only if it can beat that.
        let Some(safest) = ranges.iter().position_max() else {
            return Term::Number(side.view(Num::NegInfinity));
        };
        let kept = terms
            .into_iter()
            .enumerate()
            .filter(|(index, _)| *index == safest || ranges[*index].high > ranges[safest].low)
            .map(|(_, term)| term)
            .unique_by(Term::to_string);
        kept.exactly_one().unwrap_or_else(|terms| Term::Best(side, terms.collect()))
    }

    /// The sum of each term times its probability.
    pub fn mean(outcomes: impl Iterator<Item = (Num, Term)>) -> Term {
        let mut shares = Vec::new();
        let mut constant = Num::ZERO;
        for (probability, term) in outcomes.filter(|(probability, _)| *probability != Num::ZERO) {
            match term {
                Term::Number(number) => constant = constant.plus(&probability.times(&number)),
                Term::Sum { shares: inner, constant: number } => {
                    for Share { factor, term } in inner {
                        shares.push(Share { factor: probability.times(&factor), term });
                    }
                    constant = constant.plus(&probability.times(&number));
                }
                term => shares.push(Share { factor: probability, term }),
            }
        }
        if shares.is_empty() || !constant.is_finite() {
            Term::Number(constant)
        } else {
            Term::Sum { shares, constant }
        }
    }

    fn range(&self) -> TermRange {
        match self {
            Term::Number(number) => TermRange { low: number.clone(), high: number.clone() },
            Term::Unknown { bounds: (low, high), .. } => {
                TermRange { low: low.clone(), high: high.clone() }
            }
            Term::Best(side, terms) => {
                let ranges = terms.iter().map(Term::range);
                ranges.reduce(|one, other| one.best(other, *side)).unwrap_or_default()
            }
            Term::Sum { shares, constant } => {
                let mut sum = TermRange { low: constant.clone(), high: constant.clone() };
                for Share { factor, term } in shares {
                    let TermRange { low, high } = term.range();
                    sum.low = sum.low.plus(&factor.times(&low));
                    sum.high = sum.high.plus(&factor.times(&high));
                }
                sum
            }
        }
    }

    /// Whether the form of this term shows that it is never above `other`.
    fn is_at_most(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::Best(Side::Max, terms), _) => terms.iter().all(|term| term.is_at_most(other)),
            (_, Term::Best(Side::Min, terms)) => terms.iter().all(|term| self.is_at_most(term)),
            _ => {
                self.alternatives().any(|term| other.alternatives().contains(&term))
                    || self.range().high <= other.range().low
            }
        }
    }

    /// The texts of the terms that this one picks among, or else its own text.
    fn alternatives(&self) -> impl Iterator<Item = String> {
        let terms = match self {
            Term::Best(_, terms) => terms,
            _ => std::slice::from_ref(self),
        };
        terms.iter().map(Term::to_string)
    }

    /// Whether this α closes the window with `beta`. `None` if that depends on the unknowns.
    pub fn reaches(&self, beta: &Term, cut: Cut) -> Option<bool> {
        let alphas = self.range();
        let betas = beta.range();
        // An unknown is finite, so it never meets a bound that is still infinite.
        let is_out_of_reach = self.is_number() != beta.is_number()
            && (alphas.high == Num::NegInfinity || betas.low == Num::Infinity);
        if closes(&alphas.low, &betas.high, cut) {
            Some(true)
        } else if is_out_of_reach || !closes(&alphas.high, &betas.low, cut) {
            Some(false)
        } else if cut == Cut::Equal {
            beta.is_at_most(self).then_some(true)
        } else {
            self.is_at_most(beta).then_some(false)
        }
    }

    fn is_number(&self) -> bool {
        matches!(self, Term::Number(_))
    }
}

fn closes(alpha: &Num, beta: &Num, cut: Cut) -> bool {
    alpha > beta || (alpha == beta && cut == Cut::Equal)
}

/// As an expression of the language.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Number(number) => write!(f, "{number}"),
            Term::Unknown { name, .. } => f.write_str(name),
            Term::Best(Side::Max, terms) => write!(f, "(max {})", terms.iter().format(" ")),
            Term::Best(Side::Min, terms) => write!(f, "(min {})", terms.iter().format(" ")),
            Term::Sum { shares, constant } => {
                let constant = (*constant != Num::ZERO).then(|| constant.to_string());
                match shares.iter().map(Share::to_string).chain(constant).exactly_one() {
                    Ok(one) => f.write_str(&one),
                    Err(summands) => write!(f, "(+ {})", summands.format(" ")),
                }
            }
        }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.factor == Num::ONE {
            write!(f, "{}", self.term)
        } else {
            write!(f, "(* {} {})", self.factor.fraction(), self.term)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(value: i64) -> Term {
        Term::Number(Num::Int(value))
    }

    /// An unknown between 0 and 10.
    fn x() -> Term {
        Term::Unknown { name: "x".into(), bounds: (Num::ZERO, Num::Int(10)) }
    }

    #[test]
    fn a_term_that_is_never_picked_is_left_out() {
        assert_eq!(Term::best(Side::Max, vec![number(3), x(), number(5)]).to_string(), "(max x 5)");
        assert_eq!(Term::best(Side::Max, vec![x(), number(10)]).to_string(), "10");
        assert_eq!(Term::best(Side::Min, vec![x(), number(12), x()]).to_string(), "x");
    }

    #[test]
    fn a_mean_gathers_its_numbers() {
        let outcomes = [x(), number(4)].map(|term| (Num::ratio(1, 2), term));
        assert_eq!(Term::mean(outcomes.into_iter()).to_string(), "(+ (* 1/2 x) 2)");
    }

    #[test]
    fn a_cutoff_is_decided_where_the_ranges_or_the_forms_decide_it() {
        assert_eq!(number(10).reaches(&x(), Cut::Equal), Some(true));
        assert_eq!(number(10).reaches(&x(), Cut::Strict), None);
        assert_eq!(x().reaches(&number(11), Cut::Equal), Some(false));
        assert_eq!(x().reaches(&x(), Cut::Equal), Some(true));
        assert_eq!(x().reaches(&x(), Cut::Strict), Some(false));
    }
}
