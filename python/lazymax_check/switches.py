"""Finds a switch such as `prune`, which turns an alpha-beta into a minimax when it is off."""

from __future__ import annotations

import ast

from .code_style import tests_of_scores
from .dataflow import is_passed_on, tests_around
from .findings import Finding
from .functions import CallSite, name_of
from .searches import Search


def switch_of(search: Search) -> str | None:
    """The variable or attribute without which none of its cutoffs runs."""
    guards = [
        guards_of(cutoff, site)
        for site in search.inner_sites()
        for cutoff in tests_of_scores(search, site)
        if isinstance(cutoff.body[-1], (ast.Break, ast.Return))
    ]
    return min(set.intersection(*guards), default=None) if guards else None


def guards_of(cutoff: ast.If, site: CallSite) -> set[str]:
    """The names that must be true for the cutoff, and are the same at each ply."""
    conditions: list[ast.expr] = []
    for test in [cutoff.test, *tests_around(cutoff, site.loops[0])]:
        is_conjunction = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And)
        conditions += getattr(test, "values", []) if is_conjunction else [test]
    names = {name_of(condition) for condition in conditions} - {""}
    return {name for name in names if is_passed_on(name, site)}


def switched_off(switch: str) -> Finding:
    return Finding(
        f"it cuts off only if `{switch}` is true, and lazymax has run it without cutoffs",
        f"give a --call that sets `{switch}`",
    )
