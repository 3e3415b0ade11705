//! Iterative deepening beside `minimax::IterativeSearch`: the same rules, heuristic and table size.
//! Each search starts from an empty table, whose memory is got off the clock.

use crate::peer::{Rules, State};
use crate::position::ThreatBoard;
use crate::{Fallible, TABLE_BYTES, timed};
use lazymax::games::ConnectFour;
use lazymax::search::engine::{Engine, Game};
use lazymax::search::{Estimate, Node, Tree};
use minimax::{IterativeOptions, IterativeSearch, Replacement, Strategy};
use std::convert::Infallible;
use std::time::Duration;

const DEPTH: u8 = 14;
const ROUNDS: usize = 5;
/// For each of the peer's three searches, so many mixes go from a trial on two openings to the race.
const FINALISTS: usize = 2;

/// The time from an opening to the depth, and the value for the mover.
type Contestant = Box<dyn FnMut(&str) -> Fallible<(Duration, i32)>>;

/// Our Connect Four with just the knowledge that the peer has: a key, and numbers for the moves.
struct Bare(ConnectFour);

impl Tree for Bare {
    type Value = i32;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|children| children.map(Bare)))
    }
}

impl Estimate for Bare {
    #[inline]
    fn estimate(&self) -> Result<i32, Infallible> {
        self.0.estimate()
    }
}

impl Game for Bare {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        self.0.move_id(&child.0)
    }
}

fn engine<G>(game: fn(ConnectFour) -> G) -> Fallible<Contestant>
where
    G: Game<Value = i32, Error = Infallible> + Estimate + 'static,
{
    let mut engine = Engine::with_table(TABLE_BYTES)?;
    Ok(Box::new(move |opening| {
        let position: ConnectFour = opening.parse()?;
        let (time, Ok(outcome)) = timed(|| {
            engine.clear();
            engine.search(&game(position)).deepen(DEPTH.into())
        });
        Ok((time, position.mover().view(outcome.value)))
    }))
}

fn peer(options: IterativeOptions) -> Contestant {
    Box::new(move |opening| {
        let mut search = IterativeSearch::new(Rules::<ThreatBoard>::default(), options);
        search.set_max_depth(DEPTH);
        let (time, _) = timed(|| search.choose_move(&ThreatBoard::opening(opening)));
        Ok((time, search.root_value().into()))
    })
}

/// Every mix of the peer's options that keeps the value exact, the defaults first.
fn peer_options() -> Vec<(String, IterativeOptions)> {
    type Choice = (&'static str, fn(IterativeOptions) -> IterativeOptions);
    let choices: [&[Choice]; 4] = [
        &[
            ("pvs", |options| options),
            ("aspiration", |options| options.with_aspiration_window(4)),
            ("mtdf", IterativeOptions::with_mtdf),
        ],
        &[("", |options| options), (", double step", IterativeOptions::with_double_step_increment)],
        &[
            ("", |options| options),
            (", countermoves", IterativeOptions::with_countermoves),
            (", history", |options| options.with_countermoves().with_countermove_history()),
        ],
        &[
            ("", |options| options),
            (", always replace", |options| options.with_replacement_strategy(Replacement::Always)),
            (", prefer depth", |options| {
                options.with_replacement_strategy(Replacement::DepthPreferred)
            }),
        ],
    ];
    let plain = (String::new(), IterativeOptions::new().with_table_byte_size(TABLE_BYTES));
    choices.iter().fold(vec![plain], |mixes, choices| {
        let mixed = itertools::iproduct!(mixes, *choices);
        mixed.map(|((name, options), (more, set))| (name + more, set(options))).collect()
    })
}

pub fn run(openings: &[String]) -> Fallible {
    println!("Time to depth {DEPTH}, 64 MiB, from {openings:?}: each the best of {ROUNDS} rounds");
    let mut mixes = peer_options();
    let mut field = vec![
        ("engine, defaults".to_owned(), engine(|game| game)?),
        ("engine, key and move ids only, defaults".to_owned(), engine(Bare)?),
        ("minimax, defaults".to_owned(), peer(mixes[0].1)),
    ];
    mixes.sort_by_cached_key(|(_, options)| {
        let trials = openings.iter().rev().take(2).map(|opening| peer(*options)(opening));
        trials.flatten().map(|(time, _)| time).sum::<Duration>()
    });
    let finalists = ["pvs", "aspiration", "mtdf"].into_iter().flat_map(|search| {
        mixes.iter().filter(move |(name, _)| name.starts_with(search)).take(FINALISTS)
    });
    field.extend(finalists.map(|(name, options)| (format!("minimax, {name}"), peer(*options))));

    let mut totals = vec![Duration::ZERO; field.len()];
    for opening in openings {
        let mut times = vec![Duration::MAX; field.len()];
        let mut agreed = None;
        for _ in 0..ROUNDS {
            for ((name, contestant), best) in field.iter_mut().zip(&mut times) {
                let (time, value) = contestant(opening)?;
                // The two count a win differently.
                let value = value.clamp(-ConnectFour::POINT, ConnectFour::POINT);
                if value != *agreed.get_or_insert(value) {
                    return Err(format!("{name} disagrees on {opening:?}").into());
                }
                *best = time.min(*best);
            }
        }
        totals.iter_mut().zip(times).for_each(|(total, time)| *total += time);
    }
    let peers_best = totals[2..].iter().copied().min().unwrap_or_default();
    for ((name, _), total) in field.iter().zip(totals) {
        println!("  {name:62} {total:9.1?}  {:.2}×", peers_best.div_duration_f64(total));
    }
    println!();
    Ok(())
}
