//! The plain fold beside `minimax::Negamax`: the same rules and move order, and no evaluation.

use crate::board::Board;
use crate::peer::{NODES, Rules};
use crate::{millions_a_second, timed};
use lazymax::games::ConnectFour;
use lazymax::search::{Counts, Estimate, Limit, Node, Tree, Window, lazy_negamax};
use minimax::{Negamax, Strategy};
use std::convert::Infallible;
use std::hint::black_box;

const DEPTH: u8 = 14;
const ROUNDS: usize = 15;

/// Connect Four in which every unfinished game looks like a draw.
struct Blind(ConnectFour);

impl Tree for Blind {
    type Value = i32;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|children| children.map(Blind)))
    }
}

impl Estimate for Blind {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(0)
    }
}

/// The peer shuffles the root's moves, so each of its searches differs and must be counted as it is
/// timed. Ours counts on the clock too.
pub fn run() {
    println!("Plain search to depth {DEPTH}, constant evaluation: the best of {ROUNDS} rounds");
    let (mut ours, mut theirs) = (0.0_f64, 0.0_f64);
    for _ in 0..ROUNDS {
        let root = Limit::new(Blind(black_box(ConnectFour::new())), DEPTH.into());
        let mut counts = Counts::default();
        let (time, _) = timed(|| lazy_negamax(&root, Window::full(), &mut counts));
        ours = ours.max(millions_a_second(counts.nodes, time));

        NODES.set(0);
        let mut peer = Negamax::new(Rules::<Board, true>::default(), DEPTH);
        let (time, _) = timed(|| peer.choose_move(&black_box(Board::default())));
        theirs = theirs.max(millions_a_second(NODES.get(), time));
    }
    println!("  lazy_negamax      {ours:6.1} million nodes a second");
    println!("  minimax::Negamax  {theirs:6.1} million nodes a second: {:.2}×\n", ours / theirs);
}
