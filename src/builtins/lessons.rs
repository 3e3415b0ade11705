//! Asking about a search, and marking an answer.

use super::keywords::pair;
use super::reshape::as_searched;
use super::settings::{Asked, amount};
use super::watch::{WatchLimits, refuse_mcts, watched};
use crate::answer::Answer;
use crate::base::{Cause, Fault, attempt};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::{Call, items, label, path};
use crate::eval::value::Value;
use crate::lesson::typed::TypedSign;
use crate::lesson::{
    self, Attempt, Condition, Entry, Lesson, Mark, NodeField, Varied, WhatIf, Why, best_case, typed,
};
use crate::tree::{GameTree, Open, Path, Worth};
use itertools::Itertools;

const EXPLAINED: WatchLimits = WatchLimits { recorded: 100_000, searched: 100_000 };
const MARKED: WatchLimits = WatchLimits { recorded: 10_000, searched: 10_000 };

pub const ALL: &[Builtin] = &[
    Builtin::new(
        "why",
        "(why T PATH :with SEARCH OPTION…)",
        "Why a node is pruned, or why it has to be read: the node that decides, its bounds, \
         and the node that set them. With unknowns, the condition under which it is pruned.",
        "(why (max (min 3 12 8) (min 2 4 6)) [2 2])",
    )
    .lazy(2, MANY, why),
    Builtin::new(
        "span",
        "(span T :bounds [LO HI] OPTION…)",
        "The least and the greatest value that T can have, whatever its unknown leaves are \
         within the bounds.",
        "(span (max (min 5 ? ?) (min 2 ? ?) 3))",
    )
    .lazy(1, MANY, span),
    Builtin::new(
        "what-if",
        "(what-if T UNKNOWN :with SEARCH OPTION…)",
        "The ranges of one unknown, or of the leaf at a path, in which value, move and pruned \
         nodes behave alike.",
        "(what-if (max (min 3 12) (min x 4)) x)",
    )
    .lazy(2, MANY, what_if),
    Builtin::new(
        "best-case",
        "(best-case T)",
        "T's shape with numbers under which alpha-beta skips all that it ever can: what it \
         reads is the minimal tree.",
        "(best-case (max (min a b) (min c d) (min e f)))",
    )
    .lazy(1, 1, |call| as_searched(call, |tree| Ok(best_case(tree)))),
    Builtin::new(
        "mark",
        "(mark T :value V :move M :pruned [PATH…] :read [PATH…] :values [PATH V…] :windows \
         [PATH [A B]…] :tolerance E :with SEARCH OPTION…)",
        "Marks an answer and scores it from 0 to 1: the cuts missed, those not allowed, the \
         first step that goes wrong, and the misconception. A part may be text as a student \
         types it.",
        "(mark (max 3 (min 3 4) (min 1 9)) :value 3 :pruned [[3 2]])",
    )
    .lazy(1, MANY, mark),
];

fn lesson_value(lesson: Lesson) -> Value {
    Answer::Lesson(lesson).into()
}

fn why(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    // If no node has this label, it may be the name of an unknown leaf.
    let path = call.path(1, &tree).or_else(|fault| {
        let named = label(&call.value(1)?).and_then(|name| typed::nodes(name, &tree).ok());
        named.and_then(|paths| paths.into_iter().exactly_one().ok()).ok_or(fault)
    })?;
    match attempt(watched(call, 2, &EXPLAINED, &[]))? {
        Ok((report, _)) => Why::new(report, path).map(Lesson::Why).map(lesson_value),
        Err(fault) if fault.is(Cause::Unknown) => {
            let (algorithm, Asked { options, .. }) = Asked::watching(call, 2, &tree, &[])?;
            Condition::new(&tree, path, algorithm, &options)
                .map(Lesson::Condition)
                .map(lesson_value)
        }
        Err(fault) => Err(fault),
    }
}

fn span(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    let (_, Asked { options, .. }) = Asked::watching(call, 1, &tree, &[])?;
    Ok(Value::vector(lesson::span(&tree, &options)?.map(Value::Num)))
}

fn what_if(call: &mut Call) -> Result<Value, Fault> {
    let tree = call.tree(0)?;
    refuse_mcts(call, 2)?;
    let varied = call.read(1, |value| varied(value, &tree))?;
    let (algorithm, Asked { options, .. }) = Asked::watching(call, 2, &tree, &[])?;
    WhatIf::new(&tree, varied, algorithm, &options).map(Lesson::WhatIf).map(lesson_value)
}

/// The leaf that `what-if` is to vary.
fn varied(value: Value, tree: &GameTree) -> Result<Varied, Fault> {
    match &value {
        Value::Text(name) => Ok(Varied::Name(name.as_str().into())),
        Value::Tree(leaf) if let Some(Open::Unknown(name)) = leaf.peek() => {
            Ok(name.map_or(Varied::Only, Varied::Name))
        }
        _ if let Some(name) = value.unknown_name() => Ok(Varied::Name(name.into())),
        Value::Vector(_) | Value::Seq(_) => path(value, tree).map(Varied::At),
        other => Err(other
            .is_not("an unknown")
            .hint("give a name that has no value, or a leaf's path such as [2 1]")),
    }
}

fn mark(call: &mut Call) -> Result<Value, Fault> {
    let parts = ["value", "move", "pruned", "read", "values", "windows", "tolerance"];
    let (report, Asked { keywords, .. }) = watched(call, 1, &MARKED, &parts)?;
    let choice = keywords.value(call, "move", |value| root_move(value, &report.tree))?;
    let read = keywords.value(call, "read", |value| paths(value, &report.tree))?;
    let tolerance = keywords.value(call, "tolerance", |value| amount(&value, "a tolerance"))?;
    let signed = keywords.value(call, "value", |value| signed_worth(value, &report.value))?;
    let (value_sign, value) = signed.unzip();
    let pruned = keywords.value(call, "pruned", |value| paths(value, &report.tree))?;
    let values = keywords.value(call, "values", |list| {
        entries(list, &report.tree, |value| value_field(value, &report.value))
    })?;
    let windows = keywords.value(call, "windows", |list| {
        entries(list, &report.tree, |window| window_fields(&window))
    })?;
    let entries: Vec<Entry> = values.into_iter().chain(windows).flatten().collect();
    let attempt = Attempt {
        value,
        value_sign: value_sign.unwrap_or_default(),
        choice,
        pruned,
        read,
        entries,
        tolerance,
    };
    if attempt.is_empty() {
        return Err(Fault::new("there is no answer to mark")
            .hint("give one, as in (mark T :value 3 :pruned [[2 2] [2 3]])"));
    }
    Mark::new(report, attempt).map(Lesson::Mark).map(lesson_value)
}

/// The index, from 0, of the move that `value` names by its number, label or path.
fn root_move(value: Value, tree: &GameTree) -> Result<usize, Fault> {
    match &value {
        Value::Num(place) => {
            let index = place.whole::<usize>().and_then(|place| place.checked_sub(1));
            index.ok_or_else(not_a_move).and_then(|index| tree.child(index).map(|_| index))
        }
        _ if let Some(name) = label(&value) => typed::choice(name, tree),
        _ => path(value, tree)?.0.into_iter().exactly_one().map_err(|_| not_a_move()),
    }
}

fn not_a_move() -> Fault {
    Fault::new("this is not a move of the root").hint("give its label or its number")
}

/// A student's value, of the same kind as the `real` one. Only a text can have a sign.
fn signed_worth(value: Value, real: &Worth) -> Result<(TypedSign, Worth), Fault> {
    match (real, &value) {
        (_, Value::Text(text)) => typed::signed_value(text),
        (Worth::Score(_), _) => Ok((TypedSign::Equal, Worth::Score(value.number()?))),
        (_, Value::Vector(_) | Value::Seq(_)) => {
            let entries = items(value, |entry| entry.number())?;
            Ok((TypedSign::Equal, Worth::payoff(entries)))
        }
        _ => Err(value.is_not("a payoff").hint("give an entry for each player, as in [6 2 2]")),
    }
}

/// The entries in a list of nodes, each followed by what the student has written at it.
fn entries(
    value: Value,
    tree: &GameTree,
    read: impl Fn(Value) -> Result<Vec<SignedField>, Fault>,
) -> Result<Vec<Entry>, Fault> {
    let all = items(value, Ok)?;
    if !all.len().is_multiple_of(2) {
        return Err(Fault::new("the last node here has no entry").hint(
            "write each node and then its entry, as in :values [B 3 C \"≤ 2\"] :windows [C [3 2]]",
        ));
    }
    let (nodes, written): (Vec<Value>, Vec<Value>) = all.into_iter().tuples().unzip();
    let paths = paths(Value::vector(nodes), tree)?;
    if paths.len() != written.len() {
        return Err(Fault::new("an entry follows one node, and not a range"));
    }
    let mut entries = Vec::new();
    for (path, value) in paths.into_iter().zip(written) {
        for (field, sign, given) in read(value)? {
            entries.push(Entry { path: path.clone(), field, sign, given });
        }
    }
    Ok(entries)
}

/// An [`Entry`] without its node.
type SignedField = (NodeField, TypedSign, Worth);

fn value_field(value: Value, real: &Worth) -> Result<Vec<SignedField>, Fault> {
    let (sign, given) = signed_worth(value, real)?;
    Ok(vec![(NodeField::Value, sign, given)])
}

fn window_fields(window: &Value) -> Result<Vec<SignedField>, Fault> {
    let (alpha, beta) = pair(window)?;
    Ok(vec![
        (NodeField::Alpha, TypedSign::Equal, alpha.into()),
        (NodeField::Beta, TypedSign::Equal, beta.into()),
    ])
}

/// The nodes that `value` lists, or that it spells as a student would type them.
fn paths(value: Value, tree: &GameTree) -> Result<Vec<Path>, Fault> {
    let how = "list the nodes, as in [[2 2] [2 3]] or [D E], and write [] for none";
    if let Value::Text(text) = &value {
        return typed::nodes(text, tree);
    }
    if !matches!(value, Value::Vector(_) | Value::Seq(_)) {
        return Err(Fault::new("a list of nodes is needed here").hint(how));
    }
    let nodes = items(value, Ok)?;
    let labels = tree.labels(nodes.iter().filter_map(label).map(Into::into))?;
    let mut paths = Vec::new();
    for node in nodes {
        match label(&node) {
            Some(label) => match labels.path(label) {
                Ok(path) => paths.push(path),
                Err(fault) if labels.has(label) => return Err(fault),
                // A word that is no label may still name nodes, as a range does.
                Err(fault) => paths.extend(typed::nodes(label, tree).or(Err(fault))?),
            },
            None if matches!(node, Value::Num(_)) => return Err(node.is_not("a path").hint(how)),
            None => paths.push(path(node, tree)?),
        }
    }
    Ok(paths)
}
