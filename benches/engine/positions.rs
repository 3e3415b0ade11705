//! Sets of Connect Four positions: seeded, or read from a file.

use crate::Fallible;
use lazymax::games::ConnectFour;
use lazymax::search::engine::Engine;
use std::ops::Range;
use std::{fs, path::Path};

pub struct Case {
    pub columns: String,
    /// For the side to move: 22 less the winner's stones, or 0.
    pub score: Option<i32>,
}

pub struct Set {
    pub name: String,
    pub cases: Vec<Case>,
}

/// A name, the stones on the board, the plies that perfect play has left, and how many positions.
const SEEDED: [(&str, Range<usize>, Range<usize>, usize); 6] = [
    ("end, easy", 29..41, 2..14, 1000),
    ("middle, easy", 15..29, 2..14, 500),
    ("opening, easy", 8..15, 2..14, 100),
    ("middle, medium", 15..29, 14..28, 200),
    ("opening, medium", 8..15, 14..28, 30),
    ("opening, hard", 8..13, 28..43, 12),
];

impl Set {
    pub fn read(file: &str, first: usize) -> Fallible<Set> {
        let text = fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
        let cases = text.lines().filter(|line| !line.trim().is_empty()).take(first).map(|line| {
            let mut words = line.split_whitespace();
            let columns = words.next().unwrap_or("").to_owned();
            Ok(Case { columns, score: words.next().map(str::parse).transpose()? })
        });
        let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Set { name, cases: cases.collect::<Fallible<_>>()? })
    }

    /// The empty board, and then random openings of one to four stones.
    pub fn openings(count: usize) -> Vec<String> {
        let mut random = Random(2);
        (0..count).filter_map(|index| random.game(index.div_ceil(2))).collect()
    }

    /// Positions from random play, sorted into sets by how long the game lasts from there.
    pub fn seeded(first: usize) -> Fallible<Vec<Set>> {
        let mut random = Random(1);
        let mut engine = Engine::new();
        let sets = SEEDED.map(|(name, stones, plies, count)| {
            let mut cases = Vec::new();
            while cases.len() < count.min(first) {
                let length = stones.start + random.below(stones.len());
                let Some(columns) = random.game(length) else { continue };
                let position: ConnectFour = columns.parse()?;
                let depth = if plies.end < 20 { plies.end } else { 42 };
                let outcome = match u32::try_from(depth)? {
                    42 => engine.search(&position).solve()?,
                    depth => engine.search(&position).deepen(depth)?,
                };
                if outcome.proven && plies.contains(&outcome.line.len()) {
                    cases.push(Case { columns, score: None });
                }
            }
            Ok(Set { name: name.to_owned(), cases })
        });
        sets.into_iter().collect()
    }
}

/// Knuth's linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }

    /// So many moves, none of which wins or lets the other player win at once.
    fn game(&mut self, length: usize) -> Option<String> {
        (0..length).try_fold(String::new(), |columns, _| {
            let mut quiet = continuations(&columns);
            quiet.retain(|next| {
                has_no_winner(next) && continuations(next).iter().all(|reply| has_no_winner(reply))
            });
            (!quiet.is_empty()).then(|| quiet.swap_remove(self.below(quiet.len())))
        })
    }
}

/// The game `columns` with each move that can follow it.
fn continuations(columns: &str) -> Vec<String> {
    let moves = columns.parse::<ConnectFour>().into_iter().flat_map(|position| position.moves());
    moves.map(|column| format!("{columns}{column}")).collect()
}

fn has_no_winner(columns: &str) -> bool {
    columns.parse().is_ok_and(|position: ConnectFour| position.winner().is_none())
}
