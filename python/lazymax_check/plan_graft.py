"""Plans that graft the test tree onto a search, which runs on its own game or on none."""

from __future__ import annotations

import contextlib
from dataclasses import replace
from typing import Any

from .answers import shapes_in_code, shapes_like
from .code_style import has_table, line_of_inner_break, line_of_late_cutoff
from .conventions import best_fit
from .evidence import is_wrong_in_any_game, method_of_several_classes, trust_in
from .exactness import is_exact, uses_null_window
from .fit import PROBE_SECONDS, CannotDrive, Fit, run
from .functions import Function
from .gameless import GamelessSearch
from .graft import Convention, GraftDriver, Sites
from .guesses import arguments_without_game
from .limits import within
from .plan import Plan, Trust
from .program import Call, Program
from .questions import AnswerSearch
from .reading import number_of
from .real_game import RealGame
from .recorder import ResultRecorder
from .repetition import changes_its_position
from .searches import Search
from .trees import Family, probes
from .turn_orders import has_extra_turns
from .turn_tests import has_plain_turns
from .undo_faults import moves_never_taken_back

# With fewer plies than this, a game whose turn is two moves looks like a mistake in the turns.
TELLING_PLIES = 4


def plan_on_own_game(program: Program, search: Search, call: Call, family: Family) -> Plan:
    """Raises `CannotDrive`."""
    sites = Sites(search)
    recorder = ResultRecorder(sites)
    with contextlib.suppress(BaseException), program.hooks.controlled_by(recorder):
        within(PROBE_SECONDS / 2, call)

    def driver_for(convention: Convention) -> GraftDriver:
        return GraftDriver(program.hooks, sites, call, convention)

    examples = [it for it in recorder.results if number_of(it) is None] or recorder.results
    real_shapes = shapes_like(examples[0]) if examples else []
    shapes = real_shapes or shapes_in_code(search, program.scope)
    fit = best_fit(search, driver_for, shapes, family)
    is_narrowed = False
    if not fit.is_perfect and not has_negative_values(fit, recorder.results):
        # If the game has no negative values, 0 is as good as minus infinity.
        with contextlib.suppress(CannotDrive):
            positive = best_fit(search, driver_for, shapes, family.with_leaves_within(1, 10_000))
            is_narrowed = positive.is_perfect
            fit = positive if is_narrowed else fit
    plan = plan_of(search, fit, "on its own game, with the test tree in place of the leaves")
    plan.is_narrowed = is_narrowed
    if fit.family.max_depth < TELLING_PLIES and not has_plain_turns(search):
        plan.unsure_of += ["always-max", "root-keeps-turn"]
    plan.has_extra_turns = fit.is_perfect and has_extra_turns(fit)
    # A player who moves twice rightly reads other leaves than alpha-beta does on the test tree.
    plan.tells_reads &= not plan.has_extra_turns
    plan.unseen[:0] = ["its evaluation", "its rules", "how it plays a move"]
    return plan


def has_negative_values(fit: Fit[GraftDriver], results: list[Any]) -> bool:
    """Or whether it may have, since too few values were seen to tell."""
    values = set()
    for result in results:
        with contextlib.suppress(LookupError, TypeError):
            values.add(fit.driver.convention.shape.value_in(result) or 0)
    return len(values) < 3 or min(values) < 0


def add_real_game(plan: Plan, search: Search, own_game: Plan) -> None:
    """Adds what the search does on its real game, which `own_game` knows how to start."""
    driver = own_game.fit.driver
    assert isinstance(driver, GraftDriver)
    must_agree = is_exact(search) and not driver.sites.detours and bool(driver.window.bounds)
    depth = own_game.fit.family.max_depth
    plan.real_game = RealGame(driver, own_game.fit.reading).check(depth, must_agree)
    if any(moves_never_taken_back(search, is_seen=False)):
        plan.real_game.changes_position = changes_its_position(driver)
    if plan.real_game.delays_win:
        plan.notes.append(
            "It gives a win in one move the same value as a later win, so it may not take the win "
            "at once. That is no fault of the search. To mend it, make a nearer win worth more."
        )


def plan_without_game(program: Program, search: Search, entry: Function, family: Family) -> Plan:
    """Raises `CannotDrive`."""
    gameless = GamelessSearch(program, search)
    starts = [gameless.call_of(entry, it) for it in arguments_without_game(search, entry)]
    answers = AnswerSearch(gameless, starts, family)
    fit = answers.best_fit()
    if not fit.is_perfect and (name := method_of_several_classes(search, program.functions)):
        raise CannotDrive(f"only its game can tell which class's `{name}` is called", has_run=True)
    plan = plan_of(search, fit, "with its game left out, and the test tree in its place")
    plan.unseen[:0] = ["its game", "its evaluation", "its test for the end of the game"]
    plan.is_guess = True
    plan.is_without_game = True
    # The values of the missing game may all be positive, or all lie within a small range.
    plan.unsure_of += ["best-starts-at-zero", "small-infinity"]
    if fit.driver.asked:
        plan.unseen.append("how it tells whose turn it is")
    if any(question.weighs_score for question in fit.driver.asked.values()):
        # The cutoff itself may be among what is unknown.
        plan.tells_reads = False
        if not fit.is_perfect:
            raise CannotDrive("it weighs the values of moves with a part of its game")
    if not fit.is_perfect and not answers.has_tried_all():
        plan.trust = Trust.NAMED_MISTAKES
    elif not fit.is_perfect and is_wrong_in_any_game(search, fit):
        plan.trust = Trust.ANSWERS
    if any(question.breaks_tie for question in gameless.game.questions):
        # The game may list its moves so that a later one never wins a tie.
        plan.trust = Trust.NAMED_MISTAKES
        plan.unsure_of.append("bound-taken-as-tie")
    undefined = {name for it in search.members for name in program.undefined_names(it.node)}
    if undefined:
        plan.notes.append(f"The file does not define {', '.join(sorted(undefined))}.")
    return plan


def plan_of(search: Search, fit: Fit[GraftDriver], method: str) -> Plan:
    find_window(fit.driver, fit.family)
    has_margin = uses_null_window(search)
    fit.driver.can_open_window = not has_margin
    plan = Plan(fit, method, trust_in(search, fit), grafted=search)
    # A margin such as `best - 1` lies beyond all leaves that were scaled down, and so cuts nothing.
    plan.tells_reads = fit.driver.convention.scale == 1 or not has_margin
    if has_table(search):
        plan.unseen.append("its transposition table")
    if search.depth_loops:
        plan.unseen.append("what it keeps from one depth to the next")
    if line := line_of_inner_break(search):
        # The next round of the outer loop gets the tree's next child, as if nothing were cut.
        plan.unsure_of += ["no-pruning", "one-sided-pruning"]
        plan.hint_on_waste = (
            f"The `break` in line {line} leaves only the inner of two loops, so the outer loop "
            "goes on after a cutoff."
        )
    if line := line_of_late_cutoff(search):
        # A child that returns at once looks like the end of the game, so its tree is skipped.
        plan.unsure_of += ["no-pruning", "one-sided-pruning"]
        plan.unseen.append("its cutoffs of whole subtrees")
        plan.hint_on_waste = (
            f"Only the child tests the window, in line {line}, so each move after a cutoff is "
            "still made. Test the window in the loop, and leave the loop there."
        )
    return plan


def find_window(driver: GraftDriver, family: Family) -> None:
    """Watches the arguments on trees whose leaves are unlike any depth or index."""
    marked = replace(family, leaves=(31, 97), branching=2, depth=min(4, family.max_depth))
    scale = driver.convention.scale
    driver.window.leaves = {sign * leaf * scale for leaf in range(31, 98) for sign in (1, -1)}
    for tree in probes(marked)[:8]:
        with contextlib.suppress(CannotDrive):
            run(driver, tree, PROBE_SECONDS)
    driver.window.leaves = set()
