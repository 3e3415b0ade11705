//! Walking through a search on the terminal.

use super::ansi::ansi;
use super::console::Console;
use crate::render::page::Page;
use crate::render::search::summary;
use crate::render::style::Styled;
use crate::render::walkthrough::Walkthrough;
use crate::report::Report;
use crate::session::frontend::Stop;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use std::io::{self, Write, stdout};

/// The whole terminal, until this is dropped.
struct FullScreen;

impl FullScreen {
    fn take() -> io::Result<FullScreen> {
        terminal::enable_raw_mode()?;
        let screen = FullScreen;
        execute!(stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        execute!(stdout(), terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Walks through the `first` search, with any `second` one beside it.
pub fn run(first: &Report, second: Option<&Report>, console: &mut Console) -> Result<(), Stop> {
    let reports: Vec<&Report> = std::iter::once(first).chain(second).collect();
    let Some(mut walk) = Walkthrough::new(&reports, page(console))? else { return Ok(()) };
    console.progress.end();
    let screen = FullScreen::take()?;
    let mut at = 0;
    loop {
        draw(&walk.screen(at))?;
        match event::read()? {
            Event::Key(key) if key.kind == KeyEventKind::Release => {}
            Event::Key(key) if is_quit(key) => break,
            Event::Key(key) => at = step_after(key.code, at, &walk),
            Event::Resize(..) => walk.resize(page(console)),
            _ => {}
        }
    }
    drop(screen);
    reports.iter().try_for_each(|report| console.print(&summary(report, console.page(None))))
}

/// The step to show once `key` is pressed at step `at`.
fn step_after(key: KeyCode, at: usize, walk: &Walkthrough) -> usize {
    use KeyCode::{Backspace, Char, Down, End, Enter, Home, Left, Right, Up};
    match key {
        Right | Down | Enter | Char(' ' | 'n' | 'l' | 'j') => walk.last().min(at + 1),
        Left | Up | Backspace | Char('b' | 'p' | 'h' | 'k') => at.saturating_sub(1),
        Char('c') => walk.next_cutoff(at).unwrap_or(walk.last()),
        Home | Char('g') => 0,
        End | Char('G') => walk.last(),
        _ => at,
    }
}

fn is_quit(key: KeyEvent) -> bool {
    match key.code {
        KeyCode::Esc | KeyCode::Char('q') => true,
        KeyCode::Char('c' | 'd') => key.modifiers.contains(KeyModifiers::CONTROL),
        _ => false,
    }
}

/// The screen as a page.
fn page(console: &Console) -> Page {
    let rows = terminal::size().map(|(_, rows)| usize::from(rows)).ok().filter(|rows| *rows > 0);
    Page { lines: rows.unwrap_or(24), ..console.page(None) }
}

fn draw(lines: &[Styled]) -> io::Result<()> {
    for (line, row) in lines.iter().zip(0..u16::MAX) {
        queue!(stdout(), cursor::MoveTo(0, row), Clear(ClearType::CurrentLine))?;
        anstream::stdout().write_all(ansi(line).as_bytes())?;
    }
    execute!(stdout(), Clear(ClearType::FromCursorDown))
}
