//! The engine's move is the one that exact means give.

use crate::cyclic::{At, Cyclic, cyclic_games};
use lazymax::search::engine::{Compact, Engine, Game};
use lazymax::search::{Estimate, Float, Node, Side, Tree};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::convert::Infallible;

/// MAX bets on one face of a die or on five. The bet is settled once so many rolls in a row have
/// shown a one, and any other roll is a draw.
#[derive(Clone, Copy)]
enum Bet<S> {
    Open { rolls: u32, win: S },
    Waiting { faces: u32, rolls: u32, win: S },
    Over(S),
}

impl<S: Compact + Copy + Default> Tree for Bet<S> {
    type Value = S;
    type Error = Infallible;

    fn node(&self) -> Result<Node<S, impl Iterator<Item = Self>>, Infallible> {
        let node = match *self {
            Bet::Over(value) => Node::Leaf(value),
            Bet::Open { rolls, win } => {
                Node::Turn(Side::Max, [1, 5].map(|faces| Bet::Waiting { faces, rolls, win }).into())
            }
            Bet::Waiting { faces, rolls: 0, win } => {
                let ends = (0..6).map(|face| if face < faces { win } else { win.negate() });
                Node::Chance(ends.map(Bet::Over).collect())
            }
            Bet::Waiting { faces, rolls, win } => {
                let mut outcomes = vec![Bet::Over(S::default()); 5];
                outcomes.push(Bet::Waiting { faces, rolls: rolls - 1, win });
                Node::Chance(outcomes)
            }
        };
        Ok(node.map(Vec::into_iter))
    }
}

impl<S: Compact + Copy + Default> Estimate for Bet<S> {
    fn estimate(&self) -> Result<S, Infallible> {
        Ok(S::default())
    }
}

impl<S: Compact + Copy + Default> Game for Bet<S> {}

fn assert_takes_the_better_bet<S: Compact + Copy + Default>(win: S) {
    for rolls in [0, 1, 80] {
        let root = Bet::Open { rolls, win };
        let solved = Engine::new().search(&root).solve().unwrap();
        let Ok(deepened) = Engine::new().search(&root).seed(1).deepen(100);
        assert_eq!([solved.choice(), deepened.choice()], [Some(1); 2]);
        assert!(solved.proven && deepened.proven && solved.value < win);
    }
}

#[test]
fn five_chances_in_six_beat_one_at_any_depth_of_chance() {
    assert_takes_the_better_bet(1_i8);
    assert_takes_the_better_bet(1_i32);
    assert_takes_the_better_bet(i64::MAX);
    assert_takes_the_better_bet(Float::new(1.0));
    assert_takes_the_better_bet(Float::new(f32::INFINITY));
}

/// The players roll a die in turn, and take that many counters. Whoever takes the last one wins.
struct Race(u32, Side);

impl Tree for Race {
    type Value = i32;
    type Error = Infallible;

    fn node(&self) -> Result<Node<i32, impl Iterator<Item = Self>>, Infallible> {
        let rolls = (1..=6).map(|roll| Race(self.0.saturating_sub(roll), !self.1));
        Ok(if self.0 == 0 { Node::Leaf(self.1.view(-1000)) } else { Node::Chance(rolls) })
    }
}

impl Game for Race {
    fn key(&self) -> Option<u64> {
        Some(u64::from(self.0) << 1 | self.1 as u64)
    }
}

#[test]
fn a_mean_is_computed_once_for_each_position() {
    assert_eq!(Engine::new().search(&Race(2, Side::Max)).value().unwrap().value, 666);
    let long = Engine::new().search(&Race(60, Side::Max)).value().unwrap();
    assert!(long.counts.nodes < 1000, "{long:?}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        cases: ProptestConfig::default().cases * 4,
        ..ProptestConfig::default()
    })]

    #[test]
    fn with_chance_and_repetition_what_is_proven_is_true(game in cyclic_games(13, 0.3), threads in 1..3_usize) {
        let game = Cyclic { win: 100, has_noise: false, ..game };
        let mut engine = Engine::with_table(4096).unwrap();
        for root in (0..game.places.len()).map(|place| At(&game, place)) {
            let truth = root.truth(&mut Vec::new());
            let Ok(deepened) = engine.search_in_place(&root).threads(threads).deepen(30);
            let solved = engine.search_moves(&root).threads(threads).solve().unwrap();
            for outcome in [deepened, solved] {
                assert!(outcome.proven);
                assert_eq!(i64::from(outcome.value), truth.to_integer());
                let chosen = outcome.choice().map(|to| At(&game, to).truth(&mut vec![root.1]));
                assert!(chosen.is_none_or(|chosen| chosen == truth));
            }
        }
    }
}
