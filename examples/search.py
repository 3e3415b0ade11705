"""Alpha-beta on nested lists.

lazymax check examples/search.py --call 'alphabeta(tree, -inf, inf, True)'
"""

from __future__ import annotations

from math import inf
from typing import Union

Tree = Union[int, "list[Tree]"]


def alphabeta(tree: Tree, alpha: float, beta: float, is_max: bool) -> tuple[float, int | None]:
    """The value, and the index of the best move."""
    if isinstance(tree, int):
        return tree, None
    best, move = (-inf if is_max else inf), None
    for index, child in enumerate(tree):
        value, _ = alphabeta(child, alpha, beta, not is_max)
        if value > best if is_max else value < best:
            best, move = value, index
        if is_max:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best, move


print(alphabeta([[3, 12, 8], [2, 4, 6]], -inf, inf, True))
