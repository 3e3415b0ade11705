//! The laws that the searches obey at the prompt, on seeded random trees. `tests/fold` holds the
//! library to them.

use crate::model::{Model, gambles, number, seeded, trees};
use crate::support::{json, run, text};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use serde_json::Value;

/// The answer to each call, in which `t` is the tree.
fn answers<const N: usize>(tree: &Model, calls: [&str; N]) -> [Value; N] {
    let run = run(&["--json"], &format!("(def t {tree}) {}", calls.join("\n")));
    run.objects().try_into().unwrap_or_else(|_| panic!("{run:?}"))
}

fn results(comparison: &Value) -> &[Value] {
    comparison["results"].as_array().unwrap()
}

fn work(report: &Value) -> [&Value; 4] {
    ["nodes", "leaves", "cutoffs", "pruned"].map(|field| &report[field])
}

fn conventions() -> impl Strategy<Value = String> {
    any::<[bool; 2]>().prop_map(|[strict, right]| {
        let cut = if strict { "strict" } else { "equal" };
        format!(":cut :{cut} :from :{}", if right { "right" } else { "left" })
    })
}

fn windows() -> impl Strategy<Value = (i64, i64)> {
    (-4..4_i64, 1..4_i64).prop_map(|(alpha, width)| (alpha, alpha + width))
}

fn values_lines_and_nodes(comparison: &Value) -> Vec<[Value; 3]> {
    results(comparison)
        .iter()
        .map(|report: &Value| ["value", "line", "nodes"].map(|name| report[name].clone()))
        .collect_vec()
}

fn steps_without_words(trace: &Value) -> Vec<Value> {
    let mut steps = trace["steps"].as_array().unwrap().clone();
    for step in &mut steps {
        step["text"] = Value::Null;
    }
    steps
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_full_window_gives_the_value_and_the_first_best_move(tree in trees()) {
        let [first, any] = answers(&tree, [
            "(compare t lazy-negamax alpha-beta minimax pvs)",
            "(compare t mtdf solve deepen :table-mb 0.01)",
        ]);
        for report in results(&first) {
            prop_assert_eq!(&report["move"], tree.choice(), "{}", report);
        }
        let (Model::Max(children) | Model::Min(children)) = &tree else { unreachable!() };
        for report in results(&first).iter().chain(results(&any)) {
            let chosen = usize::try_from(number(&report["move"])).unwrap() - 1;
            prop_assert_eq!(number(&report["value"]), tree.value(), "{}", report);
            prop_assert_eq!(children[chosen].value(), tree.value(), "{}", report);
            prop_assert_eq!(&report["bound"], "exact");
        }
    }

    #[test]
    fn a_window_gives_a_true_bound(tree in trees(), (a, b) in windows(), rules in conventions()) {
        let call = format!("(compare t lazy-negamax alpha-beta pvs mtdf :window [{a} {b}] {rules}");
        let [soft, hard] = answers(&tree, [&format!("{call})"), &format!("{call} :fail :hard)")]);
        let v = tree.value();
        for (soft, hard) in results(&soft).iter().zip(results(&hard)) {
            let r = number(&soft["value"]);
            prop_assert!(v.min(b) <= r && r <= v.max(a), "{}", soft);
            prop_assert_eq!(number(&hard["value"]), v.clamp(a, b));
            prop_assert_eq!(work(soft), work(hard));
            for report in [soft, hard] {
                let r = number(&report["value"]);
                let holds = match report["bound"].as_str().unwrap() {
                    "exact" => v == r,
                    "lower" => v >= r,
                    _ => v <= r,
                };
                prop_assert!(holds, "{}", report);
            }
        }
        prop_assert!(soft["same_nodes"] == true && hard["same_nodes"] == true);
    }

    #[test]
    fn the_fold_and_the_loop_take_the_same_steps(tree in gambles(), rules in conventions()) {
        let [fold, loops] = answers(&tree, [
            &format!("(trace t {rules})"),
            &format!("(trace t :with alpha-beta {rules})"),
        ]);
        prop_assert_eq!(steps_without_words(&fold), steps_without_words(&loops));
    }

    #[test]
    fn what_is_pruned_cannot_matter(tree in trees(), other in trees(), rules in conventions()) {
        let call = format!("(lazy-negamax t {rules})");
        let [before] = answers(&tree, [&call]);
        for new in [other, Model::Unknown] {
            let [after] = answers(&tree.replaced(&before["pruned"], &new), [&call]);
            prop_assert_eq!((&after["value"], &after["move"]), (&before["value"], &before["move"]));
            prop_assert_eq!(work(&after), work(&before));
        }
    }

    #[test]
    fn swapping_the_sides_negates_the_value(tree in trees()) {
        let [one, other] = answers(&tree, ["t", &tree.dual().to_string()]);
        prop_assert_eq!(number(&one["value"]), -number(&other["value"]));
        prop_assert_eq!(work(&one), work(&other));
    }

    #[test]
    fn a_printed_tree_reads_back_and_an_edit_spares_it(tree in gambles()) {
        let [_, printed] = answers(&tree, ["(edit t [1] 99)", "[t]"]);
        prop_assert_eq!(printed["value"][0].as_str().unwrap(), tree.to_string());
    }

    #[test]
    fn the_searches_of_chance_agree_with_expectimax(tree in gambles(), rules in conventions()) {
        let [all, solved] = answers(&tree, [
            &format!("(compare t expectimax lazy-negamax alpha-beta star1 pvs :bounds [-3 3] {rules})"),
            "(compare t mtdf solve :table-mb 0.01)",
        ]);
        let found = results(&all).iter().map(|report| (&report["value"], &report["move"]));
        prop_assert!(found.into_iter().all_equal(), "{}", all);
        prop_assert!(results(&solved).iter().all(|r| r["value"] == all["results"][0]["value"]));
    }

    #[test]
    fn a_tree_is_searched_alike_however_it_is_made(tree in gambles(), rules in conventions()) {
        let calls = [
            "t",
            "(unfold t :moves children :turn turn :score value)",
            "(-> t (map-leaves -) (limit 9) (map-leaves -))",
            "(-> t (order :reverse) (order :reverse) (edit [1] (at t [1])))",
        ];
        let searches = "lazy-negamax alpha-beta minimax star1 pvs :bounds [-3 3]";
        let calls = calls.map(|made| format!("(compare {made} {searches} {rules})"));
        let compared = answers(&tree, calls.each_ref().map(String::as_str));
        prop_assert!(compared.iter().map(values_lines_and_nodes).all_equal(), "{:?}", compared);
    }

    #[test]
    fn sorting_keeps_the_value_and_the_best_order_moves_first(tree in trees()) {
        let [best, worst] = answers(&tree, ["(order t :best)", "(order t :worst)"]);
        prop_assert_eq!([number(&best["value"]), number(&worst["value"])], [tree.value(); 2]);
        prop_assert_eq!(&best["move"], 1);
    }

    #[test]
    fn a_drawing_fits_its_page(tree in gambles()) {
        let drawn = text(&format!("{tree}"));
        prop_assert!(drawn.lines().all(|line| line.chars().count() <= 100), "{}", drawn);
        prop_assert!(drawn.lines().last().unwrap().starts_with("lazy-negamax: value"));
    }
}

fn leaf_count_call(b: u64, d: u32, order: &str) -> String {
    format!("(:leaves (lazy-negamax (uniform {b} {d} :order :{order})))")
}

#[test]
fn the_best_order_reads_knuth_and_moores_count_and_the_worst_reads_all() {
    for (b, d) in iproduct!(1..=5_u64, 0..=6_u32) {
        let counts = json(&format!(
            "[{} {}]",
            leaf_count_call(b, d, "best"),
            leaf_count_call(b, d, "worst")
        ));
        assert_eq!(counts["value"][0], b.pow(d.div_ceil(2)) + b.pow(d / 2) - 1, "{b} {d}");
        assert_eq!(counts["value"][1], b.pow(d), "{b} {d}");
    }
}

fn search_to_depth_7(search: &str, tree: &str) -> Value {
    json(&format!("({search} {tree} :depth 7)"))
}

#[test]
fn a_game_gives_the_same_report_in_its_own_type_and_as_a_lazy_tree() {
    let games = ["(uniform 5 8 :seed 3)", "(tic-tac-toe)", "(connect-four \"4453\")"];
    for (game, search) in iproduct!(games, ["lazy-negamax", "alpha-beta", "pvs"]) {
        let own = search_to_depth_7(search, game);
        let lazy = search_to_depth_7(search, &format!("(map-leaves {game} #(+ % 0))"));
        for field in ["value", "line", "nodes", "leaves", "cutoffs"] {
            assert_eq!(own[field], lazy[field], "{search} {game} {field}");
        }
    }
}

fn max_n_and_naive_moves(colour: &str) -> Vec<i64> {
    let game = format!("(ludo :{colour} [5 -1 -1] :turn :{colour} :roll 6)");
    let compared = json(&format!("(compare {game} max-n naive-max-n)"));
    results(&compared).iter().map(|report| number(&report["move"])).collect_vec()
}

#[test]
fn the_naive_rule_stops_only_the_second_player_at_the_first_move() {
    assert_eq!(["red", "green", "blue"].map(max_n_and_naive_moves), [[2, 2], [2, 1], [2, 2]]);
}
