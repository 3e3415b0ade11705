//! The plain fold beside `minimax::Negamax`: the same rules and move order, and no evaluation.

use crate::board::{Bitboard, CELLS, CentreFirst, has_four};
use crate::peer::{NODES, Rules};
use crate::{millions_a_second, timed};
use lazymax::games::ConnectFour;
use lazymax::search::{Counts, Estimate, Limit, Node, Side, Tree, Window, lazy_negamax};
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

/// The same on the bare board that the peer gets, which keeps no threats for a heuristic.
struct Bare(Bitboard);

impl Tree for Bare {
    type Value = i32;
    type Error = Infallible;

    #[inline]
    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        let Bare(board) = self;
        let mover = if board.stones().is_multiple_of(2) { Side::Max } else { Side::Min };
        Ok(if has_four(board.other) {
            Node::Leaf(mover.view(board.stones().cast_signed() - 100))
        } else if board.stones() == CELLS {
            Node::Leaf(0)
        } else {
            Node::Turn(mover, CentreFirst::new(board.playable()).map(|cell| Bare(board.play(cell))))
        })
    }
}

impl Estimate for Bare {
    fn estimate(&self) -> Result<i32, Infallible> {
        Ok(0)
    }
}

fn fold(root: impl Estimate<Value = i32>) -> f64 {
    let root = black_box(Limit::new(root, DEPTH.into()));
    let mut counts = Counts::default();
    let (time, _) = timed(|| lazy_negamax(&root, Window::full(), &mut counts));
    millions_a_second(counts.nodes, time)
}

/// The peer shuffles the root's moves, so each of its searches differs and must be counted as it is
/// timed. Ours counts on the clock too.
fn peer() -> f64 {
    NODES.set(0);
    let mut peer = Negamax::new(Rules::<Bitboard, true>::default(), DEPTH);
    let (time, _) = timed(|| peer.choose_move(&black_box(Bitboard::default())));
    millions_a_second(NODES.get(), time)
}

pub fn run() {
    println!("Plain search to depth {DEPTH}, constant evaluation: the best of {ROUNDS} rounds");
    let names = ["lazy_negamax, bare board", "lazy_negamax, ConnectFour", "minimax, bare board"];
    let rates = (0..ROUNDS).fold([0.0_f64; 3], |[bare, built_in, theirs], _| {
        [
            bare.max(fold(Bare(Bitboard::default()))),
            built_in.max(fold(Blind(ConnectFour::new()))),
            theirs.max(peer()),
        ]
    });
    for (name, rate) in names.iter().zip(rates) {
        println!("  {name:26} {rate:6.1} million nodes a second  {:.2}×", rate / rates[2]);
    }
    println!();
}
