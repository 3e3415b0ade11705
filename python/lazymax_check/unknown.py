"""A value of which nothing is known: a module that is missing, or a game that is left out."""

from __future__ import annotations

import functools
import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from .trees import MAX_WIDTH

# Names that stand for an infinity wherever they are defined.
PLUS_INFINITY = re.compile(r"(?i:_*(p|pos_?|plus_?)?inf(inity|ty)?)|MAX_(SCORE|VAL|VALUE)|INT_MAX")
MINUS_INFINITY = re.compile(r"(?i:_*(n|neg_?|minus_?)inf(inity)?)|MIN_(SCORE|VAL|VALUE)|INT_MIN")


class Unknown:
    """Whatever is done with it gives another `Unknown`.

    Two that were made in the same way have the same `_mark`, so a move can be told from another.
    """

    def __init__(self, mark: object, missing: str = "") -> None:
        self._mark = hash(mark)
        # The module that it comes from, if that is missing. Nothing may then depend on its value.
        self._missing = missing

    def _derive(self, *steps: object) -> Unknown:
        return Unknown((self._mark, *map(mark_of, steps)), self._missing)

    def require_module(self) -> None:
        if self._missing:
            raise ModuleNotFoundError(f"the program needs {self._missing}, which is not at hand")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name.endswith("__"):
            raise AttributeError(name)
        value = vars(self)[name] = named(name, self._derive(name))
        return value

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        is_decorator = len(arguments) == 1 and hasattr(arguments[0], "__qualname__")
        if self._missing and is_decorator:
            return arguments[0]
        return self._derive(*arguments, *options.values())

    def __getitem__(self, key: object) -> Unknown:
        return self._derive(key)

    def __setitem__(self, key: object, value: object) -> None:
        pass

    def __iter__(self) -> Iterator[Unknown]:
        self.require_module()
        return (self._derive(index) for index in range(MAX_WIDTH))

    def __bool__(self) -> bool:
        self.require_module()
        return False

    def __hash__(self) -> int:
        return self._mark

    def __repr__(self) -> str:
        return f"<unknown {self._mark}>"

    def __format__(self, layout: str) -> str:
        return repr(self)

    def __deepcopy__(self, memo: object) -> Unknown:
        return self

    def __enter__(self) -> Unknown:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("MissingBase", (), {"__init__": lambda *arguments, **options: None}),)


def operator(name: str) -> Callable[..., Unknown]:
    return lambda self, *others: Unknown._derive(self, name, *others)


for word in "add sub mul truediv floordiv mod pow and or xor lshift rshift".split():
    setattr(Unknown, f"__{word}__", operator(word))
    setattr(Unknown, f"__r{word}__", operator(word))
for word in "eq ne lt le gt ge neg pos abs invert".split():
    setattr(Unknown, f"__{word}__", operator(word))


def mark_of(value: object) -> object:
    if isinstance(value, Unknown):
        return value._mark
    if isinstance(value, (tuple, list)):
        return tuple(map(mark_of, value))
    return value if isinstance(value, (int, str)) else None


def named(name: str, otherwise: Unknown) -> Any:
    """The value of an unknown name."""
    return infinity_named(name) or otherwise


@functools.cache
def infinity_named(name: str) -> float | None:
    if PLUS_INFINITY.fullmatch(name):
        return math.inf
    return -math.inf if MINUS_INFINITY.fullmatch(name) else None
