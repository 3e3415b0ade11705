//! The promise that noisy moves run out.

use super::Promise;
use super::rules::Kind;
use super::trail::{Position, PositionId};
use super::walk::{Checked, Walk};
use crate::search::engine::Game;
use itertools::Itertools;
use std::collections::HashSet;
use std::fmt::Debug;

/// A line of this many noisy moves is taken to be endless.
const ENDLESS: usize = 10_000;

/// The search gives up after this many steps for each ply of its longest line.
const STEPS_PER_PLY: usize = 16;

/// The search tries no more than this many noisy moves of a turn.
const WIDTH: usize = 64;

/// How many moves of an endless line the evidence shows.
const SHOWN: usize = 6;

/// A position on a line of noisy moves.
struct NoisyTurn<'a, G, M> {
    position: Position<'a, G>,
    /// The move that led here.
    arrival: Option<M>,
    /// The index of the noisy move to try first.
    first: usize,
    count: usize,
    tried: usize,
}

impl<'a, G: Game<Value: Debug>, M: Clone + Debug> Walk<'a, G, M> {
    /// Searches the noisy moves from a position depth first, for a line that does not end.
    pub fn check_noisy_lines(&mut self, id: PositionId) -> Checked<G, M> {
        let mut line = vec![self.noisy_turn(self.trail.position(id), None)?];
        // In a game with repetition, a line ends where it meets one of these keys again.
        let mut open_keys: HashSet<u64> = repetition_key(&*line[0].position).into_iter().collect();
        let mut longest = 1;
        let mut steps = 0;
        while let Some(turn) = line.last_mut().filter(|_| steps < STEPS_PER_PLY * longest) {
            if turn.tried == turn.count {
                if let Some(key) = repetition_key(&*turn.position) {
                    open_keys.remove(&key);
                }
                line.pop();
                continue;
            }
            steps += 1;
            let index = (turn.first + turn.tried) % turn.count;
            turn.tried += 1;
            let Some((next, child)) = self.rules.naming.noisy(&turn.position).nth(index) else {
                continue;
            };
            if repetition_key(&*child).is_none_or(|key| open_keys.insert(key)) {
                line.push(self.noisy_turn(Position::Built(child), Some(next))?);
            }
            longest = longest.max(line.len());
            if longest > ENDLESS {
                let moves = line.iter().filter_map(|turn| turn.arrival.as_ref());
                let start = moves.take(SHOWN).format(", ");
                let evidence =
                    format!("{ENDLESS} noisy moves follow in a row, starting with {start:?}");
                return self.fail(Promise::NoisyRunsOut, id, evidence);
            }
        }
        Ok(())
    }

    fn noisy_turn(
        &mut self,
        position: Position<'a, G>,
        arrival: Option<M>,
    ) -> Result<NoisyTurn<'a, G, M>, G::Error> {
        let count = match self.rules.kind(&position)? {
            Kind::Turn(_) => self.rules.naming.noisy(&position).take(WIDTH).count(),
            Kind::Leaf(_) | Kind::Chance => 0,
        };
        self.rules.spend(count);
        Ok(NoisyTurn { position, arrival, first: self.random(count), count, tried: 0 })
    }
}

fn repetition_key<G: Game>(position: &G) -> Option<u64> {
    position.repetition().and_then(|_| position.key())
}
