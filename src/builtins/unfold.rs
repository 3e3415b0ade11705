//! Games defined in the language. Their children are made again at each visit.

use super::keywords::choice;
use crate::eval::call::{Callee, whole};
use crate::eval::nodes::{lazily, to_leaf, untag};
use crate::eval::seq::Cursor;
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::search::Side;
use crate::tree::{Fault, GameTree, LazyNode, Num, Open, Position, Span, Tag, Turn, Worth};
use std::rc::Rc;

pub struct Rules {
    pub moves: Callee,
    pub score: Option<Callee>,
    pub turn: Option<Callee>,
    pub span: Span,
}

pub fn unfold(state: Lazy, rules: Rules) -> GameTree {
    GameTree::lazy(Unfolded { state, rules: Rc::new(rules), side: Side::Max })
}

struct Unfolded {
    /// A next state may come under a label or a weight, which then belongs to the move.
    state: Lazy,
    rules: Rc<Rules>,
    /// Who moves if turns alternate.
    side: Side,
}

impl Unfolded {
    #[inline]
    fn state(&self) -> Result<Lazy, Fault> {
        if let Lazy::Now(Value::Num(number)) = &self.state {
            return Ok(number.clone().into());
        }
        let state = self.state.force()?;
        Ok(untag(&state).map_or_else(|| state.into(), |(_, inner)| inner))
    }

    #[inline]
    fn moves(&self) -> Result<Cursor, Fault> {
        let moves = &self.rules.moves;
        Cursor::new(moves.call(self.state()?)?).map_err(|fault| {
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
    /// It stands for no other tree, but its label and weight show only once its state is computed.
    fn forward(&self) -> Result<Option<GameTree>, Fault> {
        if self.state.computed().is_none() {
            self.state.force()?;
        }
        Ok(None)
    }

    fn open(&self) -> Result<Open, Fault> {
        let (rules, side) = (self.rules.clone(), !self.side);
        let adopt = move |state| GameTree::lazy(Unfolded { state, rules: rules.clone(), side });
        match lazily(self.moves()?, adopt)? {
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

/// The position behind a generated node, if it has one.
pub fn state(tree: &GameTree) -> Result<Option<Lazy>, Fault> {
    let source = tree.source()?;
    if let Some(node) = source.downcast::<Unfolded>() {
        return node.state().map(Some);
    }
    let number = |number: i64| Value::Num(Num::Int(number));
    let cell = |cell: Option<Side>| number(cell.map_or(0, |side| side.view(1)));
    let hand = |tokens: [i32; 3]| Value::vector(tokens.map(i64::from).map(number));
    Ok(Some(Lazy::Now(match Position::of(&source) {
        Some(Position::TicTacToe(game)) => Value::vector(game.cells().map(cell)),
        Some(Position::ConnectFour(game)) => Value::vector(game.cells().map(cell)),
        Some(Position::Ludo(game)) => {
            let roll = game.roll().map_or(Value::Nil, |roll| number(roll.into()));
            let mover = Num::from(game.mover() + 1).into();
            Value::vector(game.tokens().map(hand).into_iter().chain([mover, roll]))
        }
        Some(Position::Uniform(_)) | None => return Ok(None),
    })))
}
