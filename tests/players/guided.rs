//! Pruning by hints, on trees that are nothing like Ludo.

use crate::audit::Audit;
use crate::sample::{Sample, config, leaf, remarks_made, samples, turn};
use lazymax::search::{Limit, Remark, guided_max_n, max_n};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config())]

    #[test]
    fn hints_keep_the_value_and_the_move((_, sample) in samples(), depth in 0..9_u32) {
        let tree = Limit::new(sample.root(true), depth);
        prop_assert_eq!(guided_max_n(&tree, &mut Audit::new()), max_n(&tree, &mut ()));
    }
}

#[test]
fn the_samples_meet_every_rule() {
    let made = remarks_made(|_, sample| {
        let (tree, mut audit) = (Limit::new(sample.root(true), 7), Audit::new());
        assert_eq!(guided_max_n(&tree, &mut audit), max_n(&tree, &mut ()));
        audit.remarks
    });
    assert_eq!(made, ["Alike", "Hopeless", "Outdone", "Partial", "Recalled", "Unbeatable"]);
}

#[test]
fn an_average_that_was_given_up_is_not_remembered() {
    let toss = || Sample::Chance(vec![leaf([0, 0, 0]), leaf([6, 0, 0])]);
    let both = Sample::Chance(vec![turn(0, [toss(), leaf([6, 0, 0])]), turn(1, [toss()])]);
    let sample = turn(0, [turn(0, [both])]);
    let (tree, mut audit) = (Limit::new(sample.root(true), 7), Audit::new());
    assert_eq!(guided_max_n(&tree, &mut audit), max_n(&tree, &mut ()));
    assert!(audit.remarks.contains(&Remark::Hopeless { player: 0, ceiling: 4, best: 6 }));
}
