//! Finds the mates in two chess puzzles, or searches the position that is given in FEN for five
//! seconds.

mod board;

use board::Board;
use lazymax::search::engine::{Engine, Outcome, Selective};
use shakmaty::{Move, san::SanPlus};
use std::{env, error::Error, time::Duration};

const MATE_IN_TWO: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const MATE_IN_THREE: &str = "r5rk/5p1p/5R2/4B3/8/8/7P/7K w - - 0 1";

/// The outcome of a search from `root`, and its line in algebraic notation.
fn analyse(root: &Board, ways: &[Selective], depth: u32) -> (Outcome<i16, Move>, Vec<String>) {
    let mut engine = Engine::new();
    let search = engine.search_moves(root).selective(ways).time(Duration::from_secs(5));
    let Ok(outcome) = search.deepen(depth);
    let line = outcome.line.iter().scan(root.position.clone(), |position, &next| {
        Some(SanPlus::from_move_and_play_unchecked(position, next).to_string())
    });
    let line = line.collect();
    (outcome, line)
}

fn main() -> Result<(), Box<dyn Error>> {
    let given = env::args().nth(1);
    let ways = if given.is_some() { Selective::ALL } else { &[] };
    for fen in given.as_deref().map_or(vec![MATE_IN_TWO, MATE_IN_THREE], |fen| vec![fen]) {
        let (outcome, line) = analyse(&fen.parse()?, ways, u32::MAX);
        let verdict = match outcome.value.abs() {
            i16::MAX => "mate".to_owned(),
            _ => format!("{:+.2}", f32::from(outcome.value) / 100.0),
        };
        println!("{fen}\n  {verdict}: {} ({} nodes)", line.join(" "), outcome.counts.nodes);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use lazymax::search::Estimate;
    use lazymax::search::promises::check_moves;

    fn deepen(fen: &str, depth: u32) -> Outcome<i16, Move> {
        let Ok(outcome) = Engine::new().search_moves(&fen.parse::<Board>().unwrap()).deepen(depth);
        outcome
    }

    #[test]
    fn keeps_its_promises() {
        let castling = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
        for root in [Board::from(shakmaty::Chess::default()), castling.parse().unwrap()] {
            check_moves(&root).for_deepening().unwrap();
        }
    }

    #[test]
    fn finds_the_mates() {
        for (fen, key, plies) in [(MATE_IN_TWO, "Ra6", 3), (MATE_IN_THREE, "Ra6+", 5)] {
            let (outcome, line) = analyse(&fen.parse().unwrap(), &[], 9);
            assert_eq!((outcome.value, outcome.proven), (i16::MAX, true));
            assert_eq!((line[0].as_str(), line.len()), (key, plies));
            assert!(line[plies - 1].ends_with('#'));
        }
    }

    #[test]
    fn takes_a_mate_in_one_over_checks_that_mate_later() {
        let outcome = deepen("7r/4Q2p/8/1P2Nppk/1P5P/2K1n3/P3P3/Rb2B1R1 w - - 6 41", 20);
        assert_eq!(outcome.line.len(), 1);
        assert_eq!((outcome.line[0].to_string(), outcome.proven), ("Qe7xg5".to_owned(), true));
    }

    #[test]
    fn sees_the_recapture_beyond_its_depth() {
        let outcome = deepen("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1", 1);
        assert!(!outcome.line[0].is_capture() && outcome.value > 600);
    }

    #[test]
    fn does_not_stand_pat_in_a_fork_with_check() {
        let fen = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";
        let Ok(estimate) = fen.parse::<Board>().unwrap().estimate();
        assert!(estimate < -100 && deepen(fen, 1).value > 200);
    }

    #[test]
    fn a_perpetual_check_is_a_draw() {
        assert_eq!(deepen("6k1/6p1/8/7Q/8/7K/1q6/r7 w - - 0 1", 6).value, 0);
    }

    #[test]
    fn takes_the_opposition_in_fines_position_70() {
        let outcome = std::thread::Builder::new()
            .stack_size(16 << 20)
            .spawn(|| deepen("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1", 26));
        let outcome = outcome.unwrap().join().unwrap();
        assert!(outcome.counts.nodes < 600_000 && !outcome.stopped);
        assert_eq!(outcome.line[0].to_string(), "Ka1-b1");
    }

    #[test]
    fn a_won_ending_is_never_scored_as_a_draw() {
        let root: Board = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".parse().unwrap();
        let mut engine = Engine::new();
        let Ok(_) =
            engine.search_moves(&root).deepen_with(14, |so_far| assert!(so_far.value > 100));
        assert!(deepen("4k3/8/4K3/4P3/8/8/8/8 w - - 0 1", 12).value > 800);
    }
}
