"""Recognises the tests of whose turn it is that must change their answer at each ply."""

from __future__ import annotations

import ast

from .dataflow import arguments_of, own_variables, values_of, variable_named, variables_in
from .functions import Function
from .searches import Search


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
