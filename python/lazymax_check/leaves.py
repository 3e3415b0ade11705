"""Leaves that note when a program reads them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .trees import Path


class Reads:
    """The leaves that have been used since the last `forget`."""

    def __init__(self) -> None:
        self.computed: set[Path] = set()
        # Each leaf that was returned, with the line at which the function that did so is defined.
        self.returned: set[tuple[int, Path]] = set()
        # The lines of the functions that have returned a list, a tuple or a dict.
        self.copiers: set[int] = set()

    def forget(self) -> None:
        self.computed.clear()
        self.returned.clear()
        self.copiers.clear()

    def note_return(self, function: int, result: Any) -> Any:
        if isinstance(result, Leaf):
            self.returned.add((function, result.path))
        elif isinstance(result, (list, tuple, dict)):
            self.copiers.add(function)
        return result

    def paths(self) -> list[Path]:
        """The leaves that were compared, computed with or returned.

        A function that returns subtrees as well as leaves is making a copy or a key of the tree,
        so the leaves that it returns do not count.
        """
        returned = {path for function, path in self.returned if function not in self.copiers}
        return sorted(self.computed | returned)


READS = Reads()


class Leaf(int):
    """A number that knows its place in the tree."""

    path: Path = ()

    def __deepcopy__(self, memo: object) -> Leaf:
        return self


def leaf_at(path: Path, value: int) -> Leaf:
    leaf = Leaf(value)
    leaf.path = path
    return leaf


def noting(name: str) -> Callable[..., Any]:
    """The method `name` of `int`, changed so that it notes its operands as read."""

    plain = getattr(int, name)

    def method(*operands: object) -> Any:
        for operand in operands:
            if isinstance(operand, Leaf):
                READS.computed.add(operand.path)
        return plain(*operands)

    return method


for word in "lt le gt ge neg add radd sub rsub mul rmul truediv float int".split():
    setattr(Leaf, f"__{word}__", noting(f"__{word}__"))


class Type(type):
    """Replaces `type` in the user's file, so that `type(leaf) is int` holds."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        if len(arguments) != 1:
            return type.__new__(cls, *arguments, **options)
        return int if isinstance(arguments[0], Leaf) else type(arguments[0])
