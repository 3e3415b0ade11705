//! A generated Python file gets the value that Python prints for it, or an error.

use crate::support::{feed, json};
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::process::Command;

const FILES: usize = 600;

/// Each search, and its calls with MAX and with MIN at the root.
const SEARCHES: [[&str; 3]; 6] = [
    [
        "def f(t, maximizing=True):\n    if type(t) is int:\n        return t\n    \
         return (max if maximizing else min)(f(c, not maximizing) for c in t)",
        "f(@)",
        "f(@, maximizing=False)",
    ],
    [
        "def f(t, is_min):\n    if type(t) is int:\n        return t\n    values = [f(c, not is_min) for c in t]\n    \
         if is_min:\n        return min(values)\n    return max(values)",
        "f(@, False)",
        "f(@, TURN)",
    ],
    [
        "def f(t, colour):\n    return colour * t if type(t) is int else max(-f(c, -colour) for c in t)",
        "f(@, 1)",
        "-f(@, -1)",
    ],
    [
        "def f(t, who):\n    if type(t) is int:\n        return t\n    best = None\n    for c in t:\n        \
         v = f(c, 'min' if who == 'max' else 'max')\n        if best is None or who == 'max' and v > best:\n            \
         best = v\n        elif who == 'min' and v < best:\n            best = v\n    return best",
        "f(@, 'max')",
        "f(who='min', t=@)",
    ],
    [
        "def f(t, depth):\n    if type(t) is int:\n        return t\n    pick = min if depth % 2 else max\n    \
         return pick(f(c, depth + 1) for c in t)",
        "f(@, 0)",
        "f(@, len(str(B)) * 0 + 1)",
    ],
    [
        "def high(t):\n    return t if type(t) is int else max(map(low, t))\n\
         def low(t):\n    return t if type(t) is int else min(high(c) for c in t)",
        "high(@)",
        "low(@)",
    ],
];

/// What may stand between the tree and its search. Each part of the tree's root is a list.
const STATEMENTS: [&str; 30] = [
    "print(tree, len(tree))",
    "maximizing = False",
    "A = 99",
    "total = sum(len(row) for row in tree)",
    "backup = copy.deepcopy(tree)\nbackup[0][0] = 50",
    "rows = list(tree)\nrows.append([60])",
    "rows = tree[:]\nrows[0][0] = -60",
    "rows = sorted(tree, key=len)\nrows[0].append(-70)",
    "tree[0][0] = #",
    "tree[-1] = [#, #]",
    "tree.append([#, #])",
    "tree[0].append(#)",
    "row = tree[0]\ntree[0] = [#]\nrow.append(-80)",
    "other = tree\nother[-1][0] = #",
    "tree = [[#, #], [#]]",
    "tree = [tree, [#]]",
    "tree = tree + [[#]]",
    "tree += [[#]]",
    "tree.insert(0, [#])",
    "tree[0].reverse()",
    "for row in tree:\n    row.append(#)",
    "for extra in [[#], [#]]:\n    tree.append(extra)",
    "if A > B:\n    tree.append([#])",
    "if len(str(tree)) % 2:\n    tree[0] = [#]",
    "try:\n    int('x')\nexcept ValueError:\n    tree.append([#])",
    "def grow(t):\n    t.append([#])\ngrow(tree)",
    "def grow(t):\n    t = t + [[#]]\ngrow(tree)",
    "def grow(t, n):\n    if n:\n        t.append([#])\n        grow(t, n - 1)\ngrow(tree, 2)",
    "holder = {'t': tree}\nholder['t'].append([#])",
    "def part():\n    return tree[0]\npart().append(#)",
];

fn leaves() -> impl Strategy<Value = String> {
    let spelled =
        select(&["A", "-B", "(A)", "A // 2", "-7 // 2", "B % 3", "0x1F", "2 ** 3", "INF"][..]);
    prop_oneof![
        4 => (-9..=9).prop_map(|leaf: i32| leaf.to_string()),
        1 => (-9..=9).prop_map(|leaf: i32| format!("({leaf})")),
        1 => spelled.prop_map(str::to_owned),
    ]
}

fn lists(items: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let brackets =
        select(&["[@]", "[@]", "[@,]", "([@])", "[\n    @  # a node\n]", "list([@])"][..]);
    (prop::collection::vec(items, 1..=3), brackets)
        .prop_map(|(items, brackets)| brackets.replace('@', &items.join(", ")))
}

fn files() -> impl Strategy<Value = String> {
    let tree = lists(lists(leaves().prop_recursive(2, 8, 3, lists)));
    let statements = prop::collection::vec(select(&STATEMENTS[..]), 0..=2);
    let numbers = prop::collection::vec(-20..=20, 10);
    let argument =
        select(&["tree", "tree", "tree", "tree", "list(tree)", "tree[:1]", "[tree]"][..]);
    let call = (select(&SEARCHES[..]), 1..=2_usize, argument, any::<bool>());
    (tree, statements, numbers, call).prop_map(|(tree, statements, numbers, call)| {
        let (search, side, argument, is_in_main) = call;
        let statements = statements.join("\n");
        let statements = statements.split('#').map(str::to_owned);
        let holes = statements.clone().count() - 1;
        let statements =
            statements.interleave(numbers[2..].iter().take(holes).map(i32::to_string)).join("");
        let body =
            format!("tree = {tree}\n{statements}\nprint({})", search[side].replace('@', argument));
        let body = match is_in_main {
            true => format!("def main(A=A):\n    {}\nmain()", body.replace('\n', "\n    ")),
            false => body,
        };
        let [a, b] = [numbers[0], numbers[1]];
        format!("import copy\nA, B = {a}, {b}\nINF = 10\nTURN = True\n{}\n{body}\n", search[0])
    })
}

/// The last line that each of `files` prints.
fn printed(files: &[String]) -> Vec<String> {
    let driver = "import contextlib, io, json, sys\n\
                  for file in json.load(sys.stdin):\n    \
                  with contextlib.redirect_stdout(io.StringIO()) as out:\n        exec(file, {})\n    \
                  print(out.getvalue().splitlines()[-1])";
    let ran =
        feed(Command::new("python3").args(["-c", driver]), serde_json::to_string(files).unwrap());
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Python"]
fn a_python_file_gets_the_value_that_python_prints_or_an_error() {
    let mut runner = TestRunner::deterministic();
    let strategy = files();
    let files = (0..FILES).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect_vec();
    let mut answered = 0;
    for (file, value) in files.iter().zip_eq(printed(&files)) {
        let found = json(file);
        if found["type"] != "error" {
            assert_eq!(found["value"].to_string(), value, "{file}");
            answered += 1;
        }
    }
    assert!(2 * answered > FILES, "only {answered} of {FILES} files are answered");
}
