//! The engine plays a game of Othello against itself.

mod board;

use board::{Board, PASS};
use lazymax::search::engine::{Engine, Moves, Selective};
use std::time::Duration;

fn name(square: u8) -> String {
    match square {
        PASS => "pass".to_owned(),
        _ => format!("{}{}", char::from(b'a' + square % 8), square / 8 + 1),
    }
}

fn main() {
    let mut engine = Engine::new();
    let mut board = Board::default();
    loop {
        let search = engine.search_moves(&board).selective(Selective::ALL);
        let Ok(outcome) = search.time(Duration::from_millis(50)).deepen(u32::MAX);
        let Some(square) = outcome.choice() else {
            let ends = ["White wins", "a draw", "Black wins"];
            return println!(
                "{}",
                ends[usize::from(outcome.value >= 0) + usize::from(outcome.value > 0)]
            );
        };
        println!("{:4} {:+6} at depth {}", name(square), outcome.value, outcome.depth.unwrap_or(0));
        board = board.play(square);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use lazymax::search::promises::check_moves;
    use lazymax::search::{Counts, Limit, minimax};

    #[test]
    fn keeps_its_promises() {
        let report = check_moves(&Board::default()).for_deepening().unwrap();
        assert_eq!(report.finished, report.playouts);
    }

    #[test]
    fn has_the_known_numbers_of_openings() {
        let first: Vec<_> = Board::default().moves().map(name).collect();
        assert_eq!(first, ["d3", "c4", "f5", "e6"]);
        let mut counts = Counts::default();
        let Ok(plain) = minimax(&Limit::new(Board::default(), 7), &mut counts);
        assert_eq!(counts.leaves, 55_092);
        let Ok(outcome) = Engine::new().search_moves(&Board::default()).deepen(7);
        assert_eq!((outcome.value, outcome.line.len()), (plain.value, 7));
    }
}
