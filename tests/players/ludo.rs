//! The rules of Ludo, and the truth of its hints.

use crate::audit::Audit;
use crate::sample::config;
use lazymax::games::{Ludo, LudoError};
use lazymax::search::{Counts, Hint, Limit, Node, Prunable, Remark, Tree, guided_max_n, max_n};
use proptest::array::uniform3;
use proptest::prelude::*;

const YARD: [i32; 3] = [-1; 3];

/// Tokens crowd where things happen: in the yard, near the entries and near home.
fn positions() -> impl Strategy<Value = Ludo> {
    let token = prop_oneof![2 => Just(-1), 2 => 0..50, 1 => 0..4, 1 => 12..20, 3 => 43..=52];
    (uniform3(uniform3(token)), 0..3_usize, prop::option::weighted(0.9, 1..=6_u32))
        .prop_filter_map("impossible", |(tokens, mover, roll)| Ludo::new(tokens, mover, roll).ok())
}

fn children(game: &Ludo) -> Vec<Ludo> {
    match game.node() {
        Ok(Node::Turn(_, children) | Node::Chance(children)) => children.collect(),
        _ => Vec::new(),
    }
}

fn next_turn(mover: usize, tokens: [[i32; 3]; 3]) -> Ludo {
    Ludo::new(tokens, (mover + 1) % 3, None).unwrap()
}

/// The rules once more, a token at a time: each move's label and the position after it.
fn by_the_book(game: &Ludo, roll: i32) -> Vec<(String, Ludo)> {
    let tokens = game.tokens();
    let mover = game.mover();
    let mut legal = Vec::new();
    for (token, from) in tokens[mover].into_iter().enumerate() {
        let (label, to) = match from {
            -1 if roll == 6 => ("yard".to_string(), 0),
            0.. if from + roll <= 52 => (from.to_string(), from + roll),
            _ => continue,
        };
        let mut after = tokens;
        after[mover][token] = to;
        for rival in (0..3).filter(|&rival| rival != mover && to < 50) {
            after[rival] = after[rival].map(|progress| {
                let is_hit = Ludo::tile(rival, progress) == Ludo::tile(mover, to);
                if is_hit { -1 } else { progress }
            });
        }
        legal.push((label, next_turn(mover, after)));
    }
    if legal.is_empty() { vec![("pass".into(), next_turn(mover, tokens))] } else { legal }
}

/// Whether no roll after any move gives the mover more than that move's ceiling.
fn keeps_its_ceilings(game: &Ludo, depth: u32) -> bool {
    game.ceilings(depth).zip(children(game)).all(|(hint, child)| {
        let Hint::Distinct(ceiling) = hint else { return true };
        children(&child).into_iter().all(|outcome| {
            let Ok(best) = guided_max_n(&Limit::new(outcome, depth - 1), &mut ());
            best.value[game.mover()] <= ceiling
        })
    })
}

fn token_worth(progress: i32) -> i32 {
    match progress {
        -1 => 0,
        0..50 => 100 + 5 * progress,
        50 | 51 => 1000 + 10 * progress,
        _ => 2000,
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn moves_follow_the_rules(game in positions()) {
        let labels = game.moves().map(|label| label.to_string());
        let moves: Vec<_> = labels.zip(children(&game)).collect();
        match game.roll().filter(|_| game.winner().is_none()) {
            Some(roll) => prop_assert_eq!(moves, by_the_book(&game, roll.cast_signed())),
            None => prop_assert!(moves.is_empty()),
        }
    }

    #[test]
    fn hints_keep_the_value_and_the_move(game in positions(), depth in 0..=4_u32) {
        let game = Limit::new(game, depth);
        prop_assert_eq!(guided_max_n(&game, &mut ()), max_n(&game, &mut ()));
    }

    #[test]
    fn scores_and_winners_follow_the_rules(game in positions()) {
        for game in children(&game).into_iter().chain([game]) {
            let tokens = game.tokens();
            let scores = tokens.map(|hand| hand.map(token_worth).iter().sum::<i32>());
            prop_assert_eq!(game.scores(), scores);
            prop_assert_eq!(game.winner(), tokens.iter().position(|hand| *hand == [52; 3]));
            prop_assert_eq!(game.winner().is_some(), children(&game).is_empty());
        }
    }

    #[test]
    fn events_are_true(game in positions(), depth in 0..=2_u32) {
        guided_max_n(&Limit::new(game, depth), &mut Audit::new()).unwrap();
    }

    #[test]
    fn no_outcome_passes_its_ceiling(
        game in positions().prop_filter("no move", |game| game.moves().next().is_some()),
        depth in 2..=4_u32,
    ) {
        prop_assert!(keeps_its_ceilings(&game, depth));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: config().cases.div_ceil(100), ..config() })]

    /// With seven turns the mover has two more, and positions are met twice.
    #[test]
    fn deep_endgames_stay_exact(tokens in uniform3(36..52), second in 38..52, roll in 1..=6_u32) {
        let [red, green, blue] = tokens;
        let tokens = [[52, second, red], [52, 52, green], [52, 52, blue]];
        let game = Ludo::new(tokens, 0, Some(roll));
        prop_assume!(game.is_ok());
        let game = Limit::new(game.unwrap(), 7);
        prop_assert_eq!(guided_max_n(&game, &mut ()), max_n(&game, &mut ()));
    }
}

#[test]
fn ceilings_allow_for_two_more_turns() {
    for red in [[5, -1, -1], [52, 52, 38], [47, 44, 0]] {
        assert!(keeps_its_ceilings(&Ludo::new([red, YARD, YARD], 0, Some(2)).unwrap(), 7));
    }
}

fn tiles_at(progress: i32) -> [Option<usize>; 3] {
    [0, 1, 2].map(|player| Ludo::tile(player, progress))
}

#[test]
fn the_players_enter_on_tiles_0_16_and_32() {
    assert_eq!([tiles_at(0), tiles_at(49)], [[0, 16, 32].map(Some), [49, 15, 31].map(Some)]);
    assert_eq!([tiles_at(-1), tiles_at(50)], [[None; 3]; 2]);
}

#[test]
fn green_takes_the_goal_while_the_others_wait_for_a_six() {
    let game = Ludo::new([YARD, [46, 10, -1], YARD], 1, Some(6)).unwrap();
    let Ok(best) = guided_max_n(&Limit::new(game, 3), &mut ());
    let value = [50, 3 * 2150, 50].map(|thirds| thirds * (Ludo::SCALE / 3));
    assert_eq!((best.value, best.choice), (value, Some(0)));
}

#[test]
fn a_deep_search_recalls_positions_and_stays_exact() {
    struct Recalls(u32);
    impl lazymax::search::Observer<Limit<Ludo>> for Recalls {
        fn remark(&mut self, remark: Remark<[i64; 3]>) {
            self.0 += u32::from(remark == Remark::Recalled);
        }
    }
    let game = Ludo::new([[52, 50, 44], [52, 52, 33], [52, 52, 14]], 0, Some(1)).unwrap();
    let game = Limit::new(game, 7);
    let mut recalls = Recalls(0);
    assert_eq!(guided_max_n(&game, &mut recalls), max_n(&game, &mut ()));
    assert!(recalls.0 > 0);
}

#[test]
fn a_risk_of_capture_is_averaged_exactly() {
    // Green, on tile 20, lands on Red's tile 23 with one roll in six. So Red takes the other token.
    let game = Ludo::new([[21, 2, -1], [4, -1, -1], [52, 52, 51]], 0, Some(2)).unwrap();
    let Ok(best) = guided_max_n(&Limit::new(game, 2), &mut ());
    let green = (125 + 130 + 135 + 140 + 145 + 220) * (Ludo::SCALE / 6);
    let red = (6 * 325 - 205) * (Ludo::SCALE / 6);
    assert_eq!((best.value, best.choice), ([red, green, 5510 * Ludo::SCALE], Some(1)));
}

#[test]
fn the_baseline_tries_every_token_and_every_roll() {
    let game = Limit::new(Ludo::start(), 1);
    let mut plain = Counts::default();
    let mut guided = Counts::default();
    assert_eq!(max_n(&game, &mut plain), guided_max_n(&game, &mut guided));
    assert_eq!((plain.nodes, guided.nodes), (1 + 6 + 5 + 3, 1 + 2 + 2));
}

#[test]
fn a_win_ends_the_game() {
    let end = Ludo::new([[52, 52, 49], YARD, [0, -1, -1]], 0, Some(3)).unwrap().child(0);
    assert_eq!((end.winner(), end.scores(), children(&end).len()), (Some(0), [6000, 0, 100], 0));
}

fn refusal(tokens: [[i32; 3]; 3], mover: usize, roll: Option<u32>) -> LudoError {
    Ludo::new(tokens, mover, roll).unwrap_err()
}

#[test]
fn impossible_positions_are_refused() {
    for progress in [-2, 53, 256, i32::MIN] {
        let error = LudoError::Progress { player: 1, progress };
        assert_eq!(refusal([YARD, [0, progress, 0], YARD], 0, None), error);
    }
    let shared = refusal([[2, -1, -1], YARD, [20, -1, -1]], 0, None);
    assert_eq!(shared, LudoError::SharedTile { players: [0, 2], tile: 2 });
    assert!(shared.to_string().starts_with("Red and Blue both stand on tile 2"));
    assert_eq!(refusal([YARD, [52; 3], [52; 3]], 0, None), LudoError::TwoWinners([1, 2]));
    assert_eq!(refusal([YARD; 3], 3, None), LudoError::Mover(3));
    for roll in [0, 7, u32::MAX] {
        assert_eq!(refusal([YARD; 3], 0, Some(roll)), LudoError::Roll(roll));
    }
}

fn first_dice(seed: u64) -> Vec<u32> {
    (0..12).map(|turn| Ludo::die(seed, turn)).collect::<Vec<_>>()
}

#[test]
fn a_seed_keeps_its_dice() {
    assert_eq!(first_dice(0), [6, 3, 1, 6, 1, 2, 2, 5, 2, 6, 3, 5]);
    assert_eq!(first_dice(42), [5, 1, 2, 3, 1, 6, 2, 5, 3, 4, 2, 3]);
}
