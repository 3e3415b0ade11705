"""Settles the questions that a search asks of its missing game, such as whose turn it is.

It tries sets of answers on the probes, each next to the best set so far.
"""

from __future__ import annotations

import time
from dataclasses import dataclass, field

from .answers import shapes_in_code
from .conventions import best_fit
from .fit import CannotDrive, Fit
from .gameless import Answer, GamelessDriver, GamelessSearch, possible_answers, usual_answer
from .graft import Convention, Sites
from .program import Call
from .skeleton import Question
from .trees import Family
from .turn_orders import has_fixed_turns

MAX_TRIES = 80
MAX_SECONDS = 8

# A sort key for fits, which is least for the best.
Rank = tuple[int, int, int]
UNDRIVEN: Rank = (0, 0, 0)


@dataclass
class Try:
    start: Call
    # The answers that differ from the usual ones.
    answers: dict[str, Answer]
    # The rank of the try that it was made from.
    promise: Rank = field(compare=False)


class AnswerSearch:
    def __init__(self, gameless: GamelessSearch, starts: list[Call], family: Family) -> None:
        self.gameless = gameless
        self.family = family
        self.sites = Sites(gameless.search)
        self.shapes = shapes_in_code(gameless.search, gameless.program.scope)
        self.waiting = [Try(start, {}, (-family.max_depth - 1, 0, 0)) for start in starts]
        self.tried: list[Try] = []
        self.fits: list[Fit[GamelessDriver]] = []
        self.errors: list[CannotDrive] = []

    def best_fit(self) -> Fit[GamelessDriver]:
        """Raises `CannotDrive`."""
        deadline = time.process_time() + MAX_SECONDS
        while self.waiting and len(self.tried) < MAX_TRIES and time.process_time() < deadline:
            following = min(self.waiting, key=lambda it: it.promise)
            self.waiting.remove(following)
            self.run(following)
            if self.fits and is_settled(self.fits[-1]) and not self.hides_move(self.fits[-1]):
                return self.fits[-1]
        if not self.fits:
            raise self.errors[0]
        best = min(self.fits, key=lambda fit: (self.hides_move(fit), rank_of(fit)))
        if not best.is_perfect and has_fixed_turns(best):
            # If every turn goes to one player, a fault in the other player's branch never runs.
            # Such answers score best but hide the fault, so the first fit is taken in their place.
            return self.fits[0]
        return best

    def hides_move(self, fit: Fit[GamelessDriver]) -> bool:
        """Whether it is blind to a move that another fit with right values has seen."""
        others = [it for it in self.fits if it.reading.value_part and not it.wrong_values]
        return not fit.reading.move_parts and any(it.reading.move_parts for it in others)

    def has_tried_all(self) -> bool:
        return not self.waiting

    def run(self, current: Try) -> None:
        self.tried.append(current)
        drivers = []

        def driver_for(convention: Convention) -> GamelessDriver:
            driver = GamelessDriver(
                self.gameless, self.sites, current.start, convention, current.answers
            )
            drivers.append(driver)
            return driver

        try:
            fit = best_fit(self.gameless.search, driver_for, self.shapes, self.family)
            self.fits.append(fit)
            rank = rank_of(fit)
            asked = list(fit.driver.asked.values())
        except CannotDrive as error:
            self.errors.append(error)
            rank = UNDRIVEN
            # With the wrong shape of result, every comparison of values is a question.
            asked = [
                it for driver in drivers for it in driver.asked.values() if not it.weighs_score
            ]
        for question in asked:
            self.add_other_answers(current, question, rank)

    def add_other_answers(self, current: Try, question: Question, rank: Rank) -> None:
        if question.text in current.answers:
            return
        for answer in possible_answers(question):
            other = Try(current.start, {**current.answers, question.text: answer}, rank)
            if answer is not usual_answer(question) and other not in self.tried + self.waiting:
                self.waiting.append(other)


def rank_of(fit: Fit[GamelessDriver]) -> Rank:
    """The best fit is the deepest, then the one most often right, and cuts the most."""
    return (-fit.family.max_depth, -fit.score, fit.leaves_read)


def is_settled(fit: Fit[GamelessDriver]) -> bool:
    """Whether no other answers need be tried: the search is right on deep trees, and it prunes.

    If it prunes nothing, one of the questions may be a switch that turns its cutoffs on.
    """
    return fit.is_perfect and fit.family.max_depth > 2 and fit.prunes
