//! The rules of the built-in games by known counts, and their knowledge against plain search.

use lazymax::games::{ConnectFour, ConnectFourError, TicTacToe, TicTacToeError};
use lazymax::search::engine::{Engine, Game};
use lazymax::search::{Counts, Estimate, Limit, Node, Score, Side, Tree, Window};
use lazymax::search::{lazy_negamax, minimax};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;
use std::convert::Infallible;
use std::fmt::Debug;
use std::str::FromStr;

fn children<T: Tree<Error = Infallible>>(tree: &T) -> Vec<T> {
    match tree.node() {
        Ok(Node::Turn(_, children)) => children.collect(),
        _ => Vec::new(),
    }
}

fn perft<T: Tree<Error = Infallible>>(tree: &T, depth: u32) -> usize {
    match tree.node() {
        Ok(Node::Turn(_, children)) if depth == 1 => children.size_hint().0,
        Ok(Node::Turn(_, children)) => children.map(|child| perft(&child, depth - 1)).sum(),
        _ => 0,
    }
}

fn value_of<T: Tree<Value: Score, Error = Infallible>>(tree: &T) -> T::Value {
    let Ok(best) = lazy_negamax(tree, Window::full(), &mut ());
    best.value
}

#[test]
fn tic_tac_toe_has_the_known_counts() {
    let mut all = Counts::default();
    let mut pruned = Counts::default();
    let Ok(best) = minimax(&TicTacToe::new(), &mut all);
    let Ok(_) = lazy_negamax(&TicTacToe::new(), Window::full(), &mut pruned);
    assert_eq!((best.value, all.nodes, all.leaves, pruned.nodes), (0, 549_946, 255_168, 18_297));
}

#[test]
fn just_the_reachable_boards_of_tic_tac_toe_parse_and_all_are_solved() {
    let mut reachable = HashSet::new();
    let mut open = vec![TicTacToe::new()];
    while let Some(position) = open.pop() {
        if reachable.insert(position) {
            open.extend(children(&position));
        }
    }
    let texts = (0..3_usize.pow(9)).map(|number| {
        (0..9).map(|cell| ['.', 'X', 'O'][number / 3_usize.pow(cell) % 3]).collect::<String>()
    });
    let parsed: HashSet<TicTacToe> = texts.filter_map(|text| text.parse().ok()).collect();
    assert_eq!((reachable.len(), &parsed), (5478, &reachable));
    let mut engine = Engine::new();
    for position in reachable {
        assert_eq!(position.to_string().parse(), Ok(position));
        assert_eq!(position.moves().len(), children(&position).len());
        assert_eq!(engine.search(&position).solve().unwrap().value, value_of(&position));
    }
}

fn refusal<G: FromStr + Debug>(text: &str) -> G::Err {
    text.parse::<G>().unwrap_err()
}

#[test]
fn impossible_positions_are_refused_with_the_reason() {
    assert_eq!(
        refusal::<TicTacToe>("XXXX....."),
        TicTacToeError::Counts { crosses: 4, noughts: 0 }
    );
    assert_eq!(refusal::<TicTacToe>("XXXOOO..."), TicTacToeError::TwoWinners);
    assert_eq!(refusal::<TicTacToe>("XXXOO.O.."), TicTacToeError::MoveAfterWin(Side::Max));
    assert_eq!(refusal::<TicTacToe>("X0......."), TicTacToeError::NoSuchMark('0'));
    assert_eq!(refusal::<TicTacToe>(&".".repeat(99)), TicTacToeError::Length(99));

    assert_eq!(
        refusal::<ConnectFour>("1111111"),
        ConnectFourError::FullColumn { number: 7, column: 1 }
    );
    assert_eq!(
        refusal::<ConnectFour>("48"),
        ConnectFourError::NoSuchColumn { number: 2, found: '8' }
    );
    assert_eq!(
        refusal::<ConnectFour>("0"),
        ConnectFourError::NoSuchColumn { number: 1, found: '0' }
    );
    assert_eq!(refusal::<ConnectFour>("12121212"), ConnectFourError::GameOver { number: 8 });
}

#[test]
fn connect_four_has_the_known_counts() {
    let counts = [1, 2, 3, 4, 5, 6, 7, 8].map(|depth| perft(&ConnectFour::new(), depth));
    assert_eq!(counts, [7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234]);
}

fn cells_held(position: &ConnectFour, side: Side) -> Vec<usize> {
    (0..42).filter(|&cell| position.cells()[cell] == Some(side)).collect()
}

#[test]
fn connect_four_shows_its_cells_and_moves() {
    let position: ConnectFour = "444444 1".parse().unwrap();
    let held = [Side::Max, Side::Min].map(|side| cells_held(&position, side));
    assert_eq!(held, [vec![10, 24, 35, 38], vec![3, 17, 31]]);
    assert_eq!((position.mover(), position.moves().collect()), (Side::Min, vec![3, 5, 2, 6, 1, 7]));
    for (column, child) in position.moves().zip(children(&position)) {
        assert_eq!(format!("4444441{column}").parse(), Ok(child));
    }
}

/// Whether nobody has won, and nobody can win with the next move.
fn is_quiet(child: &ConnectFour) -> bool {
    child.winner().is_none() && children(child).iter().all(|next| next.winner().is_none())
}

/// Random play in which, while it can be helped, nobody wins or offers a win.
fn positions(stones: std::ops::Range<usize>) -> impl Strategy<Value = ConnectFour> {
    vec(any::<prop::sample::Index>(), stones).prop_map(|picks| {
        picks.iter().fold(ConnectFour::new(), |position, pick| {
            let all = children(&position);
            let quiet: Vec<_> = all.iter().copied().filter(is_quiet).collect();
            [quiet, all].iter().find(|set| !set.is_empty()).map_or(position, |set| *pick.get(set))
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn connect_four_is_solved_as_by_plain_search(position in positions(28..43), threads in 1..3_usize) {
        let outcome = Engine::new().search(&position).threads(threads).all_moves().solve().unwrap();
        assert_eq!(outcome.value, value_of(&position));
        assert_eq!(outcome.moves, children(&position).iter().map(value_of).collect::<Vec<_>>());
        let end = outcome.line.iter().fold(position, |position, &index| children(&position)[index]);
        assert!(matches!(end.node(), Ok(Node::Leaf(value)) if value == outcome.value));
        if position.moves().len() > 0 {
            let (least, most) = position.bounds(u32::MAX);
            assert!((least..=most).contains(&outcome.value));
        }
    }

    #[test]
    fn connect_four_deepens_as_by_plain_search(position in positions(0..41)) {
        assert!(position.estimate().unwrap().abs() < ConnectFour::POINT);
        let Ok(last) = Engine::new().search(&position).deepen_with(6, |outcome| {
            assert_eq!(outcome.value, value_of(&Limit::new(position, outcome.depth.unwrap())));
        });
        assert_eq!(last.value, value_of(&Limit::new(position, 6)));
    }
}
