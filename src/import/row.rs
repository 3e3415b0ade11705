//! A flat row of leaves as a tree.

use super::shaping::{Account, Shaping};
use crate::base::{Fault, Span, excerpt};
use crate::tree::{Branching, Doubt, GameTree};
use itertools::Itertools;

/// The tree of `leaves`: by `shaping`, or else of the smallest branching that they fill.
pub fn row(
    leaves: Vec<GameTree>,
    shaping: &Shaping,
    name: Option<&str>,
    span: Span,
) -> Result<GameTree, Fault> {
    let count = leaves.len();
    let mut fitting = Branching::fitting(count).filter(|_| shaping.branching.is_none());
    let Some(branching) = shaping.branching.clone().or(fitting.next().map(Branching::Even)) else {
        let message = format!(
            "a row of {count} does not fill a tree of one branching, so it needs --branching or :branching"
        );
        let example = spellings(&leaves, &Branching::example(count));
        return Err(Fault::new(message)
            .hint(format!("give one number a level: {example}"))
            .at(span));
    };
    let mut account =
        Account::new("row", format!("a row of {count} leaves of branching {branching}"));
    account.name = name.map(str::to_owned);
    account.doubt = fitting.next().map(|other| Doubt {
        kind: "branching",
        text: format!(
            "{count} leaves also fill a tree of branching {other}. For that, give {}",
            spellings(&leaves, &Branching::Even(other))
        ),
    });
    let tree = GameTree::from_row(leaves, &branching, shaping.side(), span);
    Ok(account.attach(&tree.map_err(|fault| fault.at(span))?, Some(shaping.side()), span))
}

/// How to ask for `branching`: with the command's flag, and in a script.
fn spellings(leaves: &[GameTree], branching: &Branching) -> String {
    let first = leaves.iter().take(4).filter_map(GameTree::plain_score).join(" ");
    format!(
        "--branching {}, or (tree [{} …] :branching {branching})",
        branching.as_flag(),
        excerpt(&first)
    )
}
