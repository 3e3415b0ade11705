//! One screen for each step of a search.

use super::page::{Lines, Page};
use super::picture::Picture;
use super::search::{filled, summary};
use super::sentence::Narrator;
use super::style::{Role, Styled, paint, styled};
use super::words::{grouped, name, number, pass};
use crate::base::Fault;
use crate::report::{Record, Report};

/// The lines under the picture, on a screen that is wide enough for them.
const FOOT: usize = 7;

const KEYS: &str = "→ next, ← back, c next cutoff, Home first, End last, q quit";

pub struct Walk<'a> {
    report: &'a Report,
    record: Record,
    picture: Picture,
    /// The whole screen.
    page: Page,
}

impl Walk<'_> {
    /// `None` if the report has no steps.
    pub fn new(report: &Report, page: Page) -> Result<Option<Walk<'_>>, Fault> {
        let Some(record) = report.record.as_ref().filter(|record| !record.steps.is_empty()) else {
            return Ok(None);
        };
        let record = filled(record, page)?;
        Ok(Some(Walk { report, picture: fit(&record, page), record, page }))
    }

    pub fn resize(&mut self, page: Page) {
        (self.picture, self.page) = (fit(&self.record, page), page);
    }

    pub fn len(&self) -> usize {
        self.record.steps.len()
    }

    pub fn next_cutoff(&self, at: usize) -> Option<usize> {
        (at + 1..self.len()).find(|&at| self.record.steps[at].event.skips())
    }

    /// The screen after step `at`, counted from 0.
    pub fn frame(&self, at: usize) -> Lines {
        let (step, page) = (&self.record.steps[at], self.page);
        let narrator = Narrator { record: &self.record, as_mover: self.report.options.as_mover };
        let bounds = narrator.window(step).map_or(String::new(), |window| {
            format!(" with α = {}, β = {}", number(&window.alpha), number(&window.beta))
        });
        let count = format!("step {} of {}", grouped(at as u64 + 1), grouped(self.len() as u64));
        let here = styled![
            paint(Role::Strong, count),
            ", at ",
            name(&self.record, step.node),
            bounds,
            pass(&self.record, at)
        ];
        let end = if at + 1 == self.len() { summary(self.report, page) } else { Vec::new() };
        let mut told = [page.wrap(here), page.wrap(narrator.sentence(step))].concat();
        for line in end {
            told.extend(if line.width() > page.columns { page.wrap(line) } else { vec![line] });
        }
        told.resize(told.len().max(FOOT - 2), Styled::default());
        let foot = [vec![Styled::default()], told, page.aside(KEYS)].concat();
        let mut lines = self.picture.draw(&self.record.after(at + 1), Some(step.node));
        let space = page.lines.saturating_sub(foot.len());
        let row = self.picture.row(step.node).unwrap_or(0);
        lines.drain(..row.saturating_sub(space / 2).min(lines.len().saturating_sub(space)));
        lines.truncate(space);
        lines.iter().chain(&foot).map(|line| line.clipped(page.columns)).collect()
    }
}

/// Top-down if that fits the screen; otherwise an outline, which scrolls.
fn fit(record: &Record, page: Page) -> Picture {
    Some(Picture::fit(record, Page { lines: page.lines.saturating_sub(FOOT), ..page }, true))
        .filter(Picture::is_top_down)
        .unwrap_or_else(|| Picture::fit(record, Page { lines: usize::MAX, columns: 0 }, true))
}
