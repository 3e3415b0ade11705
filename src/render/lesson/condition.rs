//! The condition under which a node is pruned, as a book would print it.

use super::called;
use super::why::picture;
use crate::base::{Fault, Num};
use crate::lesson::{Condition, Term};
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, paint, styled};
use crate::render::words::{self, clipped, closing, number};
use crate::report::{Fate, Record};
use crate::search::Side;
use itertools::Itertools;

pub fn condition(found: &Condition, page: Page) -> Result<Lines, Fault> {
    let mut record = Record::unsearched(&found.tree, found.options.depth, 1000)?;
    // Nodes that wait for a search are drawn faint.
    for node in &mut record.nodes {
        node.fate = Fate::Entered;
    }
    let sign = closing(found.options.cut);
    let test = |[alpha, beta]: &[Term; 2]| format!("{} {sign} {}", formula(alpha), formula(beta));
    let tests = found.tests.iter().flatten().map(test).join(", or ");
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
        Term::Unknown(name, _) => words::label(name),
        Term::Best(Side::Max, terms) => format!("max({})", terms.iter().map(formula).format(", ")),
        Term::Best(Side::Min, terms) => format!("min({})", terms.iter().map(formula).format(", ")),
        Term::Sum(shares, rest) => {
            let share = |(p, term): &(Num, Term)| {
                let fraction = p.fraction();
                let (top, bottom) = fraction.split_at(fraction.find('/').unwrap_or(fraction.len()));
                format!("{}{}{bottom}", if top == "1" { "" } else { top }, formula(term))
            };
            let rest = match rest.cmp(&Num::ZERO) {
                std::cmp::Ordering::Less => format!(" - {}", number(&Num::ZERO.minus(rest))),
                std::cmp::Ordering::Equal => String::new(),
                std::cmp::Ordering::Greater => format!(" + {}", number(rest)),
            };
            shares.iter().map(share).join(" + ") + &rest
        }
    }
}
