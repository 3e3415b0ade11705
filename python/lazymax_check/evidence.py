"""Decides whether a wrong answer of a grafted search is the search's own fault.

The graft supplies the leaves, and perhaps the whole game. If it does that in a way that the search
does not expect, a right search goes wrong.
"""

from __future__ import annotations

import ast
import re
from collections import Counter

from .code_style import adjusts_scores, only_picks_scores
from .fit import Fit, scored
from .functions import Function, name_of
from .gameless import GamelessDriver
from .graft import GraftDriver
from .plan import Trust
from .searches import Search
from .turn_orders import has_fixed_turns


def trust_in(search: Search, fit: Fit[GraftDriver]) -> Trust:
    driver = fit.driver
    # The tree's values are close together, so a small adjustment of them can upset a search that
    # is right in its own game.
    if adjusts_scores(search):
        return Trust.NAMED_MISTAKES
    # Only a window that is forced open tells a fault from an oddity of a real game.
    if fit.is_perfect:
        is_sure = driver.can_open_window or isinstance(driver, GamelessDriver)
    else:
        is_sure = driver.can_open_window and is_plainly_wrong(fit)
    return Trust.ANSWERS if is_sure else Trust.NAMED_MISTAKES


def is_plainly_wrong(fit: Fit[GraftDriver]) -> bool:
    """Whether the probes show both that the search is driven rightly, and that it goes wrong."""
    driver = fit.driver
    if fit.crashes or not fit.replies:
        return False
    has_right_values = fit.reading.value_part is not None and fit.wrong_values == 0
    if has_right_values or all(reply.move == len(tree) - 1 for tree, reply in fit.replies):
        return True
    with driver.window_forced_open():
        return scored(driver, fit.family, fit.reading).is_perfect


def is_wrong_in_any_game(search: Search, fit: Fit[GamelessDriver]) -> bool:
    """For a search that is wrong under all answers to its questions: whether no game excuses that.

    A game could excuse it by its order of turns, by having no negative values, or by changing the
    answer to a question between two places that ask it.
    """
    driver = fit.driver
    places = Counter(question.text for question in driver.game.questions)
    may_change = any(places[text] > 1 and re.search(r"[.(\[]", text) for text in driver.asked)
    if fit.crashes or may_change or not only_picks_scores(search) or has_fixed_turns(fit):
        return False
    halves = [fit.family.with_leaves_within(*ends) for ends in ((1, 10_000), (-10_000, -1))]
    return not any(scored(driver, half, fit.reading).is_perfect for half in halves)


def method_of_several_classes(search: Search, functions: list[Function]) -> str | None:
    """A method of the search that several classes have. Without the game, its class is a guess."""
    owners = Counter(name for name, _ in {(it.name, it.owner) for it in functions if it.is_method})
    for site in (site for function in search.members for site in search.sites_in(function)):
        called = site.node.func
        is_on_other = isinstance(called, ast.Attribute) and name_of(called.value) != "self"
        if is_on_other and owners[name_of(called)] > 1:
            return name_of(called)
    return None
