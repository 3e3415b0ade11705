"""Follows values through the assignments of one function, without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterable

from .functions import CallSite, Function, place_of
from .searches import flow_of, names_stored


def variables_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def derived_from(names: set[str], nodes: Iterable[ast.AST]) -> set[str]:
    """`names`, and every variable that one of `nodes` sets from them."""
    flows = [flow_of(node) for node in nodes]
    derived = set(names)
    known = 0
    while known < len(derived):
        known = len(derived)
        for targets, value in flows:
            if value is not None and variables_in(value) & derived:
                derived |= names_stored(targets)
    return derived


def inputs_of(code: list[ast.AST], function: Function) -> set[str]:
    """The variables on which `code` depends, through assignments and the tests around those."""
    inputs = {name for node in code for name in variables_in(node)}
    # These are passed on the way to `code` in any case.
    own_tests = tests_around(code[0], function.node)
    known = 0
    while known < len(inputs):
        known = len(inputs)
        for node in function.nodes():
            targets, value = change_by(node)
            if value is not None and names_stored(targets) & inputs:
                tests = [it for it in tests_around(node, function.node) if it not in own_tests]
                inputs |= {name for part in [value, *tests] for name in variables_in(part)}
    return inputs


def change_by(node: ast.AST) -> tuple[list[ast.expr], ast.AST | None]:
    """As `flow_of`, but it knows `extend` too, and leaves out the variables of loops."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and node.args:
        if node.func.attr == "extend":
            return [node.func.value], node.args[0]
    return ([], None) if isinstance(node, ast.For) else flow_of(node)


def values_of(name: str, function: Function) -> list[ast.AST]:
    """The expressions that `function` puts into the variable `name`."""
    values = []
    for node in function.nodes():
        targets, value = flow_of(node)
        variables = [part for target in targets for part in ast.walk(target) if is_stored(part)]
        if value is not None and any(variable_named(it, name) for it in variables):
            values.append(value)
    return values


def assignments_in(node: ast.AST) -> list[tuple[ast.expr, ast.expr]]:
    """Each target of an assignment with its expression. `a, b = 1, 2` has two."""
    if isinstance(node, ast.AnnAssign) and node.value:
        return [(node.target, node.value)]
    if not isinstance(node, ast.Assign):
        return []
    if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
        return list(zip(node.targets[0].elts, node.value.elts))
    return [(node.targets[0], node.value)]


def returned_by(nodes: Iterable[ast.AST]) -> list[ast.expr]:
    """What the `return` statements among `nodes` give."""
    return [node.value for node in nodes if isinstance(node, ast.Return) and node.value]


def parts_returned_by(nodes: Iterable[ast.AST]) -> list[ast.expr]:
    """What the `return` statements among `nodes` give. A tuple counts as its parts."""
    return [part for result in returned_by(nodes) for part in getattr(result, "elts", [result])]


def stored_by(nodes: Iterable[ast.AST]) -> set[str]:
    """The variables and attributes that `nodes` set."""
    return names_stored(target for node in nodes for target in flow_of(node)[0])


def own_variables(function: Function) -> set[str]:
    stored = {it.id for it in function.nodes() if isinstance(it, ast.Name) and is_stored(it)}
    return stored | set(function.parameters)


def is_stored(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def variable_named(node: ast.AST | None, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def arguments_of(site: CallSite) -> dict[str, ast.expr]:
    """What the call passes to the first function that it may call."""
    return site.passed_to(site.callees[0])


def is_passed_on(name: str, site: CallSite) -> bool:
    """Whether the child gets the same value for this variable."""
    is_of_enclosing_function = name not in site.caller.parameters
    is_same = is_of_enclosing_function or variable_named(arguments_of(site).get(name), name)
    return is_same and not values_of(name, site.caller)


def tests_around(inner: ast.AST, outer: ast.AST) -> list[ast.expr]:
    """The test of each `if` within `outer` that decides whether `inner` runs."""
    choices = [node for node in ast.walk(outer) if isinstance(node, (ast.If, ast.IfExp))]
    return [it.test for it in choices if holds(it, inner) and not holds(it.test, inner)]


def holds(outer: ast.AST, inner: ast.AST) -> bool:
    return any(part is inner for part in ast.walk(outer))


def ends_before(node: ast.AST, other: ast.AST) -> bool:
    """Whether `node` stands wholly before `other` in the text."""
    if not isinstance(node, (ast.stmt, ast.expr)) or not isinstance(other, (ast.stmt, ast.expr)):
        return False
    return place_of(node)[2:] <= place_of(other)[:2]
