"""Reads whether the calls in a search fit the functions that they call.

With its game left out, a search never runs its helpers.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .dataflow import arguments_of, own_variables, variable_named, variables_in
from .findings import Finding, in_line
from .functions import CallSite, Function, name_of
from .searches import Search

WINDOW = {"alpha", "beta"}


def calls_that_cannot_work(search: Search) -> Iterator[Finding]:
    """A call of one of the file's functions with too many arguments, or too few."""
    for site in (site for function in search.recursion + search.roots for site in function.calls):
        callee = site.callees[0]
        if has_known_callee(site) and (misfit := misfit_of(site.node, callee)):
            yield in_line(
                site.node.lineno,
                f"calls `{callee.name}` {misfit}",
                f"make the call agree with the definition in line {callee.node.lineno}",
                is_certain=site in search.move_sites,
            )


def has_known_callee(site: CallSite) -> bool:
    """Whether it is sure which function is called, and with how many arguments."""
    call = site.node
    callee = site.callees[0]
    is_spread = any(isinstance(it, ast.Starred) for it in call.args)
    is_spread |= any(keyword.arg is None for keyword in call.keywords)
    is_wrapped = any(name_of(it) != "staticmethod" for it in callee.node.decorator_list)
    if is_spread or is_wrapped or callee.namesakes or name_of(call.func) != callee.name:
        return False
    if isinstance(call.func, ast.Attribute):
        is_by_class = callee.owner is not None and name_of(call.func.value) == callee.owner.name
        is_by_self = variable_named(call.func.value, "self") and callee.owner is site.caller.owner
        return is_by_self or (is_by_class and not callee.takes_self)
    return callee.name not in own_variables(site.caller)


def misfit_of(call: ast.Call, function: Function) -> str | None:
    """How the arguments fail to fit the parameters, in words."""
    if len(call.args) > len(function.parameters) and not function.node.args.vararg:
        return "with too many arguments"
    named = {keyword.arg for keyword in call.keywords}
    missing = [it for it in function.required_parameters[len(call.args) :] if it not in named]
    return f"with no argument for `{missing[0]}`" if missing else None


def bounds_out_of_place(search: Search) -> Iterator[Finding]:
    """A call that passes α or β to another parameter, although the function has one for each."""
    for site in search.move_sites:
        arguments = arguments_of(site)
        if not WINDOW <= set(arguments):
            continue
        for name, argument in arguments.items():
            given = name_of(argument.operand if isinstance(argument, ast.UnaryOp) else argument)
            is_displaced = any(name in variables_in(arguments[bound]) for bound in WINDOW)
            if given in WINDOW and name not in WINDOW and is_displaced:
                yield in_line(
                    site.node.lineno,
                    f"passes `{ast.unparse(argument)}` as `{name}`",
                    "put the arguments in the order of the parameters",
                )
