"""Chooses how to check a program. The ways that see most of it are tried first."""

from __future__ import annotations

import ast
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from .aima import for_aima
from .cs50 import for_cs50
from .cs188 import for_cs188
from .fit import BUDGET, CannotDrive, SearchesOneMove
from .functions import Function, name_of
from .guesses import calls_on_own_game, calls_with_tree
from .plan import Plan
from .plan_data import plan_of_call, plan_of_course, plan_of_guess
from .plan_graft import add_real_game, plan_on_own_game, plan_without_game
from .program import OWN_GAME_DEPTH, Call, Program
from .roots import plays_with_user
from .searches import Search
from .shapes import SHAPES, free_names
from .trees import Family
from .turn_orders import has_fixed_turns

# The processor time for one guess of a call with a tree, and for any other attempt.
GUESS_SECONDS = 3
ATTEMPT_SECONDS = 12
# After this long, no further guess is tried.
GUESSING_SECONDS = 8


@dataclass
class Attempt:
    call: str
    error: CannotDrive


@dataclass
class Planner:
    program: Program
    family: Family
    seconds: float
    # The calls that have come to nothing.
    attempts: list[Attempt] = field(default_factory=list)
    deadline: float = field(default_factory=lambda: time.process_time() + GUESSING_SECONDS)

    def attempt(
        self,
        call: str,
        make: Callable[..., Plan],
        *arguments: object,
        budget: float = ATTEMPT_SECONDS,
    ) -> Plan | None:
        try:
            with BUDGET.of(budget):
                return make(*arguments)
        except CannotDrive as error:
            self.attempts.append(Attempt(call, error))
            return None

    def plan_with_call(self, text: str) -> Plan | None:
        program = self.program
        shapes = free_names(text) & SHAPES
        if shapes:
            plan = self.attempt(text, plan_of_call, program, text, self.family, self.seconds)
            # If that fails, the call may mean the file's own variables of those names.
            if plan or not shapes <= set(program.scope):
                return plan
        call = program.call_of(text, {} if "depth" in program.scope else {"depth": OWN_GAME_DEPTH})
        for search in sorted(program.searches, key=lambda it: entry_called(it, text) is None):
            if own_game := self.on_own_game(search, call):
                return self.on_own_game_or_without(search, entry_called(search, text), own_game)
        return None

    def plan_without_call(self) -> Plan | None:
        if not self.program.searches:
            return None
        search = self.program.searches[0]
        if plan := self.through_course(search):
            return plan
        unchecked: list[str] = []
        for entry in search.entries():
            first_attempt = len(self.attempts)
            if plan := self.plan_of_entry(search, entry):
                is_started_by_guess = entry in search.recursion and entry not in self.program.demos
                if is_started_by_guess and not unchecked:
                    unchecked.append("how the program starts its search")
                plan.unseen += unchecked + callers_not_run(search, self.program.functions)
                return plan
            # The last attempt left the game out, so there were moves enough. If it stopped after
            # one, this function is at fault, and to pass another would hide that.
            if isinstance(self.attempts[-1].error, SearchesOneMove):
                return None
            if entry in search.move_pickers():
                # To pass the rest of the search would hide a fault in the choice of the move.
                if any(attempt.error.has_run for attempt in self.attempts[first_attempt:]):
                    return None
                unchecked.append(f"`{entry.name}`, which lazymax could not run")
        return None

    def through_course(self, search: Search) -> Plan | None:
        drivers = for_cs188(self.program) or for_cs50(self.program) or for_aima(self.program)
        if not drivers:
            return None
        plan = self.attempt(drivers[0].call, plan_of_course, search, drivers, self.family)
        if plan is None or plan.fit.crashes or not plan.fit.replies:
            return None
        for entry in search.entries()[:1]:
            if own_game := self.best_on_own_game(search, entry):
                add_real_game(plan, search, own_game)
        return plan

    def plan_of_entry(self, search: Search, entry: Function) -> Plan | None:
        with_tree = best_of(self.guesses_with_tree(search, entry))
        if with_tree and with_tree.is_thorough:
            return with_tree
        if with_tree:
            # It takes trees, but the guess may have the wrong shape of tree.
            gameless = self.without_game(search, entry)
            is_rival = gameless and sees_as_much(gameless, with_tree)
            return best_of([with_tree, gameless]) if is_rival else with_tree
        if own_game := self.best_on_own_game(search, entry):
            return self.on_own_game_or_without(search, entry, own_game)
        plan = self.without_game(search, entry)
        if plan and not self.program.missing_modules:
            plan.notes.append(self.why_without_game(entry))
        return plan

    def why_without_game(self, entry: Function) -> str:
        demo = self.program.demos.get(entry)
        for attempt in self.attempts:
            if demo and attempt.call == demo.text and attempt.error.failure == "crash":
                return f"Its demo's call fails: {str(attempt.error).splitlines()[-1]}"
        return "To check it on its own game as well, give a --call that starts it on a position."

    def best_on_own_game(self, search: Search, entry: Function) -> Plan | None:
        """The demo shows how the search is to be called. A guess may only give it more room."""
        demo = self.program.demos.get(entry)
        from_demo = self.on_own_game(search, demo) if demo else None
        if from_demo is None:
            return best_of(self.guesses_on_own_game(search, entry))
        from_demo.method = f"as its demo does, {from_demo.method}"
        if from_demo.is_thorough or not from_demo.fit.is_perfect:
            return from_demo
        return next(
            (it for it in self.guesses_on_own_game(search, entry) if it.is_thorough), from_demo
        )

    def on_own_game_or_without(
        self, search: Search, entry: Function | None, own_game: Plan
    ) -> Plan:
        """The program's own game may be too small for the trees, or let a player move twice."""
        plan = own_game
        gameless = self.without_game(search, entry) if entry and leaves_doubt(own_game) else None
        if gameless and sees_as_much(gameless, own_game):
            plan = best_of([own_game, gameless]) or own_game
        if plan is gameless:
            plan.notes.append(f"The test trees do not fit the game of {own_game.fit.driver.call}.")
        add_real_game(plan, search, own_game)
        return plan

    def guesses_with_tree(self, search: Search, entry: Function) -> Iterator[Plan | None]:
        for text in self.in_time(calls_with_tree(self.program, search, entry)):
            yield self.attempt(
                text, plan_of_guess, self.program, text, self.family, budget=GUESS_SECONDS
            )

    def guesses_on_own_game(self, search: Search, entry: Function) -> Iterator[Plan]:
        for text in self.in_time(calls_on_own_game(self.program, search, entry)):
            if plan := self.on_own_game(search, self.program.call_of(text)):
                plan.is_guess = True
                yield plan

    def on_own_game(self, search: Search, call: Call) -> Plan | None:
        return self.attempt(call.text, plan_on_own_game, self.program, search, call, self.family)

    def without_game(self, search: Search, entry: Function) -> Plan | None:
        label = f"{entry.name}(…), with its game left out"
        return self.attempt(label, plan_without_game, self.program, search, entry, self.family)

    def in_time(self, calls: list[str]) -> Iterator[str]:
        return (call for call in calls if time.process_time() < self.deadline)


def leaves_doubt(own_game: Plan) -> bool:
    """Whether the probes on a program's own game show neither that it is right, nor a fault."""
    if own_game.is_thorough or own_game.is_narrowed or own_game.shows_fault:
        return False
    # Without the game, lazymax would supply the right turns, and so hide that they are wrong.
    return own_game.fit.is_perfect or own_game.is_guess or not has_fixed_turns(own_game.fit)


def sees_as_much(plan: Plan, other: Plan) -> bool:
    """To pass the value alone would hide a fault in the move."""
    return bool(plan.fit.reading.move_parts) or not other.fit.reading.move_parts


def callers_not_run(search: Search, functions: list[Function]) -> list[str]:
    """The functions that repeat the search, as with more depth, or pass it to a helper."""
    around = {member.enclosing for member in search.members}
    names = []
    for function in functions:
        if function in search.members or plays_with_user(function):
            continue
        if function in around or any(site.loops for site in search.sites_in(function)):
            names.append(f"`{function.name}`")
    return names


def entry_called(search: Search, call: str) -> Function | None:
    names = {name_of(node) for node in ast.walk(ast.parse(call.strip()))}
    return next((entry for entry in search.entries() if entry.name in names), None)


def best_of(plans: Iterable[Plan | None]) -> Plan | None:
    """The first thorough plan. Otherwise one that shows a fault, or else the one that does best."""
    seen = []
    for plan in filter(None, plans):
        if plan.is_thorough:
            return plan
        seen.append(plan)
    return max(seen, key=lambda it: (it.shows_fault, it.fit.is_perfect, it.fit.score), default=None)
