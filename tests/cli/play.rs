//! `lazymax play`.

use crate::support::{Run, lazymax, run};
use itertools::Itertools;
use serde_json::{Value, json};

/// `lazymax play` with these arguments, where a comma ends each line typed.
fn attempt(arguments: &str, typed: &str) -> Run {
    run(&["play"].into_iter().chain(arguments.split(' ')).collect_vec(), &typed.replace(',', "\n"))
}

#[track_caller]
fn play(arguments: &str, typed: &str) -> String {
    let run = attempt(arguments, typed);
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    run.out
}

/// The objects of the turns, and that of the game.
#[track_caller]
fn record(arguments: &str, typed: &str) -> (Vec<Value>, Value) {
    let run = attempt(&format!("{arguments} --json"), typed);
    assert_eq!(run.status, 0, "{run:?}");
    let mut turns = run.objects();
    let game = turns.pop().unwrap();
    assert_eq!(game["type"], "game");
    (turns, game)
}

fn labels(turns: &[Value]) -> String {
    turns.iter().map(|turn| turn["label"].as_str().unwrap()).join(" ")
}

fn rolls(turns: &[Value]) -> String {
    turns.iter().map(|turn| &turn["roll"]).join("")
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn random_moves(game: &str) -> String {
    labels(&record(&format!("{game} --players random,random --seed 7"), "").0)
}

#[test]
fn a_seed_gives_the_same_games_for_ever() {
    let (turns, game) = record("ludo --players ai,ai,ai --seed 7", "");
    assert_eq!(rolls(&turns[..30]), "316432321316666462455133661363");
    assert_eq!(labels(&turns[11..22]), "yard yard yard yard 0 yard 3 4 0 5 8");
    let end = json!({
        "type": "game", "game": "ludo", "seed": 7, "turns": 152, "finished": true, "winner": "Green"
    });
    assert_eq!(game, end);
    let (turns, game) = record("ludo --players random,random,random --seed 7", "");
    assert_eq!(rolls(&turns[..30]), "316432321316666462455133661363");
    assert_eq!((&game["turns"], &game["winner"]), (&json!(204), &json!("Blue")));
    assert_eq!(random_moves("tic-tac-toe"), "5 6 1 4 7 9 2 8 3");
    assert_eq!(random_moves("connect-four"), "2 6 4 2 5 1 3");
}

#[test]
fn a_drawn_seed_is_shown_and_replays_the_game() {
    let first = play("ludo --players random,ai,random", "");
    let seed = first.strip_prefix("ludo, seed ").unwrap().split(',').next().unwrap();
    assert_eq!(play(&format!("ludo --players random,ai,random --seed {seed}"), ""), first);
}

#[test]
fn the_ludo_board_shows_stacks_home_paths_yards_and_goals() {
    let position = "(ludo :red [52 50 0] :green [46 10 -1] :blue [51 7 7] :turn :green :roll 6)";
    let board = "  ○─────○─────○─────○─────○─────○─────○─────○─────○─────○─────○────G46────○
 R0   ← yard ···                                                          ○
  ○   →  R50    ○    goal R··                   goal ···    ○     ○   ←   ○
  ○                                                          yard G·· →  g↓
  ○                                                                       ○
  ○                  Red    goal   50    0  3600 points                   ○
  ○                  Green    46   10 yard   480 points                   ○
  ○                  Blue     51    7    7  1780 points                   ○
  ○                                                                       ○
  ○                                      goal ···                         ○
  ○                                        B51                            ○
  ○                                         ○                             ○
 BB7                         yard ··· ↓     ↑                             ○
  ○─────○─────○─────○─────○─────○────b←─────○─────○─────○─────○─────○────G10
Green has rolled 6
";
    assert_has(&crate::support::text(position), board);
}

#[test]
fn rolls_captures_and_the_winner_are_told() {
    let out = play("ludo --players ai,ai,ai --seed 7", "");
    assert_has(&out, "  1. Red rolls 3 and must pass.\n");
    assert_has(&out, " 34. Red rolls 2 and moves 0 to 2, capturing Blue's token at 20.\n");
    assert!(out.ends_with("Green wins after 152 turns.\n"));
}

#[test]
fn a_pass_plays_itself_and_a_forced_move_takes_enter() {
    let out = play("ludo --seed 7", ",,,,,hint,R9,");
    assert_has(
        &out,
        "Red has rolled 6\n  yard  brings a token out\nRed (Enter plays yard)> \n 13.",
    );
    assert_has(
        &out,
        "     9  moves 9 to 15\n  yard  brings a token out\nRed> \nType 9, yard, hint",
    );
    assert_has(&out, "Hint: yard.\n");
    assert_has(&out, "Red rolls 6 and moves 9 to 15.");
}

#[test]
fn undo_goes_back_to_the_last_question_and_keeps_the_dice() {
    let (straight, end) = record("ludo --seed 7 --players human,random,ai", ",,");
    let (turns, same_end) = record("ludo --seed 7 --players human,random,ai", ",,undo,undo,,,");
    assert_eq!(turns, [&straight[..], &straight[12..]].concat());
    assert_eq!(end, same_end);
    assert_has(&play("tic-tac-toe", "undo,"), "There is no move of yours to undo.");
}

#[test]
fn a_mistyped_move_asks_again() {
    let out = play("tic-tac-toe --players human,human", "5,5,0,\x1b[2J,, 1\r,cell 2,QUIT,3,");
    assert_has(&out, "`5` is not a legal move. Type 1, 2, 3, 4, 6, 7, 8, 9, hint, undo or quit.");
    assert_has(&out, "`\\u{1b}[2j` is not a legal move.");
    assert_has(&out, "2. O plays cell 1.");
    assert!(out.ends_with("The game is left unfinished after 3 turns.\n"));
}

#[test]
fn a_hint_knows_the_end_once_it_is_proven() {
    let out = play("connect-four --players human,human", "1,2,1,2,1,2,hint,1,");
    assert_has(&out, "Hint: column 1. With best play, X wins.");
    assert!(out.ends_with("└ 1 2 3 4 5 6 7 ┘\nX wins after 7 turns.\n"));
}

#[test]
fn the_engine_draws_with_itself_and_beats_chance() {
    assert!(play("tic-tac-toe --players ai,ai", "").ends_with("It is a draw after 9 turns.\n"));
    let (_, game) = record("connect-four --players random,ai --depth 6 --seed 1", "");
    assert_eq!(game["winner"], "O");
}

#[test]
fn json_keeps_the_board_and_the_prompt_on_standard_error() {
    let run = attempt("tic-tac-toe --json --seed 1", "5,");
    assert_has(&run.err, "Moves: 1 2 3 4 5 6 7 8 9\nX> 5\n");
    let objects = run.objects();
    assert_eq!(
        objects[0],
        json!({"type": "move", "turn": 1, "player": "X", "roll": null, "label": "5"})
    );
    assert_eq!((run.status, &objects[2]["finished"]), (0, &json!(false)));
    assert_eq!(attempt("tic-tac-toe --json --players ai,random", "").err, "");
}

fn nodes_searched(search: usize, part: &Value) -> u64 {
    part["results"][search]["nodes"].as_u64().unwrap()
}

#[test]
fn each_engine_turn_is_one_comparison_and_the_totals_add_up() {
    let (turns, game) = record("ludo --players ai,ai,random --compare", "");
    assert_eq!(game["seed"], 42);
    assert_eq!(labels(&turns), labels(&record("ludo --players ai,ai,random --seed 42", "").0));
    let (moved, compared): (Vec<_>, Vec<_>) =
        turns.iter().partition(|turn| turn["player"] == "Blue");
    assert!(moved.iter().all(|turn| turn["type"] == "move"));
    for turn in &compared {
        let [plain, pruned] = turn["results"].as_array().unwrap().as_slice() else {
            panic!("{turn}")
        };
        assert_eq!((&turn["type"], &turn["agree"]), (&json!("compare"), &json!(true)));
        assert_eq!([&plain["algorithm"], &pruned["algorithm"]], ["max-n", "pruned-max-n"]);
        assert_eq!([&plain["label"], &pruned["label"]], [&turn["label"]; 2]);
    }
    for search in 0..2 {
        let phases = ["opening", "middle", "end"]
            .map(|phase| nodes_searched(search, &game["totals"][phase]));
        let all: u64 = compared.iter().copied().map(|part| nodes_searched(search, part)).sum();
        assert_eq!(
            (phases.iter().sum(), nodes_searched(search, &game["totals"]["game"])),
            (all, all)
        );
    }
}

#[test]
fn the_wrong_moves_of_the_naive_rule_are_marked_and_counted() {
    let arguments = "ludo --players ai,ai,ai --compare=naive";
    let out = play(arguments, "");
    let (turns, game) = record(arguments, "");
    let wrong = turns.iter().filter(|turn| turn["results"][2]["label"] != turn["label"]).count();
    assert_eq!((wrong, out.matches("WRONG").count()), (26, 26));
    assert_eq!(game["totals"]["game"]["results"][2]["wrong"], 26);
    for phase in ["opening", "middle", "end"] {
        assert_has(&out, &format!("Totals for the {phase}, 72 engine turns"));
    }
    let times = out.lines().filter_map(|line| line.trim().strip_prefix("seconds"));
    let decimals = times.flat_map(str::split_whitespace).map(|time| time.len() - "0.".len());
    assert_eq!(decimals.collect_vec(), [6; 3 * (216 + 4)]);
}

#[test]
fn wrong_usage_has_status_2() {
    for (arguments, message) in [
        ("ludo --players human,ai", "ludo has 3 players, not 2"),
        ("connect-four --players ai,ai,ai", "connect-four has 2 players, not 3"),
        ("ludo --players ai,ai,robot", "invalid value 'robot'"),
        ("ludo --depth 0", "invalid value '0'"),
        ("ludo --depth 19", "18 at most"),
        ("tic-tac-toe --compare", "for ludo only"),
        ("ludo --compare --players human,human,random", "must be ai"),
        ("chess", "invalid value 'chess'"),
    ] {
        let run = attempt(arguments, "");
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments}");
        assert_has(&run.err, message);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_game_at_the_prompt_and_in_a_search() {
    for (arguments, sign) in [
        ("tic-tac-toe", "Moves:"),
        ("connect-four --players ai,ai --depth 42", "Ctrl-C stops"),
        ("ludo --players ai,ai,ai --compare --depth 18", "Ctrl-C stops"),
    ] {
        let mut command = lazymax();
        command.arg("play").args(arguments.split(' ')).env("TERM", "xterm");
        let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        terminal.exp_string(sign).unwrap();
        terminal.send_control('c').unwrap();
        assert!(!terminal.exp_eof().unwrap().contains("plays"));
        let status = terminal.process().wait().unwrap();
        assert!(matches!(status, rexpect::process::WaitStatus::Exited(_, 130)), "{status:?}");
    }
}

#[test]
fn a_game_that_is_named_and_not_called_is_refused_before_it_starts() {
    let ran = crate::support::run(&["-e", "(play tic-tac-toe)"], "");
    assert_eq!(ran.out, "");
    assert!(ran.err.contains("is a built-in"), "{}", ran.err);
}
