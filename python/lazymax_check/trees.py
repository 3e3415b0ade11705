"""Test trees as JSON gives them, and the small trees with which a program is probed."""

from __future__ import annotations

import functools
import random
from dataclasses import dataclass
from typing import Any

# A number, a list of trees, or {"chance": a list of trees}. MAX moves at the root.
Tree = Any
# The numbers of the moves from the root to a node, counted from 1.
Path = tuple[int, ...]

MAX_WIDTH = 7
MAX_DEPTH = 6
PROBES = 64
MAX_PROBE_LEAVES = 256


@dataclass(frozen=True)
class Family:
    """The trees that a program can take."""

    leaves: tuple[int, int] = (-10_000, 10_000)
    max_width: int = MAX_WIDTH
    max_depth: int = MAX_DEPTH
    # If these are set, every node has this many children, and every leaf is this deep.
    branching: int | None = None
    depth: int | None = None
    # Whether all the leaves of one tree are equally deep.
    is_level: bool = False

    def with_leaves_within(self, low: int, high: int) -> Family:
        """The family with only those of its leaves, unless that leaves fewer than two."""
        leaves = (max(low, self.leaves[0]), min(high, self.leaves[1]))
        return Family(**{**vars(self), "leaves": leaves}) if leaves[0] < leaves[1] else self


def is_leaf(tree: Tree) -> bool:
    return not isinstance(tree, (list, dict))


def children_of(tree: Tree) -> list[Tree]:
    if is_leaf(tree):
        return []
    return list(tree["chance"] if isinstance(tree, dict) else tree)


def height(tree: Tree) -> int:
    return max((height(child) + 1 for child in children_of(tree)), default=0)


def leaves_of(tree: Tree) -> list[int]:
    if is_leaf(tree):
        return [tree]
    return [leaf for child in children_of(tree) for leaf in leaves_of(child)]


def minimax(tree: Tree, is_max: bool = True) -> float:
    if is_leaf(tree):
        return float(tree)
    if isinstance(tree, dict):
        return sum(minimax(outcome, is_max) for outcome in tree["chance"]) / len(tree["chance"])
    values = [minimax(child, not is_max) for child in tree]
    return max(values) if is_max else min(values)


def best_moves(tree: Tree) -> list[int]:
    """The indexes of the root's best children."""
    values = [minimax(child, is_max=False) for child in tree]
    return [index for index, value in enumerate(values) if value == max(values)]


@functools.cache
def probes(family: Family) -> list[Tree]:
    """Trees of the family that show most faults, the shallowest first. They never change."""
    dice = random.Random(0)
    least, greatest = family.leaves
    middle = min(max(0, least), greatest)

    def roll(low: int, high: int) -> int:
        return low + int(dice.random() * (high - low + 1))

    def grow(plies: int, reach: int) -> Tree:
        if plies == 0:
            return roll(max(least, middle - reach), min(greatest, middle + reach))
        width = family.branching or min(
            family.max_width, (1, 2, 2, 3, 3, 4 if plies < 3 else 2)[roll(0, 5)]
        )
        is_level = family.is_level or family.branching or family.depth
        depths = [0 if not is_level and roll(0, 7) == 0 else plies - 1 for _ in range(width)]
        return [grow(depth, reach) for depth in depths]

    trees = []
    for number in range(PROBES):
        plies = min((1, 2, 2, 3, 3, 4, 4, 4)[number * 8 // PROBES], family.max_depth)
        while (family.branching or 1) ** plies > MAX_PROBE_LEAVES:
            plies -= 1
        reach = (2, 9, 9, greatest - least)[number % 4]
        trees.append(grow(family.depth or plies, reach))
    # These show a finite number that stands for infinity.
    width = family.branching or 2
    ends = [filled(end, family.depth or min(2, family.max_depth), width) for end in family.leaves]
    return trees + ends


@dataclass(frozen=True)
class Marked:
    """A tree in which one move is plainly the best, so that its name shows in the result."""

    tree: Tree
    best: int
    value: int


def marked_trees(family: Family, plies: int, sign: int) -> list[Marked]:
    """Two trees for each move of the root. Their leaves have this sign, if the family allows."""
    width = family.branching or family.max_width
    least, greatest = family.leaves
    # These leaves are too large to be taken for indexes, and too small to pass for infinity.
    top = min(max(60 if sign > 0 else -20, least + 1), greatest)
    trees = []
    for best in range(width):
        for shift in (0, 1):
            value = max(top - 3 * shift - best % 2, least + 1)
            others = [
                max(value - 5 - (index * (1 + 2 * shift)) % 7, least) for index in range(width)
            ]
            others[best] = value
            tree = [filled(leaf, plies - 1, family.branching or 2) for leaf in others]
            trees.append(Marked(tree, best, value))
    return trees


def filled(leaf: int, plies: int, width: int) -> Tree:
    """A full tree in which all leaves are equal."""
    return leaf if plies == 0 else [filled(leaf, plies - 1, width) for _ in range(width)]
