//! Trees as the tests see them, with a minimax that shares nothing with the product.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::Value;
use std::fmt;

/// Stands for `inf` among the leaves.
pub const INF: i64 = 1000;

#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    Leaf(i64),
    Unknown,
    Max(Vec<Model>),
    Min(Vec<Model>),
    Chance(Vec<Model>),
}

use Model::{Chance, Leaf, Max, Min, Unknown};

pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1975);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Ragged trees whose turns come in any order, rich in ties and with infinite leaves.
pub fn trees() -> impl Strategy<Value = Model> + Clone {
    let leaf = prop_oneof![12 => -3..=3_i64, 1 => Just(INF), 1 => Just(-INF)].prop_map(Leaf);
    let below = leaf.prop_recursive(4, 40, 3, |below| node(below, &[Max, Min]));
    node(below.boxed(), &[Max, Min])
}

/// The same with chance nodes, and leaves from -3 to 3.
pub fn gambles() -> impl Strategy<Value = Model> {
    let leaf = (-3..=3_i64).prop_map(Leaf);
    let below = leaf.prop_recursive(4, 40, 3, |below| node(below, &[Max, Min, Chance]));
    node(below.boxed(), &[Max, Min])
}

type Head = fn(Vec<Model>) -> Model;

fn node(below: BoxedStrategy<Model>, heads: &'static [Head]) -> BoxedStrategy<Model> {
    (0..heads.len(), prop::collection::vec(below, 1..=4))
        .prop_map(|(head, children)| heads[head](children))
        .boxed()
}

/// A number of the JSON output.
pub fn number(value: &Value) -> i64 {
    match value.as_str() {
        Some("inf") => INF,
        Some("-inf") => -INF,
        _ => value.as_i64().unwrap(),
    }
}

fn duals(children: &[Model]) -> Vec<Model> {
    children.iter().map(Model::dual).collect()
}

impl Model {
    pub fn value(&self) -> i64 {
        match self {
            Leaf(value) => *value,
            Max(children) => children.iter().map(Model::value).max().unwrap(),
            Min(children) => children.iter().map(Model::value).min().unwrap(),
            Unknown | Chance(_) => panic!("{self} has no whole value"),
        }
    }

    /// The first child with the root's value, counted from 1.
    pub fn choice(&self) -> usize {
        let (Max(children) | Min(children)) = self else { panic!("{self} has no move") };
        children.iter().position(|child| child.value() == self.value()).unwrap() + 1
    }

    /// The same game with the sides swapped.
    pub fn dual(&self) -> Model {
        match self {
            Leaf(value) => Leaf(-value),
            Unknown => Unknown,
            Max(children) => Min(duals(children)),
            Min(children) => Max(duals(children)),
            Chance(children) => Chance(duals(children)),
        }
    }

    /// The tree with `new` at each path of a JSON list.
    pub fn replaced(&self, paths: &Value, new: &Model) -> Model {
        let mut whole = self.clone();
        for path in paths.as_array().unwrap() {
            let steps = path.as_array().unwrap().iter().map(|step| step.as_u64().unwrap());
            let place = steps.fold(&mut whole, |node, step| match node {
                Max(children) | Min(children) | Chance(children) => {
                    &mut children[usize::try_from(step).unwrap() - 1]
                }
                _ => panic!("{path} leads past a leaf"),
            });
            *place = new.clone();
        }
        whole
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Leaf(INF) => write!(f, "inf"),
            Leaf(value) if *value == -INF => write!(f, "-inf"),
            Leaf(value) => write!(f, "{value}"),
            Unknown => write!(f, "?"),
            Max(children) => write!(f, "(max {})", children.iter().join(" ")),
            Min(children) => write!(f, "(min {})", children.iter().join(" ")),
            Chance(children) => write!(f, "(chance {})", children.iter().join(" ")),
        }
    }
}
