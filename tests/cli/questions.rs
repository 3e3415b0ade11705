//! The harder questions of exams, each against an oracle that shares no code with the product.

use crate::model::Model::{self, Chance, Leaf, Max, Min};
use crate::model::{gambles, seeded, trees};
use crate::support::{error, json, text};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::{Value, json};

fn count(script: &str, field: &str) -> u64 {
    json(script)[field].as_u64().unwrap_or_else(|| panic!("{script} gave {}", json(script)))
}

fn orders(tree: &Model) -> Vec<Model> {
    let (head, children): (fn(_) -> _, _) = match tree {
        Max(children) => (Max, children),
        Min(children) => (Min, children),
        Chance(children) => (Chance, children),
        leaf => return vec![leaf.clone()],
    };
    let picks = children.iter().map(orders).multi_cartesian_product();
    picks.flat_map(|pick| pick.into_iter().permutations(children.len()).map(head)).collect()
}

/// The value and the leaves read of textbook alpha-beta. `clamps` is failing hard with strict cuts.
fn textbook(tree: &Model, (alpha, beta): (i64, i64), clamps: bool) -> (i64, u64) {
    let (Max(children) | Min(children)) = tree else { return (tree.value(), 1) };
    let mut window = (alpha, beta);
    let mut leaves = 0;
    for child in children {
        let (value, read) = textbook(child, window, clamps);
        leaves += read;
        if matches!(tree, Max(_)) {
            window.0 = window.0.max(value);
        } else {
            window.1 = window.1.min(value);
        }
        if window.0 > window.1 || (window.0 == window.1 && !clamps) {
            break;
        }
    }
    (if matches!(tree, Max(_)) { window.0 } else { window.1 }.clamp(alpha, beta), leaves)
}

const FULL: (i64, i64) = (-1000, 1000);

fn small() -> impl Strategy<Value = Model> {
    let leaf = prop_oneof![12 => -2..=2_i64, 1 => Just(1000), 1 => Just(-1000)].prop_map(Leaf);
    let tree = leaf.prop_recursive(3, 9, 3, |below| {
        (any::<bool>(), prop::collection::vec(below, 2..=3))
            .prop_map(|(is_max, children)| if is_max { Max(children) } else { Min(children) })
    });
    tree.prop_filter("few orders", |tree| (4..10).contains(&tree.to_string().matches(' ').count()))
}

/// `tree` as text with an unknown in place of each leaf that is worth 0 or 1.
fn with_unknowns(tree: &Model) -> String {
    let text = tree.to_string().replace(')', " )");
    text.split(' ')
        .map(|word| match word {
            "0" => "x",
            "1" => "y",
            _ => word,
        })
        .join(" ")
}

fn last_leaf(tree: &Model, turns: &[usize]) -> Vec<usize> {
    let (Max(children) | Min(children) | Chance(children)) = tree else { return Vec::new() };
    let index = children.len() - 1 - turns[0] % children.len().min(2);
    [vec![index + 1], last_leaf(&children[index], &turns[1..])].concat()
}

/// Payoffs of three players who move in rotation.
#[derive(Clone, Debug)]
enum Three {
    Pay([i64; 3]),
    Turn(Vec<Three>),
}

impl Three {
    fn all() -> impl Strategy<Value = Three> {
        let pay = (0..=6_i64, 0..=6_i64)
            .prop_map(|(a, b)| Three::Pay([a.min(b), (a - b).abs(), 6 - a.max(b)]))
            .boxed();
        (0..5).fold(pay.clone(), |below, _| {
            let child = prop_oneof![1 => pay.clone(), 4 => below];
            prop::collection::vec(child, 2..=3).prop_map(Three::Turn).boxed()
        })
    }

    fn text(&self, player: usize, less: i64) -> String {
        match self {
            Three::Pay(pay) => format!("[{}]", pay.iter().map(|entry| entry - less).join(" ")),
            Three::Turn(children) => {
                let children = children.iter().map(|child| child.text((player + 1) % 3, less));
                format!("(player {} {})", player + 1, children.format(" "))
            }
        }
    }

    fn korf(&self, player: usize, bound: i64, leaves: &mut u64) -> [i64; 3] {
        let children = match self {
            Three::Pay(pay) => return (*leaves += 1, *pay).1,
            Three::Turn(children) => children,
        };
        let mut best = children[0].korf((player + 1) % 3, 6, leaves);
        for child in &children[1..] {
            if best[player] >= bound {
                break;
            }
            let next = child.korf((player + 1) % 3, 6 - best[player], leaves);
            best = if next[player] > best[player] { next } else { best };
        }
        best
    }
}

fn with_statics(tree: &Model) -> String {
    ["max", "min", "chance"].iter().fold(tree.to_string(), |text, head| {
        text.replace(&format!("({head} "), &format!("({head} :static {} ", text.len() % 5))
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn interval_search_has_the_value_and_skips_what_star1_does(
        tree in gambles(),
        bounds in prop::sample::select(&["[-3 3]", "[-3 inf]", "[-inf 3]", "[-inf inf]"]),
    ) {
        let [found, plain] = [format!("(interval-search {tree} :bounds {bounds})"), tree.to_string()].map(|it| json(&it));
        for field in ["value", "move", "bound"] {
            prop_assert_eq!(&found[field], &plain[field]);
        }
        let rival = if bounds == "[-3 3]" { json(&format!("(star1 {tree} :bounds {bounds})")) } else { plain };
        prop_assert!(found["leaves"].as_u64() <= rival["leaves"].as_u64());
    }

    #[test]
    fn no_order_reads_fewer_leaves_than_the_fewest(tree in small()) {
        let least = orders(&tree).iter().map(|order| textbook(order, FULL, false).1).min();
        let found = json(&format!("(alpha-beta (order {tree} :fewest))"));
        prop_assert_eq!(found["leaves"].as_u64(), least);
        prop_assert_eq!(&found["value"], &json(&tree.to_string())["value"]);
    }

    #[test]
    fn the_best_case_reads_no_more_than_any_numbers(tree in gambles(), from in prop::sample::select(&[":left", ":right"])) {
        let best = count(&format!(":set from {from}\n(alpha-beta (best-case {tree}) :cut :strict)"), "leaves");
        let real = format!("(alpha-beta {tree} :from {from})");
        prop_assert!(best <= count(&real, "leaves"));
    }

    #[test]
    fn clamping_before_the_test_reads_what_a_course_reads(tree in trees()) {
        let found = count(&format!("(alpha-beta {tree} :fail :clamped :cut :strict)"), "leaves");
        prop_assert_eq!(found, textbook(&tree, FULL, true).1);
    }

    #[test]
    fn a_condition_holds_just_where_the_node_is_pruned(
        tree in gambles(),
        turns in prop::collection::vec(0..2_usize, 8),
        options in prop::sample::select(&["", ":cut :strict", ":from :right", ":window [-1 2]"]),
        x in -4..=4_i64,
        y in -4..=4_i64,
    ) {
        let why = format!("(why {} [{}] {options})", with_unknowns(&tree), last_leaf(&tree, &turns).iter().join(" "));
        let condition = json(&why)["condition"].as_str().unwrap().to_owned();
        let holds = json(&format!("(def x {x}) (def y {y}) {condition}"));
        let real = json(&format!("(def x {x}) (def y {y}) {why}"));
        prop_assert_eq!(&holds["value"], &real["pruned"], "{}", condition);
    }

    #[test]
    fn each_range_of_what_if_agrees_with_a_search_within_it(
        tree in gambles(),
        search in prop::sample::select(&["alpha-beta", "interval-search", "star1", "mtdf"]),
        x in -16..=16_i64,
    ) {
        let tree = format!("(max {} (chance x 2))", with_unknowns(&tree).replace('y', "1"));
        let given = format!("(def x {x}/4)");
        let found = json(&format!("{given} (def r (what-if {} q :with {search} :bounds [-4 4]))
            (filter #(and (or (< (:from %) x) (and (:includes-from %) (= (:from %) x)))
                          (or (> (:to %) x) (and (:includes-to %) (= (:to %) x))))
                    (:ranges r))", tree.replace(" x", " q")));
        let Some([range]) = found["value"].as_array().map(Vec::as_slice) else { panic!("{found}") };
        let real = json(&format!("{given} ({search} {tree} :bounds [-4 4])"));
        // With a value of its own, the x in (chance x 3 x 1) may be meant for a weight.
        prop_assume!(!real["message"].as_str().is_some_and(|message| message.contains("may be weights")));
        let value = json(&format!("(def q {x}/4) {}", range["value"].to_string().trim_matches('"')));
        prop_assert_eq!([&value["value"], &range["move"], &range["pruned"]], [&real["value"], &real["move"], &real["pruned"]]);
    }

    #[test]
    fn pruned_max_n_never_reads_more_than_shallow_pruning(tree in Three::all()) {
        let mut shallow = 0;
        let value = tree.korf(0, 6, &mut shallow);
        for (less, sum) in [(0, "6"), (3, "[-3 -3] :bounds [-3 3]")] {
            let found = json(&format!("(pruned-max-n {} :sum {sum})", tree.text(0, less)));
            prop_assert_eq!(&found["value"], &json!(value.map(|entry| entry - less)));
            prop_assert!(found["leaves"].as_u64().unwrap() <= shallow);
        }
        let unbounded = json(&format!("(pruned-max-n {} :sum [0 6])", tree.text(0, 0)));
        prop_assert_eq!(&unbounded["value"], &json!(value));
    }

    #[test]
    fn a_table_of_shared_nodes_keeps_the_value(a in gambles(), b in trees(), c in trees(), strict: bool) {
        let [a, b, c] = [&a, &b, &c].map(with_statics);
        let shared = format!("(def a {a}) (def b {b}) (def c {c})
            (def t (max (min :static 1 a b c) (min :static 2 (max :static 0 c a) b) (min :static 0 c a)))");
        let cut = if strict { ":strict" } else { ":equal" };
        for depth in ["", ":depth 3"] {
            let [found, real] = ["progressive", "minimax"].map(|search| json(&format!("{shared} ({search} t :cut {cut} {depth})")));
            prop_assert_eq!(&found["value"], &real["value"]);
        }
    }
}

#[test]
fn interval_search_skips_what_cannot_matter() {
    for (call, pruned) in [
        ("(max 4 10 ?) :bounds [0 10]", json!([[3]])),
        ("(max (chance (min 6 6) (min 4 6)) (chance (min 1 3) (min 2 ?)))", json!([[2, 2, 2]])),
        ("(min 3 (chance 8 ?)) :bounds [0 inf]", json!([[2, 2]])),
        ("(max 1 (chance 1/2: 3 0: ? 1/2: 4))", json!([[2, 2]])),
    ] {
        assert_eq!(json(&format!("(interval-search {call})"))["pruned"], pruned, "{call}");
    }
}

#[test]
fn the_best_case_is_the_minimal_tree() {
    assert_eq!(count("(alpha-beta (best-case (uniform 3 4)))", "leaves"), 9 + 9 - 1);
    assert!(text("(best-case (max (min a b) (min c d)))").contains("d is never read"));
}

#[test]
fn a_condition_is_printed_as_a_book_would() {
    let why = "(why (max (min 5 x) (min y z)) [2 2])";
    assert_eq!(json(why)["condition"], "(>= (min 5 x) y)");
    assert_eq!(json(why)["pruned"], Value::Null);
    assert!(text(why).contains("pruned if and only if min(5, x) ≥ y"));
    assert_eq!(json("(why (max 7 (min (min x 3) y)) [2 2])")["pruned"], true);
}

#[test]
fn deepening_tells_each_pass_and_each_use_of_the_table() {
    let passes = text("(trace (max A: (min :static 1 3 12) B: (min :static 5 8 6)) :with deepen)");
    for line in ["pass to depth 1", "static value of B: 5", "the order is B, A", "value 6, move 2"]
    {
        assert!(passes.contains(line), "{line} in {passes}");
    }
    let table =
        text("(def s S: (max 7 9)) (trace (max (min 5 s) (min 8 s) (min s 1)) :with deepen)");
    for line in
        ["≥ 7 (a lower bound)", "which does not settle", "≥ 9 (a lower bound)", "= 9 (exact)"]
    {
        assert!(table.contains(line), "{line} in {table}");
    }
}

#[test]
fn answers_are_read_as_students_type_them() {
    let tree = "(max B: (min d: 3 e: 9) C: (min f: 2 g: 4 h: 5 i: 1))";
    for typed in ["g h i", "G-I", "g, H & i.", "g to i", "ghi", "g – h and i", "[2 2] [2,3] i"] {
        assert_eq!(json(&format!("(mark {tree} :pruned \"{typed}\")"))["score"], 1, "{typed}");
    }
    for (answer, score) in [
        (":value \"v = 3,0\" :move \"b\" :read \"B d-e C f\"", json!(1)),
        (":value 3 :pruned \"None\"", json!(0.5)),
        (":pruned [e g-i]", json!(0.75)),
        (":value 2.99 :tolerance 0.01 :move C", json!(0.5)),
    ] {
        assert_eq!(json(&format!("(mark {tree} {answer})"))["score"], score, "{answer}");
    }
    assert!(error(&format!("(mark {tree} :pruned \"g k\")")).contains("`k`"));
    assert!(error(&format!("(mark {tree} :value \"1,000\")")).contains("comma"));
    assert!(error("(mark (max (min 3 4) (min 1 4)) :pruned \"4\")").contains("more than one"));
}

#[test]
fn a_list_may_have_values_words_and_hyphens_in_it() {
    let tree = "(max B: (min d: 3 e: 9) C: (min f: 2 g: 4 h: -5 i: 1))";
    for typed in [
        "g=4, h=-5, i=1",
        "g = 4 h = -5 i = 1",
        "G: 4; H: −5; I: 1",
        "g (4), h (-5), i(1)",
        "leaves g, h and i",
        "The nodes g to i are pruned.",
        "pruned: g+h+i",
        "g-h-i",
        "g – h – i",
        "i—g—h",
        "- g\\n- h\\n- i",
        "Ｇ，Ｈ、Ｉ",
    ] {
        assert_eq!(json(&format!("(mark {tree} :pruned \"{typed}\")"))["score"], 1, "{typed}");
    }
    // Three labels are a list, so that nothing between them is named.
    assert_eq!(json(&format!("(mark {tree} :pruned \"e-g-i\")"))["missed"], json!([[2, 3]]));
    for typed in ["no cuts", "No leaves are pruned."] {
        let mark = json(&format!("(mark {tree} :pruned \"{typed}\")"));
        assert_eq!(mark["mistake"], "no-pruning", "{typed}");
    }
    for typed in ["the left one", "go left", "1.0", "Move 1"] {
        assert_eq!(json(&format!("(mark {tree} :move \"{typed}\")"))["score"], 1, "{typed}");
    }
    for (typed, message) in [
        ("-", "no cuts or no answer"),
        ("—", "no cuts or no answer"),
        ("g=9", "not a leaf with the value 9"),
        ("d-e - g-i", "may be a list"),
        ("C-g-h", "may be a list"),
        ("no idea", "no node is called"),
        ("d and e are read", "no node is called `read`"),
        ("leaves", "no node is named"),
    ] {
        assert!(error(&format!("(mark {tree} :pruned \"{typed}\")")).contains(message), "{typed}");
    }
}

#[test]
fn any_best_move_is_right_and_a_bound_is_no_tie() {
    assert_eq!(json("(mark (max (min 5 8) (min 5 6)) :move 2)")["correct"], true);
    assert_eq!(json("(mark (max (min 5 8) (min 5 1)) :move 2)")["mistake"], "bound-taken-as-tie");
    assert_eq!(json("(mark (max (min 5 8) (min 5 ?)) :move \"right\")")["correct"], false);
}

#[test]
fn what_could_mean_two_things_is_refused_and_an_edge_is_no_range() {
    let tree = "(max A: (min D: 3 E: 9) B: (min F: 2 N: 4))";
    assert_eq!(json(&format!("(mark {tree} :pruned \"B-N\" :move \"1st\")"))["correct"], true);
    for typed in ["BN", "N/A"] {
        assert!(error(&format!("(mark {tree} :pruned \"{typed}\")")).contains(" may "), "{typed}");
    }
    assert!(
        error("(mark (max (min 5 12) (min 4 2 1)) :pruned \"[2, 1]\")").contains("may be a path")
    );
}

#[test]
fn unknowns_go_by_name_or_path_and_orders_follow_the_direction() {
    assert_eq!(json("(why (max (min ? 5) (min y z)) z)")["condition"], "(>= (min ?1.1 5) y)");
    assert_eq!(json("(why (max (min x 3) (min x y)) y :cut :strict)")["pruned"], false);
    assert_eq!(count(":set from right\n(order [[2 4 6] [14 5 2] [3 12 8]] :fewest)", "leaves"), 5);
}
