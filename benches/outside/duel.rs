//! Matches at equal time for a move. Each opening is played twice, with the colours swapped.

use crate::player::{self, Budget, Player};
use crate::{Outside, peer};
use cpu_time::ThreadTime;
use lazymax::search::engine::Selective;
use lazymax::search::{Node, Side};
use std::time::Duration;

const TABLE_BYTES: usize = 4 << 20;
/// A longer game is a draw.
const MAX_PLIES: usize = 240;

pub struct Terms<G> {
    pub openings: Vec<G>,
    pub time: Duration,
}

struct MatchResult {
    /// The first player's points in each pair of games, from 0 to 1.
    points: Vec<f64>,
    /// Each player's processor time.
    spent: [Duration; 2],
}

impl MatchResult {
    /// The mean, and half the width of its 95% interval. A pair of games counts as one trial.
    #[allow(clippy::cast_precision_loss)]
    fn interval(&self) -> (f64, f64) {
        let pairs = self.points.len() as f64;
        let mean = self.points.iter().sum::<f64>() / pairs;
        let squares = self.points.iter().map(|points| (points - mean).powi(2)).sum::<f64>();
        (mean, 1.96 * (squares / (pairs - 1.0) / pairs).sqrt())
    }

    fn print(&self, name: &str) {
        let (mean, error) = self.interval();
        let [own, other] = self.spent;
        let percent = 100.0 * mean;
        let error = 100.0 * error;
        let games = 2 * self.points.len();
        println!(
            "  {name:44} {percent:.1}% ± {error:.1} of {games}; {own:.1?} against {other:.1?}"
        );
    }
}

impl<G: Outside> Terms<G> {
    /// The points of the first player, who takes `side`.
    fn game(
        &self,
        opening: &G,
        side: Side,
        mut players: [Player<G>; 2],
        spent: &mut [Duration; 2],
    ) -> f64 {
        let mut board = opening.clone();
        let mut played = Vec::new();
        while played.len() < MAX_PLIES && !board.key().is_some_and(|key| played.contains(&key)) {
            let seat = match board.node() {
                Ok(Node::Turn(mover, _)) => usize::from(mover != side),
                Ok(Node::Leaf(value)) => return f64::from(side.view(value).signum() + 1) / 2.0,
                Ok(_) => break,
            };
            let start = ThreadTime::now();
            let reply = players[seat](&board, &played, Budget::Time(self.time));
            let next = reply.next.or_else(|| players[seat](&board, &played, Budget::Depth(1)).next);
            spent[seat] += start.elapsed();
            let Some(next) = next else { break };
            played.extend(board.key());
            board = board.play(next);
        }
        0.5
    }

    fn play(&self, players: impl Fn() -> [Player<G>; 2]) -> MatchResult {
        let mut spent = [Duration::ZERO; 2];
        let pairs = self.openings.iter().map(|opening| {
            let points =
                [Side::Max, Side::Min].map(|side| self.game(opening, side, players(), &mut spent));
            points[0].midpoint(points[1])
        });
        MatchResult { points: pairs.collect(), spent }
    }

    /// The mixes that differ in one option from the peer's chosen one, against that.
    pub fn among_peers(&self, named: Option<&str>) {
        let name = named.unwrap_or(G::PEER);
        let mixes = peer::mixes::<G>(G::NOISE > 0);
        let Some(&(_, chosen)) = mixes.iter().find(|(other, _)| *other == name) else {
            return println!("The peer has no such mix.");
        };
        println!("{} at {:?} a move, minimax against itself with {name}", G::NAME, self.time);
        for (other, mix) in &mixes {
            if mix.differences(chosen) == 1 {
                self.play(|| [*mix, chosen].map(|mix| peer::player(mix, TABLE_BYTES))).print(other);
            }
        }
    }

    /// The engine, with and without selective search, against the peer.
    pub fn against_peer(&self, named: Option<&str>) {
        let name = named.unwrap_or(G::PEER);
        let Some((_, mix)) = peer::mixes::<G>(true).into_iter().find(|(other, _)| *other == name)
        else {
            return println!("The peer has no such mix.");
        };
        println!("{} at {:?} a move, against minimax with {name}", G::NAME, self.time);
        let selective = (!G::WAYS.is_empty()).then_some(("engine, selective", Selective::ALL));
        for (name, ways) in [("engine, defaults", &[][..])].into_iter().chain(selective) {
            self.play(|| [player::engine(ways, TABLE_BYTES), peer::player(mix, TABLE_BYTES)])
                .print(name);
        }
    }

    /// Each of `ways` alone, against the exact search.
    pub fn against_exact(&self, ways: &[Selective]) {
        println!("{} at {:?} a move, against the exact search", G::NAME, self.time);
        for &way in ways {
            self.play(|| [&[way][..], &[]].map(|ways| player::engine(ways, TABLE_BYTES)))
                .print(&format!("{way:?}"));
        }
    }
}
