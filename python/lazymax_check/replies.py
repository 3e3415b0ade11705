"""Runs a plan on the test trees, and gives each answer as a JSON object."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from typing import Any

from .driver import Driver, Outcome, Unfit
from .fit import CannotDrive, is_right, is_right_on, run
from .gameless import GamelessDriver
from .graft import GraftDriver
from .plan import Plan
from .reading import Reply, Unreadable
from .trees import Tree

Message = dict[str, Any]

UNFIT: Message = {"lazymax": "unfit"}


def replies(plan: Plan, trees: list[Tree], seconds: float) -> Iterator[Message]:
    """One message for each tree, up to the first failure. One tree may take `seconds`.

    All of them may take three times that. A slow program skips trees evenly, so that it still
    meets the large ones, which come last.
    """
    start = time.process_time()
    for number, tree in enumerate(trees):
        is_behind = time.process_time() - start > 3 * seconds * (0.1 + number / len(trees))
        message = UNFIT if is_behind else reply_to(plan, tree, seconds)
        yield message
        if message["lazymax"] == "failure":
            return


def reply_to(plan: Plan, tree: Tree, seconds: float) -> Message:
    """The worst of the answers that the plan's drivers get."""
    answers = []
    for driver in [plan.fit.driver, *plan.other_drivers]:
        try:
            outcome = run(driver, tree, seconds)
            reply = plan.fit.reading.reply(outcome, tree)
        except (CannotDrive, Unreadable) as error:
            # A graft makes the real game go where it might never go by itself.
            if isinstance(driver, GraftDriver) or isinstance(error.__cause__, Unfit):
                return UNFIT
            return failure_of(error)
        is_wrong = not is_right(reply, tree)
        # To read a value below the limit, as for a log, does no harm by itself.
        outcome.went_too_deep &= is_wrong
        if is_wrong and is_caused_by_game(plan, tree, seconds):
            return UNFIT
        answers.append(
            ((is_wrong, len(outcome.read or ())), message_of(plan, driver, outcome, reply))
        )
    return max(answers, key=lambda answer: answer[0])[1]


def failure_of(error: CannotDrive | Unreadable) -> Message:
    kind = error.failure if isinstance(error, CannotDrive) else "no-answer"
    failure = {"lazymax": "failure", "failure": kind}
    if kind == "timeout":
        return {**failure, "message": str(error), "hint": "if it is merely slow, raise --timeout"}
    message = "Python has raised an error" if kind == "crash" else "its result has no value"
    return {**failure, "message": message, "output": str(error)}


def is_caused_by_game(plan: Plan, tree: Tree, seconds: float) -> bool:
    """Whether a search that passes the probes is wrong here even without its cutoffs.

    Then the real game has done something that the tree does not, as to give an extra turn.
    """
    driver = plan.fit.driver
    if not isinstance(driver, GraftDriver) or isinstance(driver, GamelessDriver):
        return False
    if not plan.fit.is_perfect or not driver.can_open_window:
        return False
    try:
        with driver.window_forced_open():
            return not is_right_on(plan.fit, tree, seconds)
    except (CannotDrive, Unreadable):
        return True


def message_of(plan: Plan, driver: Driver, outcome: Outcome, reply: Reply) -> Message:
    message: Message = {"lazymax": "answer", "read": outcome.read if plan.tells_reads else None}
    if reply.value is not None:
        message["value"] = str(reply.value) if math.isinf(reply.value) else reply.value
    if reply.has_move:
        message["move"] = None if reply.move is None else reply.move + 1
    if outcome.went_too_deep:
        message["too_deep"] = True
    if driver.remark:
        message["remark"] = driver.remark
    return message
