//! The value of a tree with unknowns, as simple as the ranges of its parts allow.

use crate::base::Num;
use crate::search::{Cut, Side};
use itertools::Itertools;
use std::fmt;
use std::rc::Rc;

#[derive(Clone)]
pub enum Term {
    Number(Num),
    /// Its name, and the bounds that it lies within. It is finite.
    Unknown(Rc<str>, (Num, Num)),
    /// The greatest or the least of two or more.
    Best(Side, Vec<Term>),
    /// Multiples of terms, and a number.
    Sum(Vec<(Num, Term)>, Num),
}

impl Term {
    /// What `side` takes among `terms`, less those that another is never worse than.
    pub fn best(side: Side, terms: Vec<Term>) -> Term {
        let terms = terms.into_iter().flat_map(|term| match term {
            Term::Best(own, terms) if own == side => terms,
            other => vec![other],
        });
        let reach = |term: &Term| {
            let (low, high) = term.range();
            if side == Side::Max { (low, high) } else { (side.view(high), side.view(low)) }
        };
        let terms = terms.map(|term| (reach(&term), term)).collect_vec();
        // The term that is sure of most, and among those the one that can reach most.
        let surest = terms.iter().position_max_by_key(|(reach, _)| reach);
        let floor = surest.map_or(Num::NegInfinity, |at| terms[at].0.0.clone());
        let kept = terms
            .into_iter()
            .enumerate()
            .filter(|(at, ((_, most), _))| Some(*at) == surest || *most > floor);
        let kept = kept.map(|(_, (_, term))| term).unique_by(Term::to_string);
        match kept.at_most_one() {
            Ok(term) => term.unwrap_or(Term::Number(side.view(Num::NegInfinity))),
            Err(terms) => Term::Best(side, terms.collect()),
        }
    }

    /// The sum of each term times its probability.
    pub fn mean(outcomes: impl Iterator<Item = (Num, Term)>) -> Term {
        let (mut shares, mut rest) = (Vec::new(), Num::ZERO);
        for (p, term) in outcomes.filter(|(p, _)| *p != Num::ZERO) {
            match term {
                Term::Number(number) => rest = rest.plus(&p.times(&number)),
                Term::Sum(inner, number) => {
                    shares.extend(inner.into_iter().map(|(q, term)| (p.times(&q), term)));
                    rest = rest.plus(&p.times(&number));
                }
                other => shares.push((p, other)),
            }
        }
        if shares.is_empty() || !rest.is_finite() {
            Term::Number(rest)
        } else {
            Term::Sum(shares, rest)
        }
    }

    /// The least and the most that it can be.
    fn range(&self) -> (Num, Num) {
        match self {
            Term::Number(number) => (number.clone(), number.clone()),
            Term::Unknown(_, bounds) => bounds.clone(),
            Term::Best(side, terms) => {
                let pick = |a: Num, b: Num| if *side == Side::Max { a.max(b) } else { a.min(b) };
                let ranges = terms.iter().map(Term::range);
                ranges.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1))).unwrap_or_default()
            }
            Term::Sum(shares, rest) => {
                shares.iter().fold((rest.clone(), rest.clone()), |sum, (p, term)| {
                    let (low, high) = term.range();
                    (sum.0.plus(&p.times(&low)), sum.1.plus(&p.times(&high)))
                })
            }
        }
    }

    /// Whether its form shows that it is never above `other`.
    fn is_at_most(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::Best(Side::Max, terms), _) => terms.iter().all(|term| term.is_at_most(other)),
            (_, Term::Best(Side::Min, terms)) => terms.iter().all(|term| self.is_at_most(term)),
            _ => {
                self.parts().any(|term| other.parts().contains(&term))
                    || self.range().1 <= other.range().0
            }
        }
    }

    /// The texts of the terms that it picks among, or else its own.
    fn parts(&self) -> impl Iterator<Item = String> {
        let terms =
            if let Term::Best(_, terms) = self { terms } else { std::slice::from_ref(self) };
        terms.iter().map(Term::to_string)
    }

    /// Whether this α closes the window with `beta`, if the unknowns have no say in that.
    pub fn reaches(&self, beta: &Term, cut: Cut) -> Option<bool> {
        let closes = |alpha: &Num, beta: &Num| alpha > beta || (alpha == beta && cut == Cut::Equal);
        let ((low, high), (least, most)) = (self.range(), beta.range());
        let is_number = |term: &Term| matches!(term, Term::Number(_));
        let is_out_of_reach = is_number(self) != is_number(beta)
            && (high == Num::NegInfinity || least == Num::Infinity);
        match () {
            () if closes(&low, &most) => Some(true),
            () if is_out_of_reach || !closes(&high, &least) => Some(false),
            () if cut == Cut::Equal => beta.is_at_most(self).then_some(true),
            () => self.is_at_most(beta).then_some(false),
        }
    }
}

/// As an expression of the language.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Number(number) => write!(f, "{number}"),
            Term::Unknown(name, _) => f.write_str(name),
            Term::Best(Side::Max, terms) => write!(f, "(max {})", terms.iter().format(" ")),
            Term::Best(Side::Min, terms) => write!(f, "(min {})", terms.iter().format(" ")),
            Term::Sum(shares, rest) => {
                let share = |(p, term): &(Num, Term)| match p {
                    _ if *p == Num::ONE => term.to_string(),
                    _ => format!("(* {} {term})", p.fraction()),
                };
                let rest = (*rest != Num::ZERO).then(|| rest.to_string());
                match shares.iter().map(share).chain(rest).exactly_one() {
                    Ok(one) => f.write_str(&one),
                    Err(parts) => write!(f, "(+ {})", parts.format(" ")),
                }
            }
        }
    }
}
