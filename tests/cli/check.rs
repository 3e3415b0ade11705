//! `lazymax check` and `verify`, on searches that are right and on those with one flaw each.

use crate::support::{Run, feed, json, lazymax, run};
use serde_json::{Value, json};
#[cfg(unix)]
use {
    crate::support::interrupt,
    std::process::{Command, Stdio},
    std::time::Duration,
};

/// Fail-soft alpha-beta with two loops. Each `pass` marks a place where a test may add a flaw.
const LOOPS: &str = "from math import *
def search(tree, alpha, beta, is_max):
    if not isinstance(tree, list):
        return tree
    if is_max:
        best = -inf
        for child in tree:
            value = search(child, alpha, beta, False)
            best = max(best, value)
            alpha = max(alpha, value)
            if alpha >= beta:
                break
            pass
        return best
    best = +inf
    for child in tree:
        value = search(child, alpha, beta, True)
        best = min(best, value)
        beta = min(beta, value)
        if alpha >= beta:
            break
        pass
    return best
";

const NEGAMAX: &str = "from math import *
def search(tree, alpha, beta, is_max):
    if not isinstance(tree, list):
        return tree if is_max else -tree
    best = -inf
    for child in tree:
        value = -search(child, -beta, -alpha, not is_max)
        best = max(best, value)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
        pass
    return best
";

/// A root that also gives the move. A test replaces `VALUE` with the call for one child.
const ROOT: &str = "
def root(tree):
    best, move = -inf, None
    for index, child in enumerate(tree):
        value = VALUE
        if value > best:
            best, move = value, index
    return best, move
";

/// Wraps a search in a table that ignores the window, and so reuses bounds as exact values.
const CACHE: &str = "
table = {}
plain = search
def search(tree, alpha, beta, is_max):
    key = repr(tree), is_max
    if key not in table:
        table[key] = plain(tree, alpha, beta, is_max)
    return table[key]
";

const CALL: &str = "search(tree, -inf, inf, True)";

/// Four right searches: the two loops and negamax, each fail-soft and fail-hard.
fn styles() -> [String; 4] {
    [LOOPS.to_owned(), fail_hard(LOOPS), NEGAMAX.to_owned(), fail_hard(NEGAMAX)]
}

fn fail_hard(fail_soft: &str) -> String {
    fail_soft
        .replace("best = -inf", "best = alpha")
        .replace("best = +inf", "best = beta")
        .replacen("break", "return beta", 1)
        .replace("break", "return alpha")
}

/// Checks `code` as a Python file, with `more` flags.
fn python(code: &str, call: &str, more: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("own.py"), code).unwrap();
    feed(lazymax().current_dir(&folder).args(["check", "own.py", "--call", call]).args(more), "")
}

/// The object that a check has printed. The exit status must agree with it.
#[track_caller]
fn verdict(run: &Run) -> Value {
    let found = run.objects().pop().unwrap_or_else(|| panic!("{run:?}"));
    assert_eq!(
        run.status,
        found["correct"].as_bool().map_or(2, |is_correct| i32::from(!is_correct))
    );
    found
}

fn judged(code: &str, call: &str) -> Value {
    verdict(&python(code, call, &["--json"]))
}

fn program(words: &[&str]) -> Value {
    verdict(&run(&[&["check", "--json", "--timeout", "20", "--"], words].concat(), ""))
}

#[track_caller]
fn passes(found: &Value) {
    assert!(found["correct"] == true && found["optimal"] == true, "{found}");
}

#[test]
#[ignore = "needs Python"]
fn each_style_passes_under_its_own_cut_rule() {
    for code in styles() {
        passes(&judged(&code, CALL));
        passes(&verdict(&python(&code.replace(">=", ">"), CALL, &["--json", "--cut", "strict"])));
    }
}

#[test]
#[ignore = "needs Python"]
fn each_flaw_is_named_in_each_style_that_can_have_it() {
    let flaws: &[(&str, &[(&str, &str)])] = &[
        ("strict-cutoff", &[(">=", ">")]),
        ("no-pruning", &[("alpha >= beta", "False")]),
        (
            "one-sided-pruning",
            &[("(beta, value)\n        if alpha >= beta", "(beta, value)\n        if False")],
        ),
        ("best-starts-at-zero", &[("best = -inf", "best = 0"), ("best = +inf", "best = 0")]),
        ("small-infinity", &[("inf\n", "777\n")]),
        ("always-max", &[("beta, False", "beta, True")]),
        ("first-child-only", &[("pass", "break")]),
        ("last-value-returned", &[("max(best, value)", "value"), ("min(best, value)", "value")]),
        ("leaf-not-negated", &[(" if is_max else -tree", "")]),
        ("value-not-negated", &[("-search", "search")]),
        ("window-not-swapped", &[("-beta, -alpha", "-alpha, -beta")]),
    ];
    let mut misnamed = Vec::new();
    for (mistake, edits) in flaws {
        for (style, right) in styles().into_iter().enumerate() {
            let code = edits.iter().fold(right.clone(), |code, (old, new)| code.replace(old, new));
            let found = (code != right).then(|| judged(&code, CALL));
            let wrong = found.filter(|found| found["mistake"] != *mistake);
            misnamed.extend(wrong.map(|found| format!("{mistake} in style {style}: {found}")));
        }
    }
    assert!(misnamed.is_empty(), "{misnamed:#?}");
    // Failing soft, such a search merely never cuts.
    let unnegated = styles()[3].replace("-beta, -alpha", "alpha, beta");
    assert_eq!(judged(&unnegated, CALL)["mistake"], "window-not-negated");
}

#[test]
#[ignore = "needs Python"]
fn flaws_around_a_right_search_are_named() {
    for code in styles() {
        let value = match code.contains("-search") {
            true => "-search(child, -inf, -best, False)",
            false => "search(child, best, inf, False)",
        };
        let root = code.clone() + &ROOT.replace("VALUE", value);
        passes(&judged(&root, "root(tree)"));
        for (code, call, mistake) in [
            (
                root.replace("best, inf", "-inf, inf").replace("-best", "inf"),
                "root(tree)",
                "root-alpha-dropped",
            ),
            (root.replace("value > best", "value >= best"), "root(tree)", "bound-taken-as-tie"),
            (code.clone() + CACHE, CALL, "bound-cached-as-exact"),
            (code.clone(), "search(tree, -999, 999, True)", "small-infinity"),
            (code.clone(), "search(tree, -inf, inf, False)", "players-swapped"),
        ] {
            assert_eq!(judged(&code, call)["mistake"], mistake, "{code}{call}");
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_small_infinity_is_shown_just_past_its_end_and_passes_within_it() {
    let code = LOOPS.replace("inf\n", "999\n");
    assert_eq!(judged(&code, CALL)["tree"], "(max -1000)");
    assert_eq!(judged(&format!("{LOOPS}inf = 999"), CALL)["mistake"], "small-infinity");
    passes(&verdict(&python(&code, CALL, &["--json", "--leaves", "-100", "100"])));
}

#[test]
#[ignore = "needs Python"]
fn a_flaw_that_is_not_in_the_catalogue_gets_no_name() {
    let found = judged(&LOOPS.replace("return tree", "return tree + (tree == 7)"), CALL);
    assert_eq!([&found["mistake"], &found["tree"]], [&json!(null), &json!("(max 7)")]);
}

#[test]
#[ignore = "needs Python"]
fn every_shape_shows_its_reads_whatever_the_demo_does() {
    for (leaf, value, children, call) in [
        ("not tree.children", "tree.value", "tree.children", "node"),
        ("tree not in graph", "values[tree]", "graph[tree]", "start"),
        (
            "tree >= len(row) - 1",
            "row[tree + 1 - len(row)]",
            "(2 * tree + 1, 2 * tree + 2)",
            "(row := leaves) and 0",
        ),
    ] {
        let code = LOOPS
            .replace("not isinstance(tree, list)", leaf)
            .replace("return tree", &format!("print(tree); return {value}"))
            .replace("child in tree", &format!("child in {children}"))
            + "print(search(eval(input()), -9, 9, True))\nexit(3)\n";
        let call = CALL.replace("tree", call);
        passes(&judged(&code, &call));
        assert_eq!(judged(&code.replace(">= beta", "> beta"), &call)["mistake"], "strict-cutoff");
    }
}

#[test]
#[ignore = "needs Python"]
fn copies_and_keys_read_no_leaf() {
    let freeze = "freeze = lambda t: tuple(freeze(c) for c in t) if isinstance(t, list) else t";
    let table = CACHE.replace("repr(tree),", "freeze(tree), alpha, beta,");
    let call = CALL.replace("tree", "copy.deepcopy(tree)");
    passes(&judged(&format!("import copy\n{LOOPS}{freeze}{table}"), &call));
}

fn verdict_with_chance_window(window: &str) -> Value {
    let chance = "if isinstance(tree, dict):
        return sum(search(own, WINDOW, is_max) for own in tree['chance']) / len(tree['chance'])
    if not isinstance";
    let code = LOOPS.replace("if not isinstance", &chance.replace("WINDOW", window));
    verdict(&python(&code, CALL, &["--json", "--chance"]))
}

#[test]
#[ignore = "needs Python"]
fn a_window_handed_through_chance_is_named() {
    passes(&verdict_with_chance_window("-inf, inf"));
    assert_eq!(verdict_with_chance_window("alpha, beta")["mistake"], "window-through-chance");
}

#[test]
#[ignore = "needs Python"]
fn one_file_that_fails_does_not_stop_the_others() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.py", LOOPS.replace("return tree", "while tree == 1: pass\n        return tree")),
        ("b.py", LOOPS.replace("return tree", "return tree + 0 // (tree - 5)")),
        ("c.py", "def search(*all): pass".to_owned()),
        ("d.py", "def search(:".to_owned()),
        ("e.py", LOOPS.to_owned()),
    ];
    let mut command = lazymax();
    command.current_dir(&folder).args(["check", "--json", "--timeout", "3", "--call", CALL]);
    for (name, code) in files {
        std::fs::write(folder.path().join(name), code).unwrap();
        command.arg(name);
    }
    let ran = feed(&mut command, "");
    let rows = ran.objects();
    let failures: Value = rows.iter().map(|row| row["failure"].clone()).collect();
    assert_eq!(failures, json!(["timeout", "crash", "no-answer", "crash", null]));
    assert_eq!(
        (ran.status, &rows[0]["tree"], &rows[1]["tree"]),
        (2, &json!("(max 1)"), &json!("(max 5)"))
    );
    let verdicts: Value = rows.iter().map(|row| row["correct"].clone()).collect();
    assert_eq!(verdicts, json!([false, false, null, null, true]));
    assert!(rows[1]["error"].as_str().unwrap().contains("ZeroDivisionError"));
}

#[test]
#[ignore = "needs Python, Node.js and Java"]
fn the_examples_pass_and_the_call_that_is_found_is_theirs() {
    let call = "alphabeta(tree, -inf, inf, True)";
    assert!(run(&["check", "examples/search.py"], "").out.contains(call));
    passes(&verdict(&run(&["check", "--json", "examples/search.py", "--call", call], "")));
    passes(&program(&["node", "examples/search.mjs"]));
    passes(&program(&["java", "examples/Search.java"]));
}

#[test]
#[cfg(unix)]
fn a_program_is_judged_by_its_answers_alone() {
    let found = program(&["sh", "-c", r#"while read _; do echo hm; echo '{"value": 0}'; done"#]);
    assert_eq!([&found["tree"], &found["optimal"]], [&json!("(max 1)"), &json!(null)]);
    let silent = program(&["true"]);
    assert_eq!([&silent["failure"], &silent["correct"]], [&json!("no-answer"), &json!(null)]);
    let crash = program(&["sh", "-c", "echo broken >&2; exit 3"]);
    assert!(crash["failure"] == "crash" && crash["error"].as_str().unwrap().ends_with("broken"));
    assert!(run(&["check", "--", "no-such-program"], "").err.contains("cannot run"));
}

#[test]
#[cfg(unix)]
fn a_fixed_branching_and_depth_shape_every_tree() {
    // It answers only a tree of three leaves, and always with the first of them.
    let script = r#"while IFS='[],' read _ a b c rest; do
        [ -n "$c" ] && [ -z "$rest" ] || exit 1; echo "{\"value\": $a}"; done"#;
    let flags = ["check", "--json", "--timeout", "20", "--branching", "3", "--depth", "1"];
    let found = verdict(&run(&[&flags[..], &["--", "sh", "-c", script]].concat(), ""));
    assert_eq!([&found["trees"], &found["mistake"]], [&json!(3000), &json!("first-child-only")]);
    let too_large = run(&["check", "--branching", "9", "--depth", "6", "--", "true"], "");
    assert!(too_large.err.contains("more than 1000 leaves"));
}

#[test]
#[cfg(unix)]
fn time_in_which_lazymax_is_suspended_is_no_timeout() {
    // The program suspends lazymax for longer than the timeout, and then answers.
    let script = r#"read _; if mkdir once; then kill -STOP $PPID; sleep 4; kill -CONT $PPID; fi
        echo '{"value": 0}'; while read _; do echo '{"value": 0}'; done"#;
    let folder = tempfile::tempdir().unwrap();
    let words = ["check", "--json", "--timeout", "3", "--", "sh", "-c", script];
    let found = verdict(&feed(lazymax().current_dir(&folder).args(words), ""));
    assert_eq!([&found["trees"], &found["failure"]], [&json!(3000), &json!(null)]);
}

#[test]
#[cfg(unix)]
fn nothing_that_a_program_starts_outlives_a_timeout_or_an_interrupt() {
    for (timeout, status) in [("1", 2), ("60", 130)] {
        let folder = tempfile::tempdir().unwrap();
        let script = "sleep 90 & echo $! > id; mv id pid; wait";
        let words = ["check", "--timeout", timeout, "--", "sh", "-c", script];
        let mut check = lazymax();
        check.current_dir(&folder).args(words).stdout(Stdio::null()).stderr(Stdio::null());
        let mut check = check.spawn().unwrap();
        let pid = eventually(|| std::fs::read_to_string(folder.path().join("pid")).ok());
        if status == 130 {
            interrupt(&check);
        }
        assert_eq!(check.wait().unwrap().code(), Some(status));
        eventually(|| {
            let state = feed(Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]), "").out;
            (state.is_empty() || state.contains('Z')).then_some(())
        });
    }
}

/// Repeats `attempt` until it gives something, for about 30 seconds at most.
#[cfg(unix)]
#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..1500 {
        if let Some(found) = attempt() {
            return found;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happens")
}

fn verify_search(definitions: &str, search: &str) -> Value {
    json(&format!("{definitions} (verify (fn [t] {search}))"))
}

#[test]
fn verify_names_mistakes_and_takes_a_move() {
    let negamax = "(defn go [t a b sign]
          (if (leaf? t) (* sign (value t)) (scan (children t) a b sign)))
        (defn scan [ts a b sign]
          (if (or (empty? ts) (>= a b)) a
            (scan (rest ts) (max a (- (go (first ts) (- b) (- a) (- sign)))) b sign)))";
    passes(&verify_search(negamax, "(go t -inf inf 1)"));
    assert_eq!(verify_search(negamax, "(go t -10 10 1)")["mistake"], "small-infinity");
    assert_eq!(verify_search(negamax, "[(go t -inf inf 1) 1]")["tree"], "(max 0 1)");
}

#[test]
fn the_nodes_that_a_search_makes_are_not_pruned_for_it() {
    let both = "(defn go [t] (if (leaf? t) (value t) (BODY (if (= (turn t) :max) max min) (map go (children t)))))";
    let definitions = [
        "(defn go [t] (+ t))".to_owned(),
        "(defn go [t] (+ (limit t 9)))".to_owned(),
        "(defn go [t] (children t))".to_owned(),
        "(defn go [t] (value (children t)))".to_owned(),
        "(defn go [t] (let [[a b] (children t)] (+ (max a b))))".to_owned(),
        "(defn go [t] (+ (apply max (for [c (children t)] (apply min (map value (children c)))))))"
            .to_owned(),
        both.replace("BODY", "apply"),
        both.replace("BODY", "reduce"),
    ];
    for go in definitions {
        let compared = json(&format!("{go} (compare (max (min 3 12) (min 2 4)) go)"));
        assert_eq!(compared["results"][0]["value"], 3, "{go}");
        assert_eq!(compared["results"][0]["leaves"], 4, "{go}");
    }
    let afterwards = "(defn go [t] (+ t)) (compare (max 1 2) go) (+ (max 3 (min 2 ?)))";
    assert_eq!(json(afterwards)["value"], 3);
}

#[test]
#[ignore = "needs Python"]
fn a_pass_without_the_game_says_so_first_and_in_its_row() {
    let file = "python/tests/check/programs/max_and_min.py";
    let alone = run(&["check", file], "").out;
    assert!(alone.starts_with("The test trees ran without the game"), "{alone}");
    let rows = run(&["check", file, "examples/search.py"], "").out;
    let says_so = rows.lines().map(|row| row.ends_with("(without its game)"));
    assert!(says_so.eq([true, false]), "{rows}");
}
