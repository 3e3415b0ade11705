"""Leaves that note when a program reads them."""

from __future__ import annotations

import sys
import types
from collections.abc import Callable
from typing import Any

from .trees import Path


class Reads:
    """The leaves that have been used since the last `watch` began."""

    def __init__(self) -> None:
        self.computed: set[Path] = set()
        self.returned: set[tuple[types.CodeType, Path]] = set()
        # The functions that have returned a list, a tuple or a dict.
        self.copiers: set[types.CodeType] = set()

    def forget(self) -> None:
        self.computed.clear()
        self.returned.clear()

    def watch(self, work: Callable[[], Any]) -> Any:
        self.forget()
        self.copiers.clear()
        sys.setprofile(self.on_event)
        try:
            return work()
        finally:
            sys.setprofile(None)

    def on_event(self, frame: types.FrameType, event: str, result: object) -> None:
        """Python calls this whenever a function starts or returns."""
        if event != "return":
            return
        if isinstance(result, Leaf):
            self.returned.add((frame.f_code, result.path))
        elif isinstance(result, (list, tuple, dict)):
            self.copiers.add(frame.f_code)

    def paths(self) -> list[Path]:
        """The leaves that were compared, computed with or returned.

        A function that returns subtrees as well as leaves is making a copy or a key of the tree,
        so the leaves that it returns do not count.
        """
        ignored = ("<genexpr>", "__deepcopy__")
        read = set(self.computed)
        for code, path in self.returned:
            if code not in self.copiers and code.co_name not in ignored:
                read.add(path)
        return sorted(read)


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

    def method(*operands: object) -> Any:
        READS.computed.update(operand.path for operand in operands if isinstance(operand, Leaf))
        return getattr(int, name)(*operands)

    return method


for word in "lt le gt ge neg add radd sub rsub mul rmul truediv float int".split():
    setattr(Leaf, f"__{word}__", noting(f"__{word}__"))


class Type(type):
    """Replaces `type` in the user's file, so that `type(leaf) is int` holds."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        if len(arguments) != 1:
            return type.__new__(cls, *arguments, **options)
        return int if isinstance(arguments[0], Leaf) else type(arguments[0])
