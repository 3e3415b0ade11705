"""Trees of the user's own classes."""

import itertools
from collections import namedtuple
from enum import Enum
from fractions import Fraction
from math import nan
from types import SimpleNamespace as Thing

import pytest

from lazymax import SearchError, search

BOOK = [[3, 12], [2, 4]]


class Node:
    def __init__(self, value=None, children=(), **more):
        self.value = value
        self.children = list(children)
        vars(self).update(more)
        for child in self.children:
            if isinstance(child, Node):
                child.parent = self


class Binary:
    __slots__ = ("data", "left", "right")

    def __init__(self, data, left=None, right=None):
        self.data = data
        self.left = left
        self.right = right


class Methods:
    def __init__(self, tree):
        self.tree = tree

    def get_children(self):
        return map(Methods, self.tree if isinstance(self.tree, list) else [])

    def value(self):
        return int(self.tree)

    @property
    def unrelated(self):
        raise AssertionError("only what describes a node may be run")


class MinNode(Node):
    pass


class Kind(Enum):
    MAX = 1
    MIN = 2
    CHANCE = 3


Pair = namedtuple("Pair", "value children")


def built(tree, leaf, inner):
    if isinstance(tree, list):
        return inner([built(child, leaf, inner) for child in tree])
    return leaf(tree)


@pytest.mark.parametrize(
    "tree",
    [
        built(BOOK, Node, lambda children: Node(None, children)),
        built(BOOK, Node, lambda children: Node(nan, children)),
        built(BOOK, lambda leaf: leaf, lambda children: Node("name", children)),
        built(BOOK, Binary, lambda children: Binary(0, *children)),
        built(BOOK, lambda leaf: Pair(leaf, ()), lambda children: Pair(0, children)),
        built(BOOK, lambda leaf: Thing(score=leaf), lambda children: Thing(childNodes=children)),
        built(BOOK, lambda leaf: Node("leaf", utility=leaf), lambda children: Node(0, children)),
        Methods(BOOK),
    ],
)
def test_each_kind_of_class_gives_the_same_search(tree):
    report = search(tree)
    assert (report.value, report.move, report.pruned) == (3, 1, [[2, 2]])
    assert search(tree, root="min").value == 4


@pytest.mark.parametrize(
    "root",
    [
        MinNode(None, BOOK),
        Node(None, BOOK, is_max=False),
        Node(None, BOOK, isMaximizingPlayer=0),
        Node(None, BOOK, is_min_turn=True),
        Node(None, BOOK, player="MIN"),
        Node(None, BOOK, node_type=Kind.MIN),
        Node("MIN", BOOK),
    ],
)
def test_a_node_may_say_who_moves(root):
    assert search(root).value == 4
    with pytest.raises(SearchError, match="its own turns.* Leave out root="):
        search(root, root="max")


def test_a_player_of_another_name_needs_the_root():
    tree = Node(None, BOOK, player="O")
    assert search(tree, root="min").value == 4
    with pytest.raises(SearchError, match="`player` may say who moves"):
        search(tree)


def test_a_move_has_the_name_of_its_node_or_its_key():
    assert search(Node(None, [Node(1, name="B"), Node(2, name="C")])).label == "C"
    assert search(Node("A", [Node("B", [1]), Node("C", [2])])).label == "C"
    assert search(Thing(children={(0, 1): Node(1), (2, 2): Node(2)})).label == "(2, 2)"


def test_outcomes_may_have_probabilities():
    outcomes = [Node(3, probability=Fraction(1, 3)), Node(6, probability=Fraction(2, 3))]
    assert search(Node(None, outcomes, kind=Kind.CHANCE)).value == 5
    assert search(Node(None, [4, 8], is_chance=True, probs=[0.25, 0.75])).value == 7


def test_a_depth_limit_reads_the_values_of_inner_nodes():
    assert search(Node(None, [Node(1, [9, 9]), Node(5, [0, 0])]), depth=1).value == 5


@pytest.mark.parametrize(
    ("child", "where", "words"),
    [
        (Node(nan), ".value", "NaN"),
        (Node(name="7"), "", "unknown leaf"),
        (Node(1, score=2), "", "its value may be"),
        (Node(None, [1, 2], left=Node(3)), "", "its children may start at"),
        (Node(0, [1, 2], is_terminal=True), "", "`is_terminal` is true"),
        (Node(None, [1, 2], is_max=True, player="min"), "", "both"),
        (Node(None, [("move", Node(1))]), ".children[0]", "a move and its node"),
        (Node(None, [(Kind.MAX, Node(1), 0)]), ".children[0]", "a move and its node"),
        (Thing(child=Node(1), sibling=None), ".child", "not a list of children"),
        (Thing(value=0, replies=[Node(1)]), "", "`replies` may hold its children"),
        (Thing(value=0, children=lambda player: []), "", "method `children`"),
        (Thing(children={Node(1), Node(2)}), ".children", "no order"),
        (Thing(children=itertools.repeat(1)), ".children", "1,000,000 children"),
        (Thing(points=3), "", "no node"),
    ],
)
def test_a_refusal_points_at_the_node(child, where, words):
    with pytest.raises(SearchError) as caught:
        search(Node(None, [Node(0), child]))
    assert caught.value.where == "tree.children[1]" + where
    assert words in str(caught.value)


def test_a_cycle_is_refused():
    root = Node(None, [Node(None, [1])])
    root.children[0].children.append(root)
    with pytest.raises(SearchError, match="cycle: this is tree again"):
        search(root)


def test_an_endless_game_is_refused():
    class Endless:
        @property
        def children(self):
            return [Endless()]

    with pytest.raises(SearchError, match="4,500 of objects"):
        search(Endless())
