//! Why a node was pruned or read, in a picture and a few sentences.

use super::called;
use crate::base::{Fault, Num};
use crate::lesson::{Moment, Reason, Source, Why, nearest};
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::search::filled;
use crate::render::sentence::{Narrator, cutoff_name, reason};
use crate::render::style::{Role, Styled, paint};
use crate::render::words::{closing, counted, number};
use crate::report::{Algorithm, Event, Property, Record, Report};
use crate::search::{Cut, Remark, Side, Window};
use crate::tree::{Path, Turn};

pub fn why(why: &Why, page: Page) -> Result<Lines, Fault> {
    let Some(record) = &why.report.record else { return Ok(Lines::new()) };
    let record = filled(record, page)?;
    let told = explanation(why, &record).into_iter().flat_map(|sentence| page.wrap(sentence));
    Ok(picture(&record, &why.path, page).into_iter().chain(told).collect())
}

/// The sentences, given the filled record.
pub fn explanation(why: &Why, record: &Record) -> Vec<Styled> {
    let teller = Teller { report: &why.report, record };
    let node = called(&why.report.tree, &why.path);
    let sentences = match &why.reason {
        Reason::Root => vec!["Every search starts at the root, so it cannot be pruned.".to_owned()],
        Reason::Beyond(node) => vec![format!(
            "{node} is neither read nor pruned. It lies beyond the depth limit: the search stops at \
             {}, and takes its static value.",
            teller.name(*node)
        )],
        Reason::Pruned(moment) => teller.pruned(&node, &why.path, moment),
        Reason::Read(moment) => teller.read(&node, moment),
    };
    let styled = |(at, sentence): (usize, &String)| match sentence.strip_prefix(&node) {
        Some(rest) if at == 0 => paint(Role::Strong, &node).then(rest),
        _ => sentence.into(),
    };
    sentences.iter().enumerate().map(styled).collect()
}

/// The tree with the node marked, if it fits the page top-down.
pub(super) fn picture(record: &Record, path: &Path, page: Page) -> Lines {
    let (picture, node) = (Picture::fit(record, page, true), nearest(record, path));
    let is_listed = record.nodes[node].ply == path.0.len();
    if picture.is_top_down() {
        picture.draw(record, is_listed.then_some(node))
    } else {
        Lines::new()
    }
}

struct Teller<'a> {
    report: &'a Report,
    record: &'a Record,
}

impl Teller<'_> {
    fn name(&self, node: usize) -> String {
        called(&self.report.tree, &self.record.path(node))
    }

    fn pruned(&self, name: &str, path: &Path, moment: &Moment) -> Vec<String> {
        let (node, step) = (&self.record.nodes[moment.node], &self.record.steps[moment.step]);
        let skipped = Path(path.0[..=node.ply].to_vec());
        let fate = if skipped == *path {
            format!("{name} is pruned")
        } else {
            format!("{name} lies under {}, which is pruned", called(&self.report.tree, &skipped))
        };
        let here = self.name(moment.node);
        if let Event::Remark(_) = step.event {
            let narrator = Narrator { record: self.record, as_mover: false };
            return vec![format!("{fate} at {here}: {}.", narrator.sentence(step))];
        }
        let head = format!("{fate} by the {} at {here}", cutoff_name(node.turn()));
        let remark = node.cutoff.as_ref().and_then(|cutoff| cutoff.reason.as_ref());
        match (remark, &moment.window, node.turn()) {
            (Some(remark), ..) => vec![format!("{head}."), capitalised(&reason(remark))],
            (None, Some(window), Some(Turn::Side(side))) => {
                let test = closing(window.cut);
                let (alpha, beta) = (number(&window.alpha), number(&window.beta));
                let head = format!("{head}, where α {alpha} {test} β {beta}.");
                [head].into_iter().chain(self.crossing(moment, window, side)).collect()
            }
            (None, Some(window), _) => {
                let (alpha, beta) = (number(&window.alpha), number(&window.beta));
                let head = format!("{head}, where α = {alpha} and β = {beta}.");
                let range = self.average(moment);
                let against =
                    moment.opponent(self.record).map(|side| self.bound(moment, window, side));
                let against = against.map_or(String::new(), |against| format!(", but {against}"));
                vec![head, format!("Whatever the unread outcomes are, {range}{against}.")]
            }
            (None, None, _) => vec![format!("{head}.")],
        }
    }

    /// Why the bounds of a max or min node that have crossed make its other children worthless.
    fn crossing(&self, moment: &Moment, window: &Window<Num>, side: Side) -> Vec<String> {
        let here = self.name(moment.node);
        let (own, source, further) = match side {
            Side::Max => (&window.alpha, moment.alpha_from, "more"),
            Side::Min => (&window.beta, moment.beta_from, "less"),
        };
        let is_child = |node: usize| self.record.nodes[node].parent == Some(moment.node);
        let found = match (&self.record.steps[moment.step - 1].event, source) {
            (Event::Weigh { child, value, .. }, _) => value.score().map(|value| (value, *child)),
            (_, Source::Node(child)) if is_child(child) => Some((own, child)),
            _ => None,
        };
        let (value, from) = found.map_or((own, String::new()), |(value, child)| {
            (value, format!(", from {}", self.name(child)))
        });
        let gets = format!("{} gets {} or {further} at {here}{from}", player(side), number(value));
        if let Some(asked) = &moment.question {
            let asked = number(asked);
            return vec![format!(
                "{gets}. That settles all that the null window asks: how the value compares with {asked}."
            )];
        }
        let beyond = side.view(Num::Infinity);
        if (if side == Side::Max { &window.beta } else { &window.alpha }) == &beyond {
            return vec![format!("{gets}, and nothing can be better than that.")];
        }
        let mut sentences = vec![format!("{gets}, but {}.", self.bound(moment, window, !side))];
        let setter = moment.setter(self.record).and_then(|setter| self.record.nodes[setter].parent);
        if let Some(above) = setter {
            let plies = self.record.nodes[moment.node].ply - self.record.nodes[above].ply;
            let deep = match plies {
                ..3 => String::new(),
                _ => format!(
                    " This is a deep cutoff: the bound was set {} up.",
                    counted(plies as u64, "ply", "plies")
                ),
            };
            sentences.push(format!(
                "So {} gains nothing by letting play reach {here}, whatever else is there.{deep}",
                player(!side)
            ));
        }
        sentences
    }

    /// Where the bound of `side` comes from.
    fn bound(&self, moment: &Moment, window: &Window<Num>, side: Side) -> String {
        let (greek, value, source) = match side {
            Side::Max => ('α', &window.alpha, moment.alpha_from),
            Side::Min => ('β', &window.beta, moment.beta_from),
        };
        let shown = number(value);
        let is_bound =
            self.record.bounds.as_ref().is_some_and(|(low, high)| [low, high].contains(&value));
        match source {
            Source::Chance(_) | Source::Given if is_bound && value.is_finite() => {
                format!("{greek} is {shown}, and by the :bounds no leaf lies beyond that")
            }
            Source::Node(node) => {
                let at = self.name(self.record.nodes[node].parent.unwrap_or(0));
                format!("{} already has {shown} at {at}, from {}", player(side), self.name(node))
            }
            Source::Chance(node) => format!(
                "{greek} is {shown}, which the chance node at {} works out from its own window and the :bounds",
                self.name(node)
            ),
            Source::Given if value.is_finite() => format!("{greek} is {shown}, from the :window"),
            Source::Given => format!("{greek} is still {shown}"),
        }
    }

    /// What Star1 knows of a chance node's average.
    fn average(&self, moment: &Moment) -> String {
        let (low, high) =
            &moment.range(self.record).cloned().unwrap_or(self.report.options.bounds_or_none());
        format!("the average lies from {} to {}", number(low), number(high))
    }

    fn read(&self, node: &str, moment: &Moment) -> Vec<String> {
        let (here, step) = (self.name(moment.node), &self.record.steps[moment.step]);
        let turn = self.record.nodes[moment.node].turn();
        let head = format!("{node} has to be read");
        let because = match (turn, &moment.window) {
            _ if self.report.is(Property::Exhaustive) => {
                format!("{} never prunes", self.report.name)
            }
            (Some(Turn::Chance), Some(window)) if self.report.is(Property::PrunesChance) => {
                format!(
                    "at {here}, as far as is known then, {}. With α = {} and β = {}, that leaves open whether it matters",
                    self.average(moment),
                    number(&window.alpha),
                    number(&window.beta)
                )
            }
            (Some(Turn::Chance), _) => {
                format!("it is an outcome of chance at {here}, and can still tip the average")
            }
            _ if matches!(
                step.event,
                Event::Enter | Event::Remark(Remark::Reordered(_) | Remark::LookUp { .. })
            ) =>
            {
                format!(
                    "it is the first child that {here} looks at, and a node can cut only once a child has given it a value"
                )
            }
            _ if self.report.algorithm == Some(Algorithm::TAKE_WHILE) => {
                format!("no earlier child of {here} has failed take-while's test")
            }
            (_, Some(_)) if let Some(asked) = &moment.question => format!(
                "the null window at {here} asks how the value compares with {}, and the earlier children have not settled that",
                number(asked)
            ),
            (Some(Turn::Side(side)), Some(window)) => {
                return self.open(&head, moment, window, side);
            }
            _ => format!("what the earlier children of {here} gave does not rule it out"),
        };
        vec![format!("{head}: {because}.")]
    }

    /// Why a max or min node has not cut after the children that it has weighed.
    fn open(&self, head: &str, moment: &Moment, window: &Window<Num>, side: Side) -> Vec<String> {
        let here = self.name(moment.node);
        let (alpha, beta) = (number(&window.alpha), number(&window.beta));
        let test = if window.alpha == window.beta {
            format!("α and β are both {alpha}, and under :cut :strict a tie does not cut")
        } else {
            format!("α {alpha} < β {beta}, so there is no cutoff yet")
        };
        let bar = if side == Side::Max { &window.beta } else { &window.alpha };
        let needed = match (side, window.cut) {
            _ if !bar.is_finite() => "no finite value can cut there".to_owned(),
            (Side::Max, Cut::Equal) => format!("a cutoff needs a child worth {beta} or more"),
            (Side::Max, Cut::Strict) => format!("a cutoff needs a child worth more than {beta}"),
            (Side::Min, Cut::Equal) => format!("a cutoff needs a child worth {alpha} or less"),
            (Side::Min, Cut::Strict) => format!("a cutoff needs a child worth less than {alpha}"),
        };
        let best = match &self.record.steps[moment.step].event {
            Event::Weigh { best, .. } => best.score().map(number),
            _ => None,
        };
        let best = best.map_or(String::new(), |best| {
            format!(" {}'s best there so far is {best}.", player(side))
        });
        vec![
            format!("{head}: when {here} comes to it, {test}."),
            format!("Since {}, {needed}.{best}", self.bound(moment, window, !side)),
        ]
    }
}

/// A clause as a sentence.
fn capitalised(clause: &str) -> String {
    let mut letters = clause.chars();
    format!("{}{}.", letters.next().unwrap_or(' ').to_ascii_uppercase(), letters.as_str())
}

fn player(side: Side) -> &'static str {
    match side {
        Side::Max => "MAX",
        Side::Min => "MIN",
    }
}
