//! Changes that are made on the drawing, as changes to the text.

use super::host::Page;
use super::subject::{self, SOURCE};
use super::{path, text, worth};
use crate::base::{Fault, Num, Span};
use crate::report::Drawing;
use crate::search::Side;
use crate::tree::reshape::all;
use crate::tree::{GameTree, Open, Path, Tag, Turn, Worth, notation};
use itertools::Itertools;
use serde_json::{Value, json};

/// The most nodes of a tree that is edited.
const NODES: usize = 2000;

/// A node that is longer than this has a line for each child.
const WIDTH: usize = 38;

/// The new text, and the path of the node to go on with. A text that cannot be searched is refused.
pub fn edit(page: &Page, request: &Value) -> Result<Value, Fault> {
    let old = text(&request["subject"]["text"]);
    let read =
        |text: &str| subject::read(page, &json!({ "text": text }), |read| Ok(read.tree.clone()));
    let (text, next) = subject::read(page, &request["subject"], |subject| {
        let tree = &subject.tree;
        written(tree)?;
        let (at, node, next) = change(tree, path(&request["path"]), request)?;
        let new = tree.edit(&at, |_| Ok(node.clone()))?;
        let whole = written(&new)?;
        // The least of the text is replaced that gives the new tree, so comments and notation stay.
        let replaced = |(span, part): (Span, &GameTree)| {
            let (before, after) = (old.get(..span.start as usize)?, old.get(span.end as usize..)?);
            let column = before.chars().rev().take_while(|c| *c != '\n').count();
            let text = [before, &pretty(&part.resolved(), column).ok()?, after].concat();
            (span.source == SOURCE && written(&read(&text).ok()?).ok()? == whole).then_some(text)
        };
        let parts = [(tree.at(&at)?.span(), &node), (tree.span(), &new)];
        let text = parts.into_iter().find_map(replaced).map_or_else(|| pretty(&new, 0), Ok)?;
        Ok((text, next))
    })?;
    // The new text has its children in the order that was shown.
    let old = &request["subject"];
    let edited = json!({ "text": text, "settings": old["settings"], "search": old["search"] });
    subject::read(page, &edited, |subject| Drawing::of(&subject.search()?).map(drop))?;
    Ok(json!({ "text": text, "path": next.0 }))
}

/// The place that changes, the node for it, and the place to go on with.
fn change(tree: &GameTree, at: Path, request: &Value) -> Result<(Path, GameTree, Path), Fault> {
    let (node, kind) = (tree.at(&at)?, text(&request["change"]));
    let parent = Path(at.0[..at.0.len().saturating_sub(1)].to_vec());
    let (place, index) = (at.0.last().copied(), at.0.last().copied().unwrap_or(0));
    match kind {
        "leaf" => {
            let typed = text(&request["value"]).trim();
            let unknown = (typed == "?").then(|| GameTree::unknown(None, Span::NOWHERE));
            let leaf = unknown.map_or_else(
                || fitting(typed, tree).map(|it| GameTree::leaf(it, Span::NOWHERE)),
                Ok,
            )?;
            Ok((at.clone(), leaf, at))
        }
        "add" => {
            let (turn, mut children) = match parts(&node)? {
                Some(parts) => parts,
                None => (below(tree.at(&parent)?.turn()?, &node)?, vec![node.resolve()?]),
            };
            children.push(blank(&children[0])?);
            let next = at.child(children.len() - 1);
            Ok((at, rebuilt(&node, turn, &children, false)?, next))
        }
        "remove" | "left" | "right" => {
            let above = tree.at(&parent)?;
            let (turn, mut children) = parts(&above)?
                .filter(|_| place.is_some())
                .ok_or_else(|| Fault::new("the root has no siblings"))?;
            if kind == "remove" {
                children.remove(index);
                let rest = if children.is_empty() {
                    blank(&node)
                } else {
                    rebuilt(&above, turn, &children, false)
                };
                return Ok((parent.clone(), rest?, parent));
            }
            let other = if kind == "left" {
                index.saturating_sub(1)
            } else {
                (index + 1).min(children.len() - 1)
            };
            children.swap(index, other);
            Ok((parent.clone(), rebuilt(&above, turn, &children, true)?, parent.child(other)))
        }
        _ => {
            let player =
                kind.strip_prefix("player ").and_then(|n| n.parse::<usize>().ok()?.checked_sub(1));
            let turn = crate::syntax::head_turn(kind).or(player.map(Turn::Player));
            let (turn, (_, children)) =
                turn.zip(parts(&node)?).ok_or_else(|| Fault::new("nobody moves at a leaf"))?;
            Ok((at.clone(), rebuilt(&node, turn, &children, true)?, at))
        }
    }
}

/// What is typed for a leaf of `tree`. A search would not notice the wrong kind in a pruned branch.
fn fitting(typed: &str, tree: &GameTree) -> Result<Worth, Fault> {
    match (worth(typed)?, tree.has_players()?) {
        (Worth::Score(_), true) => Err(Fault::new("a leaf of this tree is a payoff")
            .hint("type a number for each player, as in [6 2 2]")),
        (Worth::Payoff(_), false) => Err(Fault::new("a leaf of this tree is a single number")),
        (worth, _) => Ok(worth),
    }
}

fn parts(node: &GameTree) -> Result<Option<(Turn, Vec<GameTree>)>, Fault> {
    let Open::Inner(turn, children) = node.open()? else { return Ok(None) };
    Ok(Some((turn, all(children)?)))
}

/// Who moves at a `leaf` that gets children, where it is this turn at its parent.
fn below(above: Option<Turn>, leaf: &GameTree) -> Result<Turn, Fault> {
    Ok(match (above, leaf.open()?) {
        (Some(Turn::Player(player)), Open::Leaf(worth)) => {
            Turn::Player((player + 1) % worth.numbers().len())
        }
        (_, Open::Leaf(Worth::Payoff(_))) => Turn::Player(0),
        (Some(Turn::Side(side)), _) => Turn::Side(!side),
        _ => Turn::Side(Side::Max),
    })
}

/// A leaf of 0, of the kind that fits beside `sibling`.
fn blank(sibling: &GameTree) -> Result<GameTree, Fault> {
    let zero = match sibling.has_players()? {
        true => Worth::payoff(sibling.worth()?.numbers().iter().map(|_| Num::ZERO)),
        false => Num::ZERO.into(),
    };
    Ok(GameTree::leaf(zero, Span::NOWHERE))
}

/// `node` with other children. Unless they are the same as before, chance is made even.
fn rebuilt(
    node: &GameTree,
    turn: Turn,
    children: &[GameTree],
    are_same: bool,
) -> Result<GameTree, Fault> {
    let tagged = |child: &GameTree| {
        let Tag { label, weight } = child.tag();
        Ok(child.resolve()?.tagged(Tag { label, weight: weight.filter(|_| are_same) }))
    };
    let children = children.iter().map(tagged).collect::<Result<_, Fault>>()?;
    GameTree::branch(turn, children, node.written_estimate(), Span::NOWHERE)
}

fn written(tree: &GameTree) -> Result<String, Fault> {
    let written = notation::write(tree, NODES)?;
    written.is_whole.then_some(written.text).ok_or_else(|| {
        Fault::new("this tree passes the limit of 2,000 nodes for editing").hint("change its text")
    })
}

/// `tree` in our notation, starting in this column.
pub fn pretty(tree: &GameTree, column: usize) -> Result<String, Fault> {
    let flat = written(tree)?;
    let is_deep =
        |children: &[GameTree]| children.iter().any(|child| matches!(child.turn(), Ok(Some(_))));
    let Some((turn, children)) =
        parts(tree)?.filter(|(_, all)| column + flat.len() > WIDTH && is_deep(all))
    else {
        return Ok(flat);
    };
    let label = tree.tag().label.map(|label| notation::label(&label) + ": ").unwrap_or_default();
    let estimate = tree.written_estimate().map(|leaf| written(&leaf)).transpose()?;
    let estimate = estimate.map(|leaf| format!(" :static {leaf}")).unwrap_or_default();
    let line = |child: &GameTree| {
        let weight = child.tag().weight.filter(|_| turn == Turn::Chance);
        let weight = weight.map(|weight| weight.fraction() + ": ").unwrap_or_default();
        Ok(format!("\n{}{weight}{}", " ".repeat(column + 2), pretty(child, column + 2)?))
    };
    let lines: Vec<String> = children.iter().map(line).collect::<Result<_, Fault>>()?;
    Ok(format!("{label}({turn}{estimate}{})", lines.iter().format("")))
}
