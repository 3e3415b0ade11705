//! One screen for each step of a search.

use super::page::{Lines, Page};
use super::picture::Picture;
use super::search::{filled, summary};
use super::sentence::Narrator;
use super::style::{Role, Styled, paint, styled};
use super::words::{grouped, name, number, pass};
use crate::base::Fault;
use crate::report::{Record, Report, SearchState};

/// The lines under the picture, on a screen that is wide enough for them.
const FOOT: usize = 7;

const KEYS: &str = "→ next, ← back, c next cutoff, Home first, End last, q quit";

pub struct Walkthrough<'a> {
    report: &'a Report,
    /// The report's record, filled.
    record: Record,
    picture: Picture,
    /// The whole screen.
    page: Page,
}

impl Walkthrough<'_> {
    /// `None` if the report has no steps.
    pub fn new(report: &Report, page: Page) -> Result<Option<Walkthrough<'_>>, Fault> {
        let Some(record) = report.record().filter(|record| !record.steps.is_empty()) else {
            return Ok(None);
        };
        let record = filled(record, page)?;
        Ok(Some(Walkthrough { report, picture: fit(&record, page), record, page }))
    }

    pub fn resize(&mut self, page: Page) {
        self.picture = fit(&self.record, page);
        self.page = page;
    }

    /// The last step. Steps count from 0.
    pub fn last(&self) -> usize {
        self.record.steps.len() - 1
    }

    pub fn next_cutoff(&self, at: usize) -> Option<usize> {
        (at + 1..=self.last()).find(|&at| self.record.steps[at].event.skips())
    }

    /// The screen after step `at`.
    pub fn screen(&self, at: usize) -> Lines {
        let state = self.record.state_after(at + 1);
        let node = self.record.steps[at].node;
        let foot = self.foot(&state, at);
        let picture = self.picture.draw(&state.picture(), Some(node));
        // An outline scrolls, so that the current node stays near the middle.
        let room = self.page.lines.saturating_sub(foot.len());
        let row = self.picture.row(node).unwrap_or(0);
        let top = row.saturating_sub(room / 2).min(picture.len().saturating_sub(room));
        let visible = picture.iter().skip(top).take(room);
        visible.chain(&foot).map(|line| line.clipped(self.page.columns)).collect()
    }

    /// Where the search stands, what it does there, and the keys.
    fn foot(&self, state: &SearchState, at: usize) -> Lines {
        let page = self.page;
        let step = &self.record.steps[at];
        let narrator = Narrator { record: &self.record, as_mover: self.report.options.as_mover };
        let bounds = narrator.window(step).map_or(String::new(), |window| {
            format!(" with α = {}, β = {}", number(&window.alpha), number(&window.beta))
        });
        let steps = self.record.steps.len();
        let count = format!("step {} of {}", grouped(at as u64 + 1), grouped(steps as u64));
        let here = name(&self.record, step.node);
        let place = styled![paint(Role::Strong, count), ", at ", here, bounds, pass(state.pass())];
        let mut lines = [page.wrap(place), page.wrap(narrator.sentence(step))].concat();
        if at == self.last() {
            for line in summary(self.report, page) {
                lines.extend(if line.width() > page.columns {
                    page.wrap(line)
                } else {
                    vec![line]
                });
            }
        }
        // The blank line above and the keys below are the other two lines of the foot.
        lines.resize(lines.len().max(FOOT - 2), Styled::default());
        [vec![Styled::default()], lines, page.aside(KEYS)].concat()
    }
}

/// Top-down if that fits the screen; otherwise an outline of every node.
fn fit(record: &Record, page: Page) -> Picture {
    let above_foot = Page { lines: page.lines.saturating_sub(FOOT), ..page };
    let picture = Picture::fit(record, above_foot, true);
    if picture.is_top_down() {
        picture
    } else {
        Picture::fit(record, Page { lines: usize::MAX, columns: 0 }, true)
    }
}
