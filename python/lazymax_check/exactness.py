"""Tells an exact search from one that guesses with its window, or has a budget of nodes.

Only an exact search must give the same result with its window forced open.
"""

from __future__ import annotations

import ast
import re

from .functions import Function, name_of
from .orderings import is_ordering
from .searches import Search


def uses_null_window(search: Search) -> bool:
    """Whether it computes a bound, as in `alpha + 1`."""
    return any(
        isinstance(argument, ast.BinOp) and search.mentions_score(argument, site.caller)
        for site in search.move_sites
        for argument in site.node.args
    )


def is_exact(search: Search) -> bool:
    """Whether it uses its window for cutoffs alone. A selective search also guesses with it."""
    if uses_null_window(search) or has_budget(search):
        return False
    return all(
        is_exact_use(search, function, node)
        for function in search.recursion
        for node in function.nodes()
    )


def has_budget(search: Search) -> bool:
    """Whether it tests a count of its work. With fewer cutoffs, it then rightly gives up sooner."""
    helpers = [it for member in search.recursion for site in member.calls for it in site.callees]
    nodes = [node for function in dict.fromkeys(helpers) for node in function.nodes()]
    steps = [node for node in nodes if isinstance(node, ast.AugAssign)]
    added = {ast.unparse(it.target) for it in steps if isinstance(it.op, ast.Add)}
    taken = {ast.unparse(it.target) for it in steps if isinstance(it.op, ast.Sub)}
    declarations = [it for it in nodes if isinstance(it, (ast.Global, ast.Nonlocal))]
    shared = {name for declaration in declarations for name in declaration.names}
    # What is both added to and taken from is a part of the game, such as a heap of sticks.
    counts = {it for it in added ^ taken if it in shared or is_fixed_part(it)}
    tests = [node for node in nodes if isinstance(node, ast.Compare) and not is_periodic(node)]
    return any(ast.unparse(part) in counts for test in tests for part in ast.walk(test))


def is_fixed_part(target: str) -> bool:
    """Whether it is like `self.nodes` or `stats["nodes"]`, and not like `pits[index]`."""
    return bool(re.fullmatch(r"\w+(\.\w+|\['\w+'\]|\[0\])+", target))


def is_periodic(test: ast.Compare) -> bool:
    """Whether it is like `nodes % 1000 == 0`, with which a search reports or reads the clock."""
    return isinstance(test.left, ast.BinOp) and isinstance(test.left.op, (ast.Mod, ast.BitAnd))


def is_exact_use(search: Search, function: Function, node: ast.AST) -> bool:
    if isinstance(node, ast.Compare) and is_ordering(node):
        operands = [node.left, *node.comparators]
    elif isinstance(node, ast.Call):
        operands = node.args
    else:
        return True
    window = search.window_of(function)
    if not any(name_of(part) in window for it in operands for part in ast.walk(it)):
        return True
    if isinstance(node, ast.Call):
        is_own = any(site.node is node for site in search.sites_in(function))
        return is_own or name_of(node.func) in ("max", "min", "print", "format", "str")
    has_margin = any(isinstance(operand, ast.BinOp) for operand in operands)
    return not has_margin and all(search.mentions_score(it, function) for it in operands)
