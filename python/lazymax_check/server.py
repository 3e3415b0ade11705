"""Talks to the `lazymax` binary, in lines of JSON that hold only ASCII.

1. Lazymax sends the request: the file, the call if there is one, the family of trees, the timeout.
2. The answer is a `plan`, or a `refusal` that says what was tried.
3. Then lazymax sends lists of trees. Each tree gets a line, up to the first failure in its list.
"""

from __future__ import annotations

import ast
import json
import os
import sys
from pathlib import Path
from typing import Any, TextIO

from .code_style import is_negamax, raises_alpha_at_max
from .limits import cap_memory, confine_to
from .plan import MISTAKES_OF_A_GUESS, Plan
from .planner import Planner
from .program import Program
from .refusals import refusal, refusal_after
from .replies import Message, replies
from .shapes import free_names
from .source import Unreadable
from .switches import switch_of, switched_off
from .trees import Family


def main() -> None:
    requests, answers = take_streams()
    request = json.loads(requests.readline())
    cap_memory()
    confine_to(os.getcwd())
    plan, message = planned(request)
    print(json.dumps(message), file=answers, flush=True)
    for line in requests if plan else ():
        assert plan is not None
        for reply in replies(plan, json.loads(line), request["timeout"]):
            print(json.dumps(reply), file=answers, flush=True)
    # The user's threads and exit handlers must not keep the process alive.
    os._exit(0)


def take_streams() -> tuple[TextIO, TextIO]:
    """Keeps the real streams, so that the user's `input` and `print` cannot disturb them."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")
    sys.excepthook = lambda kind, error, trace: os.write(2, ascii(error).encode())
    return requests, answers


def planned(request: dict[str, Any]) -> tuple[Plan | None, Message]:
    call = request["call"]
    if call is not None and (fault := fault_in(call)):
        return None, refusal(fault)
    if request["has_chance"] and free_names(call or "").isdisjoint(("tree", "node")):
        return None, refusal("chance nodes need a --call that uses `tree` or `node`")
    try:
        program = Program(Path(request["file"]), has_call=call is not None)
    except OSError as error:
        return None, refusal(f"it cannot be read: {error.strerror}")
    except Unreadable as error:
        return None, refusal(str(error), failure="crash")
    leaves = tuple(request["leaves"])
    family = Family(leaves, branching=request["branching"], depth=request["depth"])
    planner = Planner(program, family, request["timeout"])
    plan = planner.plan_without_call() if call is None else planner.plan_with_call(call)
    if plan is None:
        return None, refusal_after(program, planner.attempts, has_call=call is not None)
    return plan, description(program, plan, has_call=call is not None)


def fault_in(call: str) -> str | None:
    try:
        statements = ast.parse(call.strip()).body
    except SyntaxError as error:
        return f"--call is not valid Python: {error.msg}"
    if not statements or not isinstance(statements[-1], ast.Expr):
        return "--call must end in the expression that gives the result"
    return None


def description(program: Program, plan: Plan, has_call: bool) -> Message:
    searches = [plan.grafted] if plan.grafted else program.searches
    finding = plan.finding()
    switch = switch_of(searches[0]) if searches and not plan.fit.prunes else None
    if switch and (plan.is_without_game or not has_call):
        # The arguments are lazymax's own, so it has not tested the cutoffs.
        finding = finding or switched_off(switch)
    elif switch:
        plan.unsure_of.append("no-pruning")
        plan.hint_on_waste = f"It cuts off only if `{switch}` is true. Does this call set it?"
    has_right_updates = len(searches) == 1 and raises_alpha_at_max(searches[0])
    return {
        "lazymax": "plan",
        "call": plan.fit.driver.call,
        "method": plan.method,
        "reading": str(plan.fit.reading),
        "family": vars(plan.fit.family),
        "trust": plan.trust.value,
        "unsure_of": plan.unsure_of + (MISTAKES_OF_A_GUESS if plan.is_guess else []),
        "is_negamax": any(map(is_negamax, program.searches)) if program.searches else None,
        # Other faults behave just as swapped updates do, so the code has to decide.
        "ruled_out": ["swapped-updates"] if has_right_updates else [],
        "tries_depth_limit": plan.tries_depth_limit,
        "is_without_game": plan.is_without_game,
        "unseen": plan.unseen,
        "notes": program.notes + plan.notes,
        "hint_on_waste": plan.hint_on_waste,
        "real_positions": plan.real_game.positions,
        "finding": finding and vars(finding),
    }
