//! Walking through a search on the terminal.

use super::ansi::ansi;
use super::console::Console;
use crate::render::page::Page;
use crate::render::search::summary;
use crate::render::style::Styled;
use crate::render::walk::Walk;
use crate::report::Report;
use crate::session::frontend::Stop;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use std::io::{self, Write, stdout};

/// The whole terminal, until this is dropped.
struct Screen;

impl Screen {
    fn take() -> io::Result<Screen> {
        terminal::enable_raw_mode()?;
        let screen = Screen;
        execute!(stdout(), EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        execute!(stdout(), terminal::EnableLineWrap, cursor::Show, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

pub fn run(report: &Report, console: &mut Console) -> Result<(), Stop> {
    let Some(mut walk) = Walk::new(report, page(console))? else { return Ok(()) };
    console.progress.end();
    let (screen, last, mut at) = (Screen::take()?, walk.len().saturating_sub(1), 0);
    loop {
        draw(&walk.frame(at))?;
        let key = match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Resize(..) => {
                walk.resize(page(console));
                continue;
            }
            _ => continue,
        };
        at = match key.code {
            _ if is_quit(key) => break,
            KeyCode::Right
            | KeyCode::Down
            | KeyCode::Enter
            | KeyCode::Char(' ' | 'n' | 'l' | 'j') => last.min(at + 1),
            KeyCode::Left
            | KeyCode::Up
            | KeyCode::Backspace
            | KeyCode::Char('b' | 'p' | 'h' | 'k') => at.saturating_sub(1),
            KeyCode::Char('c') => walk.next_cutoff(at).unwrap_or(last),
            KeyCode::Home | KeyCode::Char('g') => 0,
            KeyCode::End | KeyCode::Char('G') => last,
            _ => at,
        };
    }
    drop(screen);
    console.print(&summary(report, console.page(None)))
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
