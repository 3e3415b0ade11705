//! A position of any game, as its players see it.

use crate::base::{Fault, Num};
use crate::render::board::{board, move_name, player_name};
use crate::render::page::Lines;
use crate::render::style::{Role, Styled, paint};
use crate::render::words::{self, harmless};
use crate::tree::{GameTree, Open, Position, Worth, notation};
use itertools::Itertools;

/// The most lines of a game's own picture, and the most nodes of a written tree's.
const MAX_PICTURE: usize = 200;

#[derive(Clone)]
pub struct GameBoard {
    pub tree: GameTree,
    /// The position, if the tree is a built-in game or a reshaping of one.
    pub position: Option<Position>,
}

impl GameBoard {
    pub fn new(tree: GameTree) -> Result<GameBoard, Fault> {
        let position = Position::of(&tree.source()?).filter(Position::has_board);
        Ok(GameBoard { tree, position })
    }

    /// The board of a built-in game, a user's own picture of the position, or else the tree as text.
    pub fn lines(&self) -> Result<Lines, Fault> {
        if let Some(position) = &self.position {
            return Ok(board(position));
        }
        let picture = match self.tree.picture()? {
            Some(picture) => picture,
            None => notation::write(&self.tree, MAX_PICTURE)?.text,
        };
        Ok(picture.lines().take(MAX_PICTURE).map(|line| harmless(line).into()).collect())
    }

    pub fn move_name(&self, label: &str) -> String {
        self.position.map_or_else(|| words::label(label), |position| move_name(&position, label))
    }

    /// The name of a player, who is called `plain` unless the game has colours.
    pub fn player_name(&self, player: usize, plain: &str) -> Styled {
        self.position
            .map_or_else(|| paint(Role::Strong, plain), |position| player_name(&position, player))
    }

    /// What the game is worth, once it is over.
    pub fn outcome(&self) -> Result<Option<Worth>, Fault> {
        Ok(match self.tree.open()? {
            Open::Inner(..) => None,
            _ => Some(self.tree.worth()?),
        })
    }

    /// The winner, counted from 0. In a user's own game, MAX wins a positive score and MIN a negative
    /// one, and a payoff is won by the player who gets more than all others.
    pub fn winner(&self) -> Result<Option<usize>, Fault> {
        Ok(match (self.position, self.outcome()?) {
            (Some(position), _) => position.winner(),
            (_, Some(Worth::Score(score))) => {
                (score != Num::ZERO).then_some((score < Num::ZERO).into())
            }
            (_, Some(payoff)) => {
                let best = payoff.numbers().iter().enumerate().max_set_by_key(|(_, entry)| *entry);
                best.into_iter().exactly_one().ok().map(|(player, _)| player)
            }
            (_, None) => None,
        })
    }
}
