"""Finds the arguments that are α and β by watching them, so that they need no names."""

from __future__ import annotations

from typing import Any

from .functions import Place
from .instrument import Arguments, Options

# An argument's position, or its keyword.
Key = Any


class WindowArguments:
    """An argument is a bound of the window if it ever holds a leaf's value."""

    def __init__(self) -> None:
        # The first call at each place is on the leftmost path, where the window is still open.
        self.first_seen: dict[Place, dict[Key, Any]] = {}
        self.bounds: dict[Place, set[Key]] = {}
        # The leaves of the tree that is being watched, with both signs.
        self.leaves: set[float] = set()

    def observe(self, place: Place, arguments: Arguments, options: Options) -> None:
        if not self.leaves:
            return
        given: dict[Key, Any] = {**dict(enumerate(arguments)), **options}
        self.first_seen.setdefault(place, given)
        for key, value in given.items():
            if isinstance(value, (int, float)) and value in self.leaves:
                self.bounds.setdefault(place, set()).add(key)

    def opened(
        self, place: Place, arguments: Arguments, options: Options
    ) -> tuple[Arguments, Options]:
        """The arguments, with each bound as wide as it was at the start."""
        widest = {key: self.first_seen[place][key] for key in self.bounds.get(place, ())}
        return (
            tuple(widest.get(index, value) for index, value in enumerate(arguments)),
            {name: widest.get(name, value) for name, value in options.items()},
        )
