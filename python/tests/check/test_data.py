"""Searches that take the tree as data."""

import json

import pytest

PASS = (True, True, None)
CALL = ("--call", "search(tree, -inf, inf, True)")
ON_NODES = [
    ("(tree, alpha, beta, is_max)", "(tree, depth, alpha, beta, is_max)"),
    ("search(child, alpha", "search(child, depth - 1, alpha"),
    ("return tree\n", "return tree.value\n"),
    ("child in tree:", "child in tree.children:"),
]


@pytest.mark.parametrize(
    "result",
    [
        "move",
        "move, best",
        "best, len(tree) * 3",
        "-best, move + 1",
        "best, __import__('numpy').int64(move)",
        "{'move': 'abcdefg'[move], 'score': best}",
        "best, [move, 0]",
    ],
)
def test_the_shape_of_a_result_is_found(check, program, result):
    code = program("nested_lists", ("return best, move", f"return {result}"))
    assert check(code, "--call", "choose(tree)")["result"] == PASS


@pytest.mark.parametrize("result", ["move", "best, 'abcdefg'[move]"])
def test_a_wrong_move_is_seen_under_any_name(check, program, result):
    edits = [("return best, move", f"return {result}"), ("value > best", "value >= best")]
    verdict = check(program("nested_lists", *edits), "--call", "choose(tree)")
    assert verdict["result"] == (False, False, "bound-taken-as-tie")


@pytest.mark.parametrize("copy", ["float(t)", "t + 0", "__import__('numpy').array([t])[0]"])
def test_reads_of_copied_leaves_are_unknown(check, program, copy):
    code = program("nested_lists")
    code += f"copied = lambda t: [copied(c) for c in t] if isinstance(t, list) else {copy}\n"
    verdict = check(code, "--call", "search(copied(tree), -inf, inf, True)")
    assert verdict["result"] == (True, None, None)


def test_a_minimax_that_stops_at_a_win_gets_no_false_name(check, program):
    code = program("nested_lists", ("alpha >= beta", "best == (1 if is_max else -1)"))
    correct, _, mistake = check(code, *CALL, "--leaves", "-1", "1")["result"]
    assert correct and mistake in (None, "no-pruning")


def test_a_pair_of_loops_gets_no_advice_for_negamax(check, program):
    code = program("nested_lists", ("return tree\n", "return tree if is_max else -tree\n"))
    assert check(code, *CALL)["result"] == (False, False, None)


def test_a_node_may_have_more_than_four_children(check, program):
    code = program("nested_lists", ("child in tree:", "child in tree[:4]:"))
    assert check(code, *CALL)["correct"] is False


@pytest.mark.parametrize(
    ("leaf_test", "result"),
    [
        ("depth == 0 or not tree.children", PASS),
        ("depth == 0", PASS),
        ("depth < 0 or tree.value is not None", PASS),
        ("depth == 99 or not tree.children", (False, False, "looks-too-deep")),
    ],
)
def test_depth_limits(check, program, leaf_test, result):
    code = program("nested_lists", *ON_NODES, ("not isinstance(tree, list)", leaf_test))
    assert check(code, "--call", "search(node, depth, -inf, inf, True)")["result"] == result


@pytest.mark.parametrize(
    ("own", "leaf_test", "value"),
    [
        ("{'A': ['B'], 'B': 3}", "isinstance(game[tree], int)", "game[tree]"),
        ("{'A': [3, 5]}", "isinstance(tree, int)", "tree"),
        ("{'A': ['B']}; worth = {'B': 3}", "tree in worth", "worth[tree]"),
    ],
)
def test_a_files_own_dict_is_replaced_by_one_like_it(check, program, own, leaf_test, value):
    edits = [
        ("not isinstance(tree, list)", leaf_test),
        ("return tree\n", f"return {value}\n"),
        ("child in tree:", "child in game[tree]:"),
    ]
    code = program("nested_lists", *edits) + f"game = {own}\n"
    assert check(code, "--call", "search(start, -inf, inf, True)")["result"] == PASS


def test_a_depth_that_is_written_in_is_found(check, program):
    edits = [
        ("(tree, alpha, beta, is_max)", "(index, depth, values, alpha, beta, is_max)"),
        ("not isinstance(tree, list)", "depth == 3"),
        ("return tree\n", "return values[index]\n"),
        ("child in tree:", "child in (2 * index, 2 * index + 1):"),
        ("search(child, alpha", "search(child, depth + 1, values, alpha"),
        ("search(child, best, inf, False)", "0"),
    ]
    verdict = check(program("nested_lists", *edits))
    assert (verdict["result"], verdict["call"]) == (PASS, "search(0, 0, leaves, -inf, inf, True)")


def test_a_notebook_is_checked_as_its_code_cells(check, program):
    sources = ["!pip install numpy\n%time 1", program("nested_lists"), "not Python at all ("]
    cells = [{"cell_type": "code", "source": it.splitlines(keepends=True)} for it in sources]
    cells.append({"cell_type": "markdown", "source": ["search = None"]})
    verdict = check(json.dumps({"cells": cells}), name="lab.ipynb")
    assert verdict["result"] == PASS
    assert "cell 3" in verdict["notes"][0]


@pytest.mark.parametrize(
    ("code", "call", "said"),
    [
        ("def show(board): print(board)", (), "show(board)"),
        ("def search(:", (), "line 1"),
        ("def search(*all): return 3", CALL, "it gives 3"),
        ("def search(board): return 3", CALL, "TypeError"),
        ("import os; os._exit(3)", CALL, "Python ends"),
        ("", ("--call", "search(tree"), "not valid Python"),
    ],
)
def test_what_cannot_be_run_is_not_accused(check, code, call, said):
    verdict = check(code, *call)
    assert verdict["result"] == (None, None, None)
    assert said in verdict["error"]


def test_the_cutoffs_of_a_search_from_the_right_are_not_compared(check, program):
    code = program("nested_lists", ("for child in tree:", "for child in reversed(tree):"))
    assert check(code, *CALL)["result"] == (True, None, None)


def test_the_infinities_of_numpy_1_are_known(check, program):
    edits = [
        ("from math import inf", "import numpy"),
        ("-inf if is_max else inf", "numpy.NINF if is_max else numpy.Inf"),
    ]
    assert check(program("nested_lists", *edits), *CALL)["result"] == PASS


TWO_LOOPS = """
def search(tree, alpha, beta, is_max):
    if not isinstance(tree, list):
        return tree
    best = -inf if is_max else inf
    if is_max:
        for child in tree:
            best = max(best, search(child, alpha, beta, False))
            {}
            if alpha >= beta:
                break
        return best
    for child in tree:
        best = min(best, search(child, alpha, beta, True))
        {}
        if {}:
            break
    return best
"""


def test_swapped_updates_are_named_only_where_the_code_has_them(check):
    updates = ["alpha = max(alpha, best)", "beta = min(beta, best)"]
    swapped = TWO_LOOPS.format(*reversed(updates), "alpha >= beta")
    assert check(swapped, *CALL)["result"] == (False, False, "swapped-updates")
    verdict = check(TWO_LOOPS.format(*updates, "alpha <= beta"), *CALL)
    assert verdict["correct"] is False
    assert verdict["mistake"] != "swapped-updates"


LINE_OF_PLAY = """
def search(graph, terminal_nodes, node, alpha=-1e9, beta=1e9, is_max=True):
    if node in terminal_nodes:
        return terminal_nodes[node], [node]
    best, line = -1e9 if is_max else 1e9, []
    for child in graph[node]:
        value, below = search(graph, terminal_nodes, child, alpha, beta, not is_max)
        if (value {} best) if is_max else (value < best):
            best, line = value, below
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, [node, *line]
"""


@pytest.mark.parametrize(("test", "correct"), [(">", True), (">=", False)])
def test_a_wrong_move_in_a_line_of_play_is_not_hidden_by_a_right_value(check, test, correct):
    assert check(LINE_OF_PLAY.format(test))["correct"] is correct
