//! Trees in other people's notations, and the spellings that could be misread.

use crate::model::seeded;
use crate::support::{error, feed, files, json, lazymax, run, text};
use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;
use std::fs;

/// A tree whose turns alternate, with a name for each node.
#[derive(Clone, Debug)]
struct Named {
    name: String,
    value: i64,
    ply: usize,
    children: Vec<Named>,
}

fn unnamed_node(value: i64, children: Vec<Named>) -> Named {
    Named { name: String::new(), value, ply: 0, children }
}

fn inner_nodes(below: BoxedStrategy<Named>) -> impl Strategy<Value = Named> {
    (Just(0), prop::collection::vec(below, 1..=3))
        .prop_map(|(value, children)| unnamed_node(value, children))
}

fn trees() -> impl Strategy<Value = Named> {
    let leaf = (-9..=9_i64).prop_map(|value| unnamed_node(value, Vec::new()));
    let below = leaf.prop_recursive(3, 20, 3, inner_nodes);
    // A root with nothing but leaves is a row, or a vector.
    (inner_nodes(below.clone().boxed()), prop::collection::vec(below, 0..3))
        .prop_map(|(first, rest)| unnamed_node(0, [vec![first], rest].concat()).named("n", 0))
}

/// What `Named::flat` writes for one node.
fn flat_entry(node: &Named, leaf: &str, inner: &str, child: &str) -> String {
    let children =
        node.children.iter().map(|one| one.filled(child, child, "").replace("$P", &node.name));
    node.filled(leaf, inner, &children.collect::<String>())
}

/// A pair `(parent,child)` for each child of `node`.
fn edge_pairs(node: &Named) -> Vec<String> {
    node.children
        .iter()
        .map(|child| child.filled("($P,$V)", "($P,$N)", "").replace("$P", &node.name))
        .collect_vec()
}

impl Named {
    fn named(self, name: &str, ply: usize) -> Named {
        let children = self
            .children
            .into_iter()
            .enumerate()
            .map(|(at, child): (usize, Named)| child.named(&format!("{name}{at}"), ply + 1))
            .collect();
        Named { name: name.to_owned(), value: self.value, ply, children }
    }

    fn turn(&self) -> &str {
        ["max", "min"][self.ply % 2]
    }

    /// In `leaf` and `inner`, N is the name, V the value, T the turn and C the children.
    fn nested(&self, leaf: &str, inner: &str, gap: &str) -> String {
        self.filled(
            leaf,
            inner,
            &self.children.iter().map(|child| child.nested(leaf, inner, gap)).join(gap),
        )
    }

    fn filled(&self, leaf: &str, inner: &str, children: &str) -> String {
        let pattern = if self.children.is_empty() { leaf } else { inner };
        let pattern = pattern.replace("$N", &self.name).replace("$V", &self.value.to_string());
        pattern
            .replace("$T", self.turn())
            .replace("$I", &"\t".repeat(self.ply))
            .replace("$C", children)
    }

    fn all(&self) -> Vec<&Named> {
        [self].into_iter().chain(self.children.iter().flat_map(Named::all)).collect()
    }

    /// A part for each node, the root last. `child` is the pattern for one child of parent P.
    fn flat(&self, leaf: &str, inner: &str, child: &str) -> String {
        self.all().into_iter().rev().map(|node| flat_entry(node, leaf, inner, child)).collect()
    }

    /// Each notation, and whether it names the nodes.
    fn spellings(&self) -> Vec<(String, bool)> {
        let values = self.flat("'$N': $V,", "", "");
        let edges = self.flat("", "'$N': [$C],\n", "'$N', ");
        let unnamed = [
            self.nested("$V", "$T($C)", ", "),
            self.nested("$V", "$T([$C])", ", "),
            self.nested("$V", "$T[$C]", ", "),
            self.nested("$V", "[$T $C]", " "),
            format!("tree = {}", self.nested("$V", "($C,)", ", ")),
            format!("static Object[] t = {}; // mine", self.nested("$V", "{$C}", ",\n")),
            self.nested("{\"value\": $V}", "{\"children\": [$C]}", ","),
            format!("t = {}", self.nested("($V, [])", "(None, [$C])", ", ")),
            format!(
                "{{{}}} {{{}}}",
                self.flat("", "($N,$T),", ""),
                self.all().into_iter().flat_map(edge_pairs).join(",")
            ),
        ];
        let named = [
            self.nested("('$N', $V)", "['$N', $C]", ", "),
            self.nested("(\"$N\", $V)", "(\"$N\", None, $C)", ",\n\t"),
            self.nested("('$N', $V)", "('$N', [$C])", ", "),
            format!("{{{}}}", self.nested("'$N': $V", "'$N': {$C}", ", ")),
            format!(
                "const t = {{root: {}}};",
                self.nested(
                    "{id: '$N', value: $V}",
                    "{name: '$N', type: '$T', children: [$C]}",
                    ", "
                )
            ),
            format!("{{{edges}{values}}}"),
            format!("leaves = {{{values}}}\n\n# edges\ntree = {{{edges}}}\nprint(f(tree))"),
            format!(
                "{{\"root\": \"n\", \"nodes\": {{{}}}}}",
                self.flat("\"$N\": {\"value\": $V},", "\"$N\": {\"children\": [$C]},", "\"$N\",")
            ),
            format!(
                "[{}]",
                self.flat("{id: '$N', value: $V},", "{id: '$N', children: [$C]},", "'$N',")
            ),
            self.flat("$N=$V\n", "$N: [$C]\n", "$N, "),
            self.flat("$N=$V\n", "$N ($T): [$C]\n", "$N, "),
            self.flat("$N=$V\n", "$C", "$P -> $N\n"),
            format!("edges = [{}]\nv = {{{values}}}", self.flat("", "$C", "('$P', '$N'),")),
            self.nested("$I$N: $V\n", "$I$N\n$C", ""),
            format!(
                "My tree\n\n{}",
                self.nested("$I- $N = $V\n", "$I- $N ($T)\n$C", "").replace('\t', "   ")
            ),
            format!(
                "alg: \"MinimaxAgent\"\ndepth: \"9\"\nnum_agents: \"2\"\nstart_state: \"n\"\nsuccessors: \"\"\"\n{}\"\"\"\nevaluation: \"\"\"\n{}\"\"\"",
                self.flat("", "$C", "$P go $N\n"),
                self.flat("$N $V.0\n", "", "")
            ),
        ];
        unnamed
            .map(|text| (text, false))
            .into_iter()
            .chain(named.map(|text| (text, true)))
            .collect()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_tree_reads_back_the_same_from_any_notation(tree in trees()) {
        let (texts, are_named): (Vec<_>, Vec<_>) = tree.spellings().into_iter().unzip();
        let arguments = texts.iter().flat_map(|text| ["-e", text, "-e", "[it]"]).chain(["--json"]).collect_vec();
        let ran = run(&arguments, "");
        prop_assert_eq!(ran.status, 0, "{}", ran.err);
        for ((text, is_named), (search, read)) in texts.iter().zip(are_named).zip_eq(ran.objects().iter().tuples()) {
            let read = read["value"][0].as_str().unwrap();
            if is_named {
                prop_assert_eq!(read, tree.nested("$N: $V", "$N: ($T $C)", " "), "{}", text);
            } else {
                let bare = read.split(' ').filter(|word| !word.ends_with(':')).join(" ");
                prop_assert_eq!(bare, tree.nested("$V", "($T $C)", " "), "{}", text);
            }
            prop_assert_eq!(&search["doubts"], &json!([]), "{}", text);
        }
    }
}

/// The last tree of `script`, in our notation.
#[track_caller]
fn read(script: &str) -> String {
    let ran = run(&["--json", "-", "-e", "[it]"], script);
    assert_eq!(ran.status, 0, "{script}\n{}", ran.err);
    ran.objects().pop().unwrap()["value"][0].as_str().unwrap().to_owned()
}

/// Each script gives its value, and no doubt.
#[track_caller]
fn assert_values(cases: &[(&str, i64)]) {
    for (script, value) in cases {
        let found = json(script);
        assert_eq!((&found["value"], &found["doubts"]), (&json!(value), &json!([])), "{script}");
    }
}

#[test]
fn left_and_right_are_one_child_each() {
    assert_values(&[
        (
            "{name: 'A', left: {left: {value: 3}, right: {value: 5}}, right: {left: {value: 2}, right: {value: 9}}}",
            3,
        ),
        ("{name: 'A', left: [3, 5], right: [2, 9]}", 3),
        ("{name: 'A', left: 3, mid: 8, right: 5}", 8),
        ("{name: 'A', up: {a: {value: 3}, b: {value: 5}}, down: {a: {value: 2}}}", 3),
        ("{data: 7, left: {left: {data: 3}, right: null}, right: {data: 2}}", 3),
    ]);
}

#[test]
fn a_name_with_a_number_is_that_number() {
    assert_values(&[
        ("MAX=1000\nMIN=-1000\ntree = [[MAX,5],[MIN,9]]", 5),
        ("MAX, MIN = 1000, -1000\nvalues = [MAX, 5, MIN, 9]", 5),
        ("int MAX = 1000, MIN = -1000;\nint[][] t = {{MAX,5},{MIN,9}};", 5),
        ("MAX, MIN = 1, -1\ntree = [[MAX, 0], [MIN, MAX]]", 0),
        ("MAX, MIN = 0, 1\ntree = (MIN, [(MAX, [3, 5]), (MAX, [2, 9])])", 5),
        ("MIN = 1\ntree = {'type': MIN, 'children': [[3, 5], [2, 9]]}", 5),
    ]);
}

#[test]
fn of_two_dicts_of_values_the_one_for_the_leaves_counts() {
    let tree = "t = {'A': ['B', 'C']}\n";
    let one = "u = {'B': 3, 'C': 2}\n";
    let other = "v = {'B': 7, 'C': 8}\n";
    assert_values(&[
        (&format!("{tree}depths = {{'A': 0, 'B': 1, 'C': 1}}\n{one}"), 3),
        (&[tree, one, tree, other].concat(), 8),
        (&[one, other, tree, tree].concat(), 8),
    ]);
    assert!(error(&[tree, one, other].concat()).contains("both `u` and `v`"));
}

#[test]
fn titles_and_remarks_are_no_nodes() {
    assert_values(&[
        ("tree:\n  A:\n    B: [3, 5]\n    C: [2, 9]", 3),
        ("tree:\n  B: [3, 5]\n  C: [2, 9]\ndepth: 7", 3),
        ("{game: {A: {B: [3, 5], C: [2, 9]}}}", 3),
        ("{game: {B: [3, 5], C: [2, 9]}}", 3),
        ("{game: {A: ['B', 'C'], B: [3, 5], C: [2, 9]}}", 3),
        ("{A: {B: [3, 5], C: [2, 9]}, depth: 7}", 3),
        ("{A: {B: [3, 5], C: [2, 9], depth: 7}, meta: {version: 8}}", 3),
        ("{B: {D: 3, E: 5}, C: 7}", 7),
    ]);
}

#[test]
fn a_value_may_stand_before_a_list_of_children() {
    assert_values(&[
        ("tree = ('A', 0, [('B', 0, [3, 12]), ('C', 0, [2, 4])])", 3),
        ("tree = ['A', 0, [['B', 0, [3, 12]], ['C', 0, [2, 4]]]]", 3),
        ("tree = (0, [(0, [3, 12]), (0, [2, 4])])", 3),
        ("tree = [7, [[0, [3, 12]], [0, [2, 4]]]]", 7),
    ]);
}

#[test]
fn a_stated_root_moves_first() {
    assert_values(&[
        ("MIN\n[[3,5],[2,9]]", 5),
        ("MAX\nMIN\n[[3,5],[2,9]]", 3),
        ("MIN moves first\nA\n  B: 3 5\n  C: 2 9", 5),
        ("maximizing = False\ntree = [[3,5],[2,9]]", 5),
        ("tree = [3, 5, 2, 9]\nis_max = False  # second player", 5),
        ("a = [[1], [2]]\nis_max = True\nb = [[3,5],[2,9]]\nis_max = False", 5),
        ("def f():\n  maximizing = False\ndef main():\n  tree = [[3,5],[2,9]]", 3),
        ("Min1\n  Max1\n    3\n    5\n  Max2\n    2\n    9", 5),
        ("{'min1': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}", 5),
        ("{player: -1, children: [[3, 5], [2, 9]]}", 5),
        ("{A: {B: [3, 5], C: [2, 9]}, maximizing: false}", 5),
        ("A: [B, C]\nB: [3, 5]\nC: [2, 9]\nroot: MIN", 5),
        ("A (MIN): [B, C]\nB: [3, 5]\nC: [2, 9]", 5),
        ("MIN: [[3,5],[2,9]]", 5),
        ("(def x 5) (alpha-beta Min: [[3 x] [2 9]])", 5),
        ("MIN: [3, 5, 2, 9]", 2),
    ]);
}

#[test]
fn a_stated_branching_shapes_a_row() {
    let row = "[3, 12, 8, 7, 2, 4, 6, 9, 14, 5, 2, 1, 1, 20, 20, 20]";
    assert_values(&[
        (&format!("{{branching: 4, depth: 2, leaves: {row}}}"), 3),
        (&format!("branching_factor = 4\nvalues = {row}\npair = [8, 9]"), 3),
        (&format!("depth = 2\nvalues = {row}"), 3),
        ("branching = [2, 3]\nvalues = [4, 7, 5, 2, 9, 6]", 4),
        ("tree = [None, None, None, 3, 5, 2, 9]", 3),
    ]);
}

#[test]
fn edges_make_a_tree() {
    let numbered = "[(0,1),(0,2),(1,3),(1,4),(2,5),(2,6)]\nvalues={3:30,4:50,5:20,6:90}";
    assert_values(&[
        (&format!("edges = {numbered}"), 30),
        (&format!("tree = {numbered}"), 30),
        ("[('A','B'),('A','C'),('B',3),('B',5),('C',2),('C',9)]", 3),
        ("A -> B\nA -> C\nB -> 3\nB -> 5\nC -> 2\nC -> 9", 3),
        ("tree = [(1, 2), (2, 3)]", 2),
        ("n = \"{(A,MIN)}\"\ne = \"{(A,4),(A,3),(A,5),(A,6)}\"", 3),
    ]);
}

#[test]
fn a_paste_may_lack_brackets_or_have_prompts() {
    assert_values(&[
        ("tree = [3,5],[2,9]", 3),
        ("values = 3, 5, 2, 9", 3),
        (">>> tree = [[3,5],\n...  [2,9]]\n>>> f(tree)", 3),
    ]);
}

#[test]
fn a_list_takes_its_turn_from_where_it_stands() {
    let cases = [
        ("[(4, 7), (2, x)]", "(max (min 4 7) (min 2 x))"),
        ("(tree [(4, 7), (2, 9)] :root :min)", "(min (max 4 7) (max 2 9))"),
        ("(tree [B: [4 7] C: (9 [x 1])] :root :min)", "(min B: (max 4 7) C: (max 9 (min x 1)))"),
        ("(def b (4 (7 8))) (def c C: [2 9]) (max b c)", "(max (min 4 (max 7 8)) C: (min 2 9))"),
        ("(def x 1) (def b (4 [x 8])) (max b 0)", "(max (min 4 (max 1 8)) 0)"),
        ("(min [3 12 8])", "(min 3 12 8)"),
        ("(min ((3 12) 8))", "(min (max 3 12) 8)"),
        ("(min B: [3 12])", "(min B: (max 3 12))"),
        ("(max 1 (chance [3 5]))", "(max 1 (chance 3 5))"),
        ("(def c (chance [1 2] 3)) (max c 0)", "(max (chance (min 1 2) 3) 0)"),
        ("(def x 3) (max (chance [1 2] x))", "(max (chance (min 1 2) 3))"),
        ("(edit (max 1 2) [2] (4 7))", "(max 1 (min 4 7))"),
        ("(apply min (children [[3 12] [2 4]]))", "(min (min 3 12) (min 2 4))"),
        ("((3 12) 4) (max it 1)", "(max (max (min 3 12) 4) 1)"),
        ("max (3, 12)", "(max 3 12)"),
        ("min 3 (max 4 5)\n  (max 6)", "(min 3 (max 4 5) (max 6))"),
        ("max([[3, 12], [2, 4]])", "(max (min 3 12) (min 2 4))"),
        ("(minimax [min(3, 12), 5])", "(max (min 3 12) 5)"),
    ];
    for (script, tree) in cases {
        assert_eq!(read(script), tree, "{script}");
    }
}

#[test]
fn weights_are_read_however_they_are_written() {
    let spellings = [
        "(chance (0.25 0) (0.75 20))",
        "(chance [0, 1/4] [20, 3/4])",
        "(def x 20) (chance [0.25 0] (0.75 x))",
        "(chance ¼: 0 ¾: 20)",
        "(chance p=0.25: 0 P=3/4: 20)",
        "(chance 25 %: 0 75\u{a0}%: 20)",
        "('chance', [(0.25, 0), (0.75, 20)])",
        "{type: 'chance', children: [{p: 0.25, value: 0}, {probability: '75%', value: 20}]}",
        "chance\n  1/4: 0\n  75%: 20",
    ];
    for spelling in spellings {
        assert_eq!(read(spelling), "(chance 1/4: 0 3/4: 20)", "{spelling}");
    }
    assert_eq!(json("(player 1 (chance [0.25 0] [0.75 20]))")["value"], json!([0.5, 10]));
    assert_eq!(json("(max p=1: 3 ½: 4)")["label"], "½");
}

#[test]
fn max_n_gives_the_players_their_turns_by_level() {
    assert_eq!(json("(max-n [[(1,2,6),(4,3,3)],[(6,1,2),(7,4,1)]])")["value"], json!([7, 4, 1]));
    assert_eq!(json("(max-n [[[(0,0,1),(9,9,0)]], (1,0,0)])")["value"], json!([1, 0, 0]));
    assert_eq!(
        json("(min (max (4,1) (2,6)) (max (3,3) (5,0))) (max-n it)")["value"],
        json!([4, 1])
    );
}

#[test]
fn a_second_reading_is_told_with_its_spelling() {
    let row = format!("v = {:?}", (0..16).collect_vec());
    let cases = [
        ("[[(4,1), (2,6)], [(3,3), (5,0)]]", "payoffs", "(max-n it)"),
        (&row, "branching", ":branching 4"),
    ];
    for (script, kind, spelling) in cases {
        assert_eq!(json(script)["doubts"], json!([kind]), "{script}");
        assert!(text(script).replace("\n  ", " ").contains(spelling), "{}", text(script));
    }
    for plain in [
        "(chance 0.2 0.9 0.4)",
        "[[3,12,8], [2,4,6]]",
        "(((1,2),(3,4)),((5,6),(7,8)))",
        "[[3, 12, 8]]",
        "tree = [[0.5, 0.3], [0.5, 0.9]]",
    ] {
        assert_eq!(json(plain)["doubts"], json!([]), "{plain}");
    }
}

#[test]
fn what_is_almost_never_meant_as_written_is_refused_with_both_readings() {
    let cases = [
        ("(max 1 (chance 0.9 3 0.1 4))", ["(chance 9/10: 3 1/10: 4)", "1/4: 0.9"]),
        ("(def p 0.9) (value (chance p 3 (- 1 p) 4))", ["(chance 9/10: 3 1/10: 4)", "1/4: 0.9"]),
        ("(expectimax [[(0.25, 4), (0.75, 8)], 2])", ["(chance 1/4: 4 3/4: 8)", "(min (max"]),
        ("(max 3,5, 2,25)", ["`3.5, 2.25`", "`3, 5, 2, 25`"]),
        ("(max 1,000, 2,500)", ["`1000, 2500`", "`1, 000, 2, 500`"]),
        ("(value [[3,5, 2,5] [1 2]])", ["`3.5, 2.5`", "`3, 5, 2, 5`"]),
        ("(tree [3,5, 2,5] :branching 2)", ["`3.5, 2.5`", "`3, 5, 2, 5`"]),
        ("(def v [3 12 8]) (min v)", ["(apply min LIST)", "(min (apply max LIST))"]),
        ("(+ 1 (min (map inc [3 12])))", ["(apply min LIST)", "(min (apply max LIST))"]),
        ("[min [3 12 8]]", ["(apply min LIST)", "(min (apply max LIST))"]),
    ];
    for (script, spellings) in cases {
        let hint = json(script)["hint"].as_str().unwrap_or_default().to_owned();
        assert!(spellings.iter().all(|spelling| hint.contains(spelling)), "{script}: {hint}");
    }
    assert_eq!(json("(count [0,1, 1,0])")["value"], 4);
    assert_eq!(json("(max-n [[(0.25, 4), (0.75, 8)], [(0, 1)]])")["value"], json!([0.75, 8]));
    assert_eq!(json("[[3 12] [2 4]] (min it)")["value"], 3);
}

#[test]
fn a_pruned_leaf_that_breaks_a_promise_is_an_error() {
    let cases = [
        ("(pruned-max-n (player 1 [6 2 2] (player 2 [1 7 2] [9 8 1])) :sum 10)", "breaks :sum"),
        ("(pruned-max-n [[(6,2,2)], [(1,7,2), (9,8,1)]] :sum 10)", "breaks :sum"),
        ("(star1 (max 1.5 (chance -2 99)) :bounds [-2 2])", "outside the bounds"),
        ("(interval-search (shuffle (max 10 10 11) :seed 3) :bounds [0 10])", "outside the bounds"),
    ];
    for (script, words) in cases {
        assert!(error(script).contains(words), "{script}");
    }
    let below_the_limit = "(star1 (max 1 (chance :static 0 -2 99)) :bounds [-2 2] :depth 1)";
    assert_eq!(json(below_the_limit)["value"], 1);
}

fn value_or_message(flags: &[&str], text: &str) -> String {
    let last = run(&[&["--json"], flags].concat(), text).objects().pop().unwrap();
    last.get("value").or(last.get("message")).unwrap().to_string()
}

#[test]
fn flags_settle_the_root_and_the_branching() {
    let unknown = "tree = [[4, 11], [1, 6]]\nprint(minimax(tree, input() == 'y'))";
    assert!(json(unknown)["hint"].as_str().unwrap().contains("--root min"));
    assert_eq!(value_or_message(&["--root", "min"], unknown), "6");
    assert_eq!(
        value_or_message(&["--root", "MAX"], "maximizing = False\nt = [[4, 11], [1, 6]]"),
        "4"
    );
    assert_eq!(value_or_message(&["--root", "min"], "[[4, 11], [1, 6]]\n(alpha-beta it)"), "6");
    assert_eq!(value_or_message(&["--branching", "2,3"], "[4, 7, 5, 2, 9, 6]"), "4");
    assert_eq!(
        value_or_message(&["--branching", "2", "--root", "min"], "depth = 3\nv = [3, 5, 2, 9]"),
        "5"
    );
    assert!(value_or_message(&["--root", "min"], "(max 1 2)").contains("its own turns"));
    assert!(value_or_message(&["--root", "min"], "(def t [[1] [2]]) t").contains("a script"));
    assert!(value_or_message(&["--branching", "2"], "[[1, 2], [3, 4]]").contains("its own shape"));
    assert_eq!(run(&["--branching", "2,0"], "[1 2]").status, 2);
    assert_eq!(run(&["--root", "min", "man"], "").status, 2);
}

#[test]
fn no_example_raises_a_doubt() {
    let folder = tempfile::tempdir().unwrap();
    for path in files("examples", "lmx") {
        let out = feed(lazymax().arg(&path).current_dir(&folder), "").out;
        assert!(!out.contains("note:"), "{}", path.display());
    }
}

#[test]
fn a_source_file_gives_each_tree_that_it_assigns() {
    let source = "\
\"\"\"Try it:
(error \"run\")
old = [[0, 0], [0, 0]]
\"\"\"
import math  # it's plain
MAX, MIN = 1000, -1000
colours = ['red', 'blue']
def search(node, values=[1, 2, 3, 4]):
    best = [-1, -1]
    return values[node // 2]
#values = [9, 9, 9, 9]
left = [3, math.inf]
first: list[list[float]] = [left, [2, -float('inf')]]
plot(x=[1, 2, 3, 4],
     y=[5, 6, 7, 8])
weights = [1, 2, 3, 4, 5]
graph = {}
graph['A'] = ['B', 7]
graph['B'] = [8, 9]
if __name__ == '__main__':
    values = [3, 5, 6, 9, 1, 2, 0, -1]
";
    let found = run(&["--json"], source).objects();
    let told =
        found.iter().map(|search| json!([search["name"], search["notation"], search["value"]]));
    assert_eq!(
        json!(told.collect_vec()),
        json!([["first", "lists", 3], ["graph", "dict", 8], ["values", "row", 5]])
    );
    assert!(text(source).contains("`weights` is passed over"));
    let java =
        "class A { static int N = 4;\n int main(int v[]) { long values[N] = { 3L, 5, 6, 9 }; } }";
    assert_eq!(json(java)["value"], 6);
}

fn cs188_test(agent: &str, depth: u32) -> String {
    format!(
        "# A test\nclass: \"GraphGameTreeTest\"\nalg: \"{agent}\"\ndepth: \"{depth}\"\ndiagram: \"\"\"\n / \\ \n\"\"\"\n\
         num_agents: \"2\"\nstart_state: \"r\"\nwin_states: \"a c d e\"\nlose_states: \"\"\nsuccessors: \"\"\"\n\
         r L p\nr R q\np L a\np R b\nq L c\nq R d\nb L e\n\"\"\"\nevaluation: \"\"\"\na 4\nb 7\nc 4\nd 9\ne 1\n\"\"\"\n"
    )
}

fn search_summary(script: &str) -> String {
    ["algorithm", "value", "leaves"].map(|field| json(script)[field].to_string()).join(" ")
}

#[test]
fn a_cs188_test_is_searched_as_it_says() {
    assert_eq!(search_summary(&cs188_test("AlphaBetaAgent", 1)), "\"alpha-beta\" 4 4");
    assert_eq!(
        search_summary(&(cs188_test("AlphaBetaAgent", 1) + "(negamax it :cut :equal)")),
        "\"lazy-negamax\" 4 3"
    );
    assert_eq!(search_summary(&cs188_test("ExpectimaxAgent", 1)), "\"minimax\" 6.5 4");
    assert_eq!(json(&cs188_test("MinimaxAgent", 2))["label"], "q");
    assert!(
        error(&cs188_test("MinimaxAgent", 1).replace("GraphGame", "PacmanGame"))
            .contains("holds no tree")
    );
}

#[test]
fn a_fault_in_a_tree_points_into_its_text() {
    let cases = [
        ("r: [p]\np: [q, a]\nq: [p]\na=4", "cycle", 3, 5),
        ("r: [a]\na=1\np: [q]\nq: [p]", "cycle", 4, 5),
        ("r: [p, q]\np: [1, 2]", "`q` is missing", 1, 8),
        ("r: [p, 1]\np: [1, 2]\np: [3]", "twice", 3, 1),
        ("t = {'A': ['B'],\n 'B': [1], 'C': [2]}", "two roots", 2, 12),
        ("values = [4, 7, 2, 9, 1, 3]", ":branching", 1, 10),
        ("values = [3,5 2,5]", "comma", 1, 15),
        ("tree = [[3, 12], [2, 4]", "never closed", 1, 8),
        ("tree = [Node(3), Node(5)]", "no code is run", 1, 9),
        ("t = TreeNode(0, [TreeNode(3)])", "`TreeNode` is a call", 1, 5),
        ("tree = [[3,12],[2,4]] + [[8,9]]", "expression", 1, 8),
        ("tree = [[MAX, 5], [MIN, 9]]", "a turn or a number", 1, 10),
        ("t = ['A', ['B', 3, [5, 6]], ['C', 2]]", "own value or its first leaf", 1, 17),
        ("{A: {B: [3, 5], C: [2, 9]}, cutoff: 7}", "a leaf, or a remark", 1, 29),
        ("{'A': [('B', 1), ('C', 4)], 'B': [('D', 3)]}", "also given as a node", 1, 8),
        ("edges = [(0, 1, 5), (0, 2, 3)]", "a pair", 1, 10),
        ("{nodes: [{id: 1, value: 0}], edges: [{from: 1, to: 2}]}", "list of edges", 1, 30),
        ("R\n    P\n      1\n  Q\n      2", "not in line", 4, 3),
        ("R\n  P\n    1\n    2\n  Q", "no value", 5, 3),
        ("R\n\tP: 1\n        Q: 2", "tabs", 3, 9),
        ("R\n  P\n    - 3\n    4", "minus", 3, 7),
        ("EFG 2 R \"Nim\" { \"A\" \"B\" }\np \"\" 1 1", "Gambit", 1, 1),
        ("% facts\nmove(a, b).\nvalue(b, 3).", "Prolog", 2, 1),
        ("digraph G {\n  a -> b;\n}", "DOT", 1, 1),
        ("import os\nprint(os.name)", "no notation", 1, 1),
        ("name: A\nchildren:\n  - value: 3", "no notation", 1, 1),
    ];
    for (script, words, line, column) in cases {
        let fault = json(script);
        assert!(
            fault["message"].as_str().is_some_and(|told| told.contains(words)),
            "{script}: {fault}"
        );
        assert_eq!((&fault["line"], &fault["column"]), (&json!(line), &json!(column)), "{script}");
    }
}

#[test]
fn a_tree_of_objects_is_sent_to_the_python_function() {
    let class = "class Node:\n    def __init__(self, value=None):\n        self.value = value\n";
    for text in [
        "tree = [Node(3), Node(5)]".to_owned(),
        format!("{class}root = Node()\nroot.left = Node(3)"),
        format!("{class}root = Node()\nfor leaf in [3, 5, 6, 9]:\n    root.add(Node(leaf))"),
    ] {
        let fault = json(&format!("(read-tree {text:?})"));
        assert!(fault["hint"].as_str().unwrap().contains("lazymax.search"), "{text}: {fault}");
    }
}

#[test]
fn a_sound_script_is_read_as_one() {
    let cases = [
        ("[4, 7, 2, 9]", json!([4, 7, 2, 9])),
        ("[[\"a\", 1], [\"b\", 2]]", json!([["a", 1], ["b", 2]])),
        ("[\"a\" [\"b\" 1] [\"c\" 2]]", json!(["a", ["b", 1], ["c", 2]])),
        ("a: [1, 2]\nb: [3, 4]", json!(4)),
        ("(def r 1)\nr\n  2\n  3", json!(3)),
        ("(def p 5) (def q 6)\nr: [p, q]", json!(6)),
        ("A:\n  (max 1 2)", json!(2)),
        ("(map #(value (% 1 2)) [max min])", json!([2, 1])),
    ];
    for (script, value) in cases {
        assert_eq!(json(script)["value"], value, "{script}");
    }
    assert!(text("[4 7 2 9]").contains("(tree [4 7 2 9] :branching 2)"));
    assert_eq!(json(":set cut :strict\nt = [[3], [3, 4]]\n(:leaves (minimax it))")["value"], 3);
}

fn last_output_in(folder: &tempfile::TempDir, script: &str) -> serde_json::Value {
    fs::write(folder.path().join("main.lmx"), script).unwrap();
    feed(lazymax().arg("--json").arg(folder.path().join("main.lmx")), "").objects().pop().unwrap()
}

#[test]
fn a_script_loads_a_tree_from_beside_itself() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("two.py"), "a = [[1, 2], [3, 4]]\r\nb = [4, 7, 5, 2, 9, 6]\r\n")
        .unwrap();
    fs::write(folder.path().join("bad.txt"), "r: [p]\n").unwrap();
    assert_eq!(last_output_in(&folder, "(load-tree \"two.py\" :root :min)")["value"], 2);
    assert_eq!(
        last_output_in(&folder, "(load-tree \"two.py\" :which \"b\" :branching [2 3])")["value"],
        4
    );
    assert!(
        last_output_in(&folder, "(load-tree \"bad.txt\")")["file"]
            .as_str()
            .unwrap()
            .ends_with("bad.txt")
    );
    assert!(error("(read-tree \"a = [[1], [2]]; b = [[3], [4]]\")").contains("2 trees"));
    assert!(error("(read-tree \"(figure 1 2)\")").contains("script"));
    assert_eq!(json("(read-tree \"[3 5 6 9]\")")["value"], 6);
}

fn chain_of_nodes(depth: usize) -> String {
    (0..depth).map(|at| format!("n{at}: [n{}]\n", at + 1)).join("") + &format!("n{depth}=7")
}

#[test]
fn large_and_deep_texts_are_read_or_refused_at_once() {
    assert_eq!(json(&chain_of_nodes(9999))["value"], 7);
    assert!(error(&chain_of_nodes(20_000)).contains("10,000"));
    assert!(error(&format!("t = {}", "[".repeat(100_000))).contains("10,000"));
    assert!(error(&format!("t = [{}1]", "1 + ".repeat(100_000))).contains("10,000"));
    assert!(error("t = [[1, 2], [3, 4]]\nt.append(t)").contains("within itself"));
    let calls = (0..60).map(|at| format!("def f{at}(t):\n f{0}(t)\n f{0}(t)\n", at + 1)).join("");
    assert!(error(&format!("{calls}t = [[1, 2], [3, 4]]\nf0(t)")).contains("limit"));
    let doubling = (0..60).map(|at| format!("t{} = [t{at}, t{at}]\n", at + 1)).join("");
    assert!(error(&format!("t0 = (1, 2)\n{doubling}")).contains("limit"));
}
