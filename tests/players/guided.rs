//! Pruning by hints, on trees that are nothing like Ludo.

use crate::audit::Audit;
use crate::sample::{config, samples};
use lazymax::search::{Limit, guided_max_n, max_n};
use proptest::prelude::*;

proptest! {
    #![proptest_config(config())]

    #[test]
    fn hints_keep_the_value_and_the_move((_, sample) in samples(), depth in 0..9_u32) {
        let tree = Limit::new(sample.root(true), depth);
        prop_assert_eq!(guided_max_n(&tree, &mut Audit::new()), max_n(&tree, &mut ()));
    }
}
