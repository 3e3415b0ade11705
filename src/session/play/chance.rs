//! The moves of chance between two turns. They follow from the seed and the number of the turn alone,
//! so undoing a move does not change the dice.

use super::board::GameBoard;
use crate::base::{Fault, Num, guard};
use crate::games::Ludo;
use crate::render::words;
use crate::search::random::draw;
use crate::tree::reshape::all;
use crate::tree::{Open, Turn, probabilities};
use itertools::Itertools;

/// A position at which chance is not to move, and how chance has led to it.
pub struct AfterChance {
    pub board: GameBoard,
    /// The roll of the die, in Ludo.
    pub roll: Option<u32>,
    /// The names of the outcomes that chance has picked, in any other game.
    pub picked: Vec<String>,
}

/// Makes the moves of chance at `board`, which is the position after so many `turns`.
pub fn resolve(mut board: GameBoard, seed: u64, turns: u64) -> Result<AfterChance, Fault> {
    let mut picked = Vec::new();
    while let Open::Inner(Turn::Chance, outcomes) = board.tree.open()? {
        // Ludo is the only built-in game with chance.
        if board.position.is_some() {
            let roll = Ludo::die(seed, turns);
            let board = GameBoard::new(board.tree.child(roll as usize - 1)?)?;
            return Ok(AfterChance { board, roll: Some(roll), picked });
        }
        if picked.len() == guard::max_depth() {
            return Err(guard::too_deep("chance moves in a row pass", ""));
        }
        let outcomes: Vec<GameBoard> =
            all(outcomes)?.into_iter().map(GameBoard::new).try_collect()?;
        let odds = probabilities(outcomes.iter().map(|outcome| outcome.tree.tag().weight))?;
        let index = weighted_index(&odds, draw(draw(seed, turns), picked.len() as u64));
        board = outcomes[index].clone();
        picked.push(match board.tree.tag().label {
            Some(label) => words::label(&label),
            None => format!("outcome {}", index + 1),
        });
    }
    Ok(AfterChance { board, roll: None, picked })
}

/// The outcome that `random_bits` pick. Their high half is read as a fraction from 0 up to 1.
fn weighted_index(probabilities: &[Num], random_bits: u64) -> usize {
    let mut remainder = Num::ratio((random_bits >> 32).into(), 1 << 32);
    for (index, probability) in probabilities.iter().enumerate() {
        remainder = remainder.minus(probability);
        if remainder < Num::ZERO {
            return index;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_outcome_gets_its_share_of_the_random_bits() {
        let odds = [Num::ratio(1, 4), Num::ZERO, Num::ratio(3, 4)];
        let quarter = 1 << 62;
        let picked = [0, quarter - 1, quarter, u64::MAX].map(|bits| weighted_index(&odds, bits));
        assert_eq!(picked, [0, 0, 2, 2]);
    }
}
