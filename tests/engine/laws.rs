//! Whatever the options and the knowledge, the engine finds the values that minimax does.

use crate::graph::{At, Graph, graphs};
use lazymax::search::engine::{Engine, Halt, Outcome, Search};
use lazymax::search::{Counts, Limit, Node, Tree, minimax};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const UNLIMITED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Options {
    table: usize,
    threads: usize,
    stride: u32,
    all_moves: bool,
    seed: Option<u64>,
}

impl Options {
    fn engine<'g>(self) -> Engine<At<'g>> {
        Engine::with_table(self.table).unwrap()
    }

    fn apply<'a, 'g>(self, search: Search<'a, At<'g>>) -> Search<'a, At<'g>> {
        let search = if self.all_moves { search.all_moves() } else { search };
        self.seed.into_iter().fold(search.threads(self.threads).stride(self.stride), Search::seed)
    }

    /// The values are true, each move of the line keeps the root's, and the line goes to the end.
    fn check(self, root: At, outcome: &Outcome<i64>) {
        let depth = outcome.depth.unwrap_or(UNLIMITED);
        assert_eq!(outcome.value, root.value(depth));
        assert!(!outcome.proven || outcome.value == root.value(UNLIMITED));
        if self.all_moves && is_turn(root) {
            let values = root.children().map(|child| child.value(root.below(depth)));
            assert_eq!(outcome.moves, values.collect::<Vec<_>>());
        }
        let (end, left) = outcome.line.iter().fold((root, depth), |(at, depth), &index| {
            assert!(is_turn(at) && depth > 0, "the line is too long");
            let child = at.children().nth(index).expect("the move is legal");
            assert_eq!(child.exact(at.below(depth)), at.exact(depth));
            (child, at.below(depth))
        });
        assert!(left == 0 || !is_turn(end), "the line is too short");
    }
}

fn is_turn(at: At) -> bool {
    matches!(at.node(), Ok(Node::Turn(..)))
}

fn options() -> impl Strategy<Value = Options> {
    let table = select(vec![0, 1, 64, 200, 1 << 11, 1 << 16]);
    (table, 1..4_usize, select(vec![1, 1, 2, 3]), any::<(bool, Option<u64>)>()).prop_map(
        |(table, threads, stride, (all_moves, seed))| Options {
            table,
            threads,
            stride,
            all_moves,
            seed,
        },
    )
}

/// Small graphs meet the corner cases, and large ones last long enough for threads to meet.
fn any_graph() -> impl Strategy<Value = Graph> {
    prop_oneof![3 => graphs(1..40, 12), 1 => graphs(250..300, 60)]
}

fn deepen_solve_and_clear<'g>(
    engine: &mut Engine<At<'g>>,
    root: At<'g>,
    options: Options,
) -> [(Counts, Vec<usize>); 2] {
    let deepened = options.apply(engine.search(&root)).deepen(6).unwrap();
    let solved = options.apply(engine.search(&root)).solve().unwrap();
    engine.clear();
    [deepened, solved].map(|outcome| (outcome.counts, outcome.line))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        cases: ProptestConfig::default().cases / 3,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_true_values_are_those_of_minimax(graph in graphs(1..30, 12), depth in 0..8_u32) {
        let root = graph.at(0);
        let Ok(whole) = minimax(&root, &mut ());
        let Ok(limited) = minimax(&Limit::new(root, depth), &mut ());
        assert_eq!(root.value(UNLIMITED), whole.value);
        assert!(graph.is_noisy() || root.value(depth) == limited.value);
    }

    #[test]
    fn solving_finds_the_true_value(graph in any_graph(), options in options()) {
        let mut engine = options.engine();
        for root in [2, 0, 1].map(|place| graph.at(place)) {
            let outcome = options.apply(engine.search(&root)).solve().unwrap();
            options.check(root, &outcome);
            assert!(outcome.proven);
            engine.clear();
            assert_eq!(options.apply(engine.search(&root)).value().unwrap().value, outcome.value);
        }
    }

    #[test]
    fn each_depth_has_its_true_value(graph in any_graph(), options in options()) {
        let mut engine = options.engine();
        for root in [2, 0, 1].map(|place| graph.at(place)) {
            let search = options.apply(engine.search(&root));
            let Ok(last) = search.deepen_with(u32::MAX, |outcome| options.check(root, outcome));
            assert!(last.proven && !last.stopped);
            assert_eq!(engine.search(&root).value().unwrap().value, last.value);
        }
    }

    #[test]
    fn an_interrupt_leaves_the_last_depth_and_a_sound_table(
        graph in graphs(250..300, 60),
        options in options(),
        fuse in 0..600_i64,
    ) {
        let root = graph.at(0);
        let mut engine = options.engine();
        graph.fuse.store(fuse, Relaxed);
        let search = options.apply(engine.search(&root));
        let mut finished = None;
        let Ok(last) = search.interrupt(&graph.alarm).deepen_with(u32::MAX, |outcome| {
            finished = Some(outcome.clone());
        });
        assert_eq!((last.stopped, last.choice().is_some()), (!last.proven, is_turn(root)));
        match finished {
            Some(finished) => assert_eq!((last.depth, &last.line), (finished.depth, &finished.line)),
            None => assert_eq!(last.depth, Some(0)),
        }
        if last.depth > Some(0) {
            options.check(root, &last);
        }
        match options.apply(engine.search(&root)).time(Duration::ZERO).solve() {
            Ok(outcome) => options.check(root, &outcome),
            Err(halt) => assert_eq!(halt, Halt::Stopped),
        }
        options.check(root, &options.apply(engine.search(&root)).deepen(7).unwrap());
        options.check(root, &options.apply(engine.search(&root)).solve().unwrap());
    }

    #[test]
    fn one_thread_repeats_itself_to_the_node(graph in any_graph(), options in options()) {
        let root = graph.at(0);
        let options = Options { threads: 1, ..options };
        let mut engine = options.engine();
        let first = deepen_solve_and_clear(&mut engine, root, options);
        let second = deepen_solve_and_clear(&mut engine, root, options);
        assert_eq!(first, second);
    }

    #[test]
    fn a_seed_picks_the_same_move_whatever_the_table(graph in any_graph(), options in options()) {
        let root = graph.at(0);
        let options = Options { seed: Some(1), ..options };
        let plain = Options { table: 0, threads: 1, all_moves: false, ..options };
        let [plain, other] = [plain, options].map(|options| {
            let mut engine = options.engine();
            let solved = options.apply(engine.search(&root)).solve().unwrap();
            let deepened = options.apply(engine.search(&root)).deepen(9).unwrap();
            (solved.choice(), deepened.choice())
        });
        assert_eq!(plain, other);
    }
}
