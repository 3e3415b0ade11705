"""Rewrites a root that deepens step by step, so that it searches its moves once, at one depth."""

from __future__ import annotations

import ast

from .dataflow import arguments_of, variables_in
from .functions import CallSite, name_of
from .searches import DEPTH_NAME, Search

# The last of the first few depths, which is deep enough for cutoffs and quick on a real game.
ONE_DEPTH = "[each_depth_ for each_depth_, _ in zip(DEPTHS, range(5))][-1:]"


def keep_one_depth(search: Search) -> None:
    """Changes the syntax tree. The loop over depths no longer counts as a loop over moves."""
    sites = [site for site in search.move_sites if site.caller in search.roots and deepens(site)]
    for loop in {site.loops[0] for site in sites}:
        assert isinstance(loop, ast.For)
        depths = ast.parse(ONE_DEPTH.replace("DEPTHS", ast.unparse(loop.iter)), mode="eval").body
        for node in ast.walk(depths):
            ast.copy_location(node, loop.iter)
        loop.iter = depths
        search.deepens = True
    for site in sites:
        site.loops = site.loops[1:]


def deepens(site: CallSite) -> bool:
    """Whether the outer of its loops counts the depth that it passes to the search."""
    outer = site.loops[0] if len(site.loops) > 1 else None
    if not isinstance(outer, ast.For) or not isinstance(outer.iter, ast.Call):
        return False
    depths = [it for name, it in arguments_of(site).items() if DEPTH_NAME.fullmatch(name)]
    is_passed = any(name_of(outer.target) in variables_in(depth) for depth in depths)
    return is_passed and name_of(outer.iter.func) in ("range", "xrange", "count")
