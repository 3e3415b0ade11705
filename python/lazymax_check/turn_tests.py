"""Reads how a search tells whose turn it is."""

from __future__ import annotations

import ast

from .code_style import is_negamax
from .dataflow import arguments_of, holds, own_variables, values_of, variable_named, variables_in
from .functions import Function
from .searches import DEPTH_NAME, Search


def alternates(test: ast.expr, search: Search, function: Function) -> bool:
    """Whether it is like `side == RED`, in a search that passes `not side` to every child."""
    if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
        return False
    variables = (variables_in(test) & own_variables(function)) - {"self"}
    if len(variables) != 1 or search.looping_functions() != {function}:
        return False
    [name] = variables
    is_operand = any(variable_named(it, name) for it in (test.left, *test.comparators))
    return is_operand and is_negated_at_each_ply(name, search, function)


def is_negated_at_each_ply(name: str, search: Search, function: Function) -> bool:
    if values_of(name, function):
        return False
    given = [arguments_of(site).get(name) for site in search.sites_in(function)]
    return all(isinstance(it, ast.UnaryOp) and variable_named(it.operand, name) for it in given)


def has_plain_turns(search: Search) -> bool:
    """Whether the code alone says who moves next, and has no case for a second move in a row."""
    sites = search.inner_sites()
    has_one_call_per_loop = len({site.loops[-1:] for site in sites}) == len(sites)
    if not has_one_call_per_loop or any(len(site.callees) > 1 for site in sites):
        return False
    if is_negamax(search) or len(search.looping_functions()) > 1:
        return True
    function = sites[0].caller
    return any(is_plain_flag(name, search, function) for name in function.parameters)


def is_plain_flag(name: str, search: Search, function: Function) -> bool:
    """Whether the parameter picks MAX or MIN, and the child's depends on nothing else."""
    choices = [it for it in function.nodes() if isinstance(it, (ast.If, ast.IfExp))]
    tests = [it.test for it in choices if it.orelse or holds(it, search.inner_sites()[0].node)]
    is_tested = any(variable_named(getattr(test, "left", test), name) for test in tests)
    if not is_tested or DEPTH_NAME.fullmatch(name) or name in search.window_of(function):
        return False
    given = [arguments_of(site).get(name) for site in search.inner_sites()]
    others = own_variables(function) - {name, "self"}
    return all(it is not None and not variables_in(it) & others for it in given)
