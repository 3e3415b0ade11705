//! The Ludo board: a loop of tiles, run clockwise, with yards, home paths and scores inside it.

use crate::games::Ludo;
use crate::render::page::Lines;
use crate::render::style::{Colour, Role, Styled, paint, styled};
use itertools::Itertools;

const COLOURS: [Colour; 3] = [Colour::Red, Colour::Green, Colour::Blue];

// The progress of a token that is off the track: in the yard, on the home path, or at the goal.
const YARD: i32 = -1;
const HOME: [i32; 2] = [50, 51];
const GOAL: i32 = 52;

/// The last row, and the last column of tiles.
const BOTTOM: usize = 13;
const RIGHT: usize = 12;

/// A row, and the column on which a text is centred.
type BoardCell = (usize, usize);

/// Where one player's own places lie.
struct Corner {
    /// The entry tile while it is empty, with the way that tokens go.
    entry: &'static str,
    yard: BoardCell,
    /// The arrows from the yard onto the track, and from the track onto the home path.
    arrows: [(BoardCell, &'static str); 2],
    home: [BoardCell; 2],
    goal: BoardCell,
}

const CORNERS: [Corner; 3] = [
    Corner {
        entry: "r↑",
        yard: (1, 12),
        arrows: [((1, 6), "←"), ((2, 6), "→")],
        home: [(2, 10), (2, 16)],
        goal: (2, 25),
    },
    Corner {
        entry: "g↓",
        yard: (3, 65),
        arrows: [((3, 70), "→"), ((2, 70), "←")],
        home: [(2, 66), (2, 60)],
        goal: (2, 52),
    },
    Corner {
        entry: "b←",
        yard: (12, 33),
        arrows: [((12, 38), "↓"), ((12, 44), "↑")],
        home: [(11, 44), (10, 44)],
        goal: (9, 45),
    },
];

/// The middle of the first of the three lines with tokens and scores.
const SCORES: BoardCell = (5, 38);

pub fn name(player: usize) -> Styled {
    tinted(player, Ludo::PLAYERS[player])
}

pub fn board(game: &Ludo) -> Lines {
    let track = (0..50).map(|tile| (cell(tile), track_tile(game, tile)));
    let pieces = track.chain((0..3).flat_map(|player| own_places(game, player)));
    let pieces = pieces.sorted_by_key(|(cell, _)| *cell).chunk_by(|((row, _), _)| *row);
    let rows = pieces.into_iter().map(|(_, pieces)| pieces.fold(Styled::default(), append));
    rows.chain([status(game)]).collect()
}

/// `line` with `text` after it, centred on its cell. The top and bottom rows join their tiles.
fn append(line: Styled, ((row, middle), text): (BoardCell, Styled)) -> Styled {
    let space = middle.saturating_sub(line.width() + text.width() / 2);
    if (row == 0 || row == BOTTOM) && line.width() > 0 {
        styled![line, paint(Role::Faint, "─".repeat(space)), text]
    } else {
        styled![line, " ".repeat(space), text]
    }
}

/// Tile 1 is the top left corner, so that the home paths of Red and Green face each other.
fn cell(tile: usize) -> BoardCell {
    let lap = 2 * (RIGHT + BOTTOM);
    let (row, column) = match (tile + lap - 1) % lap {
        step if step <= RIGHT => (0, step),
        step if step <= RIGHT + BOTTOM => (step - RIGHT, RIGHT),
        step if step <= lap - BOTTOM => (BOTTOM, lap - BOTTOM - step),
        step => (lap - step, 0),
    };
    (row, 2 + 6 * column)
}

fn track_tile(game: &Ludo, tile: usize) -> Styled {
    let mut tokens = (0..3).flat_map(|player| game.tokens()[player].map(|token| (player, token)));
    let token = tokens.find(|&(player, progress)| Ludo::tile(player, progress) == Some(tile));
    let enters_here = (0..3).find(|&player| Ludo::tile(player, 0) == Some(tile));
    match (token, enters_here) {
        (Some((player, progress)), _) => stack(game, player, progress),
        (None, Some(player)) => tinted(player, CORNERS[player].entry),
        (None, None) => paint(Role::Faint, "○"),
    }
}

/// A letter for each of the player's tokens that has this progress.
fn letters(game: &Ludo, player: usize, progress: i32) -> String {
    let count = game.tokens()[player].iter().filter(|&&token| token == progress).count();
    Ludo::PLAYERS[player][..1].repeat(count)
}

/// `G46`, or `GG46` for two tokens.
fn stack(game: &Ludo, player: usize, progress: i32) -> Styled {
    paint(Role::Token(COLOURS[player]), format!("{}{progress}", letters(game, player, progress)))
}

fn own_places(game: &Ludo, player: usize) -> impl Iterator<Item = (BoardCell, Styled)> {
    let corner = &CORNERS[player];
    let in_yard = format!("yard {:·<3}", letters(game, player, YARD));
    let in_goal = format!("goal {:·<3}", letters(game, player, GOAL));
    let places = [
        (corner.yard, tinted(player, &in_yard)),
        (corner.home[0], home_tile(game, player, HOME[0])),
        (corner.home[1], home_tile(game, player, HOME[1])),
        (corner.goal, tinted(player, &in_goal)),
        ((SCORES.0 + player, SCORES.1), score(game, player)),
    ];
    places.into_iter().chain(corner.arrows.map(|(cell, arrow)| (cell, tinted(player, arrow))))
}

fn home_tile(game: &Ludo, player: usize, progress: i32) -> Styled {
    let is_taken = game.tokens()[player].contains(&progress);
    if is_taken { stack(game, player, progress) } else { tinted(player, "○") }
}

/// `text` in the colour of `player`.
fn tinted(player: usize, text: &str) -> Styled {
    paint(Role::Player(COLOURS[player]), text)
}

fn score(game: &Ludo, player: usize) -> Styled {
    let tokens = game.tokens()[player].map(|progress| match progress {
        YARD => "yard".to_owned(),
        GOAL => "goal".to_owned(),
        _ => format!("{progress:>4}"),
    });
    let name = tinted(player, &format!("{:<5}", Ludo::PLAYERS[player]));
    name.then(format!("  {}  {:>4} points", tokens.join(" "), game.scores()[player]))
}

fn status(game: &Ludo) -> Styled {
    match (game.winner(), game.roll()) {
        (Some(winner), _) => name(winner).then(" has won"),
        (None, Some(roll)) => name(game.mover()).then(format!(" has rolled {roll}")),
        (None, None) => name(game.mover()).then(" to roll"),
    }
}
