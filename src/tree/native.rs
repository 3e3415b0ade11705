//! The built-in games as trees of the language.

use super::{Children, GameTree, LazyNode, Open, Size, Tag, Turn, Worth};
use crate::base::{Fault, Num, Span};
use crate::games::{ConnectFour, Ludo, TicTacToe, Uniform};
use crate::search::random::draw;
use crate::search::{Estimate, Node, Side, Value};
use std::convert::Infallible;
use std::rc::Rc;

/// A position of any built-in game.
#[derive(Clone, Copy, Debug)]
pub enum Position {
    Uniform(Uniform),
    TicTacToe(TicTacToe),
    ConnectFour(ConnectFour),
    Ludo(Ludo),
}

/// Runs `$work` with `$game` bound to the position in its own type: the one dispatch.
macro_rules! with_game {
    ($position:expr, $game:ident => $work:expr) => {
        match $position {
            Position::Uniform($game) => $work,
            Position::TicTacToe($game) => $work,
            Position::ConnectFour($game) => $work,
            Position::Ludo($game) => $work,
        }
    };
}

/// What the language needs to know of a built-in game.
pub trait Native:
    Estimate<Error = Infallible, Value: Value<Player: Into<Turn>>> + Copy + 'static
{
    /// How many of the game's own units make 1 in the language.
    const UNIT: i64 = 1;

    fn position(self) -> Position;

    fn worth(value: &Self::Value) -> Worth;

    /// The name of the move to child `index`.
    fn label(&self, _index: usize) -> Option<String> {
        None
    }

    /// A number in the game's units as a number of the language.
    fn number(units: i64) -> Num {
        Num::ratio(units.into(), Self::UNIT.into())
    }
}

impl Native for Uniform {
    fn position(self) -> Position {
        Position::Uniform(self)
    }

    fn worth(value: &i64) -> Worth {
        score::<Self>(*value, i64::MAX)
    }
}

impl Native for TicTacToe {
    fn position(self) -> Position {
        Position::TicTacToe(self)
    }

    fn worth(value: &i32) -> Worth {
        score::<Self>((*value).into(), i32::MAX.into())
    }

    fn label(&self, index: usize) -> Option<String> {
        self.moves().nth(index).map(|cell| cell.to_string())
    }
}

impl Native for ConnectFour {
    const UNIT: i64 = ConnectFour::POINT as i64;

    fn position(self) -> Position {
        Position::ConnectFour(self)
    }

    fn worth(value: &i32) -> Worth {
        score::<Self>((*value).into(), i32::MAX.into())
    }

    fn label(&self, index: usize) -> Option<String> {
        self.moves().nth(index).map(|column| column.to_string())
    }
}

impl Native for Ludo {
    const UNIT: i64 = Ludo::SCALE;

    fn position(self) -> Position {
        Position::Ludo(self)
    }

    fn worth(value: &[i64; 3]) -> Worth {
        Worth::payoff(value.map(Self::number))
    }

    fn label(&self, index: usize) -> Option<String> {
        match self.roll() {
            Some(_) => self.moves().nth(index).map(|chosen| chosen.to_string()),
            None => Some(format!("roll {}", index + 1)),
        }
    }
}

/// A value in the units of the game `G`, whose largest value stands for `infinity`.
fn score<G: Native>(units: i64, infinity: i64) -> Worth {
    Worth::Score(match units {
        _ if units == infinity => Num::Infinity,
        _ if units <= -infinity => Num::NegInfinity,
        _ => G::number(units),
    })
}

impl Position {
    /// The position that `tree` is, if it is known to be one and has not been reshaped.
    pub fn of(tree: &GameTree) -> Option<Position> {
        tree.resolved().downcast::<GameNode>().map(|node| node.position)
    }

    pub fn has_board(&self) -> bool {
        !matches!(self, Position::Uniform(_))
    }

    /// Who has won. Players count from 0.
    pub fn winner(&self) -> Option<usize> {
        let side = match self {
            Position::Uniform(_) => None,
            Position::TicTacToe(game) => game.winner(),
            Position::ConnectFour(game) => game.winner(),
            Position::Ludo(game) => return game.winner(),
        };
        side.map(|side| usize::from(side == Side::Min))
    }

    pub fn tree(self, span: Span) -> GameTree {
        GameTree::lazy(GameNode { position: self, label: None, span })
    }

    /// The name of the move to child `index`.
    pub fn label(&self, index: usize) -> Option<Rc<str>> {
        with_game!(self, game => game.label(index).map(Rc::from))
    }
}

struct GameNode {
    position: Position,
    label: Option<Rc<str>>,
    span: Span,
}

impl GameNode {
    fn read<G: Native>(&self, game: &G) -> Open {
        let Ok(node) = game.node();
        match node {
            Node::Leaf(value) => Open::Leaf(G::worth(&value)),
            Node::Turn(player, moves) => Open::Inner(player.into(), self.children(moves)),
            Node::Chance(outcomes) => Open::Inner(Turn::Chance, self.children(outcomes)),
        }
    }

    fn children<G: Native>(&self, children: impl Iterator<Item = G>) -> Children {
        let parent = self.position;
        let span = self.span;
        // The children of a game borrow it and are few; those of a uniform tree may be billions.
        if let Position::Uniform(tree) = parent {
            let positions = (0..tree.shape().0).map(move |index| tree.child(index).position());
            return Box::new(
                positions
                    .enumerate()
                    .map(move |(index, position)| Ok(game_child(parent, index, position, span))),
            );
        }
        Box::new(
            children
                .map(G::position)
                .collect::<Vec<_>>()
                .into_iter()
                .enumerate()
                .map(move |(index, position)| Ok(game_child(parent, index, position, span))),
        )
    }
}

fn estimate<G: Native>(game: &G) -> Option<Worth> {
    let Ok(node) = game.node();
    let Ok(estimate) = game.estimate();
    (!matches!(node, Node::Leaf(_))).then(|| G::worth(&estimate))
}

fn key_of(cells: &[Option<Side>]) -> u64 {
    cells.iter().fold(0, |key, cell| draw(key, cell.map_or(0, |side| side as u64 + 1)))
}

impl LazyNode for GameNode {
    /// A game's own key may be the same for mirror images, which a reshaping can tell apart.
    fn key(&self) -> Result<Option<u64>, Fault> {
        Ok(match &self.position {
            Position::TicTacToe(game) => Some(key_of(&game.cells())),
            Position::ConnectFour(game) => Some(key_of(&game.cells())),
            Position::Uniform(_) | Position::Ludo(_) => None,
        })
    }

    fn open(&self) -> Result<Open, Fault> {
        Ok(with_game!(&self.position, game => self.read(game)))
    }

    fn peek(&self) -> Option<Open> {
        self.open().ok()
    }

    fn estimate(&self) -> Result<Option<GameTree>, Fault> {
        let worth = with_game!(&self.position, game => estimate(game));
        Ok(worth.map(|worth| GameTree::leaf(worth, self.span)))
    }

    fn tag(&self) -> Tag {
        Tag { label: self.label.clone(), weight: None }
    }

    fn span(&self) -> Span {
        self.span
    }

    fn is_free(&self) -> bool {
        with_game!(&self.position, game => game.is_free())
    }

    fn size(&self, depth: Option<u32>) -> Option<Size> {
        let Position::Uniform(tree) = self.position else { return None };
        let (branching, plies) = tree.shape();
        let branching = u64::from(branching);
        let plies = plies.min(depth.unwrap_or(plies));
        let leaves = branching.checked_pow(plies)?;
        let inner = (leaves - 1).checked_div(branching - 1).unwrap_or(plies.into());
        Some(Size { nodes: leaves.checked_add(inner)?, leaves })
    }
}

/// The node for `position`, which is child `index` of `parent`.
fn game_child(parent: Position, index: usize, position: Position, span: Span) -> GameTree {
    GameTree::lazy(GameNode { position, label: parent.label(index), span })
}
