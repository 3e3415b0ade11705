"""The transposition tables of a search, found as the dicts that are empty when it starts."""

from __future__ import annotations

from typing import Any

from .instrument import Arguments, Options
from .snapshot import Snapshot
from .unknown import Unknown


class Tables:
    def __init__(
        self, snapshot: Snapshot, function: Any, arguments: Arguments, options: Options
    ) -> None:
        """Looks in the program's state, and in what the first call for a move is given."""
        self.snapshot = snapshot
        given = [getattr(function, "__self__", None), *arguments, *options.values()]
        objects = [it for it in given if not isinstance(it, Unknown)]
        attributes = [part for it in objects for part in getattr(it, "__dict__", {}).values()]
        reachable = [*given, *attributes, *snapshot.scope.values()]
        self.dicts = [it for it in reachable if isinstance(it, dict) and not it]
        self.dicts += snapshot.empty_dicts

    def forget(self) -> None:
        for table in self.dicts:
            table.clear()
        self.snapshot.clear_caches()
