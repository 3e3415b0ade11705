//! Why a node was pruned or read, in a picture and a few sentences.

use super::called;
use crate::base::{Fault, Num};
use crate::lesson::{Reason, Why, nearest};
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::search::filled;
use crate::render::sentence::{Narrator, cutoff_name};
use crate::render::style::{Role, Styled, paint};
use crate::render::words::{closing, counted, number, side_name};
use crate::report::{Algorithm, BoundSource, Event, Grounds, Moment, Property, Record, Report};
use crate::search::{Cut, Remark, Side, Window};
use crate::tree::{Path, Turn};

/// A cutoff is deep if its bound was set at least this many plies further up.
const DEEP_PLIES: usize = 3;

pub fn why(why: &Why, page: Page) -> Result<Lines, Fault> {
    let Some(record) = why.report.record() else { return Ok(Lines::new()) };
    let record = filled(record, page)?;
    let sentences = explanation(why, &record).into_iter().flat_map(|sentence| page.wrap(sentence));
    let told = Narrator { record: &record, as_mover: why.report.options.as_mover }.record_as_told();
    Ok(picture(&told, &why.path, page).into_iter().chain(sentences).collect())
}

/// The sentences, given the filled record.
pub fn explanation(why: &Why, record: &Record) -> Vec<Styled> {
    let report = &why.report;
    let subject = paint(Role::Strong, called(&report.tree, &why.path));
    let sentences = match &why.reason {
        Reason::Root => {
            return vec!["Every search starts at the root, so it cannot be pruned.".into()];
        }
        Reason::Beyond(limit) => vec![beyond(report, record, *limit)],
        Reason::Pruned(moment) => Explainer::new(report, record, moment).pruned(&why.path),
        Reason::Read(moment) => Explainer::new(report, record, moment).read(),
    };
    let mut sentences = sentences.into_iter();
    let first = subject.then(" ").then(sentences.next().unwrap_or_default());
    [first].into_iter().chain(sentences.map(Styled::from)).collect()
}

fn beyond(report: &Report, record: &Record, limit: usize) -> String {
    format!(
        "is neither read nor pruned. It lies beyond the depth limit: the search stops at \
         {}, and takes its static value.",
        called(&report.tree, &record.path(limit))
    )
}

/// The tree with the node marked, if it fits the page top-down.
pub(super) fn picture(record: &Record, path: &Path, page: Page) -> Lines {
    let picture = Picture::fit(record, page, true);
    if !picture.is_top_down() {
        return Lines::new();
    }
    let node = nearest(record, path);
    let is_listed = record.nodes[node].ply == path.0.len();
    picture.draw(record, is_listed.then_some(node))
}

/// Puts a moment into words. The first sentence lacks its subject: the node that was asked about.
struct Explainer<'a> {
    report: &'a Report,
    record: &'a Record,
    moment: &'a Moment,
    narrator: Narrator<'a>,
    /// The name of the node that decides.
    here: String,
}

impl<'a> Explainer<'a> {
    fn new(report: &'a Report, record: &'a Record, moment: &'a Moment) -> Self {
        let here = called(&report.tree, &record.path(moment.node));
        let narrator = Narrator { record, as_mover: report.options.as_mover };
        Explainer { report, record, moment, narrator, here }
    }

    /// The side from which the numbers at the deciding node are told.
    fn side(&self) -> Side {
        self.narrator.side(self.moment.node)
    }

    /// `value`, which is from MAX's side, as it is told.
    fn number(&self, value: &Num) -> String {
        self.narrator.number_at(self.moment.node, value)
    }

    /// Alpha and beta as they are told.
    fn edges(&self, window: &Window<Num>) -> [String; 2] {
        let told = window.clone().view(self.side());
        [&told.alpha, &told.beta].map(number)
    }

    fn name(&self, node: usize) -> String {
        called(&self.report.tree, &self.record.path(node))
    }

    fn pruned(&self, path: &Path) -> Vec<String> {
        let node = &self.record.nodes[self.moment.node];
        let step = &self.record.steps[self.moment.step];
        let skipped = Path(path.0[..=node.ply].to_vec());
        let fate = if skipped == *path {
            "is pruned".to_owned()
        } else {
            format!("lies under {}, which is pruned", called(&self.report.tree, &skipped))
        };
        if let Event::Remark(_) = step.event {
            // The search has passed over this one child, and has said why.
            return vec![format!("{fate} at {}: {}.", self.here, self.narrator.sentence(step))];
        }
        let head = format!("{fate} by the {} at {}", cutoff_name(node.turn()), self.here);
        match self.moment.grounds(self.record) {
            Grounds::Rule(remark) => {
                let reason = self.narrator.reason(self.moment.node, remark);
                vec![format!("{head}."), as_sentence(&reason)]
            }
            Grounds::Crossed { mover, window } => {
                let [alpha, beta] = self.edges(window);
                let head = format!("{head}, where α {alpha} {} β {beta}.", closing(window.cut));
                [head].into_iter().chain(self.crossing(window, mover)).collect()
            }
            Grounds::Average(window) => {
                let [alpha, beta] = self.edges(window);
                let against = match self.moment.opponent(self.record) {
                    Some(side) => format!(", but {}", self.bound(window, side)),
                    None => String::new(),
                };
                vec![
                    format!("{head}, where α = {alpha} and β = {beta}."),
                    format!("Whatever the unread outcomes are, {}{against}.", self.average()),
                ]
            }
            Grounds::Untold => vec![format!("{head}.")],
        }
    }

    /// Why the other children of a max or min node are worthless once its bounds have crossed.
    fn crossing(&self, window: &Window<Num>, mover: Side) -> Vec<String> {
        let gets = self.mover_gets(window, mover);
        if let Some(asked) = &self.moment.question {
            return vec![format!(
                "{gets}. That settles all that the null window asks: how the value compares with {}.",
                self.number(asked)
            )];
        }
        if *self.moment.edge(self.record, window, !mover).value == mover.view(Num::Infinity) {
            return vec![format!("{gets}, and nothing can be better than that.")];
        }
        let conflict = format!("{gets}, but {}.", self.bound(window, !mover));
        [conflict].into_iter().chain(self.conclusion(!mover)).collect()
    }

    /// `MIN gets 2 or less at B, from [2 1]`.
    fn mover_gets(&self, window: &Window<Num>, mover: Side) -> String {
        let own = self.moment.edge(self.record, window, mover);
        let from_child = match (&self.record.steps[self.moment.step - 1].event, own.source) {
            (Event::Weigh { child, value, .. }, _) => value.score().map(|value| (value, *child)),
            (_, BoundSource::Node(child))
                if self.record.nodes[child].parent == Some(self.moment.node) =>
            {
                Some((own.value, child))
            }
            _ => None,
        };
        let value = from_child.map_or(own.value, |(value, _)| value);
        let from = from_child.map(|(_, child)| format!(", from {}", self.name(child)));
        let gets = self.narrator.gets(self.moment.node, mover, value);
        format!("{gets} at {}{}", self.here, from.unwrap_or_default())
    }

    /// That the `opponent` will avoid this node, if a node of the tree has set their bound.
    fn conclusion(&self, opponent: Side) -> Option<String> {
        let nodes = &self.record.nodes;
        let set_at = nodes[self.moment.setter(self.record)?].parent?;
        let plies = nodes[self.moment.node].ply - nodes[set_at].ply;
        let deep = if plies < DEEP_PLIES {
            String::new()
        } else {
            let plies = counted(plies as u64, "ply", "plies");
            format!(" This is a deep cutoff: the bound was set {plies} up.")
        };
        Some(format!(
            "So {} gains nothing by letting play reach {}, whatever else is there.{deep}",
            side_name(opponent),
            self.here
        ))
    }

    /// Where the bound of `side` comes from.
    fn bound(&self, window: &Window<Num>, side: Side) -> String {
        let edge = self.moment.edge(self.record, window, side);
        let letter = self.narrator.letter_at(self.moment.node, side);
        let value = self.number(edge.value);
        match edge.source {
            BoundSource::Node(node) => {
                let at = self.name(self.record.nodes[node].parent.unwrap_or(0));
                let has = self.narrator.already_has(self.moment.node, side, edge.value);
                let by = if self.narrator.as_mover { "with" } else { "from" };
                format!("{has} at {at}, {by} {}", self.name(node))
            }
            _ if edge.is_leaf_bound && edge.value.is_finite() => {
                format!("{letter} is {value}, and by the :bounds no leaf lies beyond that")
            }
            BoundSource::Chance { node, .. } if self.report.is(Property::PrunesChance) => format!(
                "{letter} is {value}, which the chance node at {} works out from its own window \
                 and the :bounds",
                self.name(node)
            ),
            _ if edge.value.is_finite() => format!("{letter} is {value}, from the :window"),
            _ => format!("{letter} is still {value}"),
        }
    }

    /// What Star1 knows of a chance node's average.
    fn average(&self) -> String {
        let (low, high) = self.moment.range.clone().unwrap_or(self.report.options.bounds_or_none());
        format!("the average lies from {} to {}", number(&low), number(&high))
    }

    fn read(&self) -> Vec<String> {
        let here = &self.here;
        let is_first_child = matches!(
            self.record.steps[self.moment.step].event,
            Event::Enter | Event::Remark(Remark::Reordered(_) | Remark::LookUp { .. })
        );
        let because = match (self.record.nodes[self.moment.node].turn(), &self.moment.window) {
            _ if self.report.is(Property::Exhaustive) => {
                format!("{} never prunes", self.report.name)
            }
            (Some(Turn::Chance), Some(window)) if self.report.is(Property::PrunesChance) => {
                let [alpha, beta] = self.edges(window);
                format!(
                    "at {here}, as far as is known then, {}. With α = {alpha} and β = {beta}, that \
                     leaves open whether it matters",
                    self.average()
                )
            }
            (Some(Turn::Chance), _) => {
                format!("it is an outcome of chance at {here}, and can still tip the average")
            }
            _ if is_first_child => format!(
                "it is the first child that {here} looks at, and a node can cut only once a child \
                 has given it a value"
            ),
            _ if self.report.algorithm == Some(Algorithm::TAKE_WHILE) => {
                format!("no earlier child of {here} has failed take-while's test")
            }
            (_, Some(_)) if let Some(asked) = &self.moment.question => format!(
                "the null window at {here} asks how the value compares with {}, and the earlier \
                 children have not settled that",
                self.number(asked)
            ),
            (Some(Turn::Side(mover)), Some(window)) => return self.no_cutoff_yet(window, mover),
            _ => format!("what the earlier children of {here} gave does not rule it out"),
        };
        vec![format!("has to be read: {because}.")]
    }

    /// Why a max or min node has not cut after the children that it has weighed.
    fn no_cutoff_yet(&self, window: &Window<Num>, mover: Side) -> Vec<String> {
        let [alpha, beta] = self.edges(window);
        let test = if window.alpha == window.beta {
            format!("α and β are both {alpha}, and under :cut :strict a tie does not cut")
        } else {
            format!("α {alpha} < β {beta}, so there is no cutoff yet")
        };
        let against = self.moment.edge(self.record, window, !mover);
        // The leaves are drawn from MAX's side, so a negated value says whose it is.
        let whose = if self.side() == Side::Min { " to MIN" } else { "" };
        let limit = self.number(against.value);
        let needed = match (mover == self.side(), window.cut) {
            _ if !against.value.is_finite() => "no finite value can cut there".to_owned(),
            (true, Cut::Equal) => format!("a cutoff needs a child worth {limit} or more{whose}"),
            (true, Cut::Strict) => format!("a cutoff needs a child worth more than {limit}{whose}"),
            (false, Cut::Equal) => format!("a cutoff needs a child worth {limit} or less"),
            (false, Cut::Strict) => format!("a cutoff needs a child worth less than {limit}"),
        };
        let best = match &self.record.steps[self.moment.step].event {
            Event::Weigh { best, .. } if let Some(best) = best.score() => {
                format!(" {}'s best there so far is {}.", side_name(mover), self.number(best))
            }
            _ => String::new(),
        };
        vec![
            format!("has to be read: when {} comes to it, {test}.", self.here),
            format!("Since {}, {needed}.{best}", self.bound(window, !mover)),
        ]
    }
}

/// `clause` with a capital letter and a full stop.
fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    format!("{}{}.", letters.next().unwrap_or(' ').to_ascii_uppercase(), letters.as_str())
}
