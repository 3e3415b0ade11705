//! The condition under which a node is pruned, as a book would print it.

use super::called;
use super::why::picture;
use crate::base::{Fault, Num};
use crate::lesson::{Condition, CutoffTest, Share, Term};
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, paint, styled};
use crate::render::words::{self, clipped, closing, number};
use crate::report::{Fate, Record};
use crate::search::Side;
use itertools::Itertools;
use std::cmp::Ordering;

/// The most nodes that the picture shows.
const MAX_DRAWN_NODES: usize = 1000;

pub fn condition(found: &Condition, page: Page) -> Result<Lines, Fault> {
    let mut record = Record::unsearched(&found.tree, found.options.depth, MAX_DRAWN_NODES)?;
    // A node that no search has entered would be drawn faint.
    for node in &mut record.nodes {
        node.fate = Fate::Entered;
    }
    let sign = closing(found.options.cut);
    let tests = found.tests.iter().flatten();
    let tests = tests
        .map(|CutoffTest { alpha, beta }| format!("{} {sign} {}", formula(alpha), formula(beta)))
        .join(", or ");
    let told = match found.is_pruned() {
        Some(true) => " is pruned, whatever the unknowns are.".into(),
        Some(false) => " has to be read, whatever the unknowns are.".into(),
        None => styled![
            " is pruned if and only if ",
            paint(Role::Strong, clipped(&tests, page.lines.saturating_mul(page.columns))),
            ". On the left is α, the best of the earlier siblings at the MAX nodes above it; on the \
             right β, the least of those at the MIN nodes."
        ],
    };
    let sentence = paint(Role::Strong, called(&found.tree, &found.path)).then(told);
    Ok([picture(&record, &found.path, page), page.wrap(sentence)].concat())
}

/// `min(5, x)`, `x/2 + 1`.
pub(super) fn formula(term: &Term) -> String {
    match term {
        Term::Number(value) => number(value),
        Term::Unknown { name, .. } => words::label(name),
        Term::Best(Side::Max, terms) => format!("max({})", terms.iter().map(formula).format(", ")),
        Term::Best(Side::Min, terms) => format!("min({})", terms.iter().map(formula).format(", ")),
        Term::Sum { shares, constant } => {
            let sum = shares.iter().map(multiple).join(" + ");
            match constant.cmp(&Num::ZERO) {
                Ordering::Less => format!("{sum} - {}", number(&Num::ZERO.minus(constant))),
                Ordering::Equal => sum,
                Ordering::Greater => format!("{sum} + {}", number(constant)),
            }
        }
    }
}

/// `x`, `x/2` or `3x/4`.
fn multiple(Share { factor, term }: &Share) -> String {
    let fraction = factor.fraction();
    let (numerator, divisor) = fraction.split_at(fraction.find('/').unwrap_or(fraction.len()));
    let numerator = if numerator == "1" { "" } else { numerator };
    format!("{numerator}{}{divisor}", formula(term))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_written_as_in_a_book() {
        let x = Term::Unknown { name: "x".into(), bounds: (Num::NegInfinity, Num::Infinity) };
        let shares = vec![Share { factor: Num::ratio(3, 4), term: x }];
        assert_eq!(formula(&Term::Sum { shares, constant: Num::Int(-2) }), "3x/4 - 2");
    }
}
