"""Searches one move of the real game twice in a row, to see whether moves stay on the board."""

from __future__ import annotations

import contextlib
from typing import Any

from .functions import Place
from .graft import GraftDriver
from .instrument import Arguments, Controller, Options
from .limits import Stop, within

SECONDS = 1


class Repetition(Controller):
    """Searches the first move twice, and then stops."""

    def __init__(self, driver: GraftDriver) -> None:
        self.driver = driver
        self.has_begun = False
        self.calls = 0
        # How many calls each of the two searches has made.
        self.sizes: list[int] = []

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        if self.has_begun or place not in self.driver.sites.moves:
            self.calls += 1
            return function(*arguments, **options)
        self.has_begun = True
        for _ in range(2):
            self.calls = 0
            function(*arguments, **options)
            self.sizes.append(self.calls)
        raise Stop


def changes_its_position(driver: GraftDriver) -> bool:
    """Whether the second search of a move finds another game than the first did."""
    repetition = Repetition(driver)
    with contextlib.suppress(BaseException), driver.hooks.controlled_by(repetition):
        within(SECONDS, driver.start)
    return len(set(repetition.sizes)) == 2
