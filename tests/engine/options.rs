//! The options of a search, on the built-in games.

use lazymax::games::{ConnectFour, TicTacToe};
use lazymax::search::Counts;
use lazymax::search::engine::{Engine, Halt};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

fn chosen_move(root: TicTacToe, seed: u64) -> usize {
    Engine::new().search(&root).seed(seed).solve().unwrap().line[0]
}

#[test]
fn seeds_reach_every_best_move_and_no_other() {
    let root: TicTacToe = "....X....".parse().unwrap();
    assert_eq!(
        (0..40).map(|seed| chosen_move(root, seed)).collect::<BTreeSet<_>>(),
        BTreeSet::from([0, 2, 5, 7])
    );
    assert_eq!([0, 1, 2, 3].map(|seed| chosen_move(root, seed)), [7, 5, 5, 0]);
}

#[test]
fn the_sooner_win_is_preferred() {
    // Cell 9 wins at once, and cell 4 wins later.
    let root: TicTacToe = "XOO.X....".parse().unwrap();
    let Ok(outcome) = Engine::new().search(&root).deepen(9);
    assert_eq!((outcome.value, outcome.line), (1, vec![4]));
    for seed in 0..10 {
        let Ok(outcome) = Engine::new().search(&root).all_moves().seed(seed).deepen(9);
        assert_eq!((outcome.moves[0], outcome.line), (1, vec![4]));
    }
}

fn counts_to_depth_10(root: &ConnectFour, engine: &mut Engine<ConnectFour>) -> Counts {
    engine.search(root).deepen(10).unwrap().counts
}

#[test]
fn a_cleared_engine_repeats_itself_to_the_node() {
    let root: ConnectFour = "44".parse().unwrap();
    let mut engine = Engine::new();
    let first = counts_to_depth_10(&root, &mut engine);
    let warm = counts_to_depth_10(&root, &mut engine);
    engine.clear();
    assert_eq!(counts_to_depth_10(&root, &mut engine), first);
    assert!(warm.nodes < first.nodes);
}

#[test]
fn a_stopped_search_still_has_a_move() {
    let root = ConnectFour::new();
    let raised = AtomicBool::new(true);
    let mut engine = Engine::new();
    assert_eq!(engine.search(&root).interrupt(&raised).solve(), Err(Halt::Stopped));
    assert_eq!(
        engine.search(&root).threads(2).time(Duration::from_millis(20)).value(),
        Err(Halt::Stopped)
    );
    for threads in [1, 3] {
        let mut depths = Vec::new();
        let search = engine.search(&root).threads(threads).time(Duration::from_millis(20));
        let Ok(outcome) = search.deepen_with(42, |finished| depths.push(finished.depth));
        assert!(outcome.stopped && outcome.choice().is_some());
        assert_eq!(outcome.depth, depths.pop().unwrap_or(Some(0)));
    }
}

#[test]
fn progress_adds_up_to_the_count() {
    for threads in [1, 2] {
        let root = ConnectFour::new();
        let progress = AtomicU64::new(0);
        let Ok(outcome) =
            Engine::new().search(&root).threads(threads).progress(&progress).deepen(9);
        assert_eq!(progress.load(Relaxed), outcome.counts.nodes);
    }
}

#[test]
fn a_lost_game_is_drawn_out() {
    // Each move loses for O, but only cell 9 does not lose at once.
    let root: TicTacToe = "XO..X....".parse().unwrap();
    let Ok(outcome) = Engine::new().search(&root).deepen(9);
    assert_eq!((outcome.value, root.moves().nth(outcome.line[0])), (1, Some(9)));
}

#[test]
fn a_stride_ends_on_the_depth_asked_for() {
    let root = ConnectFour::new();
    let mut depths = Vec::new();
    let Ok(_) = Engine::new()
        .search(&root)
        .stride(3)
        .deepen_with(8, |outcome| depths.extend(outcome.depth));
    assert_eq!(depths, [2, 5, 8]);
}
