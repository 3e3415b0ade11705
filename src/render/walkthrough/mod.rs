//! One screen for each step of a search, or of two searches side by side.

mod blocks;
mod pane;

use super::page::{Lines, Page};
use super::style::{Role, Styled, paint};
use super::words::grouped;
use crate::base::Fault;
use crate::report::{Record, Report};
use pane::Pane;

const KEYS: &str = "→ next, ← back, c next cutoff, Home first, End last, q quit";

/// What stands between two searches.
const DIVIDER: &str = " │ ";

pub struct Walkthrough<'a> {
    /// One or two.
    panes: Vec<Pane<'a>>,
    /// The first step at which two searches do different things.
    parting: Option<usize>,
    /// The whole screen.
    page: Page,
}

impl<'a> Walkthrough<'a> {
    /// `None` if one of the `reports` has no steps.
    pub fn new(reports: &[&'a Report], page: Page) -> Result<Option<Walkthrough<'a>>, Fault> {
        let columns = pane_columns(page, reports.len());
        let mut panes = Vec::new();
        for report in reports {
            let Some(search) = Pane::new(report, columns)? else { return Ok(None) };
            panes.push(search);
        }
        let parting = match panes.as_slice() {
            [left, right] => parting(left.record(), right.record()),
            _ => None,
        };
        Ok(Some(Walkthrough { panes, parting, page }))
    }

    pub fn resize(&mut self, page: Page) {
        let columns = pane_columns(page, self.panes.len());
        self.panes.iter_mut().for_each(|pane| pane.resize(columns));
        self.page = page;
    }

    /// The last step of the longer search. Steps count from 0.
    pub fn last(&self) -> usize {
        self.panes.iter().map(Pane::last).max().unwrap_or(0)
    }

    /// The next step after `at` at which either search skips something.
    pub fn next_cutoff(&self, at: usize) -> Option<usize> {
        self.panes.iter().filter_map(|pane| pane.next_cutoff(at)).min()
    }

    /// The screen after step `at`. A search that has ended stays at its last step.
    pub fn screen(&self, at: usize) -> Lines {
        let keys = self.page.aside(KEYS);
        let rows = self.page.lines.saturating_sub(keys.len());
        let mut lines = match self.panes.as_slice() {
            [left, right] => self.side_by_side([left, right], at, rows),
            panes => panes.iter().flat_map(|pane| pane.screen(at, rows)).collect(),
        };
        lines.extend(keys);
        lines.iter().map(|line| line.clipped(self.page.columns)).collect()
    }

    fn side_by_side(&self, panes: [&Pane; 2], at: usize, rows: usize) -> Lines {
        let agreement = self.page.wrap(self.agreement(at));
        // Each search has a line for its name.
        let rows = rows.saturating_sub(agreement.len() + 1);
        let [left, right] = panes.map(|pane| {
            let mut lines = [vec![pane.title()], pane.screen(at, rows)].concat();
            lines.resize(rows + 1, Styled::default());
            lines
        });
        let both = blocks::beside(&left, pane_columns(self.page, 2), DIVIDER, &right);
        [both, agreement].concat()
    }

    /// Whether the two searches have done the same up to step `at`.
    fn agreement(&self, at: usize) -> Styled {
        match self.parting {
            None => paint(Role::Faint, "The two visit the same nodes at every step."),
            Some(step) if step == at => paint(Role::Cut, "Here the two searches part."),
            Some(step) => {
                paint(Role::Faint, format!("The two part at step {}.", grouped(step as u64 + 1)))
            }
        }
    }
}

fn pane_columns(page: Page, panes: usize) -> usize {
    let dividers = panes.saturating_sub(1) * DIVIDER.chars().count();
    page.columns.saturating_sub(dividers) / panes.max(1)
}

/// The first step at which the two stand at different nodes, or take steps of different kinds.
fn parting(left: &Record, right: &Record) -> Option<usize> {
    let first_difference = left.steps.iter().zip(&right.steps).position(|(ours, theirs)| {
        // Up to here both have taken the same way, so the ply and the place tell nodes apart.
        let [our_node, their_node] = [&left.nodes[ours.node], &right.nodes[theirs.node]];
        our_node.ply != their_node.ply
            || our_node.index != their_node.index
            || std::mem::discriminant(&ours.event) != std::mem::discriminant(&theirs.event)
    });
    let shorter = left.steps.len().min(right.steps.len());
    first_difference.or((left.steps.len() != right.steps.len()).then_some(shorter))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Num, Span};
    use crate::games::Uniform;
    use crate::render::search;
    use crate::report::{Algorithm, Budget, Laziness, Options, run};
    use crate::search::Side;
    use crate::tree::{Branching, GameTree, Position};
    use itertools::Itertools;

    const SCREEN: Page = Page { columns: 80, lines: 24 };

    fn watched(tree: &GameTree, algorithm: Algorithm) -> Report {
        let budget = Budget { keeps_start: true, ..Budget::default() };
        let laziness = Laziness::of(tree).unwrap();
        laziness.watch(tree, || run(tree, algorithm, &Options::default(), budget)).unwrap()
    }

    fn row_of(leaves: i64, branching: usize) -> GameTree {
        let row = (0..leaves).map(|n| GameTree::leaf(Num::Int((leaves - n) % 10), Span::NOWHERE));
        let branching = Branching::Even(branching);
        GameTree::from_row(row.collect(), &branching, Side::Max, Span::NOWHERE).unwrap()
    }

    fn screens(reports: &[&Report], page: Page) -> Vec<String> {
        let walk = Walkthrough::new(reports, page).unwrap().unwrap();
        (0..=walk.last()).map(|at| walk.screen(at).iter().join("\n")).collect()
    }

    #[test]
    fn a_generated_leaf_is_blank_until_it_is_read() {
        let tree = Position::Uniform(Uniform::new(2, 1)).tree(Span::NOWHERE);
        let screens = screens(&[&watched(&tree, Algorithm::ALPHA_BETA)], SCREEN);
        let blanks =
            screens.iter().map(|screen| screen.lines().nth(2).unwrap().matches('_').count());
        assert_eq!(blanks.collect_vec(), [2, 1, 1, 0, 0, 0]);
    }

    #[test]
    fn each_search_lights_a_line_of_its_own_listing() {
        let tree = row_of(9, 3);
        let [fold, plain] =
            [Algorithm::LAZY_NEGAMAX, Algorithm::ALPHA_BETA].map(|it| watched(&tree, it));
        let screens = screens(&[&fold, &plain], Page { columns: 160, lines: 40 });
        let at_cutoff = screens.iter().find(|screen| screen.contains("cutoff:")).unwrap();
        assert!(at_cutoff.contains("▶     if α ≥ β: break with best"), "{at_cutoff}");
        assert!(at_cutoff.contains("▶       if α ≥ β: skip the rest"), "{at_cutoff}");
    }

    #[test]
    fn the_step_at_which_two_searches_part_is_marked() {
        let tree = row_of(9, 3);
        let [pruning, full] =
            [Algorithm::ALPHA_BETA, Algorithm::MINIMAX].map(|it| watched(&tree, it));
        let screens = screens(&[&pruning, &full], SCREEN);
        let parting = screens.iter().filter(|screen| screen.contains("Here the two")).exactly_one();
        assert!(parting.unwrap().contains("cutoff:"));
    }

    #[test]
    fn the_picture_has_the_numbers_of_the_sentences_in_the_view_of_the_mover() {
        let mut report = watched(&row_of(9, 3), Algorithm::ALPHA_BETA);
        report.options.as_mover = true;
        let screens = screens(&[&report], SCREEN);
        let at_cutoff = screens.iter().find(|screen| screen.contains("cutoff:")).unwrap();
        assert!(at_cutoff.contains("with α = -6, β = -7"), "{at_cutoff}");
        assert!(at_cutoff.contains("α -6 ≥ β -7") && at_cutoff.contains("min = -7"), "{at_cutoff}");
    }

    #[test]
    fn a_tree_is_drawn_top_down_wherever_its_result_is() {
        let report = watched(&row_of(16, 2), Algorithm::ALPHA_BETA);
        for columns in 50..120 {
            let result = search::report(&report, Page { columns, lines: 100 }).unwrap();
            let walk = Walkthrough::new(&[&report], Page { columns, ..SCREEN }).unwrap().unwrap();
            let first = walk.screen(0);
            assert_eq!(
                first[1].to_string().contains('┴'),
                result[1].to_string().contains('━'),
                "{columns}"
            );
            assert!(first.len() <= SCREEN.lines);
        }
    }
}
