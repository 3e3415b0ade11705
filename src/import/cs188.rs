//! The `.test` files of Berkeley's CS188 autograder, of the class `GraphGameTreeTest`.

use super::Text;
use super::build::build;
use super::graph::{Graph, GraphNode, Seats};
use super::lexical::{gap, numeral, quoted};
use super::shaping::{Account, Shaping};
use crate::base::{Cause, Fault, excerpt};
use crate::search::{Cut, Side};
use crate::tree::{GameTree, Turn, reshape};
use itertools::Itertools;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, space0};
use nom::sequence::separated_pair;
use nom::{IResult, Parser};
use std::collections::{HashMap, HashSet};

const FIELDS: [&str; 9] = [
    "class",
    "alg",
    "depth",
    "diagram",
    "num_agents",
    "start_state",
    "win_states",
    "successors",
    "evaluation",
];

struct Test<'a> {
    text: Text<'a>,
    fields: HashMap<&'a str, &'a str>,
}

/// `name: "value"`.
fn field(input: &str) -> IResult<&str, (&str, &str), ()> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    separated_pair(name, (space0, char(':'), space0), quoted).parse(input)
}

/// The first field, if it is on one of the first lines.
fn first_field(text: Text<'_>) -> Option<&str> {
    let mut lines = text.lines().take(3);
    lines.find(|line| field(line.trim_start()).is_ok_and(|(_, (name, _))| FIELDS.contains(&name)))
}

pub fn recognises(text: Text) -> bool {
    first_field(text).is_some()
}

pub fn read(text: Text, shaping: &Shaping) -> Result<GameTree, Fault> {
    let start = first_field(text).map_or(text.start, |line| text.span(line).start as usize);
    Test::new(text, &text.all[start..])?.tree(shaping)
}

impl<'a> Test<'a> {
    fn new(text: Text<'a>, mut rest: &'a str) -> Result<Test<'a>, Fault> {
        let mut fields = HashMap::new();
        while !gap(rest).is_empty() {
            let line = gap(rest).lines().next().unwrap_or_default();
            let (after, (name, value)) = field(gap(rest)).map_err(|_| {
                Fault::new("a field such as depth: \"2\" is needed here").at(text.span(line))
            })?;
            if after.starts_with('"') {
                return Err(Fault::new("this block is never closed")
                    .at(text.span(line))
                    .hint("end it with \"\"\"")
                    .cause(Cause::Unfinished));
            }
            fields.insert(name, value);
            rest = after;
        }
        Ok(Test { text, fields })
    }

    fn get(&self, name: &str) -> Result<&'a str, Fault> {
        self.fields.get(name).map(|value| value.trim()).ok_or_else(|| {
            let end = self.text.lines().last().unwrap_or(self.text.body());
            Fault::new(format!("this CS188 test has no field `{name}`"))
                .cause(Cause::Unfinished)
                .at(self.text.span(end))
        })
    }

    fn count(&self, name: &str, most: u32) -> Result<u32, Fault> {
        let written = self.get(name)?;
        written.parse().ok().filter(|count| (1..=most).contains(count)).ok_or_else(|| {
            Fault::new(format!("`{name}` is a whole number from 1 to {most}"))
                .at(self.text.span(written))
        })
    }

    /// The words of each line of a block, of which there must be as many as in `usage`.
    fn rows<const N: usize>(&self, name: &str, usage: &str) -> Result<Vec<[&'a str; N]>, Fault> {
        let lines = self
            .get(name)?
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines
            .map(|line: &'a str| {
                line.split_whitespace().collect_array().ok_or_else(|| {
                    Fault::new(format!("a line of `{name}` is {usage}")).at(self.text.span(line))
                })
            })
            .collect()
    }

    fn graph(&self) -> Result<Graph<'a>, Fault> {
        let ends =
            ["win_states", "lose_states"].into_iter().filter_map(|name| self.fields.get(name));
        let ends: HashSet<&str> = ends.flat_map(|states| states.split_whitespace()).collect();
        let edges = self
            .rows::<3>("successors", "STATE ACTION NEXT")?
            .into_iter()
            .filter(|[state, ..]| !ends.contains(state));
        let families = edges
            .map(|[state, _, next]| (state, GraphNode::reference(next, self.text.span(next))))
            .into_group_map();
        let inner = families.into_iter().map(|(state, children)| {
            Ok(GraphNode { children, ..GraphNode::named(state, self.text.span(state)) })
        });
        let valued = self
            .rows("evaluation", "STATE VALUE")?
            .into_iter()
            .rev()
            .unique_by(|[state, _]| *state)
            .map(|[state, value]| {
                let number =
                    numeral(value).unwrap_or_else(|| Err(Fault::new("a number is needed here")));
                Ok(GraphNode {
                    value: Some(number.map_err(|fault| fault.at(self.text.span(value)))?.into()),
                    ..GraphNode::named(state, self.text.span(state))
                })
            });
        let ends = ends.iter().map(|state| Ok(GraphNode::named(*state, self.text.span(state))));
        let nodes: Vec<GraphNode> =
            inner.chain(valued).chain(ends).collect::<Result<_, Fault>>()?;
        let start = self.get("start_state")?;
        Ok(Graph::new(nodes)?.rooted(Some(GraphNode::reference(start, self.text.span(start)))))
    }

    fn tree(&self, shaping: &Shaping) -> Result<GameTree, Fault> {
        if let Some(class) = self.fields.get("class").filter(|class| **class != "GraphGameTreeTest")
        {
            return Err(Fault::new(format!(
                "a CS188 test of the class `{}` holds no tree",
                excerpt(class)
            ))
            .hint("those of the class GraphGameTreeTest do")
            .at(self.text.span(class)));
        }
        let mut graph = self.graph()?;
        let agent = self.get("alg")?;
        let (search, others, how) = match agent {
            "MinimaxAgent" => ("minimax", Turn::Side(Side::Min), "minimax"),
            "AlphaBetaAgent" => {
                ("alpha-beta", Turn::Side(Side::Min), "alpha-beta with strict cuts")
            }
            "ExpectimaxAgent" => ("minimax", Turn::Chance, "expectimax"),
            _ => {
                return Err(Fault::new(format!("there is no search for `{}`", excerpt(agent)))
                    .hint("`alg` is MinimaxAgent, AlphaBetaAgent or ExpectimaxAgent")
                    .at(self.text.span(agent)));
            }
        };
        let agents = self.count("num_agents", 100)?;
        let plies = agents * self.count("depth", 1_000_000)?;
        graph.seats = Some(Seats { count: agents as usize, others });
        let words = format!("a CS188 test: {how}, down to ply {plies}");
        let mut account = Account::new("cs188", words);
        account.rules = Some((search, Cut::Strict));
        let tree = build(&graph, shaping, None, account, self.text.span(self.text.body()))?;
        Ok(if tree.summary().height > plies { reshape::limit(tree, plies, None) } else { tree })
    }
}
