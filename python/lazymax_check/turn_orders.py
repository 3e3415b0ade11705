"""Tells a search that gets the turns wrong from a game in which a player may move twice."""

from __future__ import annotations

import itertools

from .driver import Driver
from .fit import Fit
from .trees import MAX_DEPTH, Tree, is_leaf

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
