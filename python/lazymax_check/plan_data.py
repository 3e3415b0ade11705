"""Plans that give the real leaves to the program: as data, or through the interface of a course."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Iterator
from dataclasses import replace

from .code_style import limits_depth_by
from .cs50 import Cs50Driver
from .cs188 import PacmanDriver
from .driver import Driver, Outcome
from .fit import PROBE_SECONDS, CannotDrive, Fit, fit_of, run
from .graft import Sites
from .plan import Plan, Trust
from .program import Program
from .reading import number_of, parts_of
from .recorder import ResultRecorder
from .searches import Search
from .shapes import GraphStyle, ShapeDriver, free_names
from .stand_in import CourseDriver
from .trees import MAX_DEPTH, Family, Tree, filled, probes


def plan_of_call(
    program: Program, call: str, family: Family, seconds: float, slack: int = 0
) -> Plan:
    """For a call that names a shape of the tree. Raises `CannotDrive`."""
    names = free_names(call)
    if "leaves" in names:
        family = replace(family, branching=family.branching or 2)
    has_limit = limits_depth_by(program.functions, call)
    styles = list(GraphStyle) if names & {"start", "graph"} else [GraphStyle.SEPARATE]
    fits = []
    errors = []
    for style in styles:
        driver = ShapeDriver(program, call, style, slack if has_limit else None)
        give_estimates_if_needed(driver, family)
        try:
            fits.append(fit_on_possible_trees(driver, family, seconds, "depth" in names))
        except CannotDrive as error:
            errors.append(error)
        if fits and fits[-1].is_perfect and fits[-1].family == family:
            break
    if not fits:
        raise errors[0]
    fit = max(fits, key=lambda it: (it.family == family and not it.crashes, it.score))
    if fit.wrong and not fit.leaves_read and not fit.moves_searched:
        raise CannotDrive("it takes the whole tree for a leaf, so it expects another shape")
    tries_limit = isinstance(fit.driver, ShapeDriver) and fit.driver.tries_limit
    plan = Plan(fit, "", Trust.EVERYTHING, tries_depth_limit=tries_limit)
    if fit.is_perfect and fit.skips_first_leaf:
        plan.tells_reads = False
        plan.notes.append("It does not search from the left, so its cutoffs are not compared.")
    elif isinstance(fit.driver, ShapeDriver) and fit.driver.gives_estimates:
        plan.tells_reads = False
        plan.notes.append("It needs values at inner nodes, so its cutoffs are not compared.")
    elif has_stray_reads(fit):
        plan.tells_reads = False
        plan.notes.append("Other code reads the leaves too, so its cutoffs are not compared.")
    return plan


def give_estimates_if_needed(driver: ShapeDriver, family: Family) -> None:
    """Gives values to the inner nodes, if the search fails without them and runs with them."""
    tree = filled(family.leaves[1], family.depth or 3, family.branching or 2)
    if driver.names & {"node", "start", "values"} and fails_on(driver, tree):
        driver.gives_estimates = True
        driver.gives_estimates = not fails_on(driver, tree)


def fails_on(driver: Driver, tree: Tree) -> bool:
    try:
        run(driver, tree, PROBE_SECONDS)
    except CannotDrive:
        return True
    return False


def has_stray_reads(fit: Fit[Driver]) -> bool:
    """Whether more nodes lie above the leaves that were read than the search has entered.

    Then something else has read them, such as `np.ndim` or a minimax to compare with.
    """
    family = fit.family
    plies = family.depth or family.max_depth
    most_pruned = filled(sum(family.leaves) // 2, plies, family.branching or 2)
    for tree in [most_pruned, *probes(family)[-8:]]:
        with contextlib.suppress(CannotDrive):
            outcome = run(fit.driver, tree, PROBE_SECONDS)
            above = {path[:end] for path in outcome.read or () for end in range(1, len(path))}
            if 0 < outcome.moves_searched < len(above):
                return True
    return False


def plan_of_guess(program: Program, call: str, family: Family) -> Plan:
    # The search may count its depth so that it is meant to stop one ply later.
    plan = plan_of_call(program, call, family, PROBE_SECONDS, slack=1)
    allow_finite_infinity(plan)
    plan.trust = Trust.ANSWERS if plan.fit.is_perfect else Trust.NAMED_MISTAKES
    plan.is_guess = True
    return plan


def plan_of_course(search: Search, drivers: list[CourseDriver], family: Family) -> Plan:
    first = drivers[0]
    if isinstance(first, Cs50Driver):
        family = family.with_leaves_within(-1, 1)
    if has_own_scores(search, first, min(family.leaves[1], 37)):
        raise CannotDrive("it scores the end of the game in a way of its own")
    plan = Plan(
        fit_of(first, family),
        f"on a stand-in for {first.course}",
        Trust.ANSWERS,
        other_drivers=list(drivers[1:]),
        tries_depth_limit=isinstance(first, PacmanDriver),
        unseen=["its own game", "its evaluation"],
    )
    if isinstance(first, PacmanDriver):
        plan.hint_on_waste = "CS188 asks for no cutoff on a tie. For that rule, give --cut strict."
    allow_finite_infinity(plan)
    return plan


def has_own_scores(search: Search, driver: CourseDriver, size: int) -> bool:
    """Whether it changes a leaf's value other than by its sign, as to prefer a nearer win."""
    for leaf, plies in itertools.product((size, -size), range(1, 5)):
        recorder = ResultRecorder(Sites(search))
        with contextlib.suppress(CannotDrive), driver.program.hooks.controlled_by(recorder):
            run(driver, filled(leaf, plies, width=1), PROBE_SECONDS)
        if recorder.results and driver.log.has_reached_leaf and not driver.log.went_too_deep:
            parts = parts_of(Outcome(recorder.results[0], None)).values()
            if not any(number_of(part) in (size, -size) for part in parts):
                return True
    return False


def allow_finite_infinity(plan: Plan) -> None:
    """Nobody has said how large the leaves are, so a number such as 999 may stand for infinity."""
    driver = plan.fit.driver
    family = plan.fit.family
    for size in (family.leaves[1], 998, 98, 8):
        narrower = family.with_leaves_within(-size, size)
        with contextlib.suppress(CannotDrive):
            fit = fit_of(driver, narrower)
            if fit.is_perfect:
                plan.fit = fit
                if narrower != family:
                    plan.notes.append(
                        "It takes a finite number for infinity, so only leaves from "
                        f"{narrower.leaves[0]} to {narrower.leaves[1]} were tried."
                    )
                return


def fit_on_possible_trees(
    driver: Driver, family: Family, seconds: float, has_depth: bool
) -> Fit[Driver]:
    """A program may take it for granted that its trees are binary, or three plies deep."""
    try:
        fit = fit_of(driver, family, seconds)
    except CannotDrive as error:
        if error.failure == "timeout" or not (narrowed := fit_on_narrower_trees(driver, family)):
            raise
        # With two moves, a program that always picks the worse looks like one that picks the better
        # and swaps their names. So a program that can take three moves is not kept to two.
        is_named_only = narrowed.reading.moves_by_name and not narrowed.reading.value_part
        if is_named_only and narrowed.family.branching == 2 and reads_third_move(driver):
            raise
        return narrowed
    if fit.crashes and crashes_on_any_leaves(driver, family):
        return fit_on_narrower_trees(driver, family) or fit
    if fit.wrong and has_depth:
        # A search that stops only when its depth is used up needs all leaves at that depth.
        with contextlib.suppress(CannotDrive):
            level = fit_of(driver, replace(family, is_level=True))
            return level if level.is_perfect else fit
    return fit


def reads_third_move(driver: Driver) -> bool:
    try:
        return (3,) in (run(driver, [0, 0, 1], PROBE_SECONDS).read or ())
    except CannotDrive:
        return False


def crashes_on_any_leaves(driver: Driver, family: Family) -> bool:
    try:
        return fit_of(driver, family.with_leaves_within(21, 60)).crashes > 0
    except CannotDrive:
        return True


def fit_on_narrower_trees(driver: Driver, family: Family) -> Fit[Driver] | None:
    """The widest family on which it is right, or else the first on which it does not crash."""
    fits = []
    for narrower in narrower_families(family):
        with contextlib.suppress(CannotDrive):
            fit = fit_of(driver, narrower.with_leaves_within(-8, 8))
            if not fit.crashes:
                fits.append(replace(fit, family=narrower))
            if fit.is_perfect:
                return fit_of(driver, narrower)
    return min(fits, key=lambda it: it.family.depth or 0, default=None)


def narrower_families(family: Family) -> Iterator[Family]:
    branchings: list[int | None] = [family.branching] if family.branching else [None, 2, 3]
    for branching in branchings:
        yield replace(family, branching=branching, is_level=True)
    for depth in () if family.depth else range(MAX_DEPTH, 1, -1):
        for branching in branchings:
            yield replace(family, branching=branching, max_depth=depth)
            yield replace(family, branching=branching, depth=depth)
