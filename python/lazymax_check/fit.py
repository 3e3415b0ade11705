"""Tries a driver on probe trees, to see whether it runs the program as it is meant to be run."""

from __future__ import annotations

import contextlib
import functools
import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .driver import Driver, Outcome, Unfit, describe
from .limits import TimeUp, within
from .reading import Reading, Reply, Sample, Unreadable, reading_of
from .trees import Family, Marked, Tree, best_moves, leaves_of, marked_trees, minimax, probes
from .unknown import Unknown

PROBE_SECONDS = 1
MAX_FAILED_PROBES = 8

Driver_co = TypeVar("Driver_co", bound=Driver, covariant=True)
SomeDriver = TypeVar("SomeDriver", bound=Driver)


class CannotDrive(Exception):
    """The driver gets no result that can be judged."""

    def __init__(self, reason: str, failure: str = "no-answer", has_run: bool = False) -> None:
        super().__init__(reason)
        # `crash`, `timeout` or `no-answer`, as in the verdict's JSON.
        self.failure = failure
        # Whether the program has searched the tree, although its result could not be judged.
        self.has_run = has_run


class SearchesOneMove(CannotDrive):
    """The root stops after its first move. Its game may have no other, or its window is closed."""


@dataclass
class Fit(Generic[Driver_co]):
    """How well a driver and a reading do on the probes."""

    driver: Driver_co
    family: Family
    reading: Reading
    right: int = 0
    wrong: int = 0
    wrong_values: int = 0
    crashes: int = 0
    leaves_read: int = 0
    moves_searched: int = 0
    # Whether it has left out the first leaf of a tree, which a search from the left never does.
    skips_first_leaf: bool = False
    replies: list[tuple[Tree, Reply]] = field(default_factory=list)

    @property
    def is_perfect(self) -> bool:
        return self.right > 0 and self.wrong == 0 and self.crashes == 0

    @property
    def prunes(self) -> bool:
        return self.leaves_read < sum(len(leaves_of(tree)) for tree, _ in self.replies)

    @property
    def score(self) -> int:
        return self.right - self.wrong - 2 * self.crashes


class Budget:
    """The processor time that is left for the probes of one attempt."""

    def __init__(self) -> None:
        self.end = math.inf

    @contextlib.contextmanager
    def of(self, seconds: float) -> Iterator[None]:
        self.end = time.process_time() + seconds
        try:
            yield
        finally:
            self.end = math.inf

    def require_some(self) -> None:
        if time.process_time() > self.end:
            raise CannotDrive("the probes take too long", "timeout")


BUDGET = Budget()


def is_right(reply: Reply, tree: Tree) -> bool:
    has_right_move = not reply.has_move or reply.move in best_moves(tree)
    return has_right_move and reply.value in (None, minimax(tree))


def is_right_on(fit: Fit[Driver], tree: Tree, seconds: float = PROBE_SECONDS) -> bool:
    """Raises `CannotDrive` or `Unreadable`."""
    outcome = run(fit.driver, tree, seconds)
    return is_right(fit.reading.reply(outcome, tree), tree)


def fit_of(driver: SomeDriver, family: Family, seconds: float = PROBE_SECONDS) -> Fit[SomeDriver]:
    """Raises `CannotDrive`."""
    return scored(driver, family, find_reading(driver, family, seconds), seconds)


def find_reading(driver: Driver, family: Family, seconds: float) -> Reading:
    if driver.gives_move:
        return reading_of_a_move(driver, family, seconds)
    plies = family.depth or 1

    @functools.cache
    def deeper() -> list[Sample]:
        if family.depth or family.max_depth < 2:
            return []
        try:
            return [sample(driver, it, seconds) for it in marked_trees(family, 2, 1)[::2]]
        except CannotDrive:
            return []

    # A search whose best value starts at 0 can still be read from leaves of one sign.
    for sign in (1, -1):
        samples = [sample(driver, it, seconds) for it in marked_trees(family, plies, sign)]
        reading = reading_of(samples, deeper, driver.has_surplus_moves)
        if reading:
            return reading
    outcome = run(driver, samples[0].marked.tree, seconds)
    given = "a part of its game" if isinstance(outcome.result, Unknown) else repr(outcome.result)
    reason = f"it gives {given:.100}, in which lazymax finds neither a leaf's value nor a move"
    raise CannotDrive(reason, has_run=len(outcome.read or ()) > 1)


def reading_of_a_move(driver: Driver, family: Family, seconds: float) -> Reading:
    """The move is the whole result, unless the probes find that it comes with a value."""
    samples = [sample(driver, it, seconds) for it in marked_trees(family, family.depth or 2, 1)]
    if any(it.moves["result"] is not None for it in samples):
        return Reading(move_parts=("result",))
    reading = reading_of(samples, list, has_surplus_moves=False)
    if reading is None:
        raise CannotDrive("it gives none of the game's moves")
    return reading


def sample(driver: Driver, marked: Marked, seconds: float) -> Sample:
    return Sample(marked, guarded(lambda: driver.run_without_traps(marked.tree), seconds))


def run(driver: Driver, tree: Tree, seconds: float) -> Outcome:
    return guarded(lambda: driver.run(tree), seconds)


def guarded(work: Callable[[], Outcome], seconds: float) -> Outcome:
    """Raises `CannotDrive` in place of any error."""
    BUDGET.require_some()
    try:
        return within(seconds, work)
    except TimeUp as error:
        raise CannotDrive(f"there is no answer in {seconds:g} s", "timeout") from error
    except Unfit as error:
        raise CannotDrive(str(error)) from error
    except BaseException as error:
        raise CannotDrive(describe(error), "crash") from error


def scored(
    driver: SomeDriver, family: Family, reading: Reading, seconds: float = PROBE_SECONDS
) -> Fit[SomeDriver]:
    fit = Fit(driver, family, reading)
    for tree in probes(family):
        if fit.wrong + fit.crashes == MAX_FAILED_PROBES:
            break
        try:
            outcome = run(driver, tree, seconds)
            reply = reading.reply(outcome, tree)
        except Unreadable:
            fit.crashes += 1
            continue
        except CannotDrive as error:
            fit.crashes += not isinstance(error.__cause__, Unfit)
            if error.failure == "timeout":
                break
            continue
        fit.leaves_read += len(outcome.read or ())
        fit.moves_searched += outcome.moves_searched
        if outcome.read and not outcome.went_too_deep:
            fit.skips_first_leaf |= set(min(outcome.read)) != {1}
        fit.replies.append((tree, reply))
        # Going too deep is plainly the fault of the program, and casts no doubt on the driver.
        if is_right(reply, tree) or outcome.went_too_deep:
            fit.right += 1
        else:
            fit.wrong += 1
            fit.wrong_values += reply.value not in (None, minimax(tree))
    return fit
