"""Tells a search that gets the turns wrong from a game in which a player may move twice."""

from __future__ import annotations

from collections.abc import Callable

from .fit import Fit
from .trees import Tree, is_leaf

# Whether MAX moves at a ply.
TurnOrder = Callable[[int], bool]

WRONG_ORDERS: list[TurnOrder] = [
    lambda ply: True,
    lambda ply: ply == 0,
    lambda ply: ply == 0 or ply % 2 == 1,
]


def has_wrong_turns(fit: Fit) -> bool:
    """Whether one fixed, wrong order of turns explains every probe. An extra turn does not."""
    return any(explains(order, fit) for order in WRONG_ORDERS)


def explains(order: TurnOrder, fit: Fit) -> bool:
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
    return max(values) if order(ply) else min(values)
