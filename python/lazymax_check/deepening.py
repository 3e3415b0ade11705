"""Finds the loop in which a root searches its moves at one depth after another."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .dataflow import arguments_of, ends_before, holds, stored_by, variables_in
from .findings import Finding, in_line
from .functions import CallSite, name_of
from .orderings import is_ordering
from .searches import DEPTH_NAME, Search

COUNTERS = ("range", "xrange", "count")


def find_depth_loops(search: Search) -> None:
    """Moves each loop over depths from its call's loops over moves to `search.depth_loops`."""
    for site in search.move_sites:
        if site.caller in search.roots and (loop := depth_loop_of(site)):
            search.depth_loops[site] = loop
            site.loops = site.loops[1:]


def depth_loop_of(site: CallSite) -> ast.For | None:
    """The outer of its loops, if that counts the depth which it passes to the search."""
    outer = site.loops[0] if len(site.loops) > 1 else None
    if not isinstance(outer, ast.For) or not isinstance(outer.iter, ast.Call):
        return None
    depths = [it for name, it in arguments_of(site).items() if DEPTH_NAME.fullmatch(name)]
    is_passed = any(name_of(outer.target) in variables_in(depth) for depth in depths)
    return outer if is_passed and name_of(outer.iter.func) in COUNTERS else None


def scores_kept_between_depths(search: Search) -> Iterator[Finding]:
    """An α or a best value that is set before the first depth only. One depth cannot show that."""
    for site, depth_loop in search.depth_loops.items():
        move_loop = site.loops[0]
        in_moves = list(ast.walk(move_loop))
        in_depths = [node for node in ast.walk(depth_loop) if not holds(move_loop, node)]
        at_start = [node for node in site.caller.nodes() if ends_before(node, depth_loop)]
        kept = (stored_by(at_start) & stored_by(in_moves)) - stored_by(in_depths)
        uses = [site.node, *filter(is_ordering, in_moves)]
        compared = {name for use in uses for name in variables_in(use)}
        for name in sorted(kept & compared & search.scores[site.caller]):
            yield in_line(
                depth_loop.lineno,
                f"starts each depth with the `{name}` of the depth before",
                f"set `{name}` anew for each depth",
            )
