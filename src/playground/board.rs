//! The position of a game on the page. The page keeps the moves so far, and they are played again
//! for each request.

use super::protocol::{BoardView, GameRequest, LoggedMove, OfferedMove, TokenView, TurnView};
use crate::base::Fault;
use crate::games::Ludo;
use crate::report::Seat;
use crate::search::Side;
use crate::session::play::{GAMES, GameSetup, GameState, GameTurn};
use crate::tree::Position;
use itertools::Itertools;

pub struct ReplayedGame {
    pub state: GameState,
    log: Vec<LoggedMove>,
    /// The position before the last move.
    previous: Option<Position>,
}

/// Plays the moves of `game`, up to the first that is not legal.
pub fn replay(game: &GameRequest) -> Result<ReplayedGame, Fault> {
    let rules = GAMES.into_iter().find(|rules| rules.name == game.game).ok_or_else(no_such_game)?;
    let seats = vec![Seat::Ai; rules.players.len()];
    let depth = game.depth.clamp(1, rules.max_depth);
    let mut state = GameState::new(GameSetup::new(rules, seats, depth, game.seed));
    let mut log = Vec::new();
    let mut previous = None;
    for label in &game.moves {
        let Ok(Some(turn)) = state.next_turn() else { break };
        let Some(chosen) = turn.find(label) else { break };
        previous = turn.board.position;
        state.make_move(&turn, chosen, None);
        let told = (&turn.describe(chosen)).into();
        log.push(LoggedMove { mover: turn.mover, asked: !turn.is_pass(), told });
    }
    Ok(ReplayedGame { state, log, previous })
}

fn no_such_game() -> Fault {
    Fault::new("there is no such game")
}

pub fn board(game: &GameRequest) -> Result<BoardView, Fault> {
    let ReplayedGame { state, log, previous } = replay(game)?;
    let position = state.board()?.position.ok_or_else(no_such_game)?;
    let cells = cells_of(position);
    let earlier_cells = previous.map(cells_of).unwrap_or_default();
    let winning_cells = match position {
        Position::TicTacToe(_) => cells_in_lines(&cells, 3, 3),
        Position::ConnectFour(_) => cells_in_lines(&cells, 7, 4),
        Position::Ludo(_) | Position::Uniform(_) => Vec::new(),
    };
    Ok(BoardView {
        players: state.setup.rules.players.to_vec(),
        last_cell: cells.iter().zip(&earlier_cells).position(|(now, before)| now != before),
        winning_cells,
        cells,
        tokens: if let Position::Ludo(game) = position { tokens(&game) } else { Vec::new() },
        entries: (0..Ludo::PLAYERS.len()).map(|player| Ludo::tile(player, 0)).collect(),
        turn: state.next_turn()?.as_ref().map(turn_view),
        winner: position.winner(),
        log,
    })
}

/// The owner of each cell, in reading order.
fn cells_of(position: Position) -> Vec<Option<usize>> {
    match position {
        Position::TicTacToe(game) => game.cells().map(owner).to_vec(),
        Position::ConnectFour(game) => game.cells().map(owner).to_vec(),
        Position::Ludo(_) | Position::Uniform(_) => Vec::new(),
    }
}

/// The cells that lie in a line of `length` of one player, on a board of so many `columns`.
fn cells_in_lines(cells: &[Option<usize>], columns: usize, length: usize) -> Vec<usize> {
    // Each direction is a number of rows down, and a number of columns to the right.
    const DIRECTIONS: [(usize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
    let mut found = Vec::new();
    for (start, (down, right)) in (0..cells.len()).cartesian_product(DIRECTIONS) {
        let places =
            std::iter::successors(Some((start / columns, start % columns)), |&(row, column)| {
                Some((row + down, column.checked_add_signed(right).filter(|next| *next < columns)?))
            });
        let line = places.map(|(row, column)| row * columns + column).take(length).collect_vec();
        let is_owned = line.iter().all(|&cell| cells.get(cell) == Some(&cells[start]));
        if line.len() == length && cells[start].is_some() && is_owned {
            found.extend(line);
        }
    }
    found.into_iter().sorted().dedup().collect()
}

/// The player who has taken a cell, counted from 0.
fn owner(cell: Option<Side>) -> Option<usize> {
    cell.map(|side| usize::from(side == Side::Min))
}

fn tokens(game: &Ludo) -> Vec<TokenView> {
    let mut tokens = Vec::new();
    for player in 0..Ludo::PLAYERS.len() {
        for progress in game.tokens()[player] {
            tokens.push(TokenView { player, progress, tile: Ludo::tile(player, progress) });
        }
    }
    tokens
}

fn turn_view(turn: &GameTurn) -> TurnView {
    let moves = turn.moves.iter().map(|legal| OfferedMove {
        label: legal.label.clone(),
        told: legal.describe(&turn.board).to_string(),
    });
    TurnView { mover: turn.mover, roll: turn.roll, moves: moves.collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::playground::protocol::Opponent;

    fn after(game: &str, moves: &str) -> BoardView {
        let moves = moves.chars().map(String::from).collect();
        board(&GameRequest { game: game.into(), seed: 0, depth: 1, opponent: Opponent::Ai, moves })
            .unwrap()
    }

    #[test]
    fn the_last_disc_and_the_winning_four_are_marked() {
        let won = after("connect-four", "1122334");
        assert_eq!(won.winning_cells, [35, 36, 37, 38]);
        assert_eq!(won.last_cell, Some(38));
        assert_eq!(after("tic-tac-toe", "31527").winning_cells, [2, 4, 6]);
        assert_eq!(after("tic-tac-toe", "").last_cell, None);
    }

    #[test]
    fn a_line_does_not_run_over_the_edge() {
        assert!(after("tic-tac-toe", "27394").winning_cells.is_empty());
    }
}
