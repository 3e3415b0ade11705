"""Finds the functions around a recursion: those that pick the move, and those that start it."""

from __future__ import annotations

import ast

from .changes import changed_by, is_change, root_of
from .dataflow import assignments_in, variables_in
from .functions import CallSite, Function, name_of
from .orderings import compares, has_helper_pick
from .searches import DEPTH_NAME, Search, find_scores, names_stored


def add_callers(search: Search, outsiders: list[Function]) -> None:
    """Adds the roots and the wrappers, going outwards from the recursion."""
    above_a_root: set[Function] = set()
    for _ in range(3):
        for function in outsiders:
            sites = search.sites_in(function)
            if not sites or function in search.members or plays_with_user(function):
                continue
            is_above_root = any(set(site.callees) & above_a_root for site in sites)
            if not any(site.loops for site in sites):
                search.wrappers.append(function)
                above_a_root.update([function] if is_above_root else [])
            elif not is_above_root and add_root(search, function, outsiders):
                above_a_root |= {function, *search.move_pickers()}
    find_scores(search)


def add_root(search: Search, function: Function, outsiders: list[Function]) -> bool:
    """Adds `function` as a root, if it searches each move so that one of them can be picked."""
    sites = [site for site in search.sites_in(function) if site.loops]
    if not all(may_list_moves(site.loops[-1]) for site in sites):
        return False
    search.roots.append(function)
    find_scores(search)
    if compares(search, function):
        is_root = True
    elif plays_result(search, function, sites):
        is_root = False
    elif has_helper_pick(search, function) or returns_a_move(function, sites):
        is_root = True
    else:
        is_root = add_picker(search, function, outsiders)
    if is_root:
        search.move_sites += sites
    else:
        search.roots.remove(function)
    return is_root


def plays_result(search: Search, function: Function, sites: list[CallSite]) -> bool:
    """Whether the result of one search changes what the next is given, as in a game."""
    given = {name for site in sites for name in variables_in(site.node)}
    for node in (node for site in sites for node in ast.walk(site.loops[0])):
        changed = {root_of(changed_by(node))} if is_change(node) else set()
        changed |= {name_of(target) for target, _ in assignments_in(node)}
        if changed & given and search.mentions_score(node, function):
            return True
    return False


def returns_a_move(function: Function, sites: list[CallSite]) -> bool:
    """Whether it returns the variable of its loop over moves, or one that is set to that."""
    loops = [loop for site in sites for loop in site.loops if isinstance(loop, ast.For)]
    moves = names_stored(loop.target for loop in loops)
    for node in (node for loop in loops for node in ast.walk(loop)):
        for target, value in assignments_in(node):
            if isinstance(target, ast.Name) and is_made_of(moves, value):
                moves.add(target.id)
    results = [it.value for it in function.nodes() if isinstance(it, ast.Return) and it.value]
    parts = [part for result in results for part in getattr(result, "elts", [result])]
    return any(is_made_of(moves, part) for part in parts)


def is_made_of(moves: set[str], value: ast.expr) -> bool:
    """Whether it is like `move` or `(row, column)`."""
    is_plain = isinstance(value, (ast.Name, ast.Tuple, ast.List))
    return is_plain and bool(variables_in(value)) and variables_in(value) <= moves


def add_picker(search: Search, root: Function, outsiders: list[Function]) -> bool:
    """Adds the function that picks among the values which `root` gives, if there is one."""
    for caller in outsiders:
        if picks_from(root, caller, search):
            search.pickers[root] = caller
            if caller not in search.members:
                search.wrappers.append(caller)
            return True
    return False


def picks_from(root: Function, caller: Function, search: Search) -> bool:
    """Whether `caller` calls `root` outside any loop, and compares the values that it gets."""
    sites = [site for site in caller.calls if root in site.callees]
    if not sites or any(site.loops for site in sites) or plays_with_user(caller):
        return False
    with_caller = Search(search.recursion, roots=[root], wrappers=[caller])
    find_scores(with_caller)
    return compares(with_caller, caller)


def may_list_moves(loop: ast.AST) -> bool:
    """A loop over depths deepens the search, and a `while` plays a game."""
    if isinstance(loop, ast.For):
        return not DEPTH_NAME.fullmatch(name_of(loop.target))
    return not isinstance(loop, ast.While)


def plays_with_user(function: Function) -> bool:
    return any(name_of(node) in ("input", "raw_input") for node in function.nodes())
