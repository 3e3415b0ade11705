"""Finds the functions around a recursion: those that pick the move, and those that start it."""

from __future__ import annotations

import ast

from .changes import changed_by, is_change, root_of
from .dataflow import assignments_in, parts_returned_by, variables_in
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
    elif has_helper_pick(search, function) or returns_a_move(search, function, sites):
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


def returns_a_move(search: Search, function: Function, sites: list[CallSite]) -> bool:
    """Whether it returns a move that it has picked by testing one value against another."""
    loops = [loop for site in sites for loop in site.loops if isinstance(loop, ast.For)]
    tests = [node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.If)]
    moves = names_stored(loop.target for loop in loops)
    picks = [test for test in tests if weighs_two_scores(search, function, test.test)]
    picked = [node for test in picks for node in ast.walk(test)]
    choices = set()
    for node in picked:
        stored = [target for target, value in assignments_in(node) if is_made_of(moves, value)]
        choices |= names_stored(stored)
    returns_at_once = any(is_made_of(moves, part) for part in parts_returned_by(picked))
    returns_later = any(name_of(part) in choices for part in parts_returned_by(function.nodes()))
    return returns_at_once or returns_later


def weighs_two_scores(search: Search, function: Function, test: ast.expr) -> bool:
    """Whether it has `value == best`, `better(value, best)` or the like. `value == 1` is not."""
    for node in ast.walk(test):
        if isinstance(node, (ast.Compare, ast.Call)):
            operands = node.args if isinstance(node, ast.Call) else [node.left, *node.comparators]
            if len(operands) == 2 and all(search.mentions_score(it, function) for it in operands):
                return True
    return False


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
