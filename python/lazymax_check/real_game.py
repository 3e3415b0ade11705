"""Runs a search on its real game, with its own window and with the window forced open.

A cutoff must change neither the value nor the move. The positions are found by going down the
search's own calls, so nothing has to be known of the game.
"""

from __future__ import annotations

import math
import random
import time
from dataclasses import dataclass, field
from typing import Any

from .driver import Outcome
from .findings import Finding
from .functions import Place
from .graft import GraftDriver
from .instrument import Arguments, Controller, Options
from .limits import Stop, within
from .reading import Reading, frozen, parts_of
from .tables import Tables
from .trees import Path

POSITIONS = 200
# The most calls for one position, and the most time for one position and for all.
MAX_CALLS = 3000
POSITION_SECONDS = 0.5
TOTAL_SECONDS = 3


@dataclass
class Child:
    value: float | None
    is_end_of_game: bool


@dataclass
class Result:
    value: float | None = None
    move: Any = None
    children: list[Child] = field(default_factory=list)


@dataclass
class RealGameReport:
    positions: int = 0
    # What has changed when the window was forced open.
    difference: Finding | None = None
    delays_win: bool = False
    # Whether searching a position changes it. This is only tried if the code seems to lack an undo.
    changes_position: bool = False


class Arrived(Stop):
    """The position has been searched, so the nodes above it need not go on."""


class Walk(Controller):
    """Goes down `path`, and searches the position there."""

    keeps_one_depth = True

    def __init__(
        self, driver: GraftDriver, path: Path, is_open: bool, forgets: bool, passed_value: float
    ) -> None:
        self.driver = driver
        self.path = path
        self.is_open = is_open
        self.forgets = forgets
        # The answer for each move that is passed over on the way down.
        self.passed_value = passed_value
        self.result = Result()
        self.ply = 0
        self.moves_passed = 0
        self.calls = 0
        self.tables: Tables | None = None

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        if place not in self.driver.sites.moves:
            return function(*arguments, **options)
        self.tables = self.tables or Tables(
            self.driver.start.snapshot, function, arguments, options
        )
        is_on_the_way = self.ply < len(self.path)
        if is_on_the_way or self.forgets:
            self.tables.forget()
        if is_on_the_way or self.is_open:
            arguments, options = self.driver.window.opened(place, arguments, options)
        if is_on_the_way:
            return self.go_down(place, function, arguments, options)
        self.calls += 1
        calls_before = self.calls
        if self.calls > MAX_CALLS:
            raise Stop
        self.ply += 1
        answer = function(*arguments, **options)
        self.ply -= 1
        if self.ply == len(self.path):
            value = self.driver.shape_at(place).value_in(answer)
            self.result.children.append(Child(value, is_end_of_game=self.calls == calls_before))
        return answer

    def go_down(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        self.moves_passed += 1
        if self.moves_passed < self.path[self.ply]:
            return self.driver.shape_at(place).with_value(self.passed_value)
        self.moves_passed = 0
        self.ply += 1
        is_target = self.ply == len(self.path)
        answer = function(*arguments, **options)
        if not is_target:
            raise Stop
        self.result.value = self.driver.shape_at(place).value_in(answer)
        raise Arrived


class RealGame:
    def __init__(self, driver: GraftDriver, reading: Reading) -> None:
        self.driver = driver
        self.reading = reading

    def check(self, max_depth: int, must_agree: bool) -> RealGameReport:
        """A selective search need not agree with itself, and is only looked at for late wins."""
        report = RealGameReport()
        deadline = time.process_time() + TOTAL_SECONDS
        for path in paths(max_depth):
            if time.process_time() > deadline:
                break
            full = self.search(path, is_open=True)
            pruned = full and self.search(path, is_open=False)
            if not full or not pruned:
                continue
            report.delays_win |= self.delays_win(path, full)
            if must_agree:
                report.positions += 1
                if self.differ(path, pruned, full):
                    report.difference = self.difference(path, pruned, full)
            if report.difference:
                break
        return report

    def search(
        self,
        path: Path,
        is_open: bool,
        forgets: bool = False,
        seed: int = 0,
        passed_value: float = 0,
    ) -> Result | None:
        """`None` if there is no such position, or if its search fails or is too large."""
        walk = Walk(self.driver, path, is_open, forgets, passed_value)
        try:
            with self.driver.hooks.controlled_by(walk):
                parts = parts_of(
                    Outcome(within(POSITION_SECONDS, lambda: self.driver.start(seed)), None)
                )
            if path:
                return None
            walk.result.value = parts.get(self.reading.value_part or "")
            walk.result.move = frozen([parts.get(name) for name in self.reading.move_parts])
        except Arrived:
            pass
        except BaseException:
            return None
        return walk.result if walk.result.children else None

    def gains(self, path: Path, result: Result) -> list[float]:
        """The values of the moves, as the player who chooses among them sees them."""
        ply = len(path) + 1
        sign = self.driver.convention.sign_at(ply) * (1 if ply % 2 else -1)
        return [sign * (child.value or 0) for child in result.children]

    def differ(self, path: Path, pruned: Result, full: Result) -> bool:
        gains = self.gains(path, full)
        has_one_best_move = sum(are_equal(gain, max(gains)) for gain in gains) == 1
        has_other_move = has_one_best_move and pruned.move != full.move
        return has_other_move or not are_equal(pruned.value, full.value)

    def difference(self, path: Path, pruned: Result, full: Result) -> Finding | None:
        """The difference in words, unless dice, a clock or a table's deeper entries explain it."""
        repeats = [self.search(path, True, seed=1), self.search(path, True, forgets=True)]
        if repeats != [full, full] or self.search(path, is_open=False) != pruned:
            return None
        if self.depends_on_way_down(path, pruned):
            return None
        without_table = self.search(path, is_open=False, forgets=True)
        steps = " ".join(map(str, path))
        where = f"at node [{steps}] of its search" if path else "at the start"
        if not are_equal(pruned.value, full.value):
            with_cutoffs = number_text(pruned.value)
            change = f"the value is {with_cutoffs} with its cutoffs, and {number_text(full.value)}"
        else:
            change = f"the move is {pruned.move[0]} with its cutoffs, and {full.move[0]}"
        return Finding(
            f"{where}, {change} without them",
            "a cutoff must change nothing. Check that each move is taken back before a cutoff, "
            "and that no value reaches the numbers that stand for infinity",
            is_certain=True,
            place="on its own game",
            is_table_at_fault=bool(without_table and not self.differ(path, without_table, full)),
        )

    def depends_on_way_down(self, path: Path, pruned: Result) -> bool:
        """Whether the moves that were passed over change the result.

        If they do, the position has not got an open window, and its value may rightly be a bound.
        """
        beyond = abs(pruned.value or 0) + 1
        others = [self.search(path, is_open=False, passed_value=it) for it in (beyond, -beyond)]
        return any(other not in (None, pruned) for other in others)

    def delays_win(self, path: Path, full: Result) -> bool:
        """Whether a move that wins at once is worth no more than an earlier one that wins later."""
        gains = self.gains(path, full)
        best = [child for child, gain in zip(full.children, gains) if gain == max(gains)]
        is_win = max(gains) > 0 and len(best) < len(gains)
        return is_win and not best[0].is_end_of_game and any(it.is_end_of_game for it in best)


def are_equal(value: float | None, other: float | None) -> bool:
    """A score that each move adds to, and each undo takes from, drifts by rounding."""
    if value is None or other is None:
        return value is other
    return math.isclose(value, other, rel_tol=1e-9, abs_tol=1e-9)


def number_text(value: float | None) -> str:
    return str(value).removesuffix(".0")


def paths(max_depth: int) -> list[Path]:
    """The start, and then random ways down from it. They never change."""
    dice = random.Random(0)
    lengths = [1 + number % max_depth for number in range(POSITIONS)]
    ways = [tuple(1 + int(dice.random() * 4) for _ in range(length)) for length in lengths]
    return list(dict.fromkeys([(), *ways]))
