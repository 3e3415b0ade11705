//! Random games with transpositions, and the value of each position at each depth.

use lazymax::search::engine::Game;
use lazymax::search::{Estimate, Node, Side, Tree};
use num_rational::BigRational;
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

const INF: i64 = i64::MAX;

fn exactly(number: i64) -> BigRational {
    BigRational::from_integer(number.into())
}

/// `value` rounded towards zero.
fn rounded(value: &BigRational) -> i64 {
    value.to_integer().try_into().unwrap()
}

#[derive(Clone, Debug)]
struct Vertex {
    /// `None` is chance.
    mover: Option<Side>,
    /// The value of a leaf, and the estimate of any other.
    value: i64,
    rank: i16,
    free: bool,
    /// How far on each child lies. One past the end of the graph is left out.
    steps: Vec<usize>,
}

/// Which of the optional methods the game has.
#[derive(Clone, Debug)]
#[allow(clippy::struct_excessive_bools)]
struct Knowledge {
    keys: bool,
    ranks: bool,
    ids: bool,
    candidates: bool,
    noise: bool,
    /// How loose the bounds are, if there are any.
    slack: Option<i64>,
}

#[derive(Debug)]
pub struct Graph {
    vertices: Vec<Vertex>,
    knowledge: Knowledge,
    /// For each depth, the value of each vertex. Depth changes nothing past the last row.
    values: Vec<Vec<BigRational>>,
    /// The same values, rounded.
    rounded: Vec<Vec<i64>>,
    /// Raised when so many more nodes have been read.
    pub alarm: AtomicBool,
    pub fuse: AtomicI64,
}

impl Graph {
    pub fn at(&self, place: usize) -> At<'_> {
        At(self, place % self.vertices.len())
    }

    pub fn is_noisy(&self) -> bool {
        self.knowledge.noise
    }

    /// Minimax from the last vertex to the first, a row at a time, until a row holds no estimate.
    fn new((vertices, knowledge): (Vec<Vertex>, Knowledge)) -> Self {
        let alarm = AtomicBool::new(false);
        let fuse = AtomicI64::new(i64::MAX);
        let mut graph =
            Graph { vertices, knowledge, values: Vec::new(), rounded: Vec::new(), alarm, fuse };
        let mut heights = vec![0; graph.vertices.len()];
        for place in (0..heights.len()).rev() {
            let children = graph.at(place).children();
            heights[place] = children.map(|child| heights[child.1] + 1).max().unwrap_or(0);
        }
        for _ in 0..=heights.iter().copied().max().unwrap_or(0) {
            let mut row = vec![exactly(0); heights.len()];
            for place in (0..row.len()).rev() {
                row[place] = graph.at(place).back_up(graph.values.last(), &row);
            }
            graph.rounded.push(row.iter().map(rounded).collect());
            graph.values.push(row);
        }
        graph
    }
}

#[derive(Clone, Copy)]
pub struct At<'a>(&'a Graph, usize);

impl<'a> At<'a> {
    fn vertex(self) -> &'a Vertex {
        &self.0.vertices[self.1]
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let targets = self.vertex().steps.iter().map(move |step| self.1 + step);
        targets.filter(move |&at| at < self.0.vertices.len()).map(move |at| At(self.0, at))
    }

    /// The true value at `depth`.
    pub fn exact(self, depth: u32) -> &'a BigRational {
        &self.0.values[self.row(depth)][self.1]
    }

    /// The same, as a search reports it.
    pub fn value(self, depth: u32) -> i64 {
        self.0.rounded[self.row(depth)][self.1]
    }

    /// The depth that is left for a child.
    pub fn below(self, depth: u32) -> u32 {
        depth - u32::from(!self.is_free())
    }

    fn row(self, depth: u32) -> usize {
        (depth as usize).min(self.0.values.len() - 1)
    }

    /// The value in `row`, from its later vertices and the row of one ply less.
    fn back_up(self, shallower: Option<&Vec<BigRational>>, row: &[BigRational]) -> BigRational {
        let Vertex { mover, value, free, .. } = *self.vertex();
        let value = exactly(value);
        let options: Vec<_> = match shallower {
            None if mover.is_none() => Vec::new(),
            None => self.noisy().map(|child| &row[child.1]).chain([&value]).collect(),
            Some(_) if free => self.children().map(|child| &row[child.1]).collect(),
            Some(shallower) => self.children().map(|child| &shallower[child.1]).collect(),
        };
        let count = exactly(options.len().try_into().unwrap());
        match mover {
            _ if options.is_empty() => value,
            Some(Side::Max) => options.into_iter().max().unwrap().clone(),
            Some(Side::Min) => options.into_iter().min().unwrap().clone(),
            None => options.into_iter().sum::<BigRational>() / count,
        }
    }

    /// `depth`, and each greater one that can make a difference.
    fn depths_from(self, depth: u32) -> impl Iterator<Item = u32> {
        (depth..=u32::MAX).take(self.0.values.len() + 1 - self.row(depth))
    }
}

impl Tree for At<'_> {
    type Value = i64;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i64, impl Iterator<Item = Self>>, Infallible> {
        if self.0.fuse.fetch_sub(1, Relaxed) == 0 {
            self.0.alarm.store(true, Relaxed);
        }
        Ok(match self.vertex().mover {
            _ if self.children().next().is_none() => Node::Leaf(self.vertex().value),
            Some(mover) => Node::Turn(mover, self.children()),
            None => Node::Chance(self.children()),
        })
    }
}

impl Estimate for At<'_> {
    fn estimate(&self) -> Result<i64, Infallible> {
        Ok(self.vertex().value)
    }

    fn is_free(&self) -> bool {
        self.vertex().free
    }
}

/// Whether `child` gives `parent` its value at one of the depths from `depth` on.
fn is_ever_best(parent: At, depth: u32, child: At) -> bool {
    parent.depths_from(depth).any(|depth| child.exact(parent.below(depth)) == parent.exact(depth))
}

impl Game for At<'_> {
    fn key(&self) -> Option<u64> {
        (self.0.knowledge.keys && self.1 % 7 != 6).then_some(self.1 as u64)
    }

    fn rank(&self, child: &Self) -> Option<i16> {
        self.0.knowledge.ranks.then_some(child.vertex().rank * 16_000)
    }

    /// Siblings may share an id, and some ids are out of range.
    fn move_id(&self, child: &Self) -> Option<u16> {
        self.0.knowledge.ids.then_some([0, 1, 4095, u16::MAX][child.1 % 4])
    }

    fn noisy(&self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| self.0.knowledge.noise && child.vertex().rank == 2)
    }

    fn bounds(&self, depth: u32) -> (i64, i64) {
        let Some(slack) = self.0.knowledge.slack else { return (-INF, INF) };
        let values = self.depths_from(depth).flat_map(|depth| {
            let margin = i64::from(!self.exact(depth).is_integer());
            [self.value(depth) - margin, self.value(depth) + margin]
        });
        let (least, most) =
            values.fold((INF, -INF), |(least, most), value| (least.min(value), most.max(value)));
        let wobble = i64::from(self.vertex().rank.abs());
        (least.saturating_sub(slack * wobble).max(-INF), most.saturating_add(slack))
    }

    fn candidates(&self, depth: u32) -> Option<impl Iterator<Item = Self>> {
        let kept =
            self.children().filter(|child| child.1 % 3 != 0 || is_ever_best(*self, depth, *child));
        self.0.knowledge.candidates.then(|| kept.collect::<Vec<_>>().into_iter())
    }
}

/// Graphs of so many vertices, in which a child lies less than `reach` further on.
pub fn graphs(size: Range<usize>, reach: usize) -> impl Strategy<Value = Graph> {
    let mover =
        prop_oneof![9 => Just(Some(Side::Max)), 9 => Just(Some(Side::Min)), 1 => Just(None)];
    // The last two do not fit a table entry.
    let rare = proptest::sample::select(vec![INF, -INF, 1 << 40, -i64::from(i32::MAX)]);
    let value = prop_oneof![14 => -3..=3_i64, 5 => -300..=300_i64, 1 => rare];
    let steps = prop_oneof![1 => Just(vec![]), 12 => vec(1 + reach / 12..reach, 1..6)];
    let vertex = (mover, value, -2..=2_i16, weighted(0.1), steps)
        .prop_map(|(mover, value, rank, free, steps)| Vertex { mover, value, rank, free, steps });
    let knowledge = (weighted(0.85), any::<[bool; 4]>(), proptest::option::of(0..400_i64))
        .prop_map(|(keys, [ranks, ids, candidates, noise], slack)| {
            let slack = slack.map(|slack| if slack < 200 { slack % 4 } else { slack });
            Knowledge { keys, ranks, ids, candidates, noise, slack }
        });
    (vec(vertex, size), knowledge).prop_map(Graph::new)
}
