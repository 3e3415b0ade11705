//! Time to a depth, from an empty table. Allocating the table is not timed.

use crate::games::ESTIMATES;
use crate::player::{self, Budget, Player};
use crate::{Outside, chess, peer};
use cpu_time::ThreadTime;
use lazymax::search::engine::{Engine, Game, Moves};
use lazymax::search::{Estimate, Node, Tree};
use std::{cell::Cell, convert::Infallible, time::Duration};

const TABLE_BYTES: usize = 64 << 20;
const ROUNDS: usize = 3;
/// The peer's mixes of options are tried at a lower depth. For each of its three searches, this many
/// of the fastest are raced.
const FINALISTS: usize = 2;

/// What one search took and found.
#[derive(Clone, Copy)]
struct Measurement {
    time: Duration,
    nodes: u64,
    /// 0 for a game that does not count them.
    estimates: u64,
    value: i16,
}

/// One entrant's best measurements, summed over the positions.
#[derive(Clone, Default)]
struct Total {
    time: Duration,
    nodes: u64,
    /// 0 for a game that does not count them.
    estimates: u64,
    /// The positions in which it found the same value as the first entrant.
    agreed: u32,
}

fn timed<G: Outside>(mut player: Player<G>, board: &G, depth: u8) -> Measurement {
    ESTIMATES.set(0);
    let start = ThreadTime::now();
    let reply = player(board, &[], Budget::Depth(depth));
    Measurement {
        time: start.elapsed(),
        nodes: reply.nodes,
        estimates: ESTIMATES.get(),
        value: reply.value,
    }
}

pub fn run<G: Outside>(boards: &[G]) {
    type Entrant<G> = (String, Box<dyn Fn() -> Player<G>>);
    let depth = G::DEPTH;
    println!(
        "{}, time to depth {depth} from {} positions, best of {ROUNDS}",
        G::NAME,
        boards.len()
    );
    let mut mixes = peer::mixes::<G>(false);
    // The trial keeps the parity of the depth, since that decides which options are best.
    let trial_depth = if depth > 4 { depth - 2 } else { depth };
    let trial_boards = if depth > 4 { boards } else { &boards[boards.len() / 2..] };
    mixes.sort_by_cached_key(|&(_, options)| {
        let trials = trial_boards
            .iter()
            .map(|board| timed(peer::player(options, 4 << 20), board, trial_depth));
        trials.map(|trial| trial.time).sum::<Duration>()
    });
    let mut field: Vec<Entrant<G>> = vec![
        ("engine, defaults".into(), Box::new(|| player::engine(&[], TABLE_BYTES))),
        ("engine, without `Moves`".into(), Box::new(|| player::by_index(TABLE_BYTES))),
    ];
    let ours = field.len();
    let finalists = ["pvs", "aspiration", "mtdf"].into_iter().flat_map(|search| {
        mixes.iter().filter(move |(name, _)| name.contains(search)).take(FINALISTS)
    });
    for &(ref name, options) in finalists {
        field.push((
            format!("minimax, {name}"),
            Box::new(move || peer::player(options, TABLE_BYTES)),
        ));
    }
    // The peer lets deeper entries answer, so its value may be that of a deeper search.
    let mut totals = vec![Total::default(); field.len()];
    for board in boards {
        let rounds: Vec<_> = (0..ROUNDS)
            .map(|_| field.iter().map(|(_, new)| timed(new(), board, depth)).collect::<Vec<_>>())
            .collect();
        for (place, total) in totals.iter_mut().enumerate() {
            let runs = rounds.iter().map(|round| round[place]);
            let best = runs.min_by_key(|run| run.time).expect("there is a round");
            total.time += best.time;
            total.nodes += best.nodes;
            total.estimates += best.estimates;
            total.agreed += u32::from(best.value == rounds[0][0].value);
        }
    }
    let fastest_peer =
        totals[ours..].iter().min_by_key(|total| total.time).expect("there is a peer");
    for ((name, _), total) in field.iter().zip(&totals) {
        println!("  {name:56} {}", total.beside(fastest_peer));
    }
}

impl Total {
    #[allow(clippy::cast_precision_loss)]
    fn beside(&self, peer: &Total) -> String {
        let speed = peer.time.div_duration_f64(self.time);
        let mut parts =
            vec![format!("{:9.1?}  {speed:.2}×  same value in {}", self.time, self.agreed)];
        if peer.estimates > 0 {
            parts.push(format!(
                "{:.2}× the estimates",
                self.estimates as f64 / peer.estimates as f64
            ));
        }
        if self.nodes > 0 {
            parts.push(format!("{} nodes", self.nodes));
        }
        parts.join(", ")
    }
}

/// Fine's position 70, where kings walk in circles.
pub fn cycles(board: &chess::Board) {
    println!("Fine 70 to depth 22");
    for (name, player) in [
        ("with repetition", player::engine(&[], TABLE_BYTES)),
        ("without `Moves` or repetition", player::by_index(TABLE_BYTES)),
    ] {
        println!("  {name:48} {} nodes", timed(player, board, 22).nodes);
    }
}

#[allow(clippy::cast_precision_loss)]
pub fn builds(boards: &[chess::Board]) {
    let depth = chess::Board::DEPTH.into();
    let built = Cell::new(0);
    let nodes = boards.iter().map(|board| {
        let Ok(outcome) = Engine::new().search_moves(&Counted(board.clone(), &built)).deepen(depth);
        outcome.counts.nodes
    });
    let nodes = nodes.sum::<u64>() as f64;
    println!("Chess positions built for each node: {:.3}", built.get() as f64 / nodes);
}

/// Chess that counts the positions it builds.
struct Counted<'a>(chess::Board, &'a Cell<u64>);

impl Tree for Counted<'_> {
    type Value = i16;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i16, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|_| self.children()))
    }
}

impl Estimate for Counted<'_> {
    fn estimate(&self) -> Result<i16, Infallible> {
        self.0.estimate()
    }
}

impl Game for Counted<'_> {
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    fn repetition(&self) -> Option<i16> {
        self.0.repetition()
    }

    fn is_threatened(&self) -> bool {
        self.0.is_threatened()
    }
}

impl Moves for Counted<'_> {
    type Move = shakmaty::Move;

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.moves()
    }

    fn play(&self, next: Self::Move) -> Self {
        self.1.update(|built| built + 1);
        Counted(self.0.play(next), self.1)
    }

    fn rank_of(&self, next: Self::Move) -> Option<i16> {
        self.0.rank_of(next)
    }

    fn id_of(&self, next: Self::Move) -> Option<u16> {
        self.0.id_of(next)
    }

    fn noisy_moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.noisy_moves()
    }
}
