//! The fold against two hand-written negamax loops, on the trees of `(uniform 8 12)`.
//!
//! The loops know that turns alternate, and find no move. The second also knows where the leaves are.

use lazymax::games::Uniform;
use lazymax::search::{Counts, Node, Side, Tree, Window, lazy_negamax};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use std::alloc::System;
use std::convert::Infallible;
use std::hint::black_box;
use std::time::{Duration, Instant};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const BRANCHING: u64 = 8;
const DEPTH: u32 = 12;

/// Trees of as many seeds make some 100 million nodes.
const SEEDS: u64 = 3;

/// The searches take turns, and each tree counts with its best time.
const ROUNDS: usize = 9;

fn child(key: u64, index: u64) -> u64 {
    let z = key.wrapping_add(0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(index + 1));
    let z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

fn leaf(key: u64) -> i64 {
    ((u128::from(key) * 100) >> 64) as i64
}

fn by_hand(key: u64, depth: u32, sign: i64, mut alpha: i64, beta: i64) -> i64 {
    if depth == 0 {
        return sign * leaf(key);
    }
    let mut best = -i64::MAX;
    for index in 0..BRANCHING {
        best = best.max(-by_hand(child(key, index), depth - 1, -sign, -beta, -alpha));
        if best >= beta {
            break;
        }
        alpha = alpha.max(best);
    }
    best
}

/// The same loop, reading leaves without a call.
fn unrolled(key: u64, depth: u32, sign: i64, mut alpha: i64, beta: i64) -> i64 {
    let mut best = -i64::MAX;
    for index in 0..BRANCHING {
        let next = child(key, index);
        best = best.max(match depth {
            1 => sign * leaf(next),
            _ => -unrolled(next, depth - 1, -sign, -beta, -alpha),
        });
        if best >= beta {
            break;
        }
        alpha = alpha.max(best);
    }
    best
}

struct Hashed {
    key: u64,
    depth: u32,
    mover: Side,
}

impl Tree for Hashed {
    type Value = i64;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        let Hashed { key, depth, mover } = *self;
        Ok(match depth {
            0 => Node::Leaf(leaf(key)),
            _ => Node::Turn(
                mover,
                (0..BRANCHING).map(move |index| Hashed {
                    key: child(key, index),
                    depth: depth - 1,
                    mover: !mover,
                }),
            ),
        })
    }
}

fn hashed(key: u64) -> Hashed {
    Hashed { key, depth: black_box(DEPTH), mover: black_box(Side::Max) }
}

fn by_fold(tree: &impl Tree<Value = i64, Error = Infallible>) -> i64 {
    let Ok(best) = lazy_negamax(tree, black_box(Window::full()), &mut ());
    best.value
}

fn timed(search: impl Fn() -> i64) -> (i64, Duration) {
    let start = Instant::now();
    (black_box(search()), start.elapsed())
}

#[expect(clippy::cast_precision_loss, reason = "a rate needs few digits")]
fn main() {
    let mut counts = Counts::default();
    let mut total = [Duration::ZERO; 3];
    let region = Region::new(ALLOCATOR);
    for seed in 0..SEEDS {
        let Ok(best) = lazy_negamax(&hashed(seed), Window::full(), &mut counts);
        assert_eq!(best.value, by_fold(&Uniform::new(8, DEPTH).seed(seed)));
        let mut least = [Duration::MAX; 3];
        for _ in 0..ROUNDS {
            let (depth, (sign, alpha, beta)) = black_box((DEPTH, (1, -i64::MAX, i64::MAX)));
            let runs = [
                timed(|| by_fold(&hashed(seed))),
                timed(|| by_hand(seed, depth, sign, alpha, beta)),
                timed(|| unrolled(seed, depth, sign, alpha, beta)),
            ];
            assert!(runs.iter().all(|(value, _)| *value == best.value));
            least = std::array::from_fn(|search| least[search].min(runs[search].1));
        }
        total = std::array::from_fn(|search| total[search] + least[search]);
    }
    let allocations = region.change().allocations;
    let [fold, hand, unrolled] = total.map(|time| counts.nodes as f64 / time.as_secs_f64() / 1e6);
    println!(
        "the fold: {} nodes, {allocations} allocations, {fold:.0} million nodes/s",
        counts.nodes
    );
    println!("the loop: {hand:.0} million nodes/s; the fold has {:.2} of that", fold / hand);
    println!(
        "unrolled: {unrolled:.0} million nodes/s; the fold has {:.2} of that",
        fold / unrolled
    );
}
