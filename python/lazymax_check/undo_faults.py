"""Reads whether a search that plays on one board takes each move back.

A grafted tree pays no heed to the board, so it hides a move that stays there.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .dataflow import (
    arguments_of,
    ends_before,
    holds,
    tests_around,
    values_of,
    variable_named,
    variables_in,
)
from .findings import Finding, in_line
from .functions import name_of
from .move_loop import (
    MoveLoop,
    changed_by,
    changed_part,
    is_change,
    move_loops,
    name_called_by,
    root_of,
)
from .searches import Search

MAKE_NAME = re.compile(r"_*(make|do|play|push|apply|drop|place)(_?(move|action|piece))?", re.I)
UNDO_NAME = re.compile(r"_*(undo|unmake|unmove|unplay|unplace|take_?back).*", re.IGNORECASE)
BOARD_NAME = re.compile(r"(game|current|new|temp)?_?(board|state|game|grid|position)", re.I)
COPY_NAME = re.compile(r".*(copy|clone).*", re.IGNORECASE)


def moves_left_at_cutoffs(search: Search) -> Iterator[Finding]:
    """A cutoff that leaves the loop before the move is taken back."""
    for loop in move_loops(search):
        undos = [it for it in loop.site.caller.nodes() if is_undo(it, loop)]
        if not search.is_inner(loop.site) or not undos or may_clean_up(loop):
            continue
        if any(is_on_own_copy(undo, loop) for undo in undos):
            continue
        for cutoff in cutoffs_after_call(loop):
            if not any(may_run_at(cutoff, undo, loop) for undo in undos):
                yield in_line(
                    cutoff.lineno,
                    "cuts off before the move is taken back, so the move stays on the board",
                    "take the move back right after the recursive call",
                    is_certain=all(variables_in(undo) & shared_boards(loop) for undo in undos),
                )


def is_undo(node: ast.AST, loop: MoveLoop) -> bool:
    """Whether it comes after the call, and is named like an undo or resets what the move set."""
    if not isinstance(node, ast.stmt) or not ends_before(loop.site.node, node):
        return False
    names_board = any(is_board(name_of(part), loop) for part in ast.walk(node))
    if name := name_called_by(node):
        return bool(UNDO_NAME.fullmatch(name)) or (name == "pop" and names_board)
    cell = changed_part(node)
    cells_set = {ast.unparse(it) for it in map(changed_part, loop.before) if it}
    return names_board and isinstance(cell, ast.Subscript) and ast.unparse(cell) in cells_set


def is_board(name: str, loop: MoveLoop) -> bool:
    return bool(BOARD_NAME.fullmatch(name)) or loop.parameters_listed_from() == {name}


def is_on_own_copy(undo: ast.AST, loop: MoveLoop) -> bool:
    """Whether the node has made the board itself, so that nobody sees what stays on it."""
    boards = [name for name in variables_in(undo) if is_board(name, loop)]
    sources = [source for name in boards for source in values_of(name, loop.site.caller)]
    return any(not isinstance(source, (ast.Name, ast.Attribute)) for source in sources)


def may_clean_up(loop: MoveLoop) -> bool:
    """Whether a decorator, a `with` or a `finally` may put the board back."""
    function = loop.site.caller
    decorators = {name_of(it) for it in function.node.decorator_list}
    has_finally = any(isinstance(it, ast.Try) and it.finalbody for it in function.nodes())
    has_with = any(isinstance(it, ast.With) for it in function.nodes())
    return has_finally or has_with or bool(decorators - {"staticmethod", "classmethod"})


def cutoffs_after_call(loop: MoveLoop) -> Iterator[ast.stmt]:
    for node in loop.nodes:
        if isinstance(node, (ast.Return, ast.Break)) and ends_before(loop.site.node, node):
            tests = tests_around(node, loop.loops[0])
            if any(loop.search.mentions_score(test, loop.site.caller) for test in tests):
                yield node


def may_run_at(cutoff: ast.stmt, undo: ast.AST, loop: MoveLoop) -> bool:
    """Whether `undo` may run although the loop is left at `cutoff`."""
    if ends_before(undo, cutoff):
        return True
    # A call between the two may be an undo by another name.
    between = [
        it for it in loop.nodes if ends_before(loop.site.node, it) and ends_before(it, cutoff)
    ]
    if any(is_change(it) and variables_in(it) & variables_in(undo) for it in between):
        return True
    loops = [it for it in [loop.loops[0], *loop.nodes] if isinstance(it, (ast.For, ast.While))]
    left = max((it for it in loops if holds(it, cutoff)), key=lambda it: it.lineno)
    calls = [site.node for site in loop.search.move_sites if site.caller is loop.site.caller]
    is_for_later_call = any(ends_before(cutoff, it) and ends_before(it, undo) for it in calls)
    return isinstance(cutoff, ast.Break) and not holds(left, undo) and not is_for_later_call


def shared_boards(loop: MoveLoop) -> set[str]:
    """The names of a board that every node gets from its parent, and that nobody copies."""
    function = loop.site.caller
    if any(COPY_NAME.fullmatch(name_of(node)) for node in loop.search.nodes()):
        return set()
    boards = set()
    for name, argument in arguments_of(loop.site).items():
        is_own = name in function.parameters and not values_of(name, function)
        if not is_own or not is_board(name, loop) or not isinstance(argument, ast.Name):
            continue
        # After `child = board`, both are names of one board.
        sources = values_of(argument.id, function) or [argument]
        if all(variable_named(source, name) for source in sources):
            boards |= {name, argument.id}
    return boards


def moves_never_taken_back(search: Search) -> Iterator[Finding]:
    """A move that is made on the one board, in a search that changes nothing else."""
    loops = [loop for loop in move_loops(search) if search.is_inner(loop.site)]
    makes = [
        it
        for loop in loops
        for it in loop.before
        if isinstance(it, ast.stmt) and makes_move(it, loop)
    ]
    nodes = [node for function in search.recursion for node in function.nodes()]
    may_restore = any(is_change(node) and node not in makes for node in nodes)
    if (
        makes
        and not may_restore
        and not any(may_clean_up(it) or uses_board_later(it) for it in loops)
    ):
        yield in_line(
            makes[0].lineno,
            "makes a move that is never taken back, so it is still there for the next move",
            "take the move back after the recursive call, or make it on a copy of the board",
            is_certain=True,
        )


def makes_move(statement: ast.stmt, loop: MoveLoop) -> bool:
    """Whether it is like `board.push(move)` or `board[move] = "X"`, on a board that is kept."""
    cell = changed_part(statement)
    if not isinstance(cell, ast.Subscript) and not MAKE_NAME.fullmatch(name_called_by(statement)):
        return False
    changed = changed_by(statement)
    names = {name_of(part) for part in ast.walk(changed)} if changed else set()
    if root_of(changed) in loop.fresh_variables() | loop.moves:
        return False
    has_board = any(is_board(name, loop) or name in aliases_of_board(loop) for name in names)
    return has_board and bool(variables_in(cell or statement) & loop.from_move - {root_of(changed)})


def aliases_of_board(loop: MoveLoop) -> set[str]:
    """The variables that are passed on as the board."""
    arguments = arguments_of(loop.site).items()
    return {name_of(argument) for name, argument in arguments if is_board(name, loop)} - {""}


def uses_board_later(loop: MoveLoop) -> bool:
    """Whether the loop calls anything after the recursive call that may be an undo."""
    for node in loop.nodes:
        if ends_before(loop.site.node, node) and isinstance(node, ast.Call):
            if name_of(node.func) not in ("max", "min", "print"):
                return True
    return False
