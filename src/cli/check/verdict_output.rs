//! Prints a judgement: in full, as a row of a table, or as JSON.

use super::judgement::Judgement;
use super::plan::Plan;
use crate::base::{Datum, Fault, Fields};
use crate::cli::console::Console;
use crate::lesson::{Failure, Mistake};
use crate::render::lesson::named;
use crate::render::page::{Lines, Page};
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::verdict::{outcome, verdict};
use crate::render::words::{counted, harmless, listed};
use crate::session::frontend::Stop;

const WRONG: u8 = 1;
const NOT_JUDGED: u8 = 2;

/// How much of a judgement to print as text.
#[derive(Clone, Copy)]
pub enum Layout {
    Full,
    /// One row of a table, whose first column holds the names of the files.
    Row {
        name_width: usize,
    },
}

/// Prints the judgement, and gives its exit status.
pub fn show(judgement: &Judgement, layout: Layout, console: &mut Console) -> Result<u8, Stop> {
    if console.is_json {
        console.object(json_fields(judgement))?;
    } else if let Layout::Row { name_width } = layout {
        console.print(&[row(judgement, name_width)])?;
    } else {
        console.print(&in_full(judgement, console.page(None))?)?;
    }
    Ok(match judgement.is_correct() {
        Some(true) => 0,
        Some(false) => WRONG,
        None => NOT_JUDGED,
    })
}

fn json_fields(judgement: &Judgement) -> Fields {
    let verdict = judgement.verdict.as_ref().ok();
    let plan = judgement.plan.as_ref();
    let tree = verdict.and_then(|verdict| Some(verdict.finding.as_ref()?.notation.as_str()));
    let other_fault = judgement.fault_beside_trees().map(|finding| finding.text.as_str());
    let failure = judgement.failure();
    let error = failure.map(|it| format!("{}\n{}", it.fault.details().message, it.output));
    vec![
        ("type", "check".into()),
        ("correct", judgement.is_correct().into()),
        ("optimal", judgement.is_optimal().into()),
        ("mistake", judgement.mistake().map(Mistake::name).into()),
        ("tree", tree.into()),
        ("trees", judgement.verdict.as_ref().map_or(0, |verdict| verdict.trees).into()),
        ("failure", failure.map(|failure| failure.kind.name()).into()),
        ("error", error.as_deref().map(str::trim_end).or(other_fault).into()),
        ("program", judgement.name.as_str().into()),
        ("call", plan.map(|plan| plan.call.as_str()).into()),
        ("unseen", list_of(plan.map_or(&[], |plan| &plan.unseen))),
        ("notes", list_of(&notes(judgement))),
    ]
}

fn list_of(texts: &[String]) -> Datum {
    Datum::List(texts.iter().map(|text| text.as_str().into()).collect())
}

/// What is worth knowing of the program, besides the verdict.
fn notes(judgement: &Judgement) -> Vec<String> {
    let Some(plan) = &judgement.plan else { return Vec::new() };
    let verdict = judgement.verdict.as_ref().ok();
    let is_wasteful = verdict.is_some_and(|it| it.is_correct && it.is_optimal == Some(false));
    let hint = plan.hint_on_waste.iter().filter(|_| is_wasteful);
    let mut notes: Vec<String> = hint.chain(&plan.notes).cloned().collect();
    if let Some(finding) = plan.finding.as_ref().filter(|_| verdict.is_some()) {
        notes.push(format!("Besides, {}.", finding.text));
    }
    if plan.is_users_call() && judgement.mistake().is_some_and(may_be_a_convention) {
        notes.push(
            "In the test trees MAX moves first, and the leaves are scored for MAX. If yours differ, \
             leave out --call. If yours have a smaller range, give --leaves."
                .to_owned(),
        );
    }
    notes
}

/// Whether a right search for another kind of tree would seem to have this mistake.
fn may_be_a_convention(mistake: Mistake) -> bool {
    use Mistake::{BestStartsAtZero, LeafNotNegated, PlayersSwapped, SmallInfinity};
    matches!(mistake, BestStartsAtZero | LeafNotNegated | PlayersSwapped | SmallInfinity)
}

/// The result, in words that follow the program's name.
fn summary(judgement: &Judgement) -> Styled {
    match (&judgement.verdict, judgement.fault_beside_trees()) {
        (Ok(verdict), _) => outcome(verdict),
        (_, Some(fault)) => {
            styled!["gives a ", paint(Role::Cut, "wrong result"), " ", &fault.place]
        }
        _ => "cannot be judged".into(),
    }
}

/// One line with the file's name, the outcome, the tree that shows it, and the likely cause.
fn row(judgement: &Judgement, name_width: usize) -> Styled {
    let name = Styled::from(harmless(&judgement.name));
    let gap = " ".repeat(name_width + 2 - name.width());
    let finding = judgement.verdict.as_ref().ok().and_then(|verdict| verdict.finding.as_ref());
    let tree = finding.map(|finding| format!(" on {}", finding.notation));
    let cause = match judgement.failure() {
        Some(failure) if judgement.is_correct().is_none() => {
            Some(failure.fault.details().message.as_str())
        }
        Some(failure) => failure.output.lines().last(),
        None => {
            let other_fault = judgement.fault_beside_trees().map(|fault| fault.text.as_str());
            judgement.mistake().map(Mistake::name).or(other_fault)
        }
    };
    let cause = cause.map(|cause| format!(": {}", harmless(cause)));
    let scope = if passes_without_game(judgement) { " (without its game)" } else { "" };
    let details = [tree.unwrap_or_default(), cause.unwrap_or_default(), scope.to_owned()].concat();
    styled![name, gap, summary(judgement), details]
}

/// Such a pass is about the alpha-beta alone, and must not be taken for more.
fn passes_without_game(judgement: &Judgement) -> bool {
    let is_without_game = judgement.plan.as_ref().is_some_and(|plan| plan.is_without_game);
    is_without_game && judgement.is_correct() == Some(true)
}

fn in_full(judgement: &Judgement, page: Page) -> Result<Lines, Fault> {
    let head = styled![harmless(&judgement.name), " ", summary(judgement)];
    let mut lines = match (judgement.fault_beside_trees(), &judgement.verdict) {
        (Some(fault), _) => {
            let mut lines = page.wrap(head.then(format!(": {}.", harmless(&fault.text))));
            lines.extend(match fault.mistake {
                Some(mistake) => named(mistake, page),
                None => page.wrap(format!("hint: {}", harmless(&fault.advice))),
            });
            lines
        }
        (None, Ok(found)) if passes_without_game(judgement) => {
            let scope = page
                .wrap("The test trees ran without the game, so they judge the alpha-beta alone.");
            [scope, verdict(found, page, &|_| None)?].concat()
        }
        (None, Ok(found)) => verdict(found, page, &|_| None)?,
        (None, Err(failure)) => refusal(head, failure, page),
    };
    if let Some(plan) = &judgement.plan {
        lines.extend(how_it_was_run(plan, judgement.is_correct() == Some(true), page));
    }
    lines.extend(
        notes(judgement).iter().flat_map(|it| page.wrap(format!("Note: {}", harmless(it)))),
    );
    Ok(lines)
}

fn refusal(head: Styled, failure: &Failure, page: Page) -> Lines {
    let details = failure.fault.details();
    let mut lines = page.wrap(head.then(format!(": {}.", harmless(&details.message))));
    let output = failure.output.lines().map(|line| harmless(&line.replace('\t', "    ")));
    lines.extend(output.map(|line| styled!["  ", line]));
    lines.extend(
        details.hint.iter().flat_map(|hint| page.wrap(format!("hint: {}", harmless(hint)))),
    );
    lines
}

fn how_it_was_run(plan: &Plan, has_passed: bool, page: Page) -> Lines {
    let mut lines = Vec::new();
    if has_passed && !plan.unseen.is_empty() {
        lines.extend(page.wrap(format!("Not seen: {}.", harmless(&listed(&plan.unseen)))));
    }
    if has_passed && plan.real_positions > 0 {
        let positions = counted(plan.real_positions, "position", "positions");
        lines.extend(
            page.wrap(format!("In {positions} of its real game, its cutoffs change no result.")),
        );
    }
    let comma = if plan.method.is_empty() { "" } else { ", " };
    let run = format!("Called: {}{comma}{}. {}", plan.call, plan.method, plan.reading);
    lines.extend(page.wrap(harmless(&run)));
    lines
}
