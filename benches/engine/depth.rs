//! Searches to a depth, beside the `minimax` crate. Both sides run the very same bitboard code.

use crate::board::{Board, CELLS, CentreFirst, column, has_four};
use crate::{TABLE_BYTES, millions_a_second, timed};
use lazymax::games::ConnectFour;
use lazymax::search::engine::{Engine, Game};
use lazymax::search::{Counts, Estimate, Limit, Node, Tree, Window, lazy_negamax};
use minimax::{
    Evaluator, IterativeOptions, IterativeSearch, Negamax, Replacement, Strategy, Winner,
};
use std::cell::Cell;
use std::convert::Infallible;
use std::hint::black_box;
use std::time::Duration;

const PLAIN_DEPTH: u8 = 14;
const DEPTH: u8 = 14;
const OPENINGS: [&str; 4] = ["", "44", "3453", "4444"];
const ROUNDS: usize = 5;

thread_local!(static PEER_NODES: Cell<u64> = const { Cell::new(0) });

/// Connect Four for the peer. Its nodes are counted in a run that is not timed.
struct Rules<const COUNT: bool>;

impl<const COUNT: bool> minimax::Game for Rules<COUNT> {
    type S = Board;
    /// The number of a cell.
    type M = u8;

    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn generate_moves(board: &Board, moves: &mut Vec<u8>) -> Option<Winner> {
        Self::get_winner(board).or_else(|| {
            moves
                .extend(CentreFirst::new(board.landings()).map(|cell| cell.trailing_zeros() as u8));
            None
        })
    }

    #[inline]
    fn apply(board: &mut Board, cell: u8) -> Option<Board> {
        if COUNT {
            PEER_NODES.set(PEER_NODES.get() + 1);
        }
        Some(board.play(1 << cell))
    }

    #[inline]
    fn get_winner(board: &Board) -> Option<Winner> {
        let win = has_four(board.other).then_some(Winner::PlayerJustMoved);
        win.or((board.stones() == CELLS).then_some(Winner::Draw))
    }

    /// The peer indexes by the low half and checks the high half, so both must be well mixed.
    #[inline]
    fn zobrist_hash(board: &Board) -> u64 {
        let product = u128::from(board.key()) * 0x9E37_79B9_7F4A_7C15;
        u64::try_from((product ^ product >> 64) & u128::from(u64::MAX)).unwrap_or(0)
    }

    fn table_index(cell: u8) -> u16 {
        cell.into()
    }

    fn max_table_index() -> u16 {
        48
    }
}

struct Constant<const COUNT: bool>;

impl<const COUNT: bool> Evaluator for Constant<COUNT> {
    type G = Rules<COUNT>;

    #[inline]
    fn evaluate(&self, _: &Board) -> i16 {
        0
    }
}

struct Heuristic;

impl Evaluator for Heuristic {
    type G = Rules<false>;

    #[inline]
    #[allow(clippy::cast_possible_truncation)]
    fn evaluate(&self, board: &Board) -> i16 {
        board.estimate() as i16
    }
}

/// Our Connect Four with no knowledge but a key, and with or without its heuristic.
struct Bare<const HEURISTIC: bool>(ConnectFour);

impl<const HEURISTIC: bool> Tree for Bare<HEURISTIC> {
    type Value = i32;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|children| children.map(Bare)))
    }
}

impl<const HEURISTIC: bool> Estimate for Bare<HEURISTIC> {
    #[inline]
    fn estimate(&self) -> Result<i32, Infallible> {
        if HEURISTIC { self.0.estimate() } else { Ok(0) }
    }
}

impl Game for Bare<true> {
    #[inline]
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    #[inline]
    fn move_id(&self, child: &Self) -> Option<u16> {
        self.0.move_id(&child.0)
    }
}

/// The peer shuffles the root's moves, so each search of it differs. Its rate is therefore taken
/// from roots that have one move: these fill all columns but the centre for one ply.
fn board(columns: &str) -> Board {
    let play = |board: Board, digit| board.play(board.landings() & column(u32::from(digit - b'1')));
    columns.bytes().fold(Board::default(), play)
}

pub fn plain() {
    println!(
        "Plain search to depth {PLAIN_DEPTH}, constant evaluation: the best of {ROUNDS} rounds"
    );
    let (mut ours, mut theirs) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        let root = Limit::new(Bare::<false>(black_box(ConnectFour::new())), PLAIN_DEPTH.into());
        let mut counts = Counts::default();
        let Ok(_) = lazy_negamax(&root, Window::full(), &mut counts);
        let (time, _) = timed(|| lazy_negamax(&root, Window::full(), &mut ()));
        ours = ours.max(millions_a_second(counts.nodes, time));

        PEER_NODES.set(0);
        let (time, _) =
            timed(|| Negamax::new(Constant::<true>, PLAIN_DEPTH).choose_move(&board("")));
        theirs = theirs.max(millions_a_second(PEER_NODES.get(), time));
    }
    println!("  lazy_negamax      {ours:6.1} million nodes a second");
    println!("  minimax::Negamax  {theirs:6.1} million nodes a second: {:.2}×\n", ours / theirs);
}

/// Every mix of the peer's options that keeps the value exact.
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
        ],
    ];
    let plain = (String::new(), IterativeOptions::new().with_table_byte_size(TABLE_BYTES));
    choices.iter().fold(vec![plain], |mixes, choices| {
        let mixed = itertools::iproduct!(mixes, *choices);
        mixed.map(|((name, options), (more, set))| (name + more, set(options))).collect()
    })
}

/// The time for all the openings, and the values for the mover. The table is made off the clock.
fn peer_deepens(options: IterativeOptions) -> (Duration, Vec<i32>) {
    let runs = OPENINGS.map(|opening| {
        let mut search = IterativeSearch::new(Heuristic, options);
        search.set_max_depth(DEPTH);
        (timed(|| search.choose_move(&board(opening))).0, i32::from(search.root_value()))
    });
    (runs.iter().map(|run| run.0).sum(), runs.map(|run| run.1).into())
}

fn engine_deepens<G>(game: fn(ConnectFour) -> G) -> (Duration, Vec<i32>, u64)
where
    G: Game<Value = i32, Error = Infallible> + Estimate,
{
    let runs = OPENINGS.map(|opening| {
        let root = game(opening.parse().expect("the opening is legal"));
        let (time, Ok(outcome)) = timed(|| Engine::new().search(&root).deepen(DEPTH.into()));
        (time, outcome.value, outcome.counts.nodes)
    });
    let nodes = runs.iter().map(|run| run.2).sum();
    (runs.iter().map(|run| run.0).sum(), runs.map(|run| run.1).into(), nodes)
}

pub fn deepen() {
    println!("Time to depth {DEPTH} from {OPENINGS:?}, 64 MiB: the median of {ROUNDS} rounds");
    let mut mixes = peer_options();
    let (tried, defaults) = (mixes.len(), mixes[0].1);
    mixes.sort_by_cached_key(|(_, options)| peer_deepens(*options).0);
    let mut times: [Vec<Duration>; 6] = Default::default();
    let mut nodes = [0; 2];
    for _ in 0..ROUNDS {
        let ours = [engine_deepens(|game| game), engine_deepens(Bare::<true>)];
        let theirs = [mixes[0].1, mixes[1].1, mixes[2].1, defaults].map(peer_deepens);
        nodes = [ours[0].2, ours[1].2];
        let runs =
            ours.iter().map(|run| (run.0, &run.1)).chain(theirs.iter().map(|run| (run.0, &run.1)));
        for (times, (time, values)) in times.iter_mut().zip(runs) {
            assert_eq!(values, &ours[0].1, "all searches agree on the values");
            times.push(time);
        }
    }
    let [full, bare, first, second, third, plain] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    });
    let best = [first, second, third].into_iter().zip(&mixes).min_by_key(|(time, _)| *time);
    let (best, (name, _)) = best.expect("there are three");
    println!("  minimax, defaults           {plain:9.1?}");
    println!("  minimax, best of {tried} mixes   {best:9.1?}  ({name})");
    for (label, time, nodes) in
        [("engine", full, nodes[0]), ("engine, key and move ids", bare, nodes[1])]
    {
        println!("  {label:27} {time:9.1?}  {nodes} nodes: {:.2}×", best.div_duration_f64(time));
    }
    println!();
}
