//! Small written-out payoff trees, rich in ties.

use crate::exact::exact_max_n;
use lazymax::search::{Best, Estimate, Hint, Limit, Node, Prunable, Remark, Tree, max_n};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::collections::BTreeSet;
use std::iter;

pub type Pay = [i64; 4];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Sample {
    Leaf(Pay),
    Turn(usize, Vec<Sample>),
    Chance(Vec<Sample>),
    /// A leaf that fails when it is read.
    Unknown,
}

/// A node of a sample, whose children come with or without a size hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct At<'a> {
    pub sample: &'a Sample,
    weight: u32,
    hinted: bool,
}

impl Sample {
    pub fn root(&self, hinted: bool) -> At<'_> {
        At { sample: self, weight: 1, hinted }
    }

    fn children(&self) -> &[Sample] {
        match self {
            Sample::Turn(_, children) | Sample::Chance(children) => children,
            Sample::Leaf(_) | Sample::Unknown => &[],
        }
    }
}

pub fn leaf([a, b, c]: [i64; 3]) -> Sample {
    Sample::Leaf([a, b, c, 0])
}

pub fn turn<const N: usize>(player: usize, children: [Sample; N]) -> Sample {
    Sample::Turn(player, children.into())
}

impl Tree for At<'_> {
    type Value = Pay;
    type Error = &'static str;

    fn node(&self) -> Result<Node<Pay, impl Iterator<Item = Self>>, &'static str> {
        let mut all = (0..self.sample.children().len()).map(|index| self.child(index));
        let children: Box<dyn Iterator<Item = Self>> =
            if self.hinted { Box::new(all) } else { Box::new(iter::from_fn(move || all.next())) };
        match *self.sample {
            Sample::Leaf(value) => Ok(Node::Leaf(value)),
            Sample::Turn(player, _) => Ok(Node::Turn(player, children)),
            Sample::Chance(_) => Ok(Node::Chance(children)),
            Sample::Unknown => Err("unknown leaf"),
        }
    }

    fn weight(&self) -> u32 {
        self.weight
    }
}

impl Estimate for At<'_> {
    fn estimate(&self) -> Result<Pay, &'static str> {
        Ok([0, 1, 2, 3].map(|player| i64::from(self.sample.children().len() == player)))
    }
}

impl At<'_> {
    /// The first child that is written just as child `index` is.
    fn twin(&self, index: usize) -> usize {
        let children = self.sample.children();
        children.iter().position(|child| *child == children[index]).unwrap()
    }

    fn hints<N>(&self, number: impl Fn(usize) -> N) -> impl Iterator<Item = Hint<N>> {
        (0..self.sample.children().len()).map(move |index| match self.twin(index) {
            twin if twin < index => Hint::Like(twin),
            _ => Hint::Distinct(number(index)),
        })
    }
}

/// The exact entry of `player`, rounded up.
fn max_n_entry(player: usize, at: At, depth: u32) -> i64 {
    let (value, _) = exact_max_n(&Limit::new(at, depth));
    value[player].ceil().to_integer().try_into().unwrap()
}

/// The hints are found by looking, and the ceilings are exact, loose or absent in turn.
impl<'a> Prunable for At<'a> {
    type Key = &'a Sample;

    fn key(&self) -> Option<&'a Sample> {
        Some(self.sample)
    }

    fn child(&self, index: usize) -> Self {
        At { sample: &self.sample.children()[index], weight: [1, 2, 1, 0][index % 4], ..*self }
    }

    fn ceilings(&self, depth: u32) -> impl Iterator<Item = Hint<i64>> {
        let Sample::Turn(player, _) = *self.sample else { panic!("not a turn") };
        self.hints(move |index| {
            let child = self.child(index);
            let size = child.sample.children().len();
            let outcomes =
                if matches!(child.sample, Sample::Chance(_)) && depth > 1 { size } else { 0 };
            let exact = (0..outcomes)
                .map(|outcome| max_n_entry(player, child.child(outcome), depth - 2))
                .fold(max_n_entry(player, child, depth - 1), i64::max);
            [exact, exact + 1, exact, i64::MAX, exact][(index + size) % 5]
        })
    }

    fn greedy_move(&self) -> Option<usize> {
        let Best { choice, .. } = max_n(&Limit::new(*self, 1), &mut ()).ok()?;
        choice.filter(|_| self.sample.children().len() != 3)
    }

    fn odds(&self) -> impl Iterator<Item = Hint<u32>> {
        self.hints(|index| {
            let alike = (index..self.sample.children().len()).filter(|&i| self.twin(i) == index);
            alike.map(|i| self.child(i).weight).sum()
        })
    }
}

/// `PROPTEST_CASES` asks for a longer run.
pub fn config() -> Config {
    Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// A sum, and a tree of two to four players whose payoffs keep to it. Most turns follow in order,
/// and most payoffs use the whole sum, since that is where pruning happens.
pub fn samples() -> impl Strategy<Value = (i64, Sample)> {
    (0..=7_u32, 2..=4_usize, 2..=7_u32).prop_perturb(|(sum, players, depth), mut rng| {
        (
            sum.into(),
            grow(&mut |count: usize| rng.next_u32() as usize % count, sum, players, 0, depth),
        )
    })
}

fn remark_name(remark: &Remark<Pay>) -> String {
    format!("{remark:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

/// The names of the remarks that `search` makes on a thousand samples.
pub fn remarks_made(search: impl Fn(i64, &Sample) -> Vec<Remark<Pay>>) -> Vec<String> {
    let mut runner = TestRunner::new(config());
    let names: BTreeSet<String> = (0..1000)
        .map(|_| samples().new_tree(&mut runner).unwrap().current())
        .flat_map(|(sum, sample)| search(sum, &sample))
        .map(|remark| remark_name(&remark))
        .collect();
    names.into_iter().collect()
}

fn grow(
    below: &mut impl FnMut(usize) -> usize,
    sum: u32,
    players: usize,
    mover: usize,
    depth: u32,
) -> Sample {
    if depth == 0 || below(9) == 0 {
        let mut value = [0; 4];
        for _ in 0..sum {
            value[below(players)] += i64::from(below(16) != 0);
        }
        return Sample::Leaf(value);
    }
    let mover = if below(6) == 0 { below(players) } else { mover };
    let count = [1, 2, 2, 3, 3, 4][below(6)] - usize::from(below(99) == 0);
    let children = (0..count).map(|_| grow(below, sum, players, (mover + 1) % players, depth - 1));
    let children = children.collect();
    if below(7) == 0 { Sample::Chance(children) } else { Sample::Turn(mover, children) }
}
