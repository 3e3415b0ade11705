//! Matches at equal time for a move. Each opening is played twice, with the colours swapped.

use crate::player::{self, Budget, Player};
use crate::{Outside, peer};
use cpu_time::ThreadTime;
use lazymax::search::engine::Selective;
use lazymax::search::{Node, Side};
use std::time::Duration;

const TABLE_BYTES: usize = 4 << 20;
/// A longer game is a draw.
const MOST_PLIES: usize = 240;
/// The peer's mix for a match is the one that does best in so many games against its defaults.
const TRIAL_GAMES: usize = 20;

pub struct Terms<G> {
    pub openings: Vec<G>,
    pub time: Duration,
}

/// The first player's points in each pair of games, from 0 to 1, and each player's processor time.
struct Score(Vec<f64>, [Duration; 2]);

impl Score {
    /// The mean, and half the width of its 95% interval. A pair of games counts as one trial.
    #[allow(clippy::cast_precision_loss)]
    fn interval(&self) -> (f64, f64) {
        let pairs = self.0.len() as f64;
        let mean = self.0.iter().sum::<f64>() / pairs;
        let squares = self.0.iter().map(|points| (points - mean).powi(2)).sum::<f64>();
        (mean, 1.96 * (squares / (pairs - 1.0) / pairs).sqrt())
    }

    fn print(&self, name: &str) {
        let ((mean, error), [own, other]) = (self.interval(), self.1);
        let (percent, error, games) = (100.0 * mean, 100.0 * error, 2 * self.0.len());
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
        let (mut board, mut played) = (opening.clone(), Vec::new());
        while played.len() < MOST_PLIES && !board.key().is_some_and(|key| played.contains(&key)) {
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

    fn play(&self, games: usize, players: impl Fn() -> [Player<G>; 2]) -> Score {
        let mut spent = [Duration::ZERO; 2];
        let pairs = self.openings.iter().take(games / 2).map(|opening| {
            let points =
                [Side::Max, Side::Min].map(|side| self.game(opening, side, players(), &mut spent));
            points[0].midpoint(points[1])
        });
        Score(pairs.collect(), spent)
    }

    /// The engine, with and without selective search, against the peer's mix of that name, or its best.
    pub fn against_peer(&self, named: Option<&str>) {
        let mixes = peer::mixes(G::NOISE > 0);
        let (defaults, new) = (mixes[0].1, |options| peer::player(options, TABLE_BYTES));
        let trial = |options| self.play(TRIAL_GAMES, || [new(options), new(defaults)]).interval().0;
        let scored = mixes.iter().filter(|(name, _)| named.is_none_or(|named| named == name));
        let scored = scored.map(|mix| (if named.is_some() { 0.0 } else { trial(mix.1) }, mix));
        let Some((_, (name, options))) = scored.max_by(|one, other| one.0.total_cmp(&other.0))
        else {
            return println!("The peer has no such mix.");
        };
        println!("{} at {:?} a move, against minimax with {name}", G::NAME, self.time);
        for (name, ways) in [("engine, selective", Selective::ALL), ("engine, defaults", &[])] {
            let players = || [player::engine(ways, 1, TABLE_BYTES), new(*options)];
            self.play(usize::MAX, players).print(name);
        }
    }

    /// Each of `ways` alone, against the exact search.
    pub fn against_exact(&self, ways: &[Selective]) {
        println!("{} at {:?} a move, against the exact search", G::NAME, self.time);
        for &way in ways {
            let players = || [&[way][..], &[]].map(|ways| player::engine(ways, 1, TABLE_BYTES));
            self.play(usize::MAX, players).print(&format!("{way:?}"));
        }
    }
}
