"""Collects what a search's own calls return, the deepest first."""

from __future__ import annotations

import copy
from typing import Any

from .functions import Place
from .graft import Sites
from .instrument import Arguments, Controller, Options
from .limits import Stop

# This many results are enough to show their shape and their signs.
MAX_RESULTS = 300


class ResultRecorder(Controller):
    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self.results: list[Any] = []

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        result = function(*arguments, **options)
        if place in self.sites.moves:
            # The caller may change the result, as to put its own move into it.
            self.results.append(copy.copy(result))
            if len(self.results) == MAX_RESULTS:
                raise Stop
        return result
