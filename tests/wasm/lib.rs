//! The engine and Monte Carlo search as a WebAssembly module, for `searches.test.mjs` to call.
//!
//! Naming an import or an export is all that is `unsafe` here. No two of the names are the same.

#![cfg(target_family = "wasm")]

use lazymax::games::{ConnectFour, TicTacToe};
use lazymax::search::engine::{Engine, Halt};
use lazymax::search::mcts::Mcts;
use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since some fixed moment.
    safe fn now() -> f64;
    /// Hands the next number of an answer to the test.
    safe fn report(number: f64);
}

fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

fn milliseconds(count: u32) -> Duration {
    Duration::from_millis(count.into())
}

/// The first player wins by force, in column 3 or 6.
fn won_position() -> ConnectFour {
    "4455".parse().expect("the moves are legal")
}

fn report_column(position: &ConnectFour, choice: Option<usize>) {
    let column = choice.and_then(|index| position.moves().nth(index));
    report(column.expect("there is a move").into());
}

/// Reports the value of each answer to an opening in a corner.
#[unsafe(no_mangle)]
pub extern "C" fn solve_tic_tac_toe() {
    let position: TicTacToe = "X........".parse().expect("the board is legal");
    let outcome = Engine::new().search(&position).all_moves().solve().expect("there is no limit");
    for value in outcome.moves {
        report(value.into());
    }
}

/// Reports the column and the points of the win.
#[unsafe(no_mangle)]
pub extern "C" fn deepen_to_a_win() {
    let position = won_position();
    let Ok(outcome) = Engine::new().search(&position).deepen(20);
    report_column(&position, outcome.choice());
    report((outcome.value / ConnectFour::POINT).into());
}

/// Reports the column, the depth that was finished, and 1 if the search was stopped.
#[unsafe(no_mangle)]
pub extern "C" fn deepen_for(limit: u32) {
    let position = ConnectFour::new();
    let Ok(outcome) =
        Engine::new().search(&position).time_by(clock, milliseconds(limit)).deepen(42);
    report_column(&position, outcome.choice());
    report(outcome.depth.unwrap_or(0).into());
    report(outcome.stopped.into());
}

/// Reports 1 if the search was stopped.
#[unsafe(no_mangle)]
pub extern "C" fn solve_for(limit: u32) {
    let position = ConnectFour::new();
    let result = Engine::new().search(&position).time_by(clock, milliseconds(limit)).solve();
    report(matches!(result, Err(Halt::Stopped)).into());
}

/// Reports the visits of each first move at tic-tac-toe.
#[unsafe(no_mangle)]
pub extern "C" fn sample_tic_tac_toe(playouts: u32, seed: u32) {
    let mut mcts = Mcts::new(TicTacToe::new()).wins_only().seed(seed.into());
    let Ok(outcome) = mcts.search().playouts(playouts.into()).run();
    for each in outcome.moves {
        report(each.visits as f64);
    }
}

/// Reports the column and the playouts that were made.
#[unsafe(no_mangle)]
pub extern "C" fn sample_for(limit: u32) {
    let mut mcts = Mcts::new(ConnectFour::new()).wins_only();
    let Ok(outcome) = mcts.search().time_by(clock, milliseconds(limit)).run();
    report_column(mcts.root(), outcome.choice);
    report(outcome.playouts as f64);
}
