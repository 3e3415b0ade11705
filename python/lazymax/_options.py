"""The keywords of `search`, as options in the command's own language.

Only numbers and words from fixed lists are written, so no text of the user's becomes a script.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal, get_args

from ._errors import SearchError
from ._numbers import as_number, write_number
from ._place import ROOT
from ._source import without_array

Algorithm = Literal[
    "alpha-beta",
    "minimax",
    "expectimax",
    "lazy-negamax",
    "negamax",
    "take-while-negamax",
    "pvs",
    "mtdf",
    "progressive",
    "star1",
    "interval-search",
    "max-n",
    "pruned-max-n",
    "naive-max-n",
]
Root = Literal["max", "min"]
Cut = Literal["equal", "strict"]
Fail = Literal["soft", "hard", "clamped"]
Direction = Literal["left", "right"]


def choice(name: str, given: object, literal: object) -> str:
    """The word of the type `literal` that is `given`."""
    words: tuple[str, ...] = get_args(literal)
    if given not in words:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, words))}, not {given!r}")
    return words[words.index(given)]


def word_option(name: str, given: object, literal: object) -> str:
    if given is None:
        return ""
    return f" :{name.removesuffix('_')} :{choice(name, given, literal)}"


def number_option(name: str, given: object) -> str:
    return "" if given is None else f" :{name} {number(name, given)}"


def pair_option(name: str, given: object) -> str:
    if given is None:
        return ""
    pair = without_array(given)
    if not isinstance(pair, Sequence) or len(pair) != 2:
        raise TypeError(f"{name} must be a pair of numbers, not {given!r}")
    return f" :{name} {vector(name, pair)}"


def branching_option(given: object, tree: object) -> str:
    """How a flat row of leaves is grouped. By default, they are the children of the root."""
    levels = without_array(given)
    if isinstance(levels, Sequence):
        return f" :branching {vector('branching', levels)}"
    if levels is not None:
        return number_option("branching", levels)
    row = without_array(tree)
    if not isinstance(row, Sequence) or not row or any(as_number(leaf) is None for leaf in row):
        return ""
    if branching := smallest_branching(len(row)):
        message = f"these {len(row)} leaves may be the root's children, or a deeper tree's last row"
        hint = f"Give branching={len(row)} for the first, or branching={branching} for the second"
        raise SearchError.at(ROOT, message, hint)
    return f" :branching [{len(row)}]"


def smallest_branching(leaves: int) -> int | None:
    """The smallest branching of a full tree with this many leaves and at least two plies."""
    for plies in range(leaves.bit_length(), 1, -1):
        branching: int = round(leaves ** (1 / plies))
        if branching > 1 and branching**plies == leaves:
            return branching
    return None


def number(name: str, given: object) -> str:
    found = as_number(given)
    if found is None:
        raise TypeError(f"{name} needs a number, not {given!r}")
    try:
        return write_number(found)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None


def vector(name: str, numbers: Iterable[object]) -> str:
    return "[" + " ".join(number(name, item) for item in numbers) + "]"
