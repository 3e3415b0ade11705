//! Pruning by hints, on trees that are nothing like Ludo.

use crate::audit::Audit;
use crate::sample::{Sample, config, leaf, remarks_made, samples, turn};
use lazymax::search::{Counts, Limit, Observer, Remark, Side, Tree, Window, guided_max_n, max_n};
use proptest::prelude::*;

/// Allows so many nodes, and then interrupts the search.
struct Patience(u64);

impl<T: Tree<Error = &'static str>> Observer<T> for Patience {
    fn enter(
        &mut self,
        _: usize,
        _: &T,
        _: Side,
        _: Option<&Window<T::Value>>,
    ) -> Result<(), T::Error> {
        self.0.checked_sub(1).map(|left| self.0 = left).ok_or("interrupted")
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn hints_keep_the_value_and_the_move((_, sample) in samples(), depth in 0..9_u32) {
        let tree = Limit::new(sample.root(true), depth);
        prop_assert_eq!(guided_max_n(&tree, &mut Audit::new()), max_n(&tree, &mut ()));
    }

    #[test]
    fn an_observer_can_interrupt_at_any_node((_, sample) in samples(), depth in 0..9_u32, at: u64) {
        let tree = Limit::new(sample.root(true), depth);
        let mut counts = Counts::default();
        guided_max_n(&tree, &mut counts).unwrap();
        prop_assert_eq!(guided_max_n(&tree, &mut Patience(at % counts.nodes)), Err("interrupted"));
    }
}

#[test]
fn the_samples_meet_every_rule() {
    let made = remarks_made(|_, sample| {
        let tree = Limit::new(sample.root(true), 7);
        let mut audit = Audit::new();
        assert_eq!(guided_max_n(&tree, &mut audit), max_n(&tree, &mut ()));
        audit.remarks
    });
    assert_eq!(made, ["Alike", "Hopeless", "Outdone", "Partial", "Recalled", "Unbeatable"]);
}

fn coin_toss() -> Sample {
    Sample::Chance(vec![leaf([0, 0, 0]), leaf([6, 0, 0])])
}

#[test]
fn an_average_that_was_given_up_is_not_remembered() {
    let both =
        Sample::Chance(vec![turn(0, [coin_toss(), leaf([6, 0, 0])]), turn(1, [coin_toss()])]);
    let sample = turn(0, [turn(0, [both])]);
    let tree = Limit::new(sample.root(true), 7);
    let mut audit = Audit::new();
    assert_eq!(guided_max_n(&tree, &mut audit), max_n(&tree, &mut ()));
    assert!(audit.remarks.contains(&Remark::Hopeless { player: 0, ceiling: 4, best: 6 }));
}
