"""Parts of the harness that can be tested without the binary."""

import ast

from lazymax_check.code_style import is_negamax
from lazymax_check.exactness import is_exact
from lazymax_check.functions import functions_of
from lazymax_check.search_finder import searches_in
from lazymax_check.snapshot import Snapshot
from lazymax_check.trees import Family, best_moves, height, marked_trees, probes


def search_in(code):
    return searches_in(functions_of(ast.parse(code)))[0]


def test_the_root_and_the_window_are_found_without_their_names(program):
    search = search_in(program("noughts_and_crosses"))
    assert [entry.name for entry in search.entries()] == ["computer_moves", "worth"]
    assert search.window_of(search.recursion[0]) == ["lo", "hi"]
    assert is_exact(search)
    assert not is_negamax(search)


def test_a_margin_makes_a_search_selective(program):
    search = search_in(program("needs_a_library", ("alpha >= beta", "alpha + 50 >= beta")))
    assert is_negamax(search)
    assert not is_exact(search)


def test_a_snapshot_restores_in_place():
    board = [[0, 0], [0, 0]]
    scope = {"board": board, "row": board[0], "table": {}, "count": 0}
    snapshot = Snapshot(scope)
    board[0][1] = 1
    scope["table"]["key"] = 1
    scope["count"] = 5
    snapshot.restore()
    assert scope == {"board": [[0, 0], [0, 0]], "row": [0, 0], "table": {}, "count": 0}
    assert scope["row"] is board[0]


def test_probes_keep_to_their_family():
    family = Family(leaves=(-1, 1), branching=3, depth=2)
    assert {(len(tree), height(tree)) for tree in probes(family)} == {(3, 2)}
    for marked in marked_trees(family, 2, sign=-1):
        assert best_moves(marked.tree) == [marked.best]
