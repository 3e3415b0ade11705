//! Who moves first, and what else a file states about its tree.

use super::{BEST, Refused, TREE, Values, check};

const UNKNOWN: &str = "who moves first";

#[test]
fn the_call_that_takes_the_tree_says_who_moves_first() {
    check(
        "a.py",
        &format!("{BEST}{TREE}"),
        &[
            ("print(best(tree, False))", Values("6")),
            ("print(best(tree, maximizing=False))", Values("6")),
            ("print(best(maximizing=False, t=tree))", Values("6")),
            ("print(best(tree))", Values("4")),
            ("print(best(tree, 0))", Values("6")),
            ("print(best(tree, not True))", Values("6")),
            ("first = False\nprint(best(tree, first))", Values("6")),
            ("who = 'min'\nprint(best(tree, who == 'max'))", Values("6")),
            ("print(f'value: {best(tree, False):>3}')", Values("6")),
            ("print 'value', best(tree, False)", Values("6")),
            ("assert best(tree, False) == 6", Values("6")),
            ("def run(t, first=False):\n    return best(t, first)\nprint(run(tree))", Values("6")),
            ("def main():\n    print(best(tree, False))\nmain()", Values("6")),
            (
                "def timed(f, *a, **k):\n    return f(*a, **k)\ntimed(best, tree, maximizing=False)",
                Values("6"),
            ),
            ("def test_it():\n    assert best(tree, False) == 6", Values("6")),
            ("maximizing = False\nprint(best(tree, True))", Values("4")),
            ("print(best(tree, True))\nmaximizing = False", Values("4")),
            ("maximizing = False\nprint(best(tree))", Values("4")),
            ("print(best(tree, True), best(tree, False), best(tree))", Values("4 6")),
            ("for first in (True, False):\n    print(best(tree, first))", Values("4 6")),
            ("print(best([[3, 5], [2, 9]], False))", Values("4 5")),
            (
                "other = [[3, 5], [2, 9]]\nfor t in [tree, other]:\n    print(best(t, False))",
                Values("6 5"),
            ),
            (
                "tests = [(tree, False), ([[3, 5], [2, 9]], True)]\nfor t, m in tests:\n    best(t, m)",
                Values("6 3"),
            ),
            ("print(best(tree, input() == 'y'))", Refused(1, UNKNOWN)),
            ("print(best(tree, *sys.argv))", Refused(1, UNKNOWN)),
            (
                "first = True\nif input():\n    first = False\nprint(best(tree, first))",
                Refused(4, UNKNOWN),
            ),
            (
                "if input():\n    best(tree, True)\nelse:\n    best(tree, False)",
                Refused(2, UNKNOWN),
            ),
        ],
    );
}

#[test]
fn a_search_of_the_children_puts_the_other_side_at_the_root() {
    check(
        "a.py",
        &format!("{BEST}{TREE}"),
        &[
            ("print(max(best(c, False) for c in tree))", Values("4")),
            ("print(min(best(c, True) for c in tree))", Values("6")),
            ("scores = [best(c, False) for c in tree]", Values("4")),
            ("print(best(tree, False))\nfor c in tree:\n    print(best(c, True))", Values("6")),
            (
                "low = 99\nfor i in range(len(tree)):\n    v = best(tree[i], True)\n    if v < low:\n        low = v",
                Values("6"),
            ),
            ("print(min(max(row) for row in tree))", Values("6")),
            ("for c in tree:\n    print(best(c, True))", Refused(2, UNKNOWN)),
        ],
    );
}

fn minimax_program(parameters: &str, test: &str, next: &str, call: &str) -> String {
    format!(
        "def f(t, {parameters}):\n    if type(t) is int:\n        return t\n    if {test}:\n        \
         return max(f(c, {next}) for c in t)\n    return min(f(c, {next}) for c in t)\nprint({call})"
    )
}

#[test]
fn what_the_function_does_counts_before_its_names() {
    let negamax = "def f(t, c):\n    if type(t) is int:\n        return c * t\n    return max(-f(x, -c) for x in t)\n";
    let pair = "def high(t):\n    return t if type(t) is int else max(low(c) for c in t)\n\
                def low(t):\n    return t if type(t) is int else min([high(c) for c in t])\n";
    let keeping = "def f(t, m):\n    if type(t) is int: return t\n    b = None\n    for c in t:\n        v = f(c, not m)\n        \
                   if b is None or (m and v > b) or (not m and v < b):\n            b = v\n    return b\n";
    let class = "class Game:\n    def __init__(self, tree, first):\n        self.tree = tree\n        self.first = first\n    \
                 def run(self):\n        return self.go(self.tree, self.first)\n    def go(self, t, m):\n        \
                 if type(t) is int: return t\n        v = [self.go(c, not m) for c in t]\n        return max(v) if m else min(v)\n";
    check(
        "a.py",
        TREE,
        &[
            (&minimax_program("is_min", "not is_min", "not is_min", "f(tree, True)"), Values("6")),
            (&minimax_program("is_min", "is_min", "not is_min", "f(tree, True)"), Values("4")),
            (&minimax_program("m=False", "m", "not m", "f(tree)"), Values("6")),
            (&minimax_program("player", "player == 0", "1 - player", "f(tree, 0)"), Values("4")),
            (&minimax_program("player", "player == 0", "1 - player", "f(tree, 1)"), Values("6")),
            (
                &minimax_program("player", "player == 'X'", "other(player)", "f(tree, 'O')"),
                Values("6"),
            ),
            (&minimax_program("who", "who == 'max'", "other(who)", "f(tree, 'min')"), Values("6")),
            (
                &minimax_program("who", "who == Player.MAX", "other(who)", "f(tree, Player.MIN)"),
                Values("6"),
            ),
            (&minimax_program("depth", "depth % 2 == 0", "depth + 1", "f(tree, 1)"), Values("6")),
            (
                &minimax_program("depth", "depth % 2 == 0", "depth + 1", "f(tree, level())"),
                Refused(7, UNKNOWN),
            ),
            (&format!("{negamax}print(f(tree, 1))"), Values("4")),
            (&format!("{negamax}print(-f(tree, -1))"), Values("6")),
            (&format!("{pair}print(low(tree))"), Values("6")),
            (
                &format!(
                    "{pair}def go(t, m):\n    return high(t) if m else low(t)\ngo(tree, False)"
                ),
                Values("6"),
            ),
            (&format!("{keeping}print(f(tree, False))"), Values("6")),
            (
                &format!(
                    "{class}a = Game(tree, False)\nb = Game([[1, 2], [3, 4]], True)\nprint(a.run())"
                ),
                Values("6"),
            ),
        ],
    );
}

#[test]
fn the_arguments_of_a_search_that_is_not_in_the_file_count_too() {
    check(
        "a.py",
        TREE,
        &[
            ("print(minimax(tree, 2, False))", Values("6")),
            ("print(minimax(tree, 'min'))", Values("6")),
            ("print(negamax(tree, 2, -1))", Values("6")),
            ("print(alphabeta(tree, -1, 1))", Values("4")),
            ("print(search(tree, is_min=True))", Values("6")),
            ("print(search(tree, verbose=False))", Values("4")),
            ("print(min_value(tree, alpha, beta))", Values("6")),
            ("print(alphabeta(tree, MIN, MAX))", Values("4")),
            ("print(tree, False)", Values("4")),
            ("maximizing = False\nprint(minimax(tree))", Values("6")),
            ("print(minimax(tree, first))", Refused(1, UNKNOWN)),
        ],
    );
}

fn row_program(depth: u32, branching: u32, leaves: &str) -> String {
    format!(
        "def f(d, i, m):\n    if d == {depth}:\n        return values[i]\n    \
         v = [f(d + 1, i * {branching} + k, not m) for k in range({branching})]\n    \
         return max(v) if m else min(v)\nvalues = [{leaves}]\nprint(f(0, 0, True))"
    )
}

#[test]
fn a_row_has_the_shape_that_its_search_gives_it() {
    let sixteen = "3, 12, 8, 7, 2, 4, 6, 9, 14, 5, 2, 1, 1, 20, 20, 20";
    check(
        "a.py",
        "",
        &[
            (&row_program(2, 4, sixteen), Values("3")),
            (&row_program(4, 2, sixteen), Values("6")),
            (
                "def f(i, m, v):\n    if len(v) == 1: return v[0]\n    r = [f(2 * i, not m, v[:len(v) // 2]), f(2 * i + 1, not m, v[len(v) // 2:])]\n    return max(r) if m else min(r)\nf(1, False, [3, 5, 2, 9])",
                Values("5"),
            ),
            (
                "def f(i, m):\n    if 2 * i >= len(v): return v[i]\n    r = [f(2 * i, not m), f(2 * i + 1, not m)]\n    return max(r) if m else min(r)\nv = [0, 0, 0, 0, 3, 5, 2, 9]\nf(1, True)",
                Refused(6, "branching"),
            ),
            (&row_program(3, 2, sixteen), Refused(7, "does not fill a tree of depth 3")),
            (&row_program(2, 3, "3, 5, 2, 9"), Refused(7, "does not fill")),
            (&format!("{BEST}values = [3, 5, 2, 9]\nprint(best(values))"), Values("9")),
        ],
    );
}

#[test]
fn a_search_of_a_dict_starts_where_its_call_does() {
    let head = "tree = {'A': ['B', 'C'], 'B': [3, 5], 'C': [2, 9]}\ndef f(n, m):\n    if n not in tree:\n        return n\n    \
                v = [f(c, not m) for c in tree[n]]\n    return max(v) if m else min(v)\n";
    check(
        "a.py",
        head,
        &[
            ("f('A', False)", Values("5")),
            ("f('C', True)", Values("9")),
            ("f('A', True)\nf('C', False)", Values("3")),
            ("for c in tree['A']:\n    print(f(c, False))", Values("3")),
            ("print(max(f('B', False), f('C', False)))", Values("3")),
            (
                "move = max(tree['A'], key=lambda c: f(c, False))\nprint(f(move, False))",
                Values("3"),
            ),
        ],
    );
}

#[test]
fn the_turn_is_found_in_other_languages() {
    let body = "if (d == 2) return v[i];\nif (m) return max(f(d + 1, i * 2, !m, v), f(d + 1, i * 2 + 1, !m, v));\n\
                else return min(f(d + 1, i * 2, !m, v), f(d + 1, i * 2 + 1, !m, v));\n";
    check(
        "a.java",
        "",
        &[(
            &format!(
                "class A {{\npublic static void main(String[] a) {{ System.out.println(\"is \" + new A().f(false)); }}\n\
             int[] leaves = {{3, 5, 2, 9}};\nint f(boolean m) {{ return f(0, 0, m, leaves); }}\n\
             int f(int d, int i, boolean m, int v[])\n{{\n{body}}}\n}}"
            ),
            Values("5"),
        )],
    );
    check(
        "a.c",
        "",
        &[(
            &format!(
                "#define FIRST 0\nint f(int d, int i, int m, int *v) {{\n{body}}}\n\
             int main(void) {{ int s[] = {{3, 5, 2, 9}}; printf(\"%d\", f(0, 0, FIRST, s)); }}"
            ),
            Values("5"),
        )],
    );
    check(
        "a.ts",
        "",
        &[(
            &format!(
                "const f = (d: number, i: number, m: boolean, v: number[]) => {{\n{body}}};\n\
             const s: number[] = [3, 5, 2, 9]\nconsole.log(`is ${{f(0, 0, false, s)}}`)"
            ),
            Values("5"),
        )],
    );
}

#[test]
fn what_is_stated_beside_the_tree_holds() {
    let row = "[4, 7, 2, 9, 1, 3, 8, 0]";
    check(
        "a.txt",
        "",
        &[
            ("MIN\n[[3, 5], [2, 9]]", Values("5")),
            ("a) MIN first: [[3, 5], [2, 9]]\nb) MAX first: [[3, 12], [2, 4]]", Values("5 3")),
            ("1. It is MIN's turn.\n[[3, 5], [2, 9]]", Values("5")),
            ("Levels: MIN, MAX\n[[3, 5], [2, 9]]", Values("5")),
            ("MAX moves first, then MIN.\n[[3, 5], [2, 9]]", Values("3")),
            ("MIN ist am Zug\n[[3, 5], [2, 9]]", Refused(1, UNKNOWN)),
            ("Each node has 4 children.\nleaves = [3, 5, 2, 9]", Values("9")),
            ("A tree of depth 3\nLeaves: 3, 5, 2, 9", Refused(1, "depth 3")),
            ("MIN first: [[3, 5], [2, 9]]", Values("5")),
            ("Minimizer: [[3, 5], [2, 9]]", Values("5")),
            ("Exercise 2: MIN moves first.\n=====\n[[3, 5], [2, 9]]", Values("5")),
            ("root: MIN\ntree: [[3, 5], [2, 9]]", Values("5")),
            ("MIN = -1\nplayer = MIN\ntree = [[3, 5], [2, 9]]", Values("5")),
            ("MAX_PLAYER = 0\ntree = [[3, 5], [2, 9]]", Values("3")),
            ("MAX moves second\n[[3, 5], [2, 9]]", Refused(1, UNKNOWN)),
            ("maximizing = ask()\ntree = [[3, 5], [2, 9]]", Refused(1, UNKNOWN)),
            ("is_max = True\ntree = [[3, 5], [2, 9]]\nis_max = False", Refused(3, UNKNOWN)),
            ("MIN moves first\n['max', [3, 5], [2, 9]]", Refused(1, "the tree itself has max")),
            (&format!("depth = 3\nvalues = {row}"), Values("7")),
            (&format!("leaves: {row}"), Values("7")),
            (&format!("depth = 2\nvalues = {row}"), Refused(1, "depth 2")),
            (&format!("leaves: {row}\ndepth: 4"), Refused(2, "depth 4")),
            (&format!("{{\"depth\": 2, \"leaves\": {row}}}"), Refused(1, "depth 2")),
            (
                &format!("branching = 2\ndepth = 2\nvalues = {row}"),
                Refused(2, "depth 2 and branching 2"),
            ),
            ("tree = [[3, 5], [2, 9]]\nprint(expectimax(tree))", Refused(2, "averages")),
        ],
    );
}

#[test]
fn a_search_that_is_written_out_for_min_is_not_taken_for_max() {
    check(
        "a.py",
        TREE,
        &[
            ("highs = [max(row) for row in tree]\nprint(min(highs))", Refused(2, UNKNOWN)),
            ("print(min(map(max, tree)))", Refused(1, UNKNOWN)),
            (
                "low = 99\nfor row in tree:\n    high = max(row)\n    if high < low:\n        low = high",
                Refused(4, UNKNOWN),
            ),
            ("print(max(map(min, tree)))", Values("4")),
            ("for row in tree:\n    print(max(row), min(row))", Values("4")),
            (
                "def f(t, a, b):\n    return t if type(t) is int else a(f(c, b, a) for c in t)\nf(tree, min, max)",
                Values("6"),
            ),
            (
                "def f(t, turn):\n    return t if type(t) is int else [max, min][turn](f(c, 1 - turn) for c in t)\nf(tree, 1)",
                Refused(3, UNKNOWN),
            ),
        ],
    );
    let arrow = "const f = (n, m) => typeof n === 'number' ? n : m ? Math.max(...n.map(c => f(c, false))) : Math.min(...n.map(c => f(c, true)));\nf(tree, false);";
    check("a.js", TREE, &[(arrow, Values("6"))]);
}

#[test]
fn a_search_stops_at_its_own_depth_limit() {
    let head = "tree = {'children': [{'value': 4, 'children': [3, 5]}, {'value': 7, 'children': [2, 9]}]}\n\
                def f(n, depth, m):\n    if depth == 0 or type(n) is int:\n        return worth(n)\n    \
                v = [f(c, depth - 1, not m) for c in n['children']]\n    return max(v) if m else min(v)\n";
    check(
        "a.py",
        head,
        &[
            ("f(tree, 1, True)", Values("7")),
            ("f(tree, 1, False)", Values("4")),
            ("f(tree, 2, True)\nf(tree, 9, True)", Values("3")),
        ],
    );
    let negamax = "def f(t):\n    return t if type(t) is int else max(-f(c) for c in t)\n";
    check(
        "a.py",
        negamax,
        &[("f([[3, 5], [2, 9]])", Values("3")), ("f([[[3, 5], [2, 9]]])", Refused(1, "no colour"))],
    );
}
