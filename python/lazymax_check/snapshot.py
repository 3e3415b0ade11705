"""Puts a program's state back before each tree, so that no tree sees what an earlier one left."""

from __future__ import annotations

import contextlib
import random
import sys
import types
from collections import deque
from collections.abc import Iterable
from typing import Any

# A program with more containers than this has large tables, which a search only reads.
MAX_CONTAINERS = 20_000


class Snapshot:
    """A shallow copy of each container that the program can reach.

    They are restored in place, so two names for one board still name one board afterwards.
    """

    def __init__(self, scope: dict[str, Any], more: Iterable[object] = ()) -> None:
        self.scope = scope
        self.dicts: list[tuple[Any, Any]] = []
        self.lists: list[tuple[Any, Any]] = []
        self.arrays: list[tuple[Any, Any]] = []
        self.caches: list[Any] = []
        self.dice: list[random.Random] = []
        self.empty_dicts: list[dict[Any, Any]] = []
        self.class_attributes: list[tuple[type, str, object]] = []
        waiting = deque([scope, *more])
        # This holds each object as well as its `id`, which could otherwise be used again.
        seen: dict[int, object] = {id(scope.get("__builtins__")): None}
        while waiting and len(seen) < MAX_CONTAINERS:
            value = waiting.popleft()
            if not isinstance(value, (int, float, str, types.ModuleType)) and id(value) not in seen:
                seen[id(value)] = value
                waiting.extend(self.save(value))

    def save(self, value: Any) -> list[object]:
        """Copies `value` if it can change. Gives the objects that it holds."""
        kind = type(value)
        if isinstance(value, dict):
            if not value:
                self.empty_dicts.append(value)
            return self.save_dict(value)
        if isinstance(value, set):
            self.dicts.append((value, set(value)))
            return []
        if isinstance(value, (list, deque, bytearray)):
            self.lists.append((value, list(value)))
            return list(value)
        if isinstance(value, tuple):
            return list(value)
        if kind.__name__ == "ndarray":
            if value.flags.writeable:
                self.arrays.append((value, value.copy()))
            return []
        if isinstance(value, random.Random):
            self.dice.append(value)
            return []
        if hasattr(kind, "cache_clear"):
            self.caches.append(value)
            return []
        if isinstance(value, types.FunctionType):
            return self.state_of_function(value)
        if isinstance(value, (types.MethodType, staticmethod, classmethod)):
            return [value.__func__, getattr(value, "__self__", None)]
        if isinstance(value, type):
            return self.save_class(value)
        if kind.__module__.split(".")[0] in ("typing", "logging", "threading", "lazymax_check"):
            return []
        return [kind, *self.save_dict(getattr(value, "__dict__", {}))]

    def save_dict(self, mapping: dict[Any, Any]) -> list[object]:
        self.dicts.append((mapping, dict(mapping)))
        return list(mapping.values())

    def state_of_function(self, function: types.FunctionType) -> list[object]:
        if function.__globals__ is not self.scope:
            return []
        held = [*self.save_dict(vars(function)), function.__defaults__]
        for cell in function.__closure__ or ():
            with contextlib.suppress(ValueError):
                held.append(cell.cell_contents)
        return held

    def save_class(self, kind: type) -> list[object]:
        if kind.__module__ != self.scope.get("__name__"):
            return []
        attributes = {name: value for name, value in vars(kind).items() if name[:1] != "_"}
        for name, value in attributes.items():
            if type(value) in (int, float, bool, type(None)):
                self.class_attributes.append((kind, name, value))
        return list(attributes.values())

    def restore(self, seed: int = 0) -> None:
        for mapping, saved in self.dicts:
            mapping.clear()
            mapping.update(saved)
        for sequence, saved in self.lists:
            sequence.clear()
            sequence.extend(saved)
        for array, saved in self.arrays:
            array[...] = saved
        for kind, name, value in self.class_attributes:
            setattr(kind, name, value)
        self.clear_caches()
        random.seed(seed)
        for dice in self.dice:
            dice.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed)

    def clear_caches(self) -> None:
        for cache in self.caches:
            cache.cache_clear()
