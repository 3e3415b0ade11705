//! Fair variants, and a course's conventions.

use crate::quiz::{quiz, trees, values};
use crate::support::json;
use itertools::{Itertools, iproduct};
use serde_json::Value;

fn exercises(flags: &str) -> Vec<Value> {
    let run = quiz(&format!("--json {flags}"), "");
    assert_eq!(run.status, 0, "{flags}: {}", run.err);
    run.objects()
}

fn search(name: &str, exercise: &Value, options: &str) -> Value {
    json(&format!("({name} {} {options})", exercise["tree"].as_str().unwrap()))
}

#[test]
fn fair_variants_read_as_many_leaves_and_differ_in_their_keys() {
    let all = exercises("--seed 7 --count 60 --fair");
    assert!(all.iter().all(|one| search("alpha-beta", one, "")["leaves"] == 12));
    assert!(all.iter().map(|one| (&one["value"], &one["pruned"])).all_unique());
    // A binary tree of depth 4 has 25 ways to read 12 leaves.
    assert!(all[..25].iter().map(|one| &one["pruned"]).all_unique());
    let uses = all.iter().counts_by(|one| &one["pruned"]);
    assert!(uses.len() == 25 && uses.values().all(|count| (2..=3).contains(count)));
    assert_eq!(exercises("--seed 7 --count 30 --fair"), all[..30]);
}

#[test]
fn a_fair_exam_with_one_set_of_cuts_is_refused_and_the_depth_that_is_named_works() {
    for (flags, advice, mended) in [
        ("--fair --chance", "use --depth 4", "--fair --chance --depth 4"),
        ("--fair --depth 2", "use --depth 3", "--fair --depth 3"),
        ("--leaves 16", "use --fair without --leaves", "--fair --depth 4"),
    ] {
        let run = quiz(&format!("--json --seed 7 --count 5 {flags}"), "");
        let [error] = &run.objects()[..] else { panic!("{run:?}") };
        assert!(error["message"].as_str().unwrap().contains("only one set of cuts"), "{error}");
        assert!(error["hint"].as_str().unwrap().starts_with(advice), "{error}");
        let all = exercises(&format!("--seed 7 --count 5 {mended}"));
        assert!(!all.iter().map(|one| &one["pruned"]).all_equal(), "{mended}");
    }
    // One exercise has no other to differ from.
    assert_eq!(exercises("--seed 7 --fair --chance").len(), 1);
}

#[test]
fn any_number_of_leaves_from_the_minimal_tree_to_all_can_be_had() {
    for (shape, least, most) in [("", 7, 16), ("--branching 3", 11, 27)] {
        for leaves in [least, least + 1, most - 1, most] {
            let one = &exercises(&format!("--seed 1 {shape} --leaves {leaves}"))[0];
            assert_eq!(search("alpha-beta", one, "")["leaves"], leaves);
        }
        let refusal = quiz(&format!("{shape} --leaves {}", least - 1), "").err;
        assert!(refusal.contains(&format!("from {least} to {most} leaves")), "{refusal}");
    }
    let both = exercises("--seed 1 --count 3 --fair --cutoffs 3");
    assert!(both.iter().all(|one| one["cutoffs"] == 3 && one["leaves"] == both[0]["leaves"]));
}

fn search_with_cut(name: &str, exercise: &Value, options: &str, cut: &str) -> Value {
    search(name, exercise, &format!(":cut :{cut} {options}"))
}

#[test]
fn the_key_follows_the_conventions() {
    let kinds =
        ["--fair", "--tie", "--fair --tie --deep", "--chance", "--chance --leaves 14 --depth 4"];
    for (cut, (from, root), kind) in
        iproduct!(["equal", "strict"], [("left", "min"), ("right", "max")], kinds)
    {
        let flags = format!("--seed 2 --count 2 --cut {cut} --from {from} --root {root} {kind}");
        let (name, bounds) =
            if kind.contains("chance") { ("star1", ":bounds [0 10]") } else { ("alpha-beta", "") };
        let options = format!(":from :{from} {bounds}");
        for one in exercises(&flags) {
            let real = search_with_cut(name, &one, &options, cut);
            let tree = one["tree"].as_str().unwrap();
            assert!(tree.starts_with(&format!("({root} ")) && real["cutoffs"] != 0, "{flags}");
            assert_eq!(tree.contains("(chance"), kind.contains("chance"));
            assert!(["value", "pruned", "leaves"].iter().all(|it| one[it] == real[it]), "{flags}");
            let equal = search_with_cut(name, &one, &options, "equal");
            let strict = search_with_cut(name, &one, &options, "strict");
            assert_eq!(equal["pruned"] != strict["pruned"], kind.contains("tie"));
        }
    }
}

#[test]
fn the_drill_states_the_conventions_and_marks_by_them() {
    let flags = "--seed 7 --depth 2 --count 1 --root min --from right --cut strict";
    assert_eq!(trees(flags), ["(min (max A: 19 B: 20) (max C: 2 D: 4))"]);
    let out = quiz(flags, "4\na\n").out.split_whitespace().join(" ");
    for part in ["MIN moves first", "from right to left", "only once α > β", "1 of 1 correct"] {
        assert!(out.contains(part), "{part}: {out}");
    }
}

fn leaves_of_last_exercise(flags: &str) -> String {
    values(trees(flags).last().unwrap()).iter().join(" ")
}

#[test]
fn a_seed_gives_the_same_fair_and_chance_exercises_for_ever() {
    assert_eq!(
        leaves_of_last_exercise("--seed 7 --count 30 --fair"),
        "19 20 15 12 17 6 14 4 3 2 13 16 1 11 5 10"
    );
    assert_eq!(leaves_of_last_exercise("--seed 7 --count 2 --chance"), "7 6 6 9 4 4 6 5");
    assert_eq!(
        leaves_of_last_exercise("--seed 7 --count 2 --tie --cut strict"),
        "6 6 1 17 5 4 3 19 18 20 7 14 18 2 4 8"
    );
}
