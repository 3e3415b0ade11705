//! Games that are defined in the language with `unfold`. A node's children are made again at each
//! visit, so a search needs memory only for its depth.

mod unfolding;

pub use unfolding::Unfolding;

use super::call::{Callback, choice, items, whole};
use super::equal::hash;
use super::nodes::{children_from, to_leaf, untag};
use super::print::{Capacity, plain_text, print};
use super::seq::SeqCursor;
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Num, Span};
use crate::search::Side;
use crate::search::random::draw;
use crate::tree::{GameTree, LazyNode, Open, Position, Tag, Turn, Worth};
use std::rc::Rc;

/// How much of a state is printed where a game has no picture of it.
const PICTURE: Capacity = Capacity { open_ended: 100, items: 400, bytes: 2000 };

/// The functions of a state that `unfold` was given.
pub struct UnfoldRules {
    pub moves: Callback,
    pub score: Option<Callback>,
    pub turn: Option<Callback>,
    pub key: Option<Callback>,
    pub show: Option<Callback>,
    /// Sets this game's keys apart from those of any other.
    pub salt: u64,
    pub span: Span,
}

pub fn unfold(state: Lazy, rules: UnfoldRules) -> GameTree {
    GameTree::lazy(Unfolded { state, rules: Rc::new(rules), side: Side::Max })
}

/// One node of such a game.
#[derive(Clone)]
struct Unfolded {
    /// A next state may come under a label or a weight, which then belongs to the move.
    state: Lazy,
    rules: Rc<UnfoldRules>,
    /// Who moves if turns alternate.
    side: Side,
}

impl Unfolded {
    /// The state without any label or weight.
    #[inline]
    fn state(&self) -> Result<Lazy, Fault> {
        if let Lazy::Now(Value::Num(_) | Value::Map(_) | Value::Vector(_)) = &self.state {
            return Ok(self.state.clone());
        }
        let state = self.state.force()?;
        Ok(untag(&state).map_or_else(|| state.into(), |(_, inner)| inner))
    }

    #[inline]
    fn moves(&self) -> Result<SeqCursor, Fault> {
        let moves = &self.rules.moves;
        if let Some(states) = moves.formula().and_then(|formula| formula.vector(&self.state)) {
            return Ok(SeqCursor::Vector(states, 0));
        }
        SeqCursor::new(moves.call(self.state()?)?).map_err(|fault| {
            fault.hint(":moves gives the next states, and [] at the end").at(moves.span())
        })
    }

    #[inline]
    fn mover(&self) -> Result<Turn, Fault> {
        let Some(turn) = &self.rules.turn else { return Ok(Turn::Side(self.side)) };
        turn_of(&turn.call(self.state()?)?).map_err(|fault| fault.at(turn.span()))
    }

    #[inline]
    fn score(&self) -> Result<Open, Fault> {
        let score = self.rules.score.as_ref().ok_or_else(|| {
            Fault::new("this game has no :score, and the value of a position is needed")
                .hint("add :score with a function from a state to its value for MAX")
        })?;
        match score.call(self.state()?)? {
            Value::Num(score) => Ok(Open::Leaf(Worth::Score(score))),
            other => to_leaf(other, score.span())?.open(),
        }
    }
}

impl LazyNode for Unfolded {
    /// Always gives `None`, since this node does not forward to another tree. It computes the
    /// state, because until then the node's label and weight cannot be seen.
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        if self.state.computed().is_none() {
            self.state.force()?;
        }
        Ok(None)
    }

    fn open(&self) -> Result<Open, Fault> {
        let rules = self.rules.clone();
        let side = !self.side;
        let children = children_from(self.moves()?, move |state| {
            GameTree::lazy(Unfolded { state, rules: rules.clone(), side })
        })?;
        match children {
            Some(children) => Ok(Open::Inner(self.mover()?, children)),
            None => self.score(),
        }
    }

    fn turn(&self) -> Result<Option<Turn>, Fault> {
        self.moves()?.next()?.map(|_| self.mover()).transpose()
    }

    fn static_score(&self) -> Result<Option<Num>, Fault> {
        let Some(score) = &self.rules.score else { return Ok(None) };
        Ok(if let Value::Num(score) = score.call(self.state()?)? { Some(score) } else { None })
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        let Some(score) = &self.rules.score else { return Ok(None) };
        to_leaf(score.call(self.state()?)?, score.span()).map(Some)
    }

    fn key(&self) -> Result<Option<u64>, Fault> {
        let Some(key) = &self.rules.key else { return Ok(None) };
        let hash = key.call(self.state()?).and_then(|key| hash_of_key(&key));
        let hash = hash.map_err(|fault| fault.at(key.span()))?;
        // Where turns alternate, the state does not say who moves, so that is added.
        let is_min_by_alternation = self.rules.turn.is_none() && self.side == Side::Min;
        Ok(Some(draw(hash ^ self.rules.salt, is_min_by_alternation.into())))
    }

    fn picture(&self) -> Result<Option<String>, Fault> {
        let Some(show) = &self.rules.show else {
            return print(self.state()?.force()?, PICTURE).map(|(state, _)| Some(state.text));
        };
        let lines = match show.call(self.state()?)? {
            lines @ (Value::Vector(_) | Value::Seq(_)) => items(lines, plain_text)?,
            text => vec![plain_text(text)?],
        };
        Ok(Some(lines.join("\n")))
    }

    fn tag(&self) -> Tag {
        self.state.computed().and_then(untag).map(|(tag, _)| tag).unwrap_or_default()
    }

    fn span(&self) -> Span {
        self.rules.span
    }
}

fn turn_of(value: &Value) -> Result<Turn, Fault> {
    if let Value::Num(_) = value {
        return whole(value, "a player's number", (1, usize::MAX)).map(|n| Turn::Player(n - 1));
    }
    let sides =
        [("max", Turn::Side(Side::Max)), ("min", Turn::Side(Side::Min)), ("chance", Turn::Chance)];
    choice(value, &sides)
        .map_err(|fault| fault.hint("give :max, :min, :chance or a player's number"))
}

fn hash_of_key(key: &Value) -> Result<u64, Fault> {
    if let Value::Nil = key {
        return Err(Fault::new("the :key of a state is nil")
            .hint("give what tells positions apart, such as the whole state: :key identity"));
    }
    hash(key)
}

/// The position behind a node of `unfold` or of a board game, as a value.
pub fn state(tree: &GameTree) -> Result<Option<Lazy>, Fault> {
    let source = tree.source()?;
    if let Some(node) = source.downcast::<Unfolded>() {
        return node.state().map(Some);
    }
    Ok(Some(Lazy::Now(match Position::of(&source) {
        Some(Position::TicTacToe(game)) => Value::vector(game.cells().map(cell)),
        Some(Position::ConnectFour(game)) => Value::vector(game.cells().map(cell)),
        Some(Position::Ludo(game)) => {
            let hands = game.tokens().map(|tokens| Value::vector(tokens.map(integer)));
            let mover = Num::from(game.mover() + 1).into();
            let roll = game.roll().map_or(Value::Nil, integer);
            Value::vector(hands.into_iter().chain([mover, roll]))
        }
        Some(Position::Uniform(_)) | None => return Ok(None),
    })))
}

/// 1 for a cell of the first player, -1 for one of the second, and 0 for an empty one.
fn cell(owner: Option<Side>) -> Value {
    integer(owner.map_or(0, |side| side.view(1_i64)))
}

fn integer(number: impl Into<i64>) -> Value {
    Num::Int(number.into()).into()
}
