//! Games defined in the language. Their children are made again at each visit.

use super::call::{Callee, choice, items, whole};
use super::equal::hash;
use super::nodes::{lazily, to_leaf, untag};
use super::print::{Capacity, in_clojure, print};
use super::seq::{Cursor, exactly, sum};
use super::thunk::Lazy;
use super::value::Value;
use crate::base::{Fault, Num, Span, guard};
use crate::search::random::draw;
use crate::search::{Node, Side, Tree};
use crate::tree::{GameTree, LazyNode, Open, Position, Tag, Turn, Worth};
use crate::tree::{Reading, Reads, too_deep};
use std::rc::Rc;

/// How much of a state is printed where a game has no picture of it.
const PICTURE: Capacity = Capacity { open_ended: 100, items: 400, bytes: 2000 };

pub struct Rules {
    pub moves: Callee,
    pub score: Option<Callee>,
    pub turn: Option<Callee>,
    pub key: Option<Callee>,
    pub show: Option<Callee>,
    /// Sets this game's keys apart from those of any other.
    pub salt: u64,
    pub span: Span,
}

pub fn unfold(state: Lazy, rules: Rules) -> GameTree {
    GameTree::lazy(Unfolded { state, rules: Rc::new(rules), side: Side::Max })
}

#[derive(Clone)]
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
        if let Lazy::Now(Value::Num(_) | Value::Map(_) | Value::Vector(_)) = &self.state {
            return Ok(self.state.clone());
        }
        let state = self.state.force()?;
        Ok(untag(&state).map_or_else(|| state.into(), |(_, inner)| inner))
    }

    #[inline]
    fn moves(&self) -> Result<Cursor, Fault> {
        let moves = &self.rules.moves;
        if let Some(states) = moves.formula().and_then(|formula| formula.vector(&self.state)) {
            return Ok(Cursor::Vector(states, 0));
        }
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

    /// Where turns alternate, the state does not say who moves, so the key does.
    fn key(&self) -> Result<Option<u64>, Fault> {
        let Some(key) = &self.rules.key else { return Ok(None) };
        let own = key
            .call(self.state()?)
            .and_then(|key| match key {
                Value::Nil => Err(Fault::new("the :key of a state is nil").hint(
                    "give what tells positions apart, such as the whole state: :key identity",
                )),
                key => hash(&key),
            })
            .map_err(|fault| fault.at(key.span()))?;
        Ok(Some(draw(
            own ^ self.rules.salt,
            (self.rules.turn.is_none() && self.side == Side::Min).into(),
        )))
    }

    fn picture(&self) -> Result<Option<String>, Fault> {
        let Some(show) = &self.rules.show else {
            return print(self.state()?.force()?, PICTURE).map(|(state, _)| Some(state.text));
        };
        let lines = match show.call(self.state()?)? {
            lines @ (Value::Vector(_) | Value::Seq(_)) => {
                items(lines, |line| in_clojure(line, false))?
            }
            text => vec![in_clojure(text, false)?],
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

/// A game whose turns alternate, searched with no [`GameTree`] made for each node.
pub struct Unfolding {
    node: Unfolded,
    /// The plies that are left, and those from the root.
    depth: u32,
    ply: u32,
    /// Why the state could not be generated.
    fault: Option<Fault>,
}

impl Unfolding {
    /// `tree` down to `depth`, if it is such a game and has not been reshaped.
    pub fn of(tree: &GameTree, depth: Option<u32>) -> Option<Unfolding> {
        let node = tree
            .downcast::<Unfolded>()
            .filter(|node| node.rules.turn.is_none() && node.rules.score.is_some())?;
        Some(Unfolding {
            node: node.clone(),
            depth: depth.unwrap_or(u32::MAX),
            ply: 0,
            fault: None,
        })
    }

    pub fn tree(&self) -> Option<GameTree> {
        self.fault.is_none().then(|| GameTree::lazy(self.node.clone()))
    }

    #[inline(never)]
    fn read(&self) -> Result<Node<Num, Box<Moves>>, Fault> {
        let (node, rules) = (&self.node, &self.node.rules);
        self.fault.clone().map_or(Ok(()), Err)?;
        if self.depth > 0 {
            let (side, depth, ply) = (!node.side, self.depth - 1, self.ply + 1);
            let mut moves = Box::new(Moves {
                first: None,
                rest: node.moves()?,
                rules: rules.clone(),
                side,
                depth,
                ply,
            });
            let has_any = if let Cursor::Vector(states, _) = &moves.rest {
                states.len() > 0
            } else {
                moves.first = moves.rest.next()?;
                moves.first.is_some()
            };
            if has_any && self.ply as usize >= guard::max_depth() {
                return Err(too_deep());
            }
            if has_any {
                return guard::check_stack().map(|()| Node::Turn(node.side, moves));
            }
        }
        match node.score()? {
            Open::Leaf(worth) => Num::leaf(worth, &Reading::default()).map(Node::Leaf),
            _ => Err(Fault::new("a score is a number")),
        }
    }
}

impl Tree for Unfolding {
    type Value = Num;
    type Error = Fault;

    #[inline]
    fn node(&self) -> Result<Node<Num, impl Iterator<Item = Self>>, Fault> {
        let Unfolded { state, rules, .. } = &self.node;
        if self.depth == 0
            && self.fault.is_none()
            && let Some(score) =
                rules.score.as_ref().and_then(|score| score.formula()?.whole(state))
        {
            return Ok(Node::Leaf(Num::Int(score)));
        }
        self.read().map_err(|fault| fault.at(self.node.rules.span))
    }
}

struct Moves {
    first: Option<Lazy>,
    rest: Cursor,
    rules: Rc<Rules>,
    side: Side,
    depth: u32,
    ply: u32,
}

impl Iterator for Moves {
    type Item = Unfolding;

    #[inline]
    fn next(&mut self) -> Option<Unfolding> {
        let (state, fault) =
            match self.first.take().map(Ok).or_else(|| self.rest.next().transpose())? {
                Ok(state) => (state, None),
                Err(fault) => (Lazy::default(), Some(fault)),
            };
        let node = Unfolded { state, rules: self.rules.clone(), side: self.side };
        Some(Unfolding { node, depth: self.depth, ply: self.ply, fault })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        sum(self.rest.hint(), exactly(self.first.iter().count()))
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
