"""Finds by probes how a search expects its leaves: their shape, their sign and their size."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from .answers import AnswerShape
from .code_style import adjusts_scores, is_negamax, rounds
from .exactness import uses_null_window
from .fit import PROBE_SECONDS, CannotDrive, Fit, SearchesOneMove, fit_of, run
from .graft import SMALL_SCALE, Convention, GraftDriver
from .searches import Search
from .trees import Family, Tree

SomeGraft = TypeVar("SomeGraft", bound=GraftDriver)


def best_fit(
    search: Search,
    driver_for: Callable[[Convention], SomeGraft],
    shapes: list[AnswerShape],
    family: Family,
) -> Fit[SomeGraft]:
    """The fit of the convention under which the search does best."""
    fits: list[Fit[SomeGraft]] = []
    errors: list[CannotDrive] = []
    for shape in shapes:
        try:
            room = room_in_game(driver_for(Convention(shape)), family)
            for fit in fits_of_shape(search, driver_for, shape, room):
                if fit.is_perfect:
                    return fit
                fits.append(fit)
        except CannotDrive as error:
            errors.append(error)
    if not fits:
        raise max(errors, key=lambda error: error.has_run)
    return max(fits, key=lambda fit: (fit.reading.value_part is not None, fit.score))


def fits_of_shape(
    search: Search,
    driver_for: Callable[[Convention], SomeGraft],
    shape: AnswerShape,
    family: Family,
) -> Iterator[Fit[SomeGraft]]:
    """A fit for each scale and each sign under which the result can be read."""
    scales = [(SMALL_SCALE, family)]
    whole_numbers = (1, family.with_leaves_within(-98, 98))
    if uses_null_window(search):
        scales.insert(0, whole_numbers)
    elif rounds(search) or adjusts_scores(search):
        scales.append(whole_numbers)
    errors = []
    alternations = (True, False) if is_negamax(search) else (False, True)
    for (scale, scaled), alternates, sign in itertools.product(scales, alternations, (1, -1)):
        try:
            yield fit_of(driver_for(Convention(shape, sign, alternates, scale)), scaled)
        except CannotDrive as error:
            errors.append(error)
    if errors:
        raise errors[0]


def room_in_game(driver: GraftDriver, family: Family) -> Family:
    """The trees that fit: as wide as the game's root, and as deep as the search looks."""
    run(driver, [0], PROBE_SECONDS)
    width = min(family.max_width, driver.graft.root_width)
    if width < 2:
        raise SearchesOneMove("it searches only one move from this position")
    chain: Tree = [0]
    depth = 1
    try:
        while depth < family.max_depth:
            chain = [chain]
            run(driver, chain, PROBE_SECONDS)
            depth += 1
    except CannotDrive as error:
        # Trees of one ply would show nothing of alpha-beta.
        if depth == 1:
            reason = str(error) if error.failure == "crash" else "it looks only one ply ahead"
            raise CannotDrive(reason, error.failure) from error
    return replace(family, max_width=width, max_depth=depth)
