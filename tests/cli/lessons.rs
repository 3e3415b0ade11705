//! `why`, `span`, `what-if` and `mark`.

use crate::model::{INF, Model, gambles, number, seeded, trees};
use crate::support::{FIRST, error, json, run, text};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

const DEEP: &str = "(max 10 (min 20 (max 1 (min 4 2))))";
const TIED: &str = "(max 3 (min 3 4) (min 1 9))";

type Path = Vec<usize>;

/// The answer to each call, in which `t` is the tree.
fn answers(tree: &Model, calls: impl IntoIterator<Item = String>) -> Vec<Value> {
    let run = run(&["--json"], &format!("(def t {tree}) {}", calls.into_iter().join("\n")));
    assert_eq!(run.status, 0, "{}", run.err);
    run.objects()
}

/// What a script prints, as one line.
fn prose(script: &str) -> String {
    text(script).split_whitespace().join(" ")
}

fn picked(object: &Value, fields: &[&str]) -> Value {
    fields.iter().map(|field| object[field].clone()).collect()
}

fn children(tree: &Model) -> &[Model] {
    match tree {
        Model::Max(children) | Model::Min(children) | Model::Chance(children) => children,
        Model::Leaf(_) | Model::Unknown => &[],
    }
}

fn at<'a>(tree: &'a Model, path: &[usize]) -> &'a Model {
    path.iter().fold(tree, |node, step| &children(node)[step - 1])
}

fn nodes(tree: &Model) -> Vec<Path> {
    let below = children(tree).iter().zip(1..).flat_map(|(child, step)| {
        nodes(child).into_iter().map(move |path| [vec![step], path].concat())
    });
    [Vec::new()].into_iter().chain(below).collect()
}

fn leaves(tree: &Model) -> Vec<Path> {
    nodes(tree).into_iter().filter(|path| children(at(tree, path)).is_empty()).collect()
}

fn paths(list: &Value) -> Vec<Path> {
    serde_json::from_value(list.clone()).unwrap()
}

fn is_under(path: &Path, tops: &[Path]) -> bool {
    tops.iter().any(|top| path.starts_with(top))
}

fn written(path: &Path) -> String {
    format!("[{}]", path.iter().join(" "))
}

fn searches() -> impl Strategy<Value = String> {
    let with = prop::sample::select(&["lazy-negamax", "alpha-beta", "minimax", "pvs", "mtdf"][..]);
    let rules = ["", ":cut :strict", ":from :right", ":window [-1 2]", ":window [0 1] :fail :hard"];
    (with, prop::sample::select(rules.to_vec()))
        .prop_map(|(with, rules)| format!(":with {with} {rules}"))
}

fn why_calls(tree: &Model, options: &str) -> impl Iterator<Item = String> {
    nodes(tree).into_iter().map(move |path| format!("(why t {} {options})", written(&path)))
}

/// `why` must say of each node what the search itself reports.
fn hold_why_to_the_search(tree: &Model, options: &str) -> Vec<Value> {
    let mut found = answers(tree, why_calls(tree, options).chain([format!("(trace t {options})")]));
    let pruned = paths(&found.pop().unwrap()["pruned"]);
    for (path, why) in nodes(tree).iter().zip(&found) {
        let top = pruned.iter().find(|top| path.starts_with(top));
        let decider = top.unwrap_or(path).split_last().map(|(_, parent)| parent);
        let expected = json!([top.is_some(), top.is_none(), decider]);
        assert_eq!(picked(why, &["pruned", "read", "at"]), expected, "{path:?}");
    }
    text(&format!("(def t {tree}) {}", why_calls(tree, options).join("\n")));
    found
}

fn mark_call(value: &Model, options: &str, cuts: &[Path]) -> String {
    let cuts = cuts.iter().map(written).join(" ");
    format!("(mark t :value {value} :pruned [{cuts}] {options})")
}

fn as_float(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

fn range_contains(range: &Value, x: f64) -> bool {
    let from = as_float(&range["from"]).unwrap();
    let to = as_float(&range["to"]).unwrap();
    (if range["includes_from"] == true { from <= x } else { from < x })
        && (if range["includes_to"] == true { x <= to } else { x < to })
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn why_agrees_with_every_search(tree in trees(), options in searches()) {
        hold_why_to_the_search(&tree, &options);
    }

    #[test]
    fn why_agrees_with_star1(tree in gambles()) {
        hold_why_to_the_search(&tree, ":with star1 :bounds [-3 3]");
    }

    #[test]
    fn why_names_a_node_that_is_worth_the_bound(tree in trees()) {
        for why in hold_why_to_the_search(&tree, "").iter().skip(1) {
            let [alpha, beta] = ["alpha", "beta"].map(|bound| number(&why[bound]));
            prop_assert_eq!(alpha >= beta, why["pruned"] == true);
            let decider = at(&tree, &paths(&json!([why["at"]]))[0]);
            let bound = if matches!(decider, Model::Min(_)) { alpha } else { beta };
            let setter = serde_json::from_value::<Option<Path>>(why["bound_from"].clone()).unwrap();
            let worth = setter.map(|setter| at(&tree, &setter).value());
            prop_assert!(worth.map_or(bound.abs() == INF, |worth| worth == bound), "{}", why);
        }
    }

    #[test]
    fn mark_takes_the_real_answer_and_none_with_one_cut_more_or_less(
        tree in trees(),
        options in searches(),
    ) {
        let real = answers(&tree, [format!("(trace t {options})")]).remove(0);
        let value = Model::Leaf(number(&real["value"]));
        let pruned = paths(&real["pruned"]);
        let unread = leaves(&tree).into_iter().filter(|leaf| is_under(leaf, &pruned)).collect_vec();
        let fewer = [&pruned, &unread].into_iter().flat_map(|cuts| {
            (0..cuts.len()).map(|gone| [&cuts[..gone], &cuts[gone + 1..]].concat())
        });
        let entered = nodes(&tree).into_iter().filter(|node| !is_under(node, &pruned));
        let more = entered.map(|node| [pruned.clone(), vec![node]].concat());
        let right = [pruned.clone(), unread.clone()];
        let tries = right.into_iter().chain(fewer).chain(more).collect_vec();
        let marks = answers(&tree, tries.iter().map(|cuts| mark_call(&value, &options, cuts)));
        for (index, (cuts, mark)) in tries.iter().zip(&marks).enumerate() {
            prop_assert_eq!(&mark["correct"], index < 2, "{:?}", cuts);
            prop_assert_eq!(mark["step"].is_null(), index < 2);
            let missed = paths(&mark["missed"]);
            let extra = paths(&mark["extra"]);
            for leaf in leaves(&tree) {
                let real = is_under(&leaf, &pruned);
                let theirs = is_under(&leaf, cuts);
                prop_assert_eq!(is_under(&leaf, &missed), real && !theirs);
                prop_assert_eq!(is_under(&leaf, &extra), theirs && !real);
            }
        }
    }

    #[test]
    fn a_span_ends_at_the_values_with_all_unknowns_low_and_high(
        tree in trees(),
        picks in any::<[prop::sample::Index; 3]>(),
    ) {
        let open = json!(picks.map(|pick| pick.get(&leaves(&tree)).clone()));
        let smudged = tree.replaced(&open, &Model::Unknown);
        let span = answers(&smudged, ["(span t :bounds [-2 1])".into()]);
        let ends = [-2, 1].map(|end| tree.replaced(&open, &Model::Leaf(end)).value());
        prop_assert_eq!([0, 1].map(|end| number(&span[0]["value"][end])), ends);
    }

    #[test]
    fn each_range_tells_what_a_search_within_it_does(
        tree in trees(),
        picks in any::<[prop::sample::Index; 2]>(),
        options in searches(),
    ) {
        let places = json!(picks.map(|pick| pick.get(&leaves(&tree)).clone()));
        let open = tree.replaced(&places, &Model::Unknown).to_string();
        let samples = (-16..=16).map(|quarters| f64::from(quarters) / 4.0).collect_vec();
        let closed = samples.iter().map(|x| open.replace('?', &x.to_string()));
        let searches = closed.map(|tree| format!("(trace {tree} {options})"));
        let table = format!("(what-if {} x {options})", open.replace('?', "x"));
        let mut found = answers(&tree, searches.chain([table]));
        let table = found.pop().unwrap();
        for (x, search) in samples.into_iter().zip(found) {
            let ranges = table["ranges"].as_array().unwrap();
            let containing = ranges.iter().filter(|range| range_contains(range, x));
            let range = containing.exactly_one().unwrap();
            let fields = ["bound", "move", "pruned"];
            prop_assert_eq!(picked(range, &fields), picked(&search, &fields), "at {}", x);
            prop_assert_eq!(as_float(&range["value"]).or(Some(x)), as_float(&search["value"]));
        }
    }
}

#[test]
fn why_traces_a_deep_cutoff_to_the_node_that_set_the_bound() {
    let call = format!("(why {DEEP} [2 2 2 2])");
    let expected = json!({"type": "why", "pruned": true, "at": [2, 2, 2], "alpha": 10, "beta": 4,
        "bound_from": [1], "read": false, "condition": "true"});
    assert_eq!(json(&call), expected);
    assert!(prose(&call).contains("MAX already has 10 at the root, from [1]."));
    assert!(prose(&call).contains("set 3 plies up"));
}

#[test]
fn why_gives_each_kind_of_node_and_search_its_own_reason() {
    let players = "(player 1 [6 2 2] (player 2 [1 5 4] [3 3 4]))";
    let dice = "(max 7 (chance (min 2 8) (min 1 9)))";
    for (arguments, reason) in [
        (format!("{FIRST} []"), "starts at the root"),
        (format!("{FIRST} [2 1]"), "the first child that [2] looks at"),
        (format!("{FIRST} [1 2]"), "α -∞ < β 3"),
        (format!("{FIRST} [2 2] :with minimax"), "minimax never prunes"),
        (format!("{TIED} [2 2] :cut :strict"), "a tie does not cut"),
        ("(max 3 (min 2 B: (max a: 1 ?))) a".to_owned(), "a lies under B, which is pruned"),
        ("(max 5 20 7) [3] :window [0 10]".to_owned(), "β is 10, from the :window"),
        ("(max inf 7) [2]".to_owned(), "nothing can be better"),
        ("(max 5 (min :static 3 1 2)) [2 1] :depth 1".to_owned(), "beyond the depth limit"),
        (format!("{dice} [2 2]"), "can still tip the average"),
        (
            format!("{dice} [2 2] :with star1 :bounds [0 10]"),
            "lies from 1 to 6, but MAX already has 7",
        ),
        (
            format!("{dice} [2 1 2] :with star1 :bounds [0 10]"),
            "α is 4, which the chance node at [2]",
        ),
        ("(max 3 (min (max 5 1) 2)) [2 1 2] :with pvs".to_owned(), "the null window"),
        (format!("{players} [2 2] :sum 10"), "player 1 has 6 and player 2 has 5"),
        ("(ludo) [2] :depth 1".to_owned(), "is as good as roll 1"),
    ] {
        let told = prose(&format!("(why {arguments})"));
        assert!(told.contains(reason), "{arguments}: {told}");
    }
    let fields = ["pruned", "at", "alpha", "beta", "bound_from"];
    let why = json(&format!("(why {players} [2 2] :sum 10)"));
    assert_eq!(picked(&why, &fields), json!([true, [2], null, null, null]));
}

#[test]
fn a_span_takes_every_unknown_at_once() {
    assert_eq!(text("(span (max (min 5 ? ?) (min 2 ? ?) 3))"), "[3 5]\n");
    assert_eq!(text("(span (min x (max y 1)))"), "[-inf inf]\n");
    assert_eq!(text("(span (chance 1/4: ? 3/4: 20) :bounds [0 8])"), "[15 17]\n");
    assert!(run(&[], "(span (chance ? inf))").err.contains("give finite :bounds"));
    assert!(run(&[], "(max 1 ?)").err.contains("(span T)"));
}

#[test]
fn what_if_gives_a_boundary_to_the_constant_range() {
    let table = "\
if         value  move  pruned
x ≤ 3      3      1     [2 2]
3 < x < 4  x      2     nothing
x ≥ 4      4      2     nothing
";
    for call in
        ["(min x 4)) x", "(min x 4)) ?", "(min ? 4)) ?", "(min 9 4)) [2 1]", "(min x: 9 4)) x"]
    {
        assert_eq!(text(&format!("(what-if (max (min 3 12) {call})")), table, "{call}");
    }
    let first = json!({"from": "-inf", "includes_from": false, "to": 3, "includes_to": true,
        "value": 3, "bound": "exact", "move": 1, "pruned": [[2, 2]]});
    assert_eq!(json("(what-if (max (min 3 12) (min x 4)) x)")["ranges"][0], first);
    assert!(prose("(what-if (max 3 (min x 4)) x :cut :strict)").contains("x = 3 3 1 nothing"));
    assert!(prose("(what-if (max 3 x) x :bounds [0 9])").ends_with("3 < x ≤ 9 x 2 nothing"));
}

#[test]
fn mark_names_each_misconception() {
    let deep = "(max 10 (min 20 (max 1 (min 4 2))) (min 0 7))";
    for (tree, answer, mistake) in [
        (TIED, ":value 3 :pruned [[3 2]]", json!("strict-cutoff")),
        (TIED, ":value 3 :pruned [[2 2] [3 2]] :cut :strict", json!("cut-on-tie")),
        (deep, ":value 10 :pruned [[3 2]]", json!("shallow-only")),
        (
            "(max (min 7 0) (min (max (min 2 4) 1) 20) 10)",
            ":value 10 :pruned [[1 1]] :from :right",
            json!("shallow-only"),
        ),
        (FIRST, ":value 3 :pruned [[2 3]]", json!("swapped-updates")),
        ("(max (min 3 12 8) (min 2 14 6))", ":value 12 :pruned [[2 3]]", json!("players-swapped")),
        (FIRST, ":value 3 :pruned [[2]]", json!("bounds-passed-up")),
        (FIRST, ":value 3 :pruned []", json!("no-pruning")),
        (FIRST, ":value 2 :pruned [[2 2] [2 3]]", json!("value-changed")),
        (FIRST, ":value 3 :pruned [[1 3]]", json!(null)),
        (FIRST, ":value 99 :pruned []", json!(null)),
    ] {
        let mark = json(&format!("(mark {tree} {answer})"));
        assert_eq!(
            picked(&mark, &["correct", "mistake"]),
            json!([false, mistake]),
            "{tree} {answer}"
        );
    }
}

#[test]
fn mark_says_each_mistake_that_fits() {
    let call = "(mark (max 3 (min 3 9)) :value 3 :pruned [])";
    assert_eq!(json(call)["mistake"], "no-pruning");
    for part in ["is a tie, where α = β", "One is strict-cutoff.", "The other is no-pruning."] {
        assert!(prose(call).contains(part), "{part}");
    }
    let without_tie = prose("(mark (max 3 (min 2 9)) :value 3 :pruned [])");
    assert!(without_tie.contains("This looks like no-pruning.") && !without_tie.contains("a tie"));
    assert!(without_tie.contains("It could also be root-alpha-dropped."));
    assert!(prose(call).contains("root-alpha-dropped"));
    // A student who has handed α down to [2] has not dropped it.
    let with_alpha = prose("(mark (max 3 (min 3 9)) :pruned [] :windows [[2] [3 3]])");
    assert!(with_alpha.contains("strict-cutoff") && !with_alpha.contains("root-alpha-dropped"));
}

#[test]
fn a_negated_or_rounded_value_is_not_a_changed_one() {
    let thirds = "(max 1 (chance 1 1 2))";
    let cuts = ":pruned [[2 2] [2 3]]";
    for (call, said) in [
        (format!("{FIRST} {cuts} :value -3"), "is negated"),
        (format!("{FIRST} {cuts} :value 3 :values [[1] -3 [2] \"≥ -2\"]"), "is negated"),
        (format!("{FIRST} {cuts} :windows [[2] [-2 -3]]"), "is negated"),
        (format!("{thirds} :pruned [] :value 1.333"), "1.333 is only close to 4/3"),
        (format!("{thirds} :pruned [] :values [[2] 1.3]"), "1.3 is only close to 4/3"),
    ] {
        let call = format!("(mark {call})");
        assert_eq!(picked(&json(&call), &["correct", "mistake"]), json!([false, null]), "{call}");
        assert!(prose(&call).contains(said), "{call}");
    }
    let both = prose(&format!("(mark {FIRST} {cuts} :values [[1] -3 [2] 5])"));
    assert!(both.contains("is negated") && both.contains("value-changed"));
}

#[test]
fn mark_quotes_the_first_step_that_goes_wrong() {
    for (answer, sentence) in [
        (":value 3 :pruned [[3 2]]", "α cutoff: skip [2 2]"),
        (":value 3 :pruned [[2 1] [2 2]]", "read [2 1]: 3"),
        (":value 1 :pruned [[2 2] [3 2]]", "leave the root with 3"),
    ] {
        let call = format!("(mark {TIED} {answer})");
        let step = usize::try_from(number(&json(&call)["step"])).unwrap();
        assert_eq!(
            json(&format!("(trace {TIED} :with alpha-beta)"))["steps"][step - 1]["text"],
            sentence
        );
        assert!(text(&call).contains(sentence));
    }
}

#[test]
fn mark_reports_the_highest_nodes_and_only_the_parts_given() {
    let tree = "(max 5 B: (min 2 C: (max d: 7 e: 8)) F: (min 6 9))";
    let fields = ["correct", "missed", "extra", "value_correct"];
    for (answer, expected) in [
        (":value 6 :pruned [e d \"d\"]", json!([true, [], [], true])),
        (":pruned [d]", json!([false, [[2, 2, 2]], [], null])),
        (":value 5 :pruned [[3 1] [3 2]]", json!([false, [[2, 2]], [[3]], false])),
        (":value 6", json!([true, null, null, true])),
    ] {
        assert_eq!(
            picked(&json(&format!("(mark {tree} {answer})")), &fields),
            expected,
            "{answer}"
        );
    }
    assert_eq!(text(&format!("(:correct (mark {tree} :value 6 :pruned [C]))")), "true\n");
}

#[test]
fn mark_takes_chance_players_and_unknowns() {
    for call in [
        "(max 5 (chance 0 1 2)) :value 5 :pruned [[2 3]] :with star1 :bounds [0 10]",
        "(max 10 (chance 0 1)) :value 10 :pruned [[2]] :with star1 :bounds [0 10]",
        "(player 1 [6 2 2] (player 2 [1 5 4] [3 3 4])) :value [6 2 2] :pruned [[2 2]] :sum 10",
        "(max 3 (min 3 ?)) :value 3 :pruned [[2 2]]",
    ] {
        assert_eq!(json(&format!("(mark {call})"))["correct"], true, "{call}");
    }
    assert_eq!(json("(mark (max 3 (min 3 ?)) :value 3 :pruned [])")["mistake"], "no-pruning");
}

#[test]
fn the_engine_cannot_be_watched_and_the_hint_says_what_can_be_done() {
    for call in ["(step (max 1 2) alpha-beta solve)", "(step (max 1 2) :with solve)"] {
        assert_eq!(error(call), "`solve` keeps no record of its steps");
        let hint = json(call)["hint"].to_string();
        assert!(hint.contains("(compare T lazy-negamax solve)"), "{hint}");
    }
    assert!(text("(compare (max 1 2) lazy-negamax solve)").contains("solve"));
}

#[test]
fn a_question_that_has_no_answer_is_refused() {
    for (script, message) in [
        ("(why (max 1 2) [3])", "no child 3"),
        ("(why (uniform 10 6) [1] :with minimax)", "limit of 100,000"),
        ("(why (uniform 10 5) [1] :with minimax)", "limit of 100,000"),
        ("(span (player 1 [1 2] ?))", "several players"),
        ("(what-if (max ? ?) ?)", "more than one unknown"),
        ("(what-if (max 1 2) ?)", "no unknown"),
        ("(what-if (max x y) x)", "`y` has no value"),
        ("(what-if (max x 1) z)", "`z` names no unknown"),
        ("(what-if (max (min 1 2) 3) [1])", "not a leaf"),
        ("(what-if (player 1 x [1 2]) x)", "max, min and chance"),
        ("(what-if (max x (connect-four)) x)", "limit of 1,000 nodes"),
        ("(mark (max 1 2))", "no answer"),
        ("(mark (max 1 (min 0 2)) :pruned [2 2])", "a path is needed"),
        ("(mark (max 1 (min :static 0 0 2)) :pruned [[2 2]] :depth 1)", "beyond the depth limit"),
        ("(mark (tic-tac-toe) :value 0)", " 10,000 nodes"),
        ("(mark (uniform 10 40) :value 0)", " 10,000 nodes"),
    ] {
        let told = error(script);
        assert!(told.contains(message), "{script}: {told}");
    }
}

#[test]
fn the_deepest_tree_is_explained_and_marked() {
    let tree = format!("(def t (max 1 {}0 2{}))", "(min ".repeat(9_990), ")".repeat(9_990));
    let path = format!("[2 {}2]", "1 ".repeat(9_989));
    assert_eq!(json(&format!("{tree} (why t {path})"))["bound_from"], json!([1]));
    assert_eq!(json(&format!("{tree} (mark t :value 1 :pruned [{path}])"))["correct"], true);
    assert!(prose(&format!("{tree} (mark t :value 1 :pruned [])")).contains("no-pruning"));
}

fn mark_with_e_pruned(tree: &str, entries: &str) -> Value {
    json(&format!("(mark {tree} :pruned [E] {entries})"))
}

#[test]
fn values_and_windows_at_nodes_are_marked_one_by_one() {
    let tree = "(max B: (min 3 12) C: (min D: (max 1 2) E: 9))";
    // At a cutoff, β may be written before or after it falls.
    for window in ["[3 2]", "[3 inf]"] {
        assert_eq!(
            mark_with_e_pruned(tree, &format!(":values [B 3 C 2 [] 3] :windows [C {window}]"))["correct"],
            true
        );
    }
    let wrong = mark_with_e_pruned(tree, ":values [B 3 C 1 E 9]");
    let entries = wrong["entries"].as_array().unwrap().iter();
    let marks: Vec<_> = entries.map(|entry| json!([entry["correct"], entry["expected"]])).collect();
    assert_eq!(marks, [json!([true, 3]), json!([false, 2]), json!([false, null])]);
    assert_eq!(wrong["mistake"], "value-changed");
    let shallow = mark_with_e_pruned(tree, ":windows [D [2 inf]]");
    assert_eq!((&shallow["mistake"], &shallow["step"]), (&json!("shallow-only"), &json!(10)));
    assert!(error(&format!("(mark {tree} :values [B 3 C])")).contains("no entry"));
}

#[test]
fn why_names_a_node_beyond_the_depth_limit() {
    let said = text("(why (max (min :static 5 A: 6 7)) [1 1] :depth 1)");
    assert!(said.contains("A is neither read nor pruned"), "{said}");
}

#[test]
fn the_sign_of_a_bound_is_marked_at_the_root_and_at_other_nodes() {
    for (call, is_correct) in [
        ("(max 5 20 7) :window [0 10] :value \"≥ 20\"", true),
        ("(max 5 20 7) :window [0 10] :value \"≤ 20\"", false),
        ("(max 5 B: (min 2 4)) :values [B \"≤ 2\"]", true),
        ("(max 5 B: (min 2 4)) :values [B \"≥ 2\"]", false),
    ] {
        assert_eq!(json(&format!("(mark {call})"))["correct"], is_correct, "{call}");
    }
}
