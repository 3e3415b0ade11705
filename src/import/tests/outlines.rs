//! Outlines, as people write them.

use super::{Refused, Values, check};

#[test]
fn weights_are_read_in_any_usual_place() {
    let spellings = [
        ["D (0.8): 10", "E (0.2): 0"],
        ["D [p=0.8]: 10", "E [p=0.2]: 0"],
        ["D (prob 4/5) = 10", "E (prob 1/5) = 0"],
        ["D: 10 (p = 0.8)", "E: 0 (p = 0.2)"],
        ["D: 10, p=0.8", "E: 0, p=0.2"],
        ["D: 10 (0.8)", "E: 0 (0.2)"],
        ["10 (80%)", "0 (20%)"],
        ["80 % D: 10", "20 % E: 0"],
        ["0.8: 10", "0.2: 0"],
        ["0.8 -> 10", "0.2 -> 0"],
        ["(0.8) D: 10", "(0.2) E: 0"],
        ["- 0.8 10", "- 0.2 0"],
        ["(0.8, 10)", "(0.2, 0)"],
        ["D (MIN, 0.8)\n      10\n      12", "E (0.2): 0"],
        ["80%:\n      10", "20%:\n      0"],
    ];
    let texts = spellings.map(|[one, other]| format!("    {one}\n    {other}\n  C: 6"));
    let cases: Vec<_> = texts.iter().map(|text| (text.as_str(), Values("8"))).collect();
    check("a.txt", "A\n  B (chance)\n", &cases);
    check("a.txt", "A\n  B\n", &[cases[0], cases[6]]);
}

#[test]
fn nothing_on_a_line_is_dropped_that_could_be_a_leaf() {
    check(
        "a.txt",
        "A\n  C: 1\n",
        &[
            ("  B: 3; 12; 2", Values("2")),
            ("  B: 3 ; a comment", Values("3")),
            ("  B: 3 points (pruned)", Values("3")),
            ("  B: 0 ? 5", Values("1")),
            ("  B: 3,12,8", Values("3")),
            ("  B\n    [3, 12, 8]", Values("3")),
            ("  B: - 3", Refused(1, "sign")),
            ("  B: 3 + 4", Refused(1, "may be a leaf")),
            ("  B: 3 - 4", Refused(1, "sign")),
            ("  B: 3, x", Refused(1, "may be a leaf")),
            ("  B (2): 3", Refused(1, "may be a leaf")),
            ("  B: 3 (alpha = 1)", Refused(1, "may be a leaf")),
            ("  B: 3,5", Refused(1, "ambiguous")),
            ("  B (chance)\n    D (0,8): 3\n    E (0,2): 4", Refused(2, "ambiguous")),
            ("  B: 1,000", Refused(1, "ambiguous")),
            ("  B (min)\n    3 (50%)\n    4 (50%)", Refused(2, "under min")),
            ("  B (chance)\n    D (0.7): 3\n    E (0.2): 4", Refused(1, "add up to 0.9")),
            ("  B (chance)\n    3 (70%)\n    4 (20%)", Refused(1, "add up to 0.9")),
            ("  B (chance): 0.9 3 0.1 4", Refused(1, "weights")),
        ],
    );
}

#[test]
fn a_title_above_the_root_may_give_the_turn() {
    check(
        "a.txt",
        "",
        &[
            ("MIN moves first:\n  A\n    B: 3 5\n    C: 2 9", Values("5")),
            ("Homework 2, where MIN moves first\nA\n  B: 3 5\n  C: 2 9", Values("5")),
        ],
    );
}
