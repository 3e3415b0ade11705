"""Tells the code that orders the values of moves, as a search must do to pick the best."""

from __future__ import annotations

import ast

from .dataflow import own_variables, returned_by
from .functions import Function, name_of
from .searches import Search

ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
# The functions of Python and NumPy that compare their arguments, or the items of one.
ORDERING_FUNCTIONS = set(
    "max min sort sorted nlargest nsmallest heappush most_common "
    "argmax argmin argsort maximum minimum".split()
)


def compares(search: Search, function: Function) -> bool:
    """Whether `function` itself orders the values of children."""
    own_calls = [site.node for site in search.sites_in(function)]
    orderings = [it for it in function.nodes() if it not in own_calls and may_order(it, function)]
    return any(search.mentions_score(node, function) for node in orderings)


def has_helper_pick(search: Search, function: Function) -> bool:
    """Whether `function` hands the values of children to a helper that may pick one of them."""
    own_sites = search.sites_in(function)
    helpers = [site for site in function.calls if site not in own_sites and not site.loops]
    pickers = [site for site in helpers if may_pick(site.callees[0])]
    return any(search.mentions_score(site.node, function) for site in pickers)


def may_order(node: ast.AST, function: Function) -> bool:
    if isinstance(node, ast.Call):
        return name_of(node.func) in ORDERING_FUNCTIONS or is_chosen(node.func, function)
    return is_ordering(node)


def is_ordering(node: ast.AST) -> bool:
    """Whether it is a comparison such as `a < b` or `a >= b`."""
    return isinstance(node, ast.Compare) and isinstance(node.ops[0], ORDERINGS)


def is_chosen(called: ast.expr, caller: Function) -> bool:
    """Whether the function is chosen at run time, as in `pick = max if is_max else min`."""
    if isinstance(called, ast.Name):
        return called.id in own_variables(caller)
    return isinstance(called, (ast.IfExp, ast.Subscript))


def may_pick(helper: Function) -> bool:
    """Whether it orders something, and returns a result."""
    orders = any(may_order(node, helper) for node in helper.nodes())
    return orders and bool(returned_by(helper.nodes()))
