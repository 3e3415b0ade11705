//! The built-in games keep their promises.

use lazymax::games::{ConnectFour, Order, TicTacToe, Uniform};
use lazymax::search::promises::check;

#[test]
fn tic_tac_toe_keeps_its_promises() {
    check(&TicTacToe::default()).for_solving().unwrap();
    check(&TicTacToe::default()).for_deepening().unwrap();
}

#[test]
fn connect_four_keeps_its_promises() {
    check(&ConnectFour::default()).for_solving().unwrap();
    check(&ConnectFour::default()).nodes(1_000_000).for_deepening().unwrap();
    let ending: ConnectFour = "2252576253462244111563365343671351441".parse().unwrap();
    check(&ending).for_deepening().unwrap();
}

#[test]
fn uniform_trees_keep_their_promises() {
    for order in [Order::Random, Order::Best, Order::Worst] {
        for (branching, depth) in [(0, 1), (1, 30), (3, 0), (3, 5), (20, 40)] {
            let tree = Uniform::new(branching, depth).order(order);
            check(&tree).nodes(20_000).for_deepening().unwrap();
        }
    }
}

#[test]
fn a_seed_repeats_a_check() {
    let root = ConnectFour::default();
    let report = |seed| check(&root).seed(seed).for_deepening().unwrap();
    assert_eq!(report(1), report(1));
    assert!((2..6).any(|seed| report(seed) != report(1)));
}
