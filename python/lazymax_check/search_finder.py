"""Finds the searches of a file: recursive functions that compare the results of their calls."""

from __future__ import annotations

import ast
import re

from .functions import Function, name_of
from .orderings import compares, has_helper_pick
from .roots import add_callers
from .searches import Search, find_scores, flow_of

MOVE_NAME = re.compile(
    r"_*((best|next|chosen|ai)_?(move|action|col.*)|choice|ans.*)", re.IGNORECASE
)


def searches_in(functions: list[Function]) -> list[Search]:
    """The searches, with the one that is most like an alpha-beta first."""
    reachable = {function: reachable_from(function) for function in functions}
    searches: list[Search] = []
    for function in functions:
        is_known = any(function in search.recursion for search in searches)
        if function in reachable[function] and not is_known:
            cycle = [it for it in functions if function in reachable[it]]
            searches.append(search_of([it for it in cycle if it in reachable[function]]))
    searches = list(filter(picks_among_results, searches))
    recursive = {function for search in searches for function in search.recursion}
    for search in searches:
        add_callers(search, [it for it in functions if it not in recursive and not it.is_replaced])

    def likelihood(search: Search) -> tuple[bool, ...]:
        others = recursive - set(search.recursion)
        text = " ".join(ast.unparse(function.node).lower() for function in search.recursion)
        return (
            "alpha" in text or "beta" in text,
            any(search.window_of(function) for function in search.recursion),
            # A quiescence search is called by the main one.
            not any(search.recursion[0] in reachable[other] for other in others),
            "max" in text,
        )

    return sorted(searches, key=likelihood, reverse=True)


def picks_among_results(search: Search) -> bool:
    return any(compares(search, it) or has_helper_pick(search, it) for it in search.recursion)


def find_outputs(search: Search, module: ast.Module) -> None:
    """An output is named like a move, is set in the recursion, and is read outside it."""
    inside = {node for function in search.recursion for node in function.nodes()}
    shared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
    stored = set()
    for target in (target for node in inside for target in flow_of(node)[0]):
        is_attribute = isinstance(target, ast.Attribute) and name_of(target.value) == "self"
        if is_attribute or name_of(target) in shared:
            stored.add(name_of(target))
    outside = [node for node in ast.walk(module) if node not in inside]
    read = {name_of(it) for it in outside if isinstance(getattr(it, "ctx", None), ast.Load)}
    if not search.roots:
        search.outputs = sorted(name for name in stored & read if MOVE_NAME.fullmatch(name))


def reachable_from(start: Function) -> set[Function]:
    found: set[Function] = set()
    waiting = [start]
    while waiting:
        called = {callee for site in waiting.pop().calls for callee in site.callees}
        waiting.extend(called - found)
        found |= called
    return found


def search_of(recursion: list[Function]) -> Search:
    search = Search(recursion)
    sites = [site for function in recursion for site in search.sites_in(function)]
    # A search with no loop has one call for the left child and one for the right.
    search.move_sites = [site for site in sites if site.loops] or sites
    find_scores(search)
    return search
