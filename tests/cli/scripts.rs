//! Files, `-e`, standard input, commands and flags.

mod saving;

use crate::support::{FIRST, error, feed, json, lazymax, run, text};
use serde_json::json;
use std::fs;

#[test]
fn a_report_has_the_promised_fields() {
    let mut report = json(FIRST);
    assert!(report.as_object_mut().unwrap().remove("seconds").unwrap().is_number());
    let expected = json!({
        "type": "search", "algorithm": "lazy-negamax", "value": 3, "bound": "exact", "move": 1,
        "label": null, "line": [1, 1], "nodes": 7, "leaves": 4, "cutoffs": 1,
        "pruned": [[2, 2], [2, 3]],  "doubts": [],
    });
    assert_eq!(report, expected);
}

#[test]
fn scripts_and_texts_run_in_the_order_given_up_to_the_first_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.lmx"), "(def x (* x 2)) x").unwrap();
    let arguments = ["-e", "(def x 3)", "a.lmx", "-", "-e", "-1 (assert (= x 0)) 99"];
    let run = feed(lazymax().args(arguments).current_dir(&folder), "(inc x)");
    assert_eq!((run.status, run.out.as_str()), (1, "6\n7\n-1\n"));
    assert!(run.err.contains("<-e>:1:"), "{}", run.err);
}

#[test]
fn wrong_usage_has_status_two() {
    for arguments in [&["--jsno"][..], &["--lines", "0"], &["-e"], &["-e", "1", "man"]] {
        assert_eq!(run(arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn defaults_hold_until_they_are_unset() {
    let tie = "(:leaves (lazy-negamax (max 3 (min 3 4))))";
    assert_eq!(
        text(&format!(":set cut strict\n{tie}\n:set\n:set cut\n{tie}")),
        "3\ncut :strict\n2\n"
    );
    assert!(error(":set cut loose").contains("loose"));
}

#[test]
fn commands_work_on_the_last_tree_whatever_is_defined() {
    assert_eq!(text(&format!("(def step 1) {FIRST}\n:step")), text(&format!("{FIRST} (trace it)")));
    let compared =
        json(&format!("(def t (max 1 2)) {FIRST}\n:compare minimax pvs\n:compare t pvs"));
    assert_eq!(compared["results"][0]["value"], 2);
    assert!(error(":trace").contains("`it`"));
    assert_eq!(run(&[], "1\n:quit\n2").out, "1\n");
}

#[test]
fn a_script_loads_from_its_own_folder() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.lmx"), ":load my part.lmx ; defines x\nx").unwrap();
    fs::write(folder.path().join("my part.lmx"), "(def x 5)").unwrap();
    assert_eq!(feed(lazymax().arg(folder.path().join("main.lmx")), "").out, "5\n");
}

#[test]
fn long_output_is_cut_short_with_the_way_to_more() {
    for script in ["(range)", "(trace (uniform 3 6))", "(uniform 3 6)"] {
        let usual = text(script);
        let more = run(&["--lines", "5000"], script).out;
        assert!(usual.lines().count() < 110 && usual.contains("--lines"), "{usual}");
        assert!(more.len() > 2 * usual.len(), "{script}");
    }
}

/// Whether the output has colours when these environment variables are set.
fn is_coloured(variables: &[&str]) -> bool {
    feed(lazymax().envs(variables.iter().map(|name| (name, "1"))), FIRST).out.contains('\x1b')
}

#[test]
fn colour_comes_only_when_it_is_wanted() {
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&[]) && !is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    for command in [&["completions", "bash"][..], &["completions", "zsh"], &["man"]] {
        let page = run(command, "").out.replace("\\-", "-");
        for flag in ["--json", "--lines", "--players", "--table-mb", "--cutoffs"] {
            assert!(page.contains(flag), "{command:?} lacks {flag}");
        }
    }
}

#[test]
fn a_named_list_prints_as_it_is_and_becomes_the_last_tree() {
    let script = "(max 9) (def t [[3 12] [2 4]]) t";
    assert_eq!(json(script)["value"], json!([[3, 12], [2, 4]]));
    assert_eq!(json(&format!("{script} it"))["value"], 3);
}

#[test]
fn each_step_of_a_trace_says_what_happens_where() {
    let trace = json("(trace (max 3 (min 2 4)))");
    let cut = &trace["steps"][6];
    let expected = json!({
        "event": "cutoff", "depth": 1, "path": [2], "alpha": 3, "beta": 2,
        "text": "α cutoff: the rest is never pulled, so skip [2 2]",
    });
    assert_eq!(cut, &expected);
    let hard = text("(trace (max 5 (min 9 (max 1 2) 8)) :fail :hard :with alpha-beta)");
    assert!(hard.contains("5 is the best so far, so β falls to 2, its value before clamping"));
    let folded = text("(trace (max 5 (min 9 (max 1 2) 8)) :fail :hard)");
    assert!(folded.contains("with 5, (best, β) goes from (9, 9) to (2, 2), by its value before"));
}

#[test]
fn commands_mean_the_same_after_ns_and_under_the_users_names() {
    let start = format!("{FIRST}\n(ns mine)\n(def x 9) (defn minimax [t] 0)");
    assert_eq!(json(&format!("{start}\n:compare"))["agree"], true);
    assert_eq!(json(&format!("{start}\n:set with minimax\n:trace"))["algorithm"], "minimax");
    assert_eq!(json(&format!("{start}\n:trace (min x 12)"))["nodes"], 3);
    assert_eq!(json(&format!("{start}\n:trace\n(max 1 2)"))["type"], "value");
}

#[test]
fn help_and_quit_need_no_colon_unless_they_are_defined() {
    assert_eq!(text("help max"), text(":help max"));
    assert_eq!(text("(inc 1)\nquit\n(inc 2)"), "2\n");
    assert_eq!(text("(def help 7) help"), "7\n");
}

#[test]
fn help_shows_the_users_docstring() {
    let help = text("(defn f \"Old.\" [] 1) (defn f \"Twice X.\" [x] (* 2 x))\n:help f");
    assert_eq!(help, "(f x)\n  Twice X.\n");
}

#[test]
fn a_prompt_that_is_pasted_from_the_manual_is_dropped() {
    assert_eq!(text("> (def a 2)\n> (\n> a 1)"), "true\n");
}

#[test]
fn echo_shows_each_form_above_its_answer_and_a_pipe_gets_no_count_of_asserts() {
    let run = run(&["--echo"], "(def a\n  1)\n(assert a)\n:set depth 2\n(inc a)");
    assert_eq!(run.out, "> (def a\n    1)\n> (assert a)\n> :set depth 2\n> (inc a)\n2\n");
}

#[test]
fn flags_that_do_not_go_together_are_wrong_usage() {
    for arguments in [&["--watch"][..], &["--watch", "-"], &["--watch", "-i", "a"], &["-i", "man"]]
    {
        assert_eq!(run(arguments, "").status, 2, "{arguments:?}");
    }
}

#[test]
fn a_command_in_brackets_is_told_how_to_be_written() {
    for name in ["quit", "exit", "help", "save", "load"] {
        let failure = json(&format!("({name})"));
        assert!(failure["hint"].as_str().unwrap().contains(&format!(":{name}")), "{failure}");
    }
}

#[test]
fn the_overview_marks_the_flawed_searches() {
    let help = text(":help");
    assert!(help.contains("take-while-negamax*") && help.contains("naive-max-n*"), "{help}");
}
