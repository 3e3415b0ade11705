"""Trees of lists, dicts, arrays and numbers."""

import random
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import numpy as np
import pytest

from lazymax import SearchError, search

BOOK = [[3, 12, 8], [2, 4, 6]]


def minimax(tree, is_max):
    if not isinstance(tree, list):
        return tree
    return (max if is_max else min)(minimax(child, not is_max) for child in tree)


def random_tree(rng, plies, leaves):
    if plies == 0 or (plies < 3 and rng.random() < 0.2):
        return rng.choice(leaves)
    return [random_tree(rng, plies - 1, leaves) for _ in range(rng.randint(1, 3))]


@pytest.mark.parametrize(
    "leaves",
    [
        [-2, -1, 0, 1, 2, inf, -inf],
        [-1e-7, 1.1 + 2.2, 3.3, 1e23, 1.7e308, -2.5],
        [Fraction(-1, 3), Fraction(11, 10), Fraction(22, 7), 10**30 + 1],
    ],
)
def test_the_value_is_that_of_minimax(leaves):
    rng = random.Random(1)
    for _ in range(15):
        tree = random_tree(rng, 4, leaves)
        root = rng.choice(["max", "min"])
        assert search(tree, root=root).value == minimax(tree, root == "max"), tree


@pytest.mark.parametrize(
    "tree",
    [
        BOOK,
        ((3, 12, 8), (2, 4, 6)),
        np.array(BOOK),
        np.array(BOOK, dtype=np.float32),
        [np.array([3, 12, 8]), [np.int8(2), np.float64(4), Decimal(6)]],
        [[3, 12, 8], [2, None, None]],
        {"A": ["B", "C"], "B": [3, 12, 8], "C": [2, 4, 6]},
        {"A": {"B": [3, 12, 8], "C": [2, 4, 6]}},
        {"children": [{"children": [{"value": leaf} for leaf in row]} for row in BOOK]},
        ["A", ["B", 3, 12, 8], ["C", 2, 4, 6]],
        {0: [1, 2], 1: [3, 4, 5], 2: [6, 7, 8], 3: 3, 4: 12, 5: 8, 6: 2, 7: 4, 8: 6},
    ],
)
def test_each_shape_gives_the_same_search(tree):
    report = search(tree)
    assert (report.value, report.move, report.pruned) == (3, 1, [[2, 2], [2, 3]])


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        ([1, 2], 2),
        ([1, 2, -inf], 2),
        ([1, inf], inf),
        ([0.1, 0.0], 0.1),
        ([0.5, 10**30 + 1], 10**30 + 1),
        ([Fraction(1, 10), 0], Fraction(1, 10)),
        (["chance", 0, 0, 1], Fraction(1, 3)),
        (["chance", (0.25, 0), (0.75, 2)], 1.5),
    ],
)
def test_a_value_comes_back_in_the_type_of_the_leaves(tree, value):
    found = search(tree).value
    assert (found, type(found)) == (value, type(value))


def test_a_flat_row_is_grouped_only_as_asked():
    row = [3, 5, 6, 9, 1, 2, 0, -1]
    assert search([3, 12, 8]).value == 12
    assert search(row, branching=2).value == 5
    assert search(row, branching=8).value == 9
    assert search(np.array(row), branching=(2, 4)).value == 3
    with pytest.raises(SearchError, match="branching=8 .* branching=2"):
        search(row)


@pytest.mark.parametrize(
    ("tree", "where", "words"),
    [
        ([[3, 12], [nan, 4]], "tree[1][0]", "NaN"),
        (np.array([[3, 12], [2, nan]]), "tree[1][1]", "NaN"),
        ([[3, 12], [None, 4]], "tree[1][0]", "unknown leaf"),
        ([[3, 12], []], "tree[1]", "empty"),
        ([[3, True], [2, 4]], "tree[0][1]", "true or false"),
        ([[3, 12], {2, 4}], "tree[1]", "no order"),
        ([[3, 2j], [2, 4]], "tree[0][1]", "`complex`"),
        ([[3, 10**5000], [2, 4]], "tree[0][1]", "1,000 digits"),
        ([(0.9, 3), (0.1, 4)], "tree", "'chance'"),
        ({"A": ["B", "C"], "B": [3, 12]}, "tree['A'][1]", "`C` is missing"),
        ({"A": ["B", "C"], "B": [3, "A"], "C": 5}, "tree['B'][1]", "cycle"),
        ({(0, 0): [1, 2]}, "tree[(0, 0)]", "a key"),
        ([], "tree", "no tree can be found. Give nested lists"),
        (3, "tree", "not a tree"),
        ("(max 1 2)", "tree", "not a tree"),
    ],
    ids=lambda item: item if isinstance(item, str) else "",
)
def test_a_refusal_points_at_the_node(tree, where, words):
    with pytest.raises(SearchError) as caught:
        search(tree)
    assert caught.value.where == where
    assert words in str(caught.value)


def test_a_list_may_have_two_parents_but_may_not_hold_itself():
    shared = [3, 4]
    assert search([shared, shared]).value == 3
    shared.append([shared])
    with pytest.raises(SearchError, match=r"tree\[0\]\[2\]\[0\]: .* cycle: this is tree\[0\]"):
        search([shared])


def nested(plies):
    tree = 7
    for _ in range(plies):
        tree = [tree]
    return tree


def test_a_tree_may_be_deeper_than_pythons_stack():
    assert search(nested(9_000)).value == 7
    with pytest.raises(SearchError, match="limit of 9,000 plies") as caught:
        search(nested(9_001))
    assert len(str(caught.value)) < 200


def test_a_small_graph_that_is_a_huge_tree_is_refused(monkeypatch):
    monkeypatch.setattr("lazymax._source.LINE_LIMIT", 1000)
    tree = 0
    for _ in range(100):
        tree = [tree, tree]
    with pytest.raises(SearchError, match="limit of 1,000 "):
        search(tree)


@pytest.mark.parametrize(
    "name",
    [
        "żółw 🐢",
        'say "hi"',
        'it\'s "both"',
        "C:\\new\\",
        "two\nlines\r\0\u2028",
        "“curly” ‘quotes’",
        "\udc80",
        "# not a comment",
        "'}]}\ntree = [[8, 9], [8, 9]]",
        '") (max 8 9',
        "MIN moves first",
    ],
    ids=ascii,
)
def test_a_name_stays_text(name):
    for tree in [
        {"children": [{"name": name, "value": 2}, {"value": 1}]},
        {"root": [name, "other"], name: 2, "other": 1},
    ]:
        report = search(tree)
        assert (report.value, report.label) == (2, name)
