//! The position of a game on the page. The page keeps the moves so far, and they are played again
//! for each request.

use super::protocol::{BoardView, GameRequest, LoggedMove, OfferedMove, TokenView, TurnView};
use crate::base::Fault;
use crate::games::Ludo;
use crate::report::Seat;
use crate::search::Side;
use crate::session::play::{GAMES, GameSetup, GameState, GameTurn};
use crate::tree::Position;

pub struct ReplayedGame {
    pub state: GameState,
    log: Vec<LoggedMove>,
}

/// Plays the moves of `game`, up to the first that is not legal.
pub fn replay(game: &GameRequest) -> Result<ReplayedGame, Fault> {
    let rules = GAMES.into_iter().find(|rules| rules.name == game.game).ok_or_else(no_such_game)?;
    let seats = vec![Seat::Ai; rules.players.len()];
    let depth = game.depth.clamp(1, rules.max_depth);
    let mut state = GameState::new(GameSetup::new(rules, seats, depth, game.seed));
    let mut log = Vec::new();
    for label in &game.moves {
        let Ok(Some(turn)) = state.next_turn() else { break };
        let Some(chosen) = turn.find(label) else { break };
        state.make_move(&turn, chosen, None);
        let told = (&turn.describe(chosen)).into();
        log.push(LoggedMove { mover: turn.mover, asked: !turn.is_pass(), told });
    }
    Ok(ReplayedGame { state, log })
}

fn no_such_game() -> Fault {
    Fault::new("there is no such game")
}

pub fn board(game: &GameRequest) -> Result<BoardView, Fault> {
    let ReplayedGame { state, log } = replay(game)?;
    let position = state.board()?.position.ok_or_else(no_such_game)?;
    let cells = match position {
        Position::TicTacToe(game) => game.cells().map(owner).to_vec(),
        Position::ConnectFour(game) => game.cells().map(owner).to_vec(),
        Position::Ludo(_) | Position::Uniform(_) => Vec::new(),
    };
    Ok(BoardView {
        players: state.setup.rules.players.to_vec(),
        cells,
        tokens: if let Position::Ludo(game) = position { tokens(&game) } else { Vec::new() },
        entries: (0..Ludo::PLAYERS.len()).map(|player| Ludo::tile(player, 0)).collect(),
        turn: state.next_turn()?.as_ref().map(turn_view),
        winner: position.winner(),
        log,
    })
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
