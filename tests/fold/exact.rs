//! Integers and floats against the same trees in exact fractions.

use itertools::iproduct;
use lazymax::search::{
    Best, Cut, Float, Node, Observer, Remark, Score, Side, Tree, Value, Window, alpha_beta,
    lazy_negamax, minimax, mtdf, pvs, star1,
};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive, Zero};
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::marker::PhantomData;

/// A score that rounds, and the rule by which it should.
trait Rounding: Score<Weight = u32> + Copy + Debug {
    fn exact(self) -> BigRational;
    fn round(number: &BigRational) -> Self;
}

macro_rules! rounding_integers {
    ($($integer:ty),*) => {$(
        impl Rounding for $integer {
            fn exact(self) -> BigRational {
                BigRational::from_integer(self.into())
            }

            fn round(number: &BigRational) -> Self {
                number.to_integer().try_into().unwrap()
            }
        }
    )*};
}

rounding_integers!(i8, i32, i64);

impl Rounding for Float {
    fn exact(self) -> BigRational {
        BigRational::from_float(self.get()).unwrap_or_else(|| {
            let sign = if self.get() > 0.0 { 1 } else { -1 };
            BigRational::from_integer(BigInt::from(sign) << 128)
        })
    }

    fn round(number: &BigRational) -> Self {
        let near = number.to_f32().unwrap();
        let candidates = [near.next_down(), near, near.next_up()].map(Float::new);
        let allowed =
            candidates.into_iter().filter(|f| f.get().is_finite() || f.exact() == *number);
        allowed.min_by_key(|f| ((f.exact() - number).abs(), f.get().to_bits() % 2)).unwrap()
    }
}

/// An exact score with the infinity of `S`. It does not round, so it is searched in one pass.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Fraction<S>(BigRational, PhantomData<S>);

impl<S: Rounding> From<S> for Fraction<S> {
    fn from(score: S) -> Self {
        Fraction(score.exact(), PhantomData)
    }
}

impl<S: Rounding> Value for Fraction<S> {
    type Player = Side;
    type Weight = u32;

    fn even_odds() -> u32 {
        1
    }

    fn mean(outcomes: impl Iterator<Item = (u32, Self)>) -> Self {
        let mut sum = BigRational::zero();
        let mut odds = BigInt::zero();
        for (weight, value) in outcomes {
            sum += value.0 * BigInt::from(weight);
            odds += weight;
        }
        Fraction(sum / odds.max(1.into()), PhantomData)
    }
}

impl<S: Rounding> Score for Fraction<S> {
    fn infinity() -> Self {
        S::infinity().into()
    }

    fn negate(self) -> Self {
        Fraction(-self.0, PhantomData)
    }
}

fn draw(seed: u64, salt: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, salt).hash(&mut hasher);
    hasher.finish()
}

fn pick<T: Clone>(seed: u64, salt: u64, items: &[T]) -> T {
    items[usize::try_from(draw(seed, salt) % items.len() as u64).unwrap()].clone()
}

/// A seeded tree in which nearly half of the nodes are chance. Its root is a turn.
struct Dicey<'a, S> {
    seed: u64,
    ply: u32,
    leaves: &'a [S],
}

impl<S: Score<Weight = u32>> Tree for Dicey<'_, S> {
    type Value = S;
    type Error = Infallible;

    fn node(&self) -> Result<Node<S, impl Iterator<Item = Self>>, Infallible> {
        let children = (0..pick(self.seed, 0, &[1, 2, 2, 3, 3])).map(|index| Dicey {
            seed: draw(self.seed, 10 + index),
            ply: self.ply + 1,
            leaves: self.leaves,
        });
        let kind = match self.ply {
            0 => 1 + draw(self.seed, 1) % 4,
            1..5 => draw(self.seed, 1) % 9,
            _ => 0,
        };
        Ok(match kind {
            0 => Node::Leaf(pick(self.seed, 2, self.leaves)),
            1 | 2 => Node::Turn(Side::Max, children),
            3 | 4 => Node::Turn(Side::Min, children),
            _ => Node::Chance(children),
        })
    }

    fn weight(&self) -> u32 {
        pick(self.seed, 3, &[1, 1, 1, 1, 2, 5, 0, u32::MAX])
    }
}

/// Writes down each step, with its values converted.
struct Log<V, S> {
    convert: fn(&V) -> S,
    steps: Vec<String>,
}

impl<V, S: Debug> Log<V, S> {
    fn new(convert: fn(&V) -> S) -> Self {
        Log { convert, steps: Vec::new() }
    }

    fn edges(&self, window: Option<&Window<V>>) -> Option<[S; 2]> {
        window.map(|window| [window.alpha(), window.beta()].map(self.convert))
    }
}

impl<V: Score<Weight = u32> + Debug, S: Debug> Observer<Dicey<'_, V>> for Log<V, S> {
    fn enter(
        &mut self,
        index: usize,
        node: &Dicey<V>,
        side: Side,
        window: Option<&Window<V>>,
    ) -> Result<(), Infallible> {
        self.steps.push(format!("enter {index} {} {side:?} {:?}", node.seed, self.edges(window)));
        Ok(())
    }

    fn open(&mut self, node: &Node<V, impl Iterator>) {
        self.steps.push(match node {
            Node::Leaf(value) => format!("leaf {:?}", (self.convert)(value)),
            Node::Turn(side, children) => format!("turn {side:?} {:?}", children.size_hint()),
            Node::Chance(outcomes) => format!("chance {:?}", outcomes.size_hint()),
            _ => unreachable!("there is no other kind of node"),
        });
    }

    fn update(&mut self, index: usize, side: Side, best: &Best<V>, window: Option<&Window<V>>) {
        let best = ((self.convert)(&best.value), best.choice);
        self.steps.push(format!("update {index} {side:?} {best:?} {:?}", self.edges(window)));
    }

    fn cutoff(&mut self, left: (usize, Option<usize>)) {
        self.steps.push(format!("cutoff {left:?}"));
    }

    fn remark(&mut self, remark: Remark<V>) {
        self.steps.push(format!("{remark:?}"));
    }

    fn exit(&mut self, side: Side, value: &V) {
        self.steps.push(format!("exit {side:?} {:?}", (self.convert)(value)));
    }
}

/// The definition of a tree's value and move, which shares nothing with the library's searches.
fn expectimax<S: Rounding>(tree: &Dicey<S>) -> (Fraction<S>, Option<usize>) {
    match tree.node() {
        Ok(Node::Leaf(value)) => (value.into(), None),
        Ok(Node::Turn(mover, children)) => {
            let valued = children.enumerate().map(|(i, child)| (expectimax(&child).0, Some(i)));
            valued.min_by_key(|(value, _)| (!mover).view(value.clone())).unwrap()
        }
        Ok(Node::Chance(outcomes)) => {
            let valued = outcomes.map(|outcome| (outcome.weight(), expectimax(&outcome).0));
            (Fraction::mean(valued), None)
        }
        _ => unreachable!("there is no other kind of node"),
    }
}

const SEARCHES: [&str; 5] = ["minimax", "alpha_beta", "lazy_negamax", "pvs", "mtdf"];

fn search<'a, V: Score<Weight = u32>>(
    name: &str,
    tree: &Dicey<'a, V>,
    cut: Cut,
    observer: &mut impl Observer<Dicey<'a, V>>,
) -> Best<V> {
    let window = Window::full().with_cut(cut);
    let Ok(best) = match name {
        "minimax" => minimax(tree, observer),
        "alpha_beta" => alpha_beta(tree, window, observer),
        "lazy_negamax" => lazy_negamax(tree, window, observer),
        "pvs" => pvs(tree, window, observer),
        _ => mtdf(tree, tree.leaves[0].clone(), window, observer),
    };
    best
}

/// Holds every search to the exact move and the exact value, rounded once. `star1` is that search
/// for these leaves.
fn check_results<S: Rounding>(leaves: &[S], star1: impl Fn(&Dicey<S>, Window<S>) -> Best<S>) {
    for (seed, cut) in iproduct!(0..150, [Cut::Equal, Cut::Strict]) {
        let tree = Dicey { seed, ply: 0, leaves };
        let (value, choice) = expectimax(&tree);
        let expected = (S::round(&value.0), choice);
        for name in SEARCHES {
            let best = search(name, &tree, cut, &mut ());
            // MTD(f) takes a best move, which need not be the first.
            if name == "mtdf" {
                let Ok(Node::Turn(_, mut moves)) = tree.node() else { panic!("not a turn") };
                assert_eq!(expectimax(&moves.nth(best.choice.unwrap()).unwrap()).0, value);
                assert_eq!(best.value, expected.0);
            } else {
                assert_eq!((best.value, best.choice), expected, "{name} {seed} {leaves:?}");
            }
        }
        let best = star1(&tree, Window::full().with_cut(cut));
        assert_eq!((best.value, best.choice), expected, "star1 {seed} {leaves:?}");
    }
}

/// Holds what an observer hears to the steps of one search in exact fractions.
fn check_steps<S: Rounding>(leaves: &[S]) {
    let fractions: Vec<Fraction<S>> = leaves.iter().map(|&leaf| leaf.into()).collect();
    for (seed, name) in iproduct!(0..25, SEARCHES) {
        let mut heard = Log::new(S::clone);
        let mut expected = Log::new(|value: &Fraction<S>| S::round(&value.0));
        search(name, &Dicey { seed, ply: 0, leaves }, Cut::Equal, &mut heard);
        search(name, &Dicey { seed, ply: 0, leaves: &fractions }, Cut::Equal, &mut expected);
        assert_eq!(heard.steps, expected.steps, "{name} {seed} {leaves:?}");
    }
}

/// A test of leaves that are in order.
macro_rules! leaf_tests {
    ($($name:ident: $leaves:expr,)*) => {$(
        #[test]
        fn $name() {
            let leaves = $leaves;
            // A chance node with no possible outcome is worth 0.
            let bounds = leaves[0].min(Default::default())..=leaves[leaves.len() - 1];
            check_results(&leaves, |tree, window| {
                star1(tree, bounds.clone(), window, &mut ()).unwrap()
            });
            check_steps(&leaves);
        }
    )*};
}

leaf_tests! {
    means_of_wins_and_losses_are_exact: [-1_i32, 1],
    means_of_bytes_are_exact: [-i8::MAX, -126, 0, 1, i8::MAX],
    means_of_huge_integers_are_exact: [-i64::MAX, 0, i64::MAX - 1, i64::MAX],
    means_of_infinite_floats_are_exact: [f32::NEG_INFINITY, f32::INFINITY].map(Float::new),
    means_of_neighbouring_floats_are_exact: [0.1, 0.1_f32.next_up()].map(Float::new),
    means_of_floats_of_any_size_are_exact:
        [f32::NEG_INFINITY, -0.3, f32::from_bits(1), 2.0, f32::MAX, f32::INFINITY].map(Float::new),
}

#[test]
fn a_leaf_below_minus_infinity_leaves_the_steps_in_pairs() {
    for (seed, name) in iproduct!(0..100, SEARCHES) {
        let mut log = Log::new(i8::clone);
        search(
            name,
            &Dicey { seed, ply: 0, leaves: &[i8::MIN, -i8::MAX, 5] },
            Cut::Equal,
            &mut log,
        );
        let count = |word| log.steps.iter().filter(|step| step.starts_with(word)).count();
        assert_eq!(count("enter"), count("exit"), "{name} {seed}");
    }
}

/// MAX picks between two runs of coin tosses. In each, only a run of heads wins.
enum Tosses {
    Choice,
    Left(u32),
    Lost,
}

impl Tree for Tosses {
    type Value = i8;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i8, impl Iterator<Item = Self>>, Infallible> {
        let node = match *self {
            Tosses::Choice => Node::Turn(Side::Max, [Tosses::Left(201), Tosses::Left(200)]),
            Tosses::Lost => Node::Leaf(-1),
            Tosses::Left(0) => Node::Leaf(1),
            Tosses::Left(tosses) => Node::Chance([Tosses::Left(tosses - 1), Tosses::Lost]),
        };
        Ok(node.map(IntoIterator::into_iter))
    }
}

#[test]
fn the_likelier_of_two_long_runs_is_chosen() {
    let tree = Tosses::Choice;
    let results = [
        minimax(&tree, &mut ()),
        alpha_beta(&tree, Window::full(), &mut ()),
        lazy_negamax(&tree, Window::full(), &mut ()),
        pvs(&tree, Window::full(), &mut ()),
        mtdf(&tree, 0, Window::full(), &mut ()),
        star1(&tree, -1..=1, Window::full(), &mut ()),
    ];
    assert_eq!(results.map(|Ok(best)| (best.value, best.choice)), [(0, Some(1)); 6]);
}
