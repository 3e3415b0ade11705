//! The rest of the file: what changes a tree is applied or refused, and what reads it is no change.

use super::{BEST, Outcome, Refused, TREE, Values, check};

#[test]
fn a_certain_change_is_applied() {
    check(
        "a.py",
        &format!("{BEST}{TREE}"),
        &[
            ("tree[1][0] = 9\nprint(best(tree))", Values("5")),
            ("tree[-1][0] = 9", Values("5")),
            ("tree[1][0] += 8", Values("5")),
            ("tree.append([8, 9])", Values("8")),
            ("tree[0].append(0)", Values("1")),
            ("row = tree[1]\nrow[0] = 9\nprint(best(tree))", Values("5")),
            ("other = tree\nother.append([8, 9])\nprint(best(tree))", Values("8")),
            ("tree[0][0], tree[1][0] = tree[1][0], tree[0][0]", Values("4")),
            ("def grow(t):\n    t.append([8, 9])\ngrow(tree)\nprint(best(tree))", Values("8")),
            ("def grow():\n    tree.append([8, 9])\ngrow()\nprint(best(tree))", Values("8")),
            ("print(best(tree))\ntree.append([8, 9])\nprint(best(tree))", Values("4 8")),
            ("print(best(tree))\ntree.append([8, 9])", Values("4")),
            ("copy = tree[:]\ncopy.append([8, 9])\nprint(best(tree))", Values("4")),
            ("copy = list(tree)\ncopy[1][0] = 9\nprint(best(tree))", Values("5")),
            ("import copy\nc = copy.deepcopy(tree)\nc[1][0] = 9\nprint(best(tree))", Values("4")),
            ("both = [tree, 0]\ntree.append([8, 9])\nprint(best(both, False))", Values("0")),
            ("if False:\n    tree.append([8, 9])\nprint(best(tree))", Values("4")),
            ("if __name__ == '__main__':\n    tree.append([8, 9])", Values("8")),
            ("print(best(tree), best(tree[::-1]))", Values("4")),
            ("print(best(tree[0]))", Values("11")),
        ],
    );
}

fn refused_as_change(line: usize) -> Outcome<'static> {
    Refused(line, "changes `tree`")
}

#[test]
fn any_other_change_is_refused_at_its_line() {
    check(
        "a.py",
        &format!("{BEST}{TREE}"),
        &[
            ("tree += [[8, 9]]", refused_as_change(1)),
            ("tree = tree + [[8, 9]]\nprint(best(tree))", Refused(1, "no code is run")),
            ("tree = tree[1:]\nprint(best(tree))", Refused(1, "no code is run")),
            ("tree = tree[::-1]", Refused(1, "no code is run")),
            ("tree = load()\nprint(best(tree))", refused_as_change(1)),
            ("tree.reverse()", refused_as_change(1)),
            ("tree.extend([[8, 9]])", refused_as_change(1)),
            ("tree.insert(0, [8, 9])", refused_as_change(1)),
            ("x = tree.pop()\nprint(best(tree))", refused_as_change(1)),
            ("tree[0].sort()", refused_as_change(1)),
            ("tree[0][:] = [1]", refused_as_change(1)),
            ("del tree[0]", refused_as_change(1)),
            ("import random\nrandom.shuffle(tree)", refused_as_change(2)),
            ("tree[0][0] = int(input())", refused_as_change(1)),
            ("for row in tree:\n    row.append(0)", refused_as_change(2)),
            ("for i in range(2):\n    tree[i][0] = 0", refused_as_change(2)),
            ("for i, row in enumerate(tree):\n    row[0] = i", refused_as_change(2)),
            ("[row.append(0) for row in tree]", refused_as_change(1)),
            ("list(map(lambda row: row.pop(), tree))", refused_as_change(1)),
            ("if input():\n    tree.append([8, 9])", refused_as_change(2)),
            ("if input():\n    tree = [[8, 9], [1, 2]]\nprint(best(tree))", refused_as_change(2)),
            (
                "while input():\n    print(best(tree))\n    tree.append([8, 9])",
                refused_as_change(3),
            ),
            (
                "def negate(t):\n    for i, c in enumerate(t):\n        if isinstance(c, list):\n            negate(c)\n        else:\n            t[i] = -c\nnegate(tree)\nprint(best(tree))",
                refused_as_change(6),
            ),
            ("from helpers import tweak\ntweak(tree)\nprint(best(tree))", Refused(2, "may change")),
            ("exec('tree.pop()')", Refused(1, "may change")),
            ("print(best(tree + [[8, 9]]))", Refused(1, "computed")),
            ("print(best(tree[::-1]))", Refused(1, "computed")),
            ("t = [[-x for x in row] for row in tree]\nprint(best(t))", Refused(1, "computed")),
            (
                "def flip(t):\n    return [flip(c) for c in t] if type(t) is list else -t\nprint(best(flip(tree)))",
                Refused(3, "computed"),
            ),
            ("more = [[8, 9], [7, 7]]\nwhole_tree = tree + more", Refused(2, "computed")),
        ],
    );
}

#[test]
fn an_operator_around_the_literal_is_refused() {
    check(
        "a.py",
        BEST,
        &[
            ("tree = [[4, 11], [1, 5]] + [[8, 9]]", Refused(1, "no code is run")),
            ("tree = [[8, 9]] * 2 + [[4, 11], [1, 5]]", Refused(1, "no code is run")),
            ("tree = [[4, 11], [1, 5]][::-1]\nprint(best(tree))", Refused(1, "no code is run")),
            ("tree = -np.array([[4, 11], [1, 5]])", Refused(1, "no code is run")),
            (
                "tree = np.array([[4, 11], [1, 5]]).T\nprint(best(tree))",
                Refused(1, "no code is run"),
            ),
            ("tree = sorted([[4, 11], [1, 5]])", Refused(1, "`sorted` is a call")),
            ("tree = [[[4, 11], [1, 5]], [[8, 9], [2, 3]]][0]\nprint(best(tree))", Values("4")),
            ("tree = [[[4, 11], [1, 5]], [[8, 9], [2, 3]]][1]", Values("8")),
        ],
    );
}

#[test]
fn reading_the_tree_is_no_change() {
    let cases = [
        "print(tree, len(tree), tree[0], tree.index([1, 5, 6]), tree[0].count(4))",
        "print(f'{tree[0]} of {len(tree)}')",
        "assert tree[0][0] == 4 and tree != []",
        "for row in tree:\n    total = 0\n    for x in row:\n        total += x\n        x = 0",
        "flat = [x for row in tree for x in row]\nflat.sort()",
        "rows = sorted(tree)\nrows.pop()",
        "seen = []\nfor row in tree:\n    seen.append(row)",
        "def show(tree):\n    tree = str(tree)\n    print(tree)\nshow(tree)",
        "def height(t):\n    return 1 + max(map(height, t)) if type(t) is list else 0\nprint(height(tree))",
        "def walk(t):\n    queue = [t]\n    while queue:\n        n = queue.pop(0)\n        if type(n) is list:\n            queue.extend(n)\nwalk(tree)",
        "def never():\n    tree.append([8, 9])",
        "# tree.append([8, 9])\n'''\ntree.append([8, 9])\n'''\nprint('tree.append([8, 9])')",
        "import pprint, json\npprint.pprint(tree)\njson.dump(tree, open('t', 'w'))\ndraw_tree(tree)",
        "counts = [0, 0, 0, 0]\ncounts[len(input())] += 1",
        "expected = [3, 5, 2, 9]",
        "board = [[0, 0, 0], [0, 1, 0], [0, 0, -1]]",
    ]
    .map(|case: &str| format!("{case}\nprint(best(tree))"));
    let cases: Vec<_> = cases.iter().map(|case| (case.as_str(), Values("4"))).collect();
    check("a.py", &format!("{BEST}{TREE}"), &cases);
}

fn around_tree(before: &str, after: &str) -> String {
    format!("{before}\ntree = [[x, 12], [2, 4]]\n{after}")
}

#[test]
fn a_name_in_the_tree_has_the_value_that_it_has_there() {
    check(
        "a.py",
        "",
        &[
            (&around_tree("x = 5\nx = 7", ""), Values("7")),
            (&around_tree("x = 5\nx += 2", ""), Values("7")),
            (&around_tree("x = 5", "x = 7"), Values("5")),
            (&around_tree("y, x = 1, 5", ""), Values("5")),
            (&around_tree("y = x = 5", ""), Values("5")),
            (&around_tree("x = 5\ndef f():\n    x = 7\nf()", ""), Values("5")),
            (&around_tree("x = 5\ndef f():\n    global x\n    x = 7\nf()", ""), Values("7")),
            (&around_tree("x = 5\nx = int(input())", ""), Refused(2, "is a call")),
            (
                &around_tree("x = 5\nif input():\n    x = 7", ""),
                Refused(3, "depends on a condition"),
            ),
            (&around_tree("x = 5\nfor x in range(9):\n    pass", ""), Refused(2, "loop")),
            (&around_tree("x = 5\nwhile x < 9:\n    x += 1", ""), Refused(3, "loop")),
            (&around_tree("x = [5, 6]\nx.append(20)", ""), Values("12")),
            (&around_tree("x = [5, 6]", "x.pop()"), Refused(3, "changes `x`")),
        ],
    );
}

#[test]
fn the_dict_of_values_is_accounted_for_too() {
    check(
        "a.py",
        "tree = {'A': ['B', 'C']}\nvalues = {'B': 3, 'C': 2}\n",
        &[
            ("values['C'] = 9", Values("9")),
            ("tree['A'].append('D')\nvalues['D'] = 7", Values("7")),
            ("values.update(C=9)", Refused(1, "changes `values`")),
            ("for k in values:\n    values[k] *= -1", Refused(2, "changes `values`")),
            ("values = {k: -v for k, v in values.items()}", Refused(1, "changes `values`")),
            (
                "def ab(n, m):\n    if n not in tree:\n        return values[n]\n    v = [ab(c, not m) for c in tree[n]]\n    values[n] = max(v) if m else min(v)\n    return values[n]\nab('A', True)\nab('A', False)",
                Values("3 2"),
            ),
        ],
    );
}

#[test]
fn other_languages_change_their_trees_in_their_own_ways() {
    check(
        "a.js",
        "const tree = [[4, 11, 7], [1, 5, 6]];\n",
        &[
            ("tree.push([8, 9]);", Values("8")),
            ("const [a, b] = tree;\nb[0] = 9;", Values("5")),
            ("const {0: a} = tree;\nconst {b} = tree;\nb.pop();", Refused(3, "changes")),
            ("tree.splice(0, 1);", Refused(1, "changes")),
            ("tree.forEach(row => row.push(0));", Refused(1, "changes")),
            ("tree.forEach(function (row) { console.log(row.join(',')); });", Values("4")),
            ("for (const row of tree) { row[0]++; }", Refused(1, "changes")),
            ("console.log(tree.map(row => row.length), [...tree].reverse());", Values("4")),
        ],
    );
    check(
        "a.java",
        "class A { public static void main(String[] args) {\nint[] v = {3, 5, 2, 9};\n",
        &[
            ("v[0] = 8; } }", Values("5")),
            ("Arrays.sort(v); } }", Refused(1, "changes")),
            ("for (int i = 0; i < 4; i++)\n v[i] = in.nextInt(); } }", Refused(2, "changes")),
            ("for (int x : v) { x = 0; System.out.println(x + v.length); } } }", Values("3")),
        ],
    );
    check(
        "a.cpp",
        "int main() {\nvector<int> v{3, 5, 2, 9};\n",
        &[
            ("for (auto& x : v) x = -x; }", Refused(1, "changes")),
            ("for (const auto& x : v) cout << x << v.size(); }", Values("3")),
            ("std::swap(v[0], v[3]); }", Refused(1, "changes")),
            ("int *p = v + 1; *p = 1; }", Refused(1, "changes")),
            ("zero(v[0]); }\nvoid zero(int& x) { x = 0; }", Refused(2, "changes")),
            ("zero(&v[0]); }\nvoid zero(int *x) { *x = 0; }", Refused(2, "changes")),
            ("cin >> v[0]; }", Refused(1, "changes")),
            ("scanf(\"%d\", &v[i]); }", Refused(1, "changes")),
            ("std::sort(v.begin(), v.end()); }", Refused(1, "changes")),
        ],
    );
}
