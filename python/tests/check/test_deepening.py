"""Searches that deepen step by step."""

import pytest

ROOT = """
def choose(board, player):
    best = -inf
    for depth in range(1, 20):
        best = -inf  # anew
        for move in legal_moves(board, player):
            child = after(board, move, player)
            value = search(child, other(player), player, depth - 1, best, inf, False)
            if value > best:
                best, choice = value, move
    return choice
"""

ON_NODES = """
def search(node, depth, alpha, beta, sign):
    if depth == 0 or not node.children:
        return sign * node.value
    for child in node.children:
        alpha = max(alpha, -search(child, depth - 1, -beta, -alpha, -sign))
        if alpha >= beta:
            break
    return alpha

def deepen(node, limit):
    for depth in range(1, limit + 1):
        value = search(node, depth, -inf, inf, 1)
    return value
"""


@pytest.mark.parametrize(("test", "correct"), [("value > best", True), ("value >= best", False)])
def test_a_root_is_judged_at_one_depth(check, program, test, correct):
    verdict = check(program("max_and_min") + ROOT.replace("value > best", test))
    assert verdict["correct"] is correct
    assert "what it keeps from one depth to the next" in verdict["unseen"]


def test_a_best_value_that_is_kept_does_not_pass(check, program):
    verdict = check(program("max_and_min") + ROOT.replace("best = -inf  # anew", ""))
    assert verdict["correct"] is None
    assert verdict["error"].endswith("starts each depth with the `best` of the depth before")


@pytest.mark.parametrize(("window", "correct"), [("-beta, -alpha", True), ("-alpha, -beta", False)])
def test_the_shallow_searches_get_values_at_inner_nodes(check, window, correct):
    verdict = check(ON_NODES.replace("-beta, -alpha", window), "--call", "deepen(node, depth)")
    assert (verdict["correct"], verdict["failure"]) == (correct, None)


def test_a_root_that_takes_the_tree_runs_all_its_depths(check):
    root = """
def choose(node, limit):
    for depth in range(limit):
        best = -inf
        for child in node.children:
            best = max(best, -search(child, depth, -inf, -best, -1))
    return best
"""
    assert check(ON_NODES + root, "--call", "choose(node, depth)")["correct"] is True


def test_of_a_value_for_each_depth_the_last_is_judged(check):
    call = "[search(node, limit + 1, -inf, inf, 1) for limit in range(depth)]"
    assert check(ON_NODES, "--call", call)["correct"] is True
