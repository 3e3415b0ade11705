//! Values as trees: nodes whose children wait, and nodes made of a lazy sequence.

use super::builtin::{Builtin, Run};
use super::call::{self, Call, Slots};
use super::seq::Cursor;
use super::thunk::Lazy;
use super::value::Value;
use super::vector::Vector;
use crate::base::{Fault, Num, Span, excerpt};
use crate::search::Side;
use crate::tree::reshape::payoffs;
use crate::tree::{
    Children, GameTree, LazyNode, Open, Placing, Spelling, Tag, Turn, Worth, no_children,
};
use std::cell::OnceCell;

/// A value where a tree is expected. At a vector `side` moves, and turns alternate below it.
pub fn to_tree(value: Value, side: Side, span: Span) -> Result<GameTree, Fault> {
    match value {
        Value::Tree(tree) if let Some((_, Placing::Loose)) = tree.placing() => {
            Ok(tree.placed(side, Placing::Placed))
        }
        Value::Tree(tree) => Ok(tree),
        Value::Num(number) => Ok(GameTree::leaf(number, span)),
        Value::Vector(ref vector) if let Some(literal) = vector.literal() => {
            Ok(literal.placed(side, Placing::Placed))
        }
        Value::Vector(vector) => list(side, &vector, span),
        Value::Seq(_) => Ok(applied(Turn::Side(side), value, None, span)),
        Value::Answer(ref answer) if let Some(worth) = answer.worth() => {
            Ok(GameTree::leaf(worth.clone(), span))
        }
        other => Err(other.is_not("a tree").at(span)),
    }
}

/// A bare list, or a node such as `[min 3 12]`.
fn list(side: Side, items: &Vector, span: Span) -> Result<GameTree, Fault> {
    let children = |skipped: usize, side: Side| {
        items.iter().skip(skipped).map(|item| child(item.clone(), side, span)).collect()
    };
    let head = items.get(0).and_then(Lazy::computed).and_then(|head| match head {
        Value::Builtin(Builtin { run: Run::Node(turn), .. }) => Some(*turn),
        _ => None,
    });
    match head {
        Some(turn @ (Turn::Side(_) | Turn::Chance))
            if let (2, Some(only)) = (items.len(), items.get(1)) =>
        {
            let below = if turn == Turn::Chance { side } else { side_below(turn) };
            GameTree::branch(turn, vec![only_child(only.clone(), turn, below, span)], None, span)
        }
        Some(turn @ Turn::Side(mover)) => GameTree::branch(turn, children(1, !mover), None, span),
        Some(turn @ Turn::Chance) => GameTree::branch(turn, children(1, side), None, span),
        _ => GameTree::list(side, Spelling::List, children(0, !side), None, span),
    }
}

/// What a function gave for a leaf: a number, or a payoff as a vector or a sequence.
pub fn to_leaf(value: Value, span: Span) -> Result<GameTree, Fault> {
    match value {
        Value::Vector(_) | Value::Seq(_) => {
            let entries =
                call::items(value, |entry| entry.number()).map_err(|fault| fault.at(span))?;
            Ok(GameTree::leaf(Worth::payoff(entries), span))
        }
        Value::Tree(tree) if tree.items().is_some() => Ok(payoffs(&tree)),
        other => Ok(GameTree::leaf(other.number().map_err(|fault| fault.at(span))?, span)),
    }
}

/// A lazy value as a child, which stays uncomputed until a search enters it.
#[inline]
pub fn child(value: Lazy, side: Side, span: Span) -> GameTree {
    standing(value, side, Placing::Placed, span)
}

/// The same for the one child of a node where it is `turn`. If that turns out to be a bare list, it
/// is an error: whoever writes `(min v)` almost always means the least item of `v`.
fn only_child(value: Lazy, turn: Turn, side: Side, span: Span) -> GameTree {
    if matches!(turn, Turn::Player(_)) || value.computed().is_some_and(|value| !is_bare_list(value))
    {
        return child(value, side, span);
    }
    let placing = Placing::Placed;
    GameTree::lazy(Pending {
        value,
        side,
        placing,
        span,
        only_child_of: Some(turn),
        tree: OnceCell::new(),
    })
}

fn is_bare_list(value: &Value) -> bool {
    let starts_with_turn =
        |items: &Vector| matches!(items.get(0).and_then(Lazy::computed), Some(Value::Builtin(_)));
    match value {
        Value::Vector(items) => items.len() > 1 && !starts_with_turn(items),
        Value::Seq(_) => true,
        Value::Tree(tree) => {
            matches!(tree.placing(), Some((_, Placing::Loose)))
                && tree.items().is_some_and(|items| items.len() > 1)
        }
        _ => false,
    }
}

/// The same as [`child`] for a value under a label or a weight, which has yet to get its parent.
#[inline]
pub fn loose(value: Lazy, side: Side, span: Span) -> GameTree {
    standing(value, side, Placing::Loose, span)
}

#[inline]
fn standing(value: Lazy, side: Side, placing: Placing, span: Span) -> GameTree {
    let ready = match value.computed() {
        Some(Value::Num(number)) => Some(GameTree::leaf(number.clone(), span)),
        Some(Value::Tree(tree)) => match tree.placing() {
            None => Some(tree.clone()),
            // Changing the turns of a list copies all of it, so that waits until it is needed.
            Some((own, Placing::Loose)) => (own == side).then(|| tree.placed(side, placing)),
            Some((own, _)) => Some(tree.placed(own, Placing::Fixed)),
        },
        _ => None,
    };
    ready.unwrap_or_else(|| {
        GameTree::lazy(Pending {
            value,
            side,
            placing,
            span,
            only_child_of: None,
            tree: OnceCell::new(),
        })
    })
}

/// The label or weight on a value, and the value under it.
pub fn untag(value: &Value) -> Option<(Tag, Lazy)> {
    let Value::Tree(tree) = value else { return None };
    let (tag, inner) = tree.untagged()?;
    let pending = inner.downcast::<Pending>().map(|pending| pending.value.clone());
    Some((tag.clone(), pending.unwrap_or_else(|| Vector::unpack(inner).into())))
}

struct Pending {
    value: Lazy,
    side: Side,
    placing: Placing,
    span: Span,
    /// The turn of its parent, if it is written as that node's one child.
    only_child_of: Option<Turn>,
    tree: OnceCell<GameTree>,
}

impl Pending {
    fn settle(&self, value: Value) -> Result<GameTree, Fault> {
        if let Some(turn) = self.only_child_of.filter(|_| is_bare_list(&value)) {
            let own = Turn::Side(self.side);
            return Err(Fault::new(format!(
                "this list may be the children of {turn}, or its one child"
            ))
            .hint(format!("write (apply {turn} LIST), or ({turn} (apply {own} LIST))"))
            .at(self.span));
        }
        let tree = to_tree(value, self.side, self.span)?;
        // A name without a value is looked up again each time.
        Ok(if tree.unknown_name().is_some() {
            tree
        } else {
            self.tree.get_or_init(|| tree).clone()
        })
    }
}

impl LazyNode for Pending {
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        match self.tree.get() {
            Some(tree) => Ok(Some(tree.clone())),
            None => self.settle(self.value.force()?).map(Some),
        }
    }

    fn forwarded(&self) -> Option<GameTree> {
        self.tree.get().cloned().or_else(|| self.settle(self.value.peek()?).ok())
    }

    fn open(&self) -> Result<Open, Fault> {
        self.settle(self.value.force()?)?.open()
    }

    fn placing(&self) -> Option<(Side, Placing)> {
        Some((self.side, self.placing))
    }

    fn placed(&self, side: Side, placing: Placing) -> Option<GameTree> {
        let tree = if side == self.side { self.tree.clone() } else { OnceCell::new() };
        Some(GameTree::lazy(Pending {
            value: self.value.clone(),
            side,
            placing,
            span: self.span,
            only_child_of: self.only_child_of,
            tree,
        }))
    }

    fn span(&self) -> Span {
        self.span
    }
}

/// Who moves at a bare list among the children of a node where it is `turn`.
pub fn side_below(turn: Turn) -> Side {
    match turn {
        Turn::Side(mover) => !mover,
        Turn::Chance | Turn::Player(_) => Side::Max,
    }
}

/// A node whose children are the items of a sequence, which may be endless.
pub fn applied(turn: Turn, items: Value, estimate: Option<GameTree>, span: Span) -> GameTree {
    GameTree::lazy(Applied { turn, items, estimate, span, value: OnceCell::new() })
}

/// `first`, and then the items of `rest`.
pub fn prepend(first: Slots, rest: Value, span: Span) -> Value {
    first.into_iter().rfold(rest, |rest, item| super::seq::Seq::cons(item, rest.into(), span))
}

struct Applied {
    turn: Turn,
    items: Value,
    estimate: Option<GameTree>,
    span: Span,
    value: OnceCell<Num>,
}

impl Applied {
    fn adopt(&self) -> impl Fn(Lazy) -> GameTree + use<> {
        let (turn, span) = (self.turn, self.span);
        move |item| match (child(item, side_below(turn), span), turn) {
            (child, Turn::Player(_)) => payoffs(&child),
            (child, _) => child,
        }
    }
}

impl LazyNode for Applied {
    fn open(&self) -> Result<Open, Fault> {
        let children = lazily(Cursor::new(self.items.clone())?, self.adopt())?;
        Ok(Open::Inner(self.turn, children.ok_or_else(no_children)?))
    }

    /// The items that are there, and one that is not for each that is known to follow.
    fn peek(&self) -> Option<Open> {
        let (seen, (least, most)) = Cursor::new(self.items.clone()).ok()?.seen(10_000);
        let unseen = if most == Some(least) { least } else { 1 };
        let unseen = std::iter::repeat_n(Lazy::never(), unseen);
        let children = seen.into_iter().chain(unseen).map(self.adopt()).map(Ok);
        Some(Open::Inner(self.turn, Box::new(children)))
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        Ok(Some(self.turn))
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        Ok(self.estimate.clone())
    }

    fn span(&self) -> Span {
        self.span
    }

    fn memo(&self) -> Option<&OnceCell<Num>> {
        Some(&self.value)
    }
}

/// The items under `cursor` as children, unless there are none. Only the first is pulled now.
#[inline]
pub fn lazily(
    mut cursor: Cursor,
    adopt: impl Fn(Lazy) -> GameTree + 'static,
) -> Result<Option<Children>, Fault> {
    if let Cursor::Vector(items, start) = cursor {
        let places = start..items.len();
        let child = move |index| Ok(adopt(items.get(index).cloned().unwrap_or_default()));
        return Ok((!places.is_empty()).then(|| Box::new(places.map(child)) as Children));
    }
    let first = cursor.next()?;
    Ok(first.is_some().then(|| Box::new(Adopted { first, cursor, adopt }) as Children))
}

struct Adopted<F> {
    first: Option<Lazy>,
    cursor: Cursor,
    adopt: F,
}

impl<F: Fn(Lazy) -> GameTree> Iterator for Adopted<F> {
    type Item = Result<GameTree, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.first.take().map(Ok).or_else(|| self.cursor.next().transpose())?;
        Some(item.map(&self.adopt))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        super::seq::sum(self.cursor.hint(), super::seq::exactly(self.first.iter().count()))
    }
}

/// A node's turn and static value, and the indices of its other arguments up to `end`.
pub fn head(
    call: &mut Call,
    turn: Turn,
    mut first: usize,
    end: usize,
) -> Result<(Turn, Option<GameTree>, Vec<usize>), Fault> {
    let turn = match turn {
        Turn::Player(_) if first == end => {
            return Err(Fault::new("this player node has no number")
                .hint("write it as in (player 2 [3 5 2] [1 8 1])"));
        }
        Turn::Player(_) => {
            first += 1;
            Turn::Player(call.whole(first - 1, "a player's number", (1, usize::MAX))? - 1)
        }
        turn => turn,
    };
    let (mut estimate, mut children, mut indices) =
        (None, Vec::with_capacity(end - first), first..end);
    while let Some(index) = indices.next() {
        let Some(Value::Keyword(name)) = call.arguments[index].computed() else {
            children.push(index);
            continue;
        };
        let Some(at) = indices.next().filter(|_| name.as_str() == "static" && estimate.is_none())
        else {
            let fault = Fault::new(format!("a node has no place for :{} here", excerpt(name)))
                .hint("a node takes one :static VALUE; other options go to a search, as in (alpha-beta T :depth 2)");
            return Err(call.blame(index, fault));
        };
        estimate = Some(child(call.take(at), Side::Max, call.place.argument(at)));
    }
    Ok((turn, estimate, children))
}

/// `(max …)` and its kin.
pub fn node(call: &mut Call, turn: Turn) -> Result<Value, Fault> {
    let (turn, estimate, indices) = head(call, turn, 0, call.len())?;
    let side = side_below(turn);
    let children = match indices[..] {
        [only] => vec![only_child(call.take(only), turn, side, call.place.argument(only))],
        _ => indices
            .into_iter()
            .map(|at| child(call.take(at), side, call.place.argument(at)))
            .collect(),
    };
    Ok(GameTree::branch(turn, children, estimate, call.span())?.loosened().into())
}
