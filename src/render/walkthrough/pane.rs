//! One search on the screen: its tree, its listing with one line lit, and what it does there.

use super::blocks::{beside, scrolled, width};
use crate::base::Fault;
use crate::render::board;
use crate::render::figure::Listing;
use crate::render::page::{Lines, Page};
use crate::render::picture::Picture;
use crate::render::search::summary;
use crate::render::sentence::{Narrator, Story};
use crate::render::style::{Role, Styled, paint, styled};
use crate::render::words::{grouped, label, name, number, pass};
use crate::report::{Event, Record, Report};
use crate::search::Side;
use crate::tree::Turn;

/// The lines of the page on which a search draws its result. A pane draws what fits there, and
/// scrolls it.
const DRAWING_LINES: usize = 100;

/// The lines that are kept free for the words about a step, so that the rest does not jump.
const WORDS_LINES: usize = 4;

/// The most printed lines that are shown at one step.
const PRINTED_LINES: usize = 4;

/// A listing under a tall picture keeps this many lines.
const MIN_LISTING_LINES: usize = 3;

/// In a pane with fewer columns than this, the listing is indented half as far.
const NARROW: usize = 50;

/// What stands between a board, a tree and a listing in one row.
const GAP: &str = "    ";

pub struct Pane<'a> {
    report: &'a Report,
    story: Story,
    listing: Listing,
    picture: Picture,
    /// The room that the tree and any board take at their largest.
    scene: Page,
    page: Page,
}

impl Pane<'_> {
    /// `None` if the report has no steps.
    pub fn new(report: &Report, columns: usize) -> Result<Option<Pane<'_>>, Fault> {
        let Some(record) = report.record().filter(|record| !record.steps.is_empty()) else {
            return Ok(None);
        };
        let page = Page { columns, lines: DRAWING_LINES };
        let story = Story::new(report, record, page)?;
        let listing = Listing::of(&story.record, &report.options, report.algorithm);
        let (picture, scene) = fit(report, &story, page);
        Ok(Some(Pane { report, story, listing, picture, scene, page }))
    }

    pub fn resize(&mut self, columns: usize) {
        self.page.columns = columns;
        (self.picture, self.scene) = fit(self.report, &self.story, self.page);
    }

    pub fn record(&self) -> &Record {
        &self.story.record
    }

    pub fn title(&self) -> Styled {
        paint(Role::Strong, label(&self.report.name))
    }

    pub fn last(&self) -> usize {
        self.record().steps.len() - 1
    }

    pub fn next_cutoff(&self, at: usize) -> Option<usize> {
        (at + 1..=self.last()).find(|&at| self.record().steps[at].event.skips())
    }

    /// At most so many `rows` that show the search after step `at`.
    pub fn screen(&self, at: usize, rows: usize) -> Lines {
        let at = at.min(self.last());
        let words = self.words(at);
        // One blank line stands above the words.
        let room = rows.saturating_sub(words.len() + 1);
        let (code, lit) = self.code(at);
        let fits_beside = self.scene.columns + GAP.len() + width(&code) <= self.page.columns;
        let above = if fits_beside {
            let rows = room.min(self.scene.lines.max(code.len()));
            beside(&self.scene(at, rows), self.scene.columns, GAP, &scrolled(&code, lit, rows))
        } else {
            let scene_rows = self.scene.lines.min(room.saturating_sub(MIN_LISTING_LINES + 1));
            let code_rows = code.len().min(room.saturating_sub(scene_rows + 1));
            [self.scene(at, scene_rows), scrolled(&code, lit, code_rows)].join(&Styled::default())
        };
        [above, words].join(&Styled::default()).into_iter().take(rows).collect()
    }

    /// The tree in so many `rows`, after the board of the current position if it has one.
    fn scene(&self, at: usize, rows: usize) -> Lines {
        let node = self.record().steps[at].node;
        let now = self.story.timeline.as_made(self.record().state_after(at + 1).picture(), at + 1);
        let now = Narrator { record: &now, ..self.story.narrator() }.record_as_told();
        let tree = self.picture.draw(&now, Some(node));
        let tree = scrolled(&tree, self.picture.row(&now, node).unwrap_or(0), rows);
        let board_columns = board_columns(self.report);
        if board_columns == 0 {
            return tree;
        }
        let board = now.nodes[node].tree.as_ref().map(board::of).unwrap_or_default();
        beside(&scrolled(&board, 0, rows), board_columns, GAP, &tree)
    }

    /// The listing, and the row at which its lit line starts.
    fn code(&self, at: usize) -> (Lines, usize) {
        let step = &self.record().steps[at];
        let lit = self.listing.line_of(&step.event, self.record().nodes[step.node].turn());
        let mut lines = Lines::new();
        let mut lit_row = 0;
        for (index, code) in self.listing.code().into_iter().enumerate() {
            let is_lit = Some(index) == lit;
            if is_lit {
                lit_row = lines.len();
            }
            lines.extend(code_lines(code, is_lit, self.page));
        }
        (lines, lit_row)
    }

    /// Where the search stands, what it does there, and what is printed.
    fn words(&self, at: usize) -> Lines {
        let page = self.page;
        let mut lines = [page.wrap(self.place(at)), page.wrap(self.story.sentence(at))].concat();
        if self.is_negated_in_listing(at) {
            lines.extend(page.aside("The listing has these negated, as :view :mover tells them."));
        }
        let printed = self.story.printed(at);
        let hidden = printed.len().saturating_sub(PRINTED_LINES);
        lines.extend(printed.into_iter().take(PRINTED_LINES));
        if hidden > 0 {
            lines.extend(page.aside(format!("… {hidden} more, which `trace` shows")));
        }
        if at == self.last() {
            for line in summary(self.report, page) {
                lines.extend(if line.width() > page.columns {
                    page.wrap(line)
                } else {
                    vec![line]
                });
            }
        }
        lines.resize(lines.len().max(WORDS_LINES), Styled::default());
        lines
    }

    /// Whether step `at` weighs a child for MIN in MAX's numbers, beside the code of a negamax.
    fn is_negated_in_listing(&self, at: usize) -> bool {
        let step = &self.record().steps[at];
        let sections = self.report.algorithm.map_or(&[][..], |algorithm| algorithm.pseudocode);
        matches!(step.event, Event::Weigh { .. })
            && self.record().nodes[step.node].turn() == Some(Turn::Side(Side::Min))
            && !self.report.options.as_mover
            && sections.iter().any(|section| section.negates())
    }

    /// `step 3 of 17, at [1] with α = -∞, β = 3`.
    fn place(&self, at: usize) -> Styled {
        let record = self.record();
        let step = &record.steps[at];
        let bounds = self.story.narrator().window(step).map_or(String::new(), |window| {
            format!(" with α = {}, β = {}", number(&window.alpha), number(&window.beta))
        });
        let steps = record.steps.len() as u64;
        let count = format!("step {} of {}", grouped(at as u64 + 1), grouped(steps));
        let pass = pass(record.state_after(at + 1).pass());
        styled![paint(Role::Strong, count), ", at ", name(record, step.node), bounds, pass]
    }
}

/// One line of the listing after its mark, broken at spaces if it is too long for `page`.
fn code_lines(code: &str, is_lit: bool, page: Page) -> Lines {
    let (mark, role) = if is_lit { ("▶ ", Role::Current) } else { ("  ", Role::Faint) };
    let words = code.trim_start();
    let indent = code.len() - words.len();
    let indent = " ".repeat(if page.columns < NARROW { indent / 2 } else { indent });
    let room = Page { columns: page.columns.saturating_sub(indent.len() + 2), ..page };
    let marks = std::iter::once(mark).chain(std::iter::repeat("  "));
    let lines = marks.zip(room.wrap(paint(role, words)));
    lines.map(|(mark, line)| styled![mark, &indent, line]).collect()
}

/// The columns that the boards of the game take, or 0 if it has none.
fn board_columns(report: &Report) -> usize {
    width(&board::of(&report.tree))
}

/// The picture of the nodes that are ever made, and the room that it takes with its board.
fn fit(report: &Report, story: &Story, page: Page) -> (Picture, Page) {
    let board = board::of(&report.tree);
    let left = if board.is_empty() { 0 } else { width(&board) + GAP.len() };
    let made = story.timeline.as_made(story.narrator().record_as_told(), usize::MAX);
    let room = Page { columns: page.columns.saturating_sub(left), ..page };
    let picture = Picture::for_stepping(&made, room);
    let tree = picture.draw(&made, None);
    // The marks around the current node may take two more columns.
    let scene = Page { columns: left + width(&tree) + 2, lines: tree.len().max(board.len()) };
    (picture, scene)
}
