//! Each language's literals mean what they mean there.

use super::{Refused, Values, check};

/// The first leaf decides the value of this tree, whatever it is.
fn python(leaf: &str) -> String {
    format!("x = {leaf}\ntree = [[x, inf], [-inf, 0]]")
}

fn java(leaf: &str) -> String {
    format!("double[][] tree = {{{{{leaf}, 1e99}}, {{-1e99, 0}}}};")
}

#[test]
fn arithmetic_is_that_of_the_language() {
    check(
        "a.py",
        "",
        &[
            (&python("100 // 3"), Values("33")),
            (&python("-7 // 2"), Values("-4")),
            (&python("-7 % 3"), Values("2")),
            (&python("7 / 2"), Values("3.5")),
            (&python("-2 ** 2"), Values("-4")),
            (&python("2 * (3 + 4) - 1"), Values("13")),
            (&python("0x10 + 0b11 + 0o10 + 1_000"), Values("1027")),
            (&python("int(1e3)"), Values("1000")),
            (&python("5 ^ 1"), Refused(1, "`^`")),
            (&python("010"), Refused(1, "may be 10, or 8")),
            (&python("sys.maxsize - 1"), Refused(1, "infinity")),
        ],
    );
    check(
        "a.java",
        "",
        &[
            (&java("010"), Values("8")),
            (&java("7 / 2"), Values("3")),
            (&java("-7 / 2"), Values("-3")),
            (&java("7.0 / 2"), Values("3.5")),
            (&java("-7 % 3"), Values("-1")),
            (&java("(int) 2.9"), Values("2")),
            (&java("(-3)"), Values("-3")),
            (&java("100 // 2\n"), Values("100")),
            (&java("1 << 31"), Refused(1, "overflow")),
            (&java("0xFFFFFFFF"), Refused(1, "overflow")),
            (&format!("int n = 7;\n{}", java("n / 2")), Refused(2, "rounded")),
        ],
    );
    check(
        "a.txt",
        "",
        &[
            (&python("100 // the best"), Values("100")),
            (&python("100 // 2"), Refused(1, "may start a comment")),
            (&python("07"), Values("7")),
            (&java("010"), Values("8")),
            ("import math\nx = 100 // 2\ntree = [[x, 80], [1, 2]]", Values("50")),
        ],
    );
}

#[test]
fn round_brackets_with_no_comma_only_group() {
    check(
        "a.py",
        "",
        &[
            ("tree = ([[4, 11], [1, 5]])", Values("4")),
            ("tree = [([4, 11]), ([1, 5])]", Values("4")),
            ("tree = ([[4, 11], [1, 5]],)", Values("5")),
            ("tree = [[4, 11], [1, 5]],", Values("5")),
            ("values = [(3), (-5), 2, 9]", Values("2")),
        ],
    );
    check("a.js", "", &[("const tree = [(4, 11), (1, 5)];", Refused(1, "round brackets"))]);
}

#[test]
fn the_names_of_the_file_win_over_ours() {
    check(
        "a.txt",
        "",
        &[
            ("INF = 10\ntree = [[INF, 50], [2, 3]]", Values("10")),
            ("INF = 10\nvalues = [INF, 50, 2, 3]", Values("10")),
            ("inf = 10\ntree = [[-inf, 50], [-20, 3]]", Values("-10")),
            ("INF = float('inf')\ntree = [[INF, 50], [2, 3]]", Values("50")),
            ("#define INF 10\nint tree[2][2] = {{INF, 50}, {2, 3}};", Values("10")),
            ("static final int INF = 10;\nint[][] tree = {{INF, 50}, {2, 3}};", Values("10")),
            (
                "const int INF = numeric_limits<int>::max();\nint t[2][2] = {{INF, 50}, {2, 3}};",
                Values("50"),
            ),
            ("class S:\n    INF = 10\ndef f():\n    tree = [[S.INF, 50], [2, 3]]", Values("10")),
            ("INF = 10\nA: [B, C]\nB: [INF, 50]\nC: [2, 3]", Values("10")),
        ],
    );
}

#[test]
fn what_a_language_would_read_otherwise_is_refused() {
    check(
        "a.c",
        "",
        &[
            ("int t[2][3] = {{3, 5}, {2, 9, 4}};", Refused(1, "sizes")),
            ("int t[2][4] = {3, 5, 2, 9, 1, 1, 1, 1};", Refused(1, "sizes")),
            ("int v[8] = {3, 5, 2, 9};", Refused(1, "sizes")),
            ("int v[] = {3.5, 5, 2, 9};", Refused(1, "fraction")),
            ("int v[100] = {3, 5, 2, 9};", Values("3")),
        ],
    );
    check(
        "a.py",
        "",
        &[
            ("tree = {'A': {'B': 1, 'C': 2,\n'B': 5}}", Refused(2, "twice")),
            ("tree = [[3, 5 -2], [2, 9]]", Refused(1, "comma")),
            ("tree = [[3, 5 - 4], [0, 9]]", Values("1")),
        ],
    );
}

#[test]
fn the_three_usual_slips_are_refused_in_data() {
    check(
        "a.txt",
        "",
        &[
            ("tree = [[3,5, 2,5], [1,5, 4,5]]", Refused(1, "ambiguous")),
            ("{'A': ['B', 'C'],\n'B': [1,000, 2,000], 'C': 7}", Refused(2, "ambiguous")),
            ("A: [B, C]\nB: [3,5, 2,5]\nC=1", Refused(2, "ambiguous")),
            ("[\"min\", [3, 12, 8]]", Values("3")),
            ("tree = [[3,12,8], [2,4,6]]", Values("3")),
            ("int v[] = {3,5, 2,9};", Values("3")),
            ("tree = ['chance', 0.9, 3, 0.1, 4]", Refused(1, "weights")),
            ("tree = [[(0.25, 4), (0.75, 8)], 3]", Refused(1, "weight")),
            ("tree = [[0.5, 0.3], [0.5, 0.9]]", Values("0.5")),
            ("{'type': 'min', 'children': [[3, 12, 8]]}", Refused(1, "one child")),
            ("{'children': [{'p': 0.25, 'value': 4}, {'p': 0.75, 'value': 8}]}", Values("7")),
        ],
    );
}
