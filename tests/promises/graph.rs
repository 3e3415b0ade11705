//! Random correct games, with bounds and candidates as tight as they can be.

use crate::broken;
use lazymax::search::engine::{Compact, Engine, Game};
use lazymax::search::promises::{Promise, check};
use lazymax::search::{Estimate, Float, Node, Side, Tree};
use std::cell::RefCell;
use std::collections::HashMap;
use std::convert::Infallible;
use std::fmt::Debug;
use std::hash::{DefaultHasher, Hash, Hasher};

const VERTICES: u64 = 14;

/// A vertex of a random graph. It comes in two mirror images, which share a key and list their
/// children in opposite orders.
#[derive(Clone, Copy)]
struct Vertex<V> {
    seed: u64,
    index: u64,
    is_mirrored: bool,
    shape: Shape,
    score: fn(f64) -> V,
    /// The bounds for solving, from the exact value.
    bounds: fn(f64) -> (f64, f64),
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Acyclic,
    WithChance,
    WithRepetition,
    WithCycles,
}

impl<V: Compact<Weight = u32> + Copy> Vertex<V> {
    fn new(seed: u64, shape: Shape, score: fn(f64) -> V) -> Self {
        let bounds = |_| (-100.0, 100.0);
        Vertex { seed, index: 0, is_mirrored: false, shape, score, bounds }
    }

    fn random(&self, purpose: impl Hash, count: u32) -> u32 {
        let mut hasher = DefaultHasher::new();
        (self.seed, self.index, purpose).hash(&mut hasher);
        u32::try_from(hasher.finish() % u64::from(count)).unwrap()
    }

    fn number(&self) -> f64 {
        f64::from(self.random("number", 19)) - 9.0
    }

    fn is_leaf(&self) -> bool {
        self.index >= VERTICES - 4
    }

    fn is_chance(&self) -> bool {
        self.shape == Shape::WithChance && self.random("chance", 2) == 0
    }

    fn mover(&self) -> Side {
        if self.random("mover", 2) == 0 { Side::Max } else { Side::Min }
    }

    fn children(&self) -> Vec<Self> {
        let is_cyclic = matches!(self.shape, Shape::WithRepetition | Shape::WithCycles);
        let child = |edge| {
            let step = u64::from(self.random(("step", edge), 4)) + 1;
            let goes_back = is_cyclic && self.random(("back", edge), 4) == 0;
            let index = if goes_back { self.index.saturating_sub(step) } else { self.index + step };
            Vertex { index, is_mirrored: self.random(("mirror", edge), 2) == 0, ..*self }
        };
        let mut children: Vec<_> = (0..=self.random("width", 3)).map(child).collect();
        if self.is_mirrored {
            children.reverse();
        }
        children
    }

    /// The value with means that are not rounded. The graph must have no cycle.
    fn exact(&self) -> f64 {
        if self.is_leaf() {
            return self.number();
        }
        let children = self.children();
        let values = children.iter().map(Self::exact);
        match self.mover() {
            _ if self.is_chance() => {
                let weights = children.iter().map(|child| f64::from(child.weight()));
                let sum: f64 = weights.clone().zip(values).map(|(odds, value)| odds * value).sum();
                sum / weights.sum::<f64>()
            }
            Side::Max => values.fold(f64::MIN, f64::max),
            Side::Min => values.fold(f64::MAX, f64::min),
        }
    }
}

impl<V: Compact<Weight = u32> + Copy> Tree for Vertex<V> {
    type Value = V;
    type Error = Infallible;

    fn node(&self) -> Result<Node<V, impl Iterator<Item = Self>>, Infallible> {
        Ok(if self.is_leaf() {
            Node::Leaf((self.score)(self.number()))
        } else if self.is_chance() {
            Node::Chance(self.children().into_iter())
        } else {
            Node::Turn(self.mover(), self.children().into_iter())
        })
    }

    fn weight(&self) -> u32 {
        self.random("weight", 5) + 1
    }
}

impl<V: Compact<Weight = u32> + Copy> Estimate for Vertex<V> {
    fn estimate(&self) -> Result<V, Infallible> {
        Ok((self.score)(self.number()))
    }

    fn is_free(&self) -> bool {
        self.random("free", 4) == 0
    }
}

impl<V: Compact<Weight = u32> + Copy> Game for Vertex<V> {
    fn key(&self) -> Option<u64> {
        Some(self.index)
    }

    fn noisy(&self) -> impl Iterator<Item = Self> {
        let may_go_back = self.shape == Shape::WithRepetition;
        let is_noisy = move |child: &Self| {
            child.random("noisy", 2) == 0 && (may_go_back || child.index > self.index)
        };
        self.children().into_iter().filter(is_noisy)
    }

    fn is_threatened(&self) -> bool {
        self.random("threat", 4) == 0
    }

    fn repetition(&self) -> Option<V> {
        (self.shape == Shape::WithRepetition).then(|| (self.score)(1.0))
    }

    fn bounds(&self, depth: u32) -> (V, V) {
        let is_solving =
            depth == u32::MAX && matches!(self.shape, Shape::Acyclic | Shape::WithChance);
        let (least, most) = if is_solving { (self.bounds)(self.exact()) } else { (-9.0, 9.0) };
        ((self.score)(least), (self.score)(most))
    }

    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        if depth < u32::MAX || !matches!(self.shape, Shape::Acyclic | Shape::WithChance) {
            return None;
        }
        let value = self.exact();
        Some(self.children().into_iter().filter(move |child| (child.exact() - value).abs() < 1e-9))
    }
}

#[expect(clippy::cast_possible_truncation)]
fn integer(number: f64) -> i32 {
    number as i32
}

#[expect(clippy::cast_possible_truncation)]
fn float(number: f64) -> Float {
    Float::new(number as f32)
}

fn passes<V: Compact<Weight = u32> + Copy + Debug>(root: &Vertex<V>) {
    let checked = check(root).nodes(4000).for_deepening();
    assert!(checked.is_ok(), "seed {}: {checked:?}", root.seed);
}

#[test]
fn no_correct_game_is_accused() {
    let shapes = [Shape::Acyclic, Shape::WithChance, Shape::WithRepetition, Shape::WithCycles];
    for shape in shapes {
        for seed in 0..20 {
            passes(&Vertex::new(seed, shape, integer));
        }
    }
}

#[test]
fn rounded_means_do_not_break_bounds_on_the_exact_value() {
    for seed in 0..20 {
        let root = Vertex::new(seed, Shape::WithChance, integer);
        passes(&Vertex { bounds: |exact| (exact.floor(), exact.ceil()), ..root });
        let root = Vertex::new(seed, Shape::WithChance, float);
        passes(&Vertex { bounds: |exact| (exact - 1e-12, exact + 1e-12), ..root });
    }
}

#[test]
fn wrong_bounds_are_found_above_chance() {
    for seed in 0..10 {
        let root = Vertex::new(seed, Shape::WithChance, float);
        let root = Vertex { bounds: |exact| (exact + 0.001, 100.0), ..root };
        assert_eq!(broken(check(&root).for_solving()).promise, Promise::Bounds);
    }
}

#[test]
fn a_cycle_without_repetition_is_only_a_remark() {
    let cycles = |shape| {
        let has_cycle = |&seed: &u64| {
            let report = check(&Vertex::new(seed, shape, integer)).nodes(4000).for_solving();
            report.unwrap().cycle.is_some()
        };
        (0..10).filter(has_cycle).count()
    };
    assert!(cycles(Shape::WithCycles) > 0);
    assert_eq!(cycles(Shape::WithRepetition), 0);
    assert_eq!(cycles(Shape::Acyclic), 0);
}

/// A game whose bounds at each depth are the least and the most of the engine's values from there on.
struct Measured(Vertex<i32>);

impl Tree for Measured {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        Ok(self.0.node()?.map(|children| children.map(Measured)))
    }
}

impl Estimate for Measured {
    fn estimate(&self) -> Result<i32, Infallible> {
        self.0.estimate()
    }

    fn is_free(&self) -> bool {
        self.0.is_free()
    }
}

impl Game for Measured {
    fn key(&self) -> Option<u64> {
        self.0.key()
    }

    fn noisy(&self) -> impl Iterator<Item = Self> {
        self.0.noisy().map(Measured)
    }

    fn is_threatened(&self) -> bool {
        self.0.is_threatened()
    }

    fn repetition(&self) -> Option<i32> {
        self.0.repetition()
    }

    fn bounds(&self, depth: u32) -> (i32, i32) {
        MEASURED.with_borrow_mut(|known| {
            let values = known.entry((self.0.seed, self.0.index)).or_insert_with(|| self.values());
            let from_depth = &values[(depth as usize).min(values.len()) - 1..];
            (*from_depth.iter().min().unwrap(), *from_depth.iter().max().unwrap())
        })
    }
}

impl Measured {
    /// The engine's value at each depth from 1, as far as any line can go.
    fn values(&self) -> Vec<i32> {
        let value_at = |depth| {
            let Ok(outcome) = Engine::with_table(0).unwrap().search(&self.0).deepen(depth);
            outcome.value
        };
        (1..=u32::try_from(VERTICES).unwrap()).map(value_at).collect()
    }
}

thread_local! {
    /// The values of each seed and vertex.
    static MEASURED: RefCell<HashMap<(u64, u64), Vec<i32>>> =
        RefCell::default();
}

#[test]
fn the_check_and_the_engine_agree_on_values() {
    for seed in 0..40 {
        let shape = if seed % 2 == 0 { Shape::Acyclic } else { Shape::WithRepetition };
        let checked =
            check(&Measured(Vertex::new(seed, shape, integer))).nodes(8000).for_deepening();
        assert!(checked.is_ok(), "seed {seed}: {checked:?}");
    }
}
