//! Playing the engine's moves from a position that it calls won ends in a win, under any options.

use crate::cyclic::{At, Cyclic, Place, cyclic_games};
use lazymax::search::Side;
use lazymax::search::engine::{Engine, Outcome, Selective};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug)]
struct Options {
    /// `None` solves.
    depth: Option<u32>,
    stride: Option<u32>,
    seed: Option<u64>,
    table: usize,
    threads: usize,
    is_selective: bool,
    gives_played: bool,
}

fn options() -> impl Strategy<Value = Options> {
    let depth = select(vec![None, None, Some(1), Some(2), Some(3), Some(6), Some(20)]);
    let stride = select(vec![None, Some(1), Some(2), Some(3)]);
    let table = select(vec![0, 1 << 10, 1 << 16]);
    (depth, stride, any::<(Option<u64>, [bool; 2])>(), table, 1..3_usize).prop_map(
        |(depth, stride, (seed, [is_selective, gives_played]), table, threads)| Options {
            depth,
            stride,
            seed,
            table,
            threads,
            is_selective,
            gives_played,
        },
    )
}

impl Options {
    /// `None` if a line is too long to solve.
    fn search<'g>(
        self,
        engine: &mut Engine<At<'g>>,
        root: At<'g>,
        path: &[usize],
    ) -> Option<Outcome<i32>> {
        let played = path.iter().filter(|_| self.gives_played).map(|&place| place as u64);
        let ways = if self.is_selective { Selective::ALL } else { &[] };
        let mut search =
            engine.search_moves(&root).played(played).selective(ways).threads(self.threads);
        if let Some(seed) = self.seed {
            search = search.seed(seed);
        }
        if let Some(stride) = self.stride {
            search = search.stride(stride);
        }
        match self.depth {
            Some(depth) => search.deepen(depth).ok(),
            None => search.solve().ok(),
        }
    }
}

/// The engine plays MAX from `at`, against every reply. No line may repeat, or end in anything but
/// a win.
fn assert_wins<'g>(
    engine: &mut Engine<At<'g>>,
    options: Options,
    at: At<'g>,
    path: &mut Vec<usize>,
) {
    assert!(!path.contains(&at.1), "{path:?} comes back to {}", at.1);
    if let Some(result) = at.result() {
        return assert_eq!(result, at.0.win, "{path:?} ends at {}", at.1);
    }
    let moves = match at.place().mover {
        Some(Side::Max) => {
            let Some(outcome) = options.search(engine, at, path) else { return };
            assert_eq!(outcome.value, at.0.win, "the win is gone after {path:?} at {}", at.1);
            vec![outcome.line[0]]
        }
        _ => at.place().moves.clone(),
    };
    path.push(at.1);
    for to in moves {
        assert_wins(engine, options, At(at.0, to), path);
    }
    path.pop();
}

/// Plays from each place that the engine calls won, and counts them.
fn play_all_wins(game: &Cyclic, options: Options) -> usize {
    let mut engine = Engine::with_table(options.table).unwrap();
    let mut wins = 0;
    for root in (0..game.places.len()).map(|place| At(game, place)) {
        let is_turn = root.place().mover == Some(Side::Max) && root.result().is_none();
        if is_turn && options.search(&mut engine, root, &[]).is_some_and(|it| it.value == game.win)
        {
            assert_wins(&mut engine, options, root, &mut Vec::new());
            wins += 1;
        }
    }
    wins
}

/// The plies in which MAX can force a win, for each place where there is one.
fn distances(game: &Cyclic) -> HashMap<usize, usize> {
    let mut known = HashMap::new();
    for plies in 0..game.places.len() {
        let is_won = |at: &At| match (at.result(), at.place().mover) {
            (Some(result), _) => result > 0,
            (_, Some(Side::Max)) => at.place().moves.iter().any(|to| known.contains_key(to)),
            _ => at.place().moves.iter().all(|to| known.contains_key(to)),
        };
        let won: Vec<_> = (0..game.places.len()).map(|at| At(game, at)).filter(is_won).collect();
        for at in won {
            known.entry(at.1).or_insert(plies);
        }
    }
    known
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        cases: ProptestConfig::default().cases * 4,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_won_game_is_won(game in cyclic_games(16, 0.05), options in options()) {
        play_all_wins(&game, options);
    }

    #[test]
    fn a_won_game_is_won_without_a_rule_for_repetition(game in cyclic_games(12, 0.0), options in options()) {
        let options = Options { depth: Some(options.depth.unwrap_or(5).min(5)), ..options };
        play_all_wins(&Cyclic { draw: None, ..game }, options);
    }

    #[test]
    fn the_win_that_is_taken_is_the_soonest(game in cyclic_games(16, 0.0), options in options()) {
        let options = Options { depth: options.depth.and(Some(20)), is_selective: false, ..options };
        let mut engine = Engine::with_table(options.table).unwrap();
        let distances = distances(&game);
        for (&place, &plies) in &distances {
            if plies > 0 && game.places[place].mover == Some(Side::Max) {
                let outcome = options.search(&mut engine, At(&game, place), &[]).unwrap();
                assert_eq!(distances.get(&outcome.line[0]), Some(&(plies - 1)), "at {place}");
            }
        }
    }
}

#[test]
fn a_capture_that_wins_is_taken_over_a_check_that_comes_back() {
    let place = |mover, is_threatened, moves: &[usize]| Place {
        mover: Some(mover),
        estimate: 1,
        is_threatened,
        moves: moves.to_vec(),
    };
    let places = vec![
        place(Side::Max, false, &[1, 3]),
        place(Side::Min, true, &[0]),
        place(Side::Min, false, &[]),
        place(Side::Min, false, &[]),
    ];
    for draw in [None, Some(0)] {
        let game = Cyclic { draw, ..Cyclic::new(places.clone()) };
        let Ok(outcome) = Engine::new().search_moves(&At(&game, 0)).deepen(20);
        assert_eq!((outcome.line, outcome.value, outcome.proven), (vec![3], i32::MAX, true));
    }
}

#[test]
fn a_sure_win_does_not_leave_the_other_moves_at_their_estimates() {
    let place = |mover, estimate, moves: &[usize]| Place {
        mover: Some(mover),
        estimate,
        is_threatened: false,
        moves: moves.to_vec(),
    };
    let game = Cyclic::new(vec![
        place(Side::Max, 0, &[1, 2]),
        place(Side::Min, 1, &[]),
        place(Side::Min, 7, &[3]),
        place(Side::Max, -1, &[]),
    ]);
    let Ok(outcome) = Engine::new().search_moves(&At(&game, 0)).all_moves().deepen(10);
    assert_eq!((outcome.moves, outcome.proven), (vec![i32::MAX, -i32::MAX], true));
}
