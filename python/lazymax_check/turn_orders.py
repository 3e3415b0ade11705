"""Tells a search that gets the turns wrong from a game in which a player may move twice."""

from __future__ import annotations

import contextlib
import itertools
import random

from .driver import Driver
from .fit import CannotDrive, Fit, is_right_on
from .reading import Unreadable
from .trees import MAX_DEPTH, Family, Path, Tree, is_leaf

# How many nodes below the second ply are asked whose turn it is.
DEEP_NODES = 60

# Whether MAX moves, for each ply.
TurnOrder = tuple[bool, ...]


def has_fixed_turns(fit: Fit[Driver]) -> bool:
    """Whether one order of turns explains every probe. An extra turn for some moves does not."""
    below_root = itertools.product((True, False), repeat=MAX_DEPTH - 1)
    return any(explains((True, *order), fit) for order in below_root)


def explains(order: TurnOrder, fit: Fit[Driver]) -> bool:
    for tree, reply in fit.replies:
        values = [value_in(order, child, 1) for child in tree]
        chosen = reply.value if reply.move is None else values[reply.move]
        if chosen != max(values):
            return False
    return True


def value_in(order: TurnOrder, tree: Tree, ply: int) -> float:
    if is_leaf(tree):
        return float(tree)
    values = [value_in(order, child, ply + 1) for child in tree]
    return max(values) if order[ply] else min(values)


def has_extra_turns(fit: Fit[Driver]) -> bool:
    """For a search that passes the probes: whether its game gives some node to the other player."""
    for path in nodes_to_ask(fit.family):
        with contextlib.suppress(CannotDrive, Unreadable):
            if not is_right_on(fit, tree_decided_at(path, fit.family)):
                return True
    return False


def nodes_to_ask(family: Family) -> list[Path]:
    """Every node of the first two plies, and some random ones below. They never change."""
    moves = range(1, family.max_width + 1)
    dice = random.Random(0)
    paths: list[Path] = [(move,) for move in moves]
    paths += itertools.product(moves, moves)
    for number in range(DEEP_NODES):
        paths.append(tuple(1 + int(dice.random() * len(moves)) for _ in range(3 + number % 3)))
    return [path for path in paths if len(path) < family.max_depth]


def tree_decided_at(path: Path, family: Family) -> Tree:
    """A tree whose value and best move are right only if the node at `path` has the usual turn."""
    least, greatest = family.leaves
    tree: Tree = [least, greatest]
    for ply in reversed(range(1, len(path))):
        worst = greatest if ply % 2 else least
        tree = [worst] * (path[ply] - 1) + [tree]
    # The root chooses between the value of that node and one in the middle.
    middle = (least + greatest) // 2
    return [tree, middle] if path[0] == 1 else [middle] * (path[0] - 1) + [tree]
