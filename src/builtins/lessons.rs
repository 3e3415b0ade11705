//! Asking about a search, and marking an answer.

use super::settings::Asked;
use super::watch::{Reach, watched};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items, label, path};
use crate::eval::value::Value;
use crate::lesson::{self, Attempt, Lesson, Mark, Varied, WhatIf, Why};
use crate::render::Answer;
use crate::tree::{Fault, GameTree, Open, Path, Worth};

const EXPLAINED: Reach = Reach { kept: 100_000, searched: 100_000 };
const MARKED: Reach = Reach { kept: 10_000, searched: 10_000 };

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "why",
        "(why T PATH :with SEARCH OPTION…)",
        "Why a node is pruned, or why it has to be read: the node that decides, its bounds, and the node that set them.",
        "(why (max (min 3 12 8) (min 2 4 6)) [2 2])",
    )
    .lazy(2, MANY, why),
    Builtin::new(
        "span",
        "(span T :bounds [LO HI] OPTION…)",
        "The least and the greatest value that T can have, whatever its unknown leaves are within the bounds.",
        "(span (max (min 5 ? ?) (min 2 ? ?) 3))",
    )
    .lazy(1, MANY, span),
    Builtin::new(
        "what-if",
        "(what-if T UNKNOWN :with SEARCH OPTION…)",
        "The ranges of one unknown, or of the leaf at a path, in which value, move and pruned nodes behave alike.",
        "(what-if (max (min 3 12) (min x 4)) x)",
    )
    .lazy(2, MANY, what_if),
    Builtin::new(
        "mark",
        "(mark T :value V :pruned [PATH…] :with SEARCH OPTION…)",
        "Marks an answer: the cuts missed, those not allowed, the first step that goes wrong, and the misconception.",
        "(mark (max 3 (min 3 4) (min 1 9)) :value 3 :pruned [[3 2]])",
    )
    .lazy(1, MANY, mark),
];

fn taught(lesson: Lesson) -> Value {
    Answer::Lesson(lesson).into()
}

fn why(call: &mut Call) -> Result<Value, Fault> {
    let path = call.path(1, &call.tree(0)?)?;
    let (report, _) = watched(call, 2, &EXPLAINED, &[])?;
    Why::new(report, path).map(Lesson::Why).map(taught)
}

fn span(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let (_, Asked { options, .. }) = Asked::watching(call, 1, &tree, &[])?;
    Ok(Value::vector(lesson::span(&tree, &options)?.map(Value::Num)))
}

fn what_if(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let varied = call.read(1, |value| varied(value, &tree))?;
    let (algorithm, Asked { options, .. }) = Asked::watching(call, 2, &tree, &[])?;
    WhatIf::new(&tree, varied, algorithm, &options).map(Lesson::WhatIf).map(taught)
}

fn varied(value: Value, tree: &GameTree) -> Result<Varied, Fault> {
    match &value {
        Value::Text(name) => Ok(Varied::Name(name.as_str().into())),
        Value::Tree(leaf) if let Some(Open::Unknown(name)) = leaf.peek() => {
            Ok(name.map_or(Varied::Only, Varied::Name))
        }
        Value::Vector(_) | Value::Seq(_) => path(value, tree).map(Varied::At),
        other => Err(other
            .is_not("an unknown")
            .hint("give a name that has no value, or a leaf's path such as [2 1]")),
    }
}

fn mark(call: &mut Call) -> Result<Value, Fault> {
    let (report, Asked { keywords, .. }) = watched(call, 1, &MARKED, &["value", "pruned"])?;
    let value = keywords.value(call, "value", |value| worth(value, &report.value))?;
    let pruned = keywords.value(call, "pruned", |value| paths(value, &report.tree))?;
    if value.is_none() && pruned.is_none() {
        return Err(Fault::new("there is no answer to mark")
            .hint("give one, as in (mark T :value 3 :pruned [[2 2] [2 3]])"));
    }
    Mark::new(report, Attempt { value, pruned }).map(Lesson::Mark).map(taught)
}

/// A student's value, of the same kind as the `real` one.
fn worth(value: Value, real: &Worth) -> Result<Worth, Fault> {
    match (real, &value) {
        (Worth::Score(_), _) => value.number().map(Worth::Score),
        (_, Value::Vector(_) | Value::Seq(_)) => {
            items(value, |entry| entry.number()).map(Worth::payoff)
        }
        _ => Err(value.is_not("a payoff").hint("give an entry for each player, as in [6 2 2]")),
    }
}

fn paths(value: Value, tree: &GameTree) -> Result<Vec<Path>, Fault> {
    let how = "list the nodes, as in [[2 2] [2 3]] or [D E], and write [] for none";
    if !matches!(value, Value::Vector(_) | Value::Seq(_)) {
        return Err(Fault::new("a list of nodes is needed here").hint(how));
    }
    let nodes = items(value, Ok)?;
    let labels = tree.labels(nodes.iter().filter_map(label).map(Into::into))?;
    let path = |node: Value| match node {
        Value::Num(_) => Err(node.is_not("a path").hint(how)),
        _ if let Some(label) = label(&node) => labels.path(label),
        _ => path(node, tree),
    };
    nodes.into_iter().map(path).collect()
}
