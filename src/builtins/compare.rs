//! Setting several searches side by side, on one tree or on many.

use super::keywords::first_option;
use super::one_or_many::{reading, stray_item};
use super::own_search::own_search;
use super::settings::Asked;
use crate::answer::Answer;
use crate::base::{Fault, attempt, guard};
use crate::eval::builtin::{Builtin, MANY};
use crate::eval::call::Call;
use crate::eval::seq::{ENDLESS, SeqCursor};
use crate::eval::thunk::Lazy;
use crate::eval::value::Value;
use crate::lesson::OwnSearch;
use crate::report::{self, Algorithm, Budget, Comparison, Options, Report, Trials};
use crate::tree::GameTree;
use itertools::Itertools;
use std::rc::Rc;

pub const ALL: &[Builtin] = &[Builtin::new(
    "compare",
    "(compare T SEARCH… OPTION…)",
    "A table of several searches on one tree: those that fit it, or those named, among \
         them functions of your own. If T is a sequence of trees, it gives totals and means, and \
         the first tree on which the values differ.",
    "(compare (max (min 3 12 8) (min 2 4 6) (min 14 5 2)))",
)
.lazy(1, MANY, compare)];

/// One of the searches that `compare` runs.
enum Rival {
    Builtin(Algorithm),
    Function(OwnSearch),
}

impl Rival {
    fn name(&self) -> Rc<str> {
        match self {
            Rival::Builtin(search) => search.name.into(),
            Rival::Function(function) => function.name.clone(),
        }
    }

    /// A search that fails gets a row that says so, and that is the inner error. Only an interrupt
    /// ends the comparison.
    fn run(
        &self,
        call: &Call,
        tree: &GameTree,
        options: &Options,
    ) -> Result<Result<Report, Fault>, Fault> {
        let report = match self {
            Rival::Builtin(search) => report::run(tree, *search, options, Budget::default()),
            Rival::Function(function) => function.report(tree, options, None),
        };
        Ok(attempt(report)?.map_err(|fault| fault.at(call.span())))
    }
}

fn compare(call: &mut Call) -> Result<Value, Fault> {
    let reading = call.read(0, |value| reading(&value))?;
    let answer = if reading.is_many {
        Answer::CompareMany(on_many_trees(call, reading.note)?)
    } else {
        on_one_tree(call, reading.note)?
    };
    Ok(answer.into())
}

fn on_one_tree(call: &Call, note: Option<&str>) -> Result<Answer, Fault> {
    let tree = call.tree(0)?;
    let options = options(call)?;
    let mut results = Vec::new();
    for rival in rivals(call, &tree, &options)? {
        let mut result = rival.run(call, &tree, &options)?;
        if let Ok(report) = &mut result {
            report.notes.extend(note.map(str::to_owned));
        }
        results.push((rival.name(), result));
    }
    Ok(Answer::Compare(tree, Comparison { results, options }))
}

/// Each tree is dropped before the next is made, so the memory does not grow with their number.
fn on_many_trees(call: &mut Call, note: Option<&str>) -> Result<Trials, Fault> {
    let mut items = SeqCursor::new(call.take(0).into_value()?)?;
    if items.size_hint() == ENDLESS {
        let fault = Fault::new("this sequence of trees is endless");
        return Err(call.blame(0, fault.hint("keep some of them with (take N …)")));
    }
    let mut trials = Trials::new(note);
    let mut searches = Vec::new();
    while let Some(tree) = next_tree(call, &mut items, trials.trees + 1)? {
        let options = options(call)?;
        if trials.trees == 0 {
            searches = rivals(call, &tree, &options)?;
            trials.enter(searches.iter().map(Rival::name));
        }
        let mut results = Vec::new();
        for index in trials.running_order() {
            results.push((index, searches[index].run(call, &tree, &options)?));
        }
        // `deepen` answers Ctrl-C with the depth that it has, which must not pass for a whole search.
        if guard::finish() {
            return Err(guard::interrupted());
        }
        trials.add(&tree, results, options);
        if trials.running_order().is_empty() {
            break;
        }
    }
    Ok(trials)
}

/// Tree `number` of `items`. It also becomes the call's first argument, so that it is read as it
/// would be alone, with any rule for cutoffs that its file states.
fn next_tree(
    call: &mut Call,
    items: &mut SeqCursor,
    number: u64,
) -> Result<Option<GameTree>, Fault> {
    guard::poll()?;
    let item = items.next().and_then(|item| item.map(Lazy::into_value).transpose());
    match attempt(item)?.map_err(|fault| call.blame(0, while_making(number, fault)))? {
        None => return Ok(None),
        Some(tree @ Value::Tree(_)) => call.arguments[0] = tree.into(),
        Some(other) => return Err(call.blame(0, stray_item(number, &other))),
    }
    call.tree(0).map(Some)
}

/// `fault`, with a hint that says which tree could not be made.
fn while_making(number: u64, fault: Fault) -> Fault {
    let place = format!("this happened while tree {number} of the sequence was made");
    let hint = match &fault.details().hint {
        Some(hint) => format!("{place}; {hint}"),
        None => place,
    };
    fault.hint(hint)
}

fn options(call: &Call) -> Result<Options, Fault> {
    Ok(Asked::read(call, first_option(call), |_| true, &[])?.options)
}

/// The searches that the call names, or else those that fit `tree`.
fn rivals(call: &Call, tree: &GameTree, options: &Options) -> Result<Vec<Rival>, Fault> {
    let named = 1..first_option(call);
    if named.is_empty() {
        return Ok(Algorithm::rivals(tree, options)?.into_iter().map(Rival::Builtin).collect());
    }
    let mut rivals: Vec<Rival> = named.map(|index| rival(call, index)).try_collect()?;
    number_namesakes(&mut rivals);
    Ok(rivals)
}

/// Gives each function that shares its name its place among the searches, as in `fn#2`.
fn number_namesakes(rivals: &mut [Rival]) {
    let shared = rivals.iter().map(Rival::name).duplicates().collect_vec();
    for (index, rival) in rivals.iter_mut().enumerate() {
        if let Rival::Function(function) = rival
            && shared.contains(&function.name)
        {
            function.name = format!("{}#{}", function.name, index + 1).into();
        }
    }
}

fn rival(call: &Call, index: usize) -> Result<Rival, Fault> {
    Ok(match call.value(index)? {
        Value::Builtin(builtin) if let Some(algorithm) = Algorithm::named(builtin.name) => {
            Rival::Builtin(algorithm)
        }
        _ => Rival::Function(own_search(call, index)?),
    })
}
