"""Says why a file cannot be judged: what was tried, and what the user can do."""

from __future__ import annotations

import ast
import builtins

from .code_faults import findings_in
from .fit import SearchesOneMove
from .functions import Function, name_of
from .planner import Attempt
from .program import Program
from .real_game import RealGameReport
from .replies import Message

MAX_ATTEMPTS_SHOWN = 6


def refusal(
    message: str, failure: str = "no-answer", output: str = "", hint: str | None = None
) -> Message:
    return {
        "lazymax": "refusal",
        "failure": failure,
        "message": message,
        "output": output,
        "hint": hint,
    }


def refusal_after(program: Program, attempts: list[Attempt], has_call: bool) -> Message:
    lines = []
    # Of the guesses for one function, the first is the likeliest.
    firsts = {(it.call.split("(")[0], "left out" in it.call): it for it in reversed(attempts)}
    for attempt in list(reversed(firsts.values()))[-MAX_ATTEMPTS_SHOWN:]:
        reason = str(attempt.error)
        if has_call:
            lines += [f"It tried {attempt.call}:", reason]
        else:
            lines.append(f"It tried {attempt.call}: {reason.splitlines()[-1]}")
    if program.first_error:
        lines.append(f"As the file was loaded, {program.first_error}")
    if not attempts and (call := method_called_without_self(program)):
        name = name_of(call.func)
        message = f"line {call.lineno} calls `{name}`, which is a method, with no `self`"
        return refusal(message, "crash", hint=f"write self.{name}(…)")
    if not attempts and program.searches:
        name = program.searches[0].recursion[0].name
        message = f"`{name}` is defined inside another function, where no call can reach it"
        return refusal(message, hint="move it to the top level of the file")
    if not attempts:
        functions = [signature(it) for it in program.functions if it.enclosing is None]
        lines.append(f"The file defines {', '.join(functions[:12]) or 'no function'}.")
        message = "it has no recursive function that compares the values of moves"
        hint = "give a --call that passes `tree` or `node` to the search"
        return refusal(message, output="\n".join(lines), hint=hint)
    message, hint = cause_and_hint(program, attempts[-1], has_call)
    return refusal(message, attempts[-1].error.failure, "\n".join(lines), hint)


def cause_and_hint(program: Program, last: Attempt, has_call: bool) -> tuple[str, str]:
    if has_call:
        return (
            "the call gives no value or move that can be judged",
            "mend the call, or leave out --call, and lazymax looks for one",
        )
    if findings := findings_in(program.searches[0], RealGameReport()):
        return findings[0].text, findings[0].advice
    if isinstance(last.error, SearchesOneMove):
        return (
            "it stops after the first move of the root",
            "check that it starts with α below β, and does not return inside its loop",
        )
    return (
        "lazymax has found no call that gives a value or a move",
        "give --call what starts the search, on its own game or on `tree` or `node`",
    )


def method_called_without_self(program: Program) -> ast.Call | None:
    methods = {function.name for function in program.functions if function.is_method}
    undefined = methods - set(program.scope) - set(dir(builtins))
    calls = (node for node in ast.walk(program.syntax) if isinstance(node, ast.Call))
    return next(
        (it for it in calls if isinstance(it.func, ast.Name) and it.func.id in undefined), None
    )


def signature(function: Function) -> str:
    return f"{function.name}({', '.join(function.parameters)})"
