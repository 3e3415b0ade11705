//! Exact solving, beside `connect-four-ai` and on two threads. Each position starts from a cleared
//! table, and the clearing is on the clock.

use crate::positions::{Case, Set};
use crate::{Fallible, TABLE_BYTES, timed};
use connect_four_ai::{Position, Solver, TTFlag, TranspositionTable};
use lazymax::games::ConnectFour;
use lazymax::search::engine::Engine;
use std::fmt;
use std::time::Duration;

/// A set that takes less than this is run again, and its best round counts.
const ENOUGH: Duration = Duration::from_secs(2);
const MOST_ROUNDS: usize = 9;

#[derive(Default)]
struct Tally {
    time: Duration,
    nodes: u64,
    scores: Vec<i32>,
}

impl Tally {
    fn add(&mut self, time: Duration, nodes: u64, score: i32) {
        self.time += time;
        self.nodes += nodes;
        self.scores.push(score);
    }
}

/// The mean time and nodes of a position.
impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = u32::try_from(self.scores.len()).unwrap_or(u32::MAX).max(1);
        write!(formatter, "{:>10.2?} {:>10}", self.time / count, self.nodes / u64::from(count))
    }
}

type Contestant<'a> = &'a mut dyn FnMut(&Case, &mut Tally) -> Fallible;

fn engine(threads: usize) -> Fallible<impl FnMut(&Case, &mut Tally) -> Fallible> {
    let mut engine = Engine::with_table(TABLE_BYTES)?;
    Ok(move |case: &Case, tally: &mut Tally| {
        let position: ConnectFour = case.columns.parse()?;
        let (time, outcome) = timed(|| {
            engine.clear();
            engine.search(&position).threads(threads).value()
        });
        let outcome = outcome?;
        let score = position.mover().view(outcome.value) / ConnectFour::POINT;
        tally.add(time, outcome.counts.nodes, score);
        Ok(())
    })
}

fn peer() -> impl FnMut(&Case, &mut Tally) -> Fallible {
    let mut solver = Solver::empty();
    let mut resets = 0;
    move |case, tally| {
        // The peer clears by counting in a byte. Writing every entry, off the clock, pages its
        // table in, and keeps an earlier round's entries from coming back when the byte wraps.
        if resets % 255 == 0 {
            for index in 0..TranspositionTable::MAX_SIZE as u64 {
                solver.transposition_table.put(index, 0, TTFlag::Exact, 0);
            }
        }
        resets += 1;
        let position = Position::from_moves(&case.columns)
            .map_err(|error| format!("{}: {error}", case.columns))?;
        let (time, score) = timed(|| {
            solver.reset();
            solver.solve(&position)
        });
        tally.add(time, solver.explored_positions as u64, score.into());
        Ok(())
    }
}

/// Runs the contestants in turns, so that a busy spell of the machine falls on all alike.
fn race(set: &Set, contestants: &mut [Contestant]) -> Fallible<Vec<Tally>> {
    let mut rounds: Vec<Vec<Tally>> = contestants.iter().map(|_| Vec::new()).collect();
    let mut spent = Duration::ZERO;
    while spent < ENOUGH && rounds[0].len() < MOST_ROUNDS {
        let mut tallies: Vec<_> = contestants.iter().map(|_| Tally::default()).collect();
        for cases in set.cases.chunks(set.cases.len().div_ceil(10).max(1)) {
            for (contestant, tally) in contestants.iter_mut().zip(&mut tallies) {
                cases.iter().try_for_each(|case| contestant(case, tally))?;
            }
        }
        for (index, case) in set.cases.iter().enumerate() {
            let expected = case.score.unwrap_or(tallies[0].scores[index]);
            if let Some(wrong) =
                tallies.iter().map(|tally| tally.scores[index]).find(|&score| score != expected)
            {
                return Err(format!(
                    "{}: {} scores {wrong}, not {expected}",
                    set.name, case.columns
                )
                .into());
            }
        }
        for (rounds, tally) in rounds.iter_mut().zip(tallies) {
            spent += tally.time;
            rounds.push(tally);
        }
    }
    Ok(rounds
        .into_iter()
        .filter_map(|rounds| rounds.into_iter().min_by_key(|tally| tally.time))
        .collect())
}

fn table(sets: &[Set], names: &[&str], contestants: &mut [Contestant]) -> Fallible {
    let headings = names.iter().map(|name| format!("{name:>23}")).collect::<Vec<_>>().concat();
    println!("  {:16} {:>5}{headings}", "set", "size");
    for set in sets {
        let tallies = race(set, contestants)?;
        print!("  {:16} {:5}", set.name, set.cases.len());
        for tally in &tallies {
            print!("  {tally}");
        }
        match tallies.as_slice() {
            [first, second] => println!("  {:.2}×", second.time.div_duration_f64(first.time)),
            _ => println!(),
        }
    }
    println!();
    Ok(())
}

pub fn solve(sets: &[Set], alone: bool) -> Fallible {
    println!("Exact solving, one thread, 64 MiB: mean time and nodes, every score checked");
    if alone {
        return table(sets, &["engine"], &mut [&mut engine(1)?]);
    }
    table(sets, &["engine", "connect-four-ai"], &mut [&mut engine(1)?, &mut peer()])
}

pub fn threads(sets: &[Set]) -> Fallible {
    println!("Exact solving, two threads against one: mean time and nodes");
    table(sets, &["two threads", "one thread"], &mut [&mut engine(2)?, &mut engine(1)?])
}
