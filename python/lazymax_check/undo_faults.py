"""Reads whether a search that plays on one board takes each move back.

A grafted tree pays no heed to the board, so it hides a move that stays there.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .changes import (
    UNDO_NAME,
    changed_by,
    changed_part,
    has_call,
    is_change,
    name_called_by,
    root_of,
)
from .dataflow import (
    arguments_of,
    ends_before,
    holds,
    tests_around,
    values_of,
    variables_in,
)
from .findings import Finding, in_line
from .functions import name_of
from .move_loop import MoveLoop, inner_loops
from .searches import Search

MAKE_NAME = re.compile(r"_*(make|do|play|push|apply|drop|place)(_?(move|action|piece))?", re.I)
BOARD_NAME = re.compile(r"(game|current|new|temp)?_?(board|state|game|grid|position)", re.I)


def moves_left_at_cutoffs(search: Search) -> Iterator[Finding]:
    """A cutoff that leaves the loop before the move is taken back."""
    for loop in inner_loops(search):
        undos = [it for it in loop.after if is_undo(it, loop)]
        if not undos or may_clean_up(loop) or any(is_on_own_copy(it, loop) for it in undos):
            continue
        for cutoff in cutoffs_after_call(loop):
            if not any(may_run_at(cutoff, undo, loop) for undo in undos):
                yield in_line(
                    cutoff.lineno,
                    "cuts off before the move is taken back, so the move stays on the board",
                    "take the move back right after the recursive call",
                )


def moves_left_at_wins(search: Search) -> Iterator[Finding]:
    """A `return` between making a move and searching it, as for a move that wins at once."""
    for loop in inner_loops(search):
        undos = [it for it in loop.after if is_undo(it, loop)]
        makes = moves_made_in(loop)
        if not undos or not makes or may_clean_up(loop) or is_on_own_copy(undos[0], loop):
            continue
        # A later statement that looks like a move, as `board[cell] = " "` does, may be an undo.
        between = [it for it in loop.before if ends_before(makes[0], it)]
        returns = [it for it in between if isinstance(it, ast.Return)]
        may_undo = any(name_of(it) == "pop" or UNDO_NAME.fullmatch(name_of(it)) for it in between)
        if returns and not may_undo and not any(map(is_change, between)):
            yield in_line(
                returns[0].lineno,
                "returns before the move is taken back, so the move stays on the board",
                "take the move back before that `return`",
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
    """Whether each node has a board of its own, so that nobody sees what stays on it."""
    arguments = arguments_of(loop.site).items()
    if any(is_board(name, loop) and not name_of(argument) for name, argument in arguments):
        return True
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
    for node in loop.after:
        if isinstance(node, (ast.Return, ast.Break)):
            tests = tests_around(node, loop.loops[0])
            if any(loop.search.mentions_score(test, loop.site.caller) for test in tests):
                yield node


def may_run_at(cutoff: ast.stmt, undo: ast.AST, loop: MoveLoop) -> bool:
    """Whether `undo` may run although the loop is left at `cutoff`."""
    if ends_before(undo, cutoff):
        return True
    # A call on the way may be an undo by another name.
    on_the_way = [it for it in loop.after if ends_before(it, cutoff)]
    if isinstance(cutoff, ast.Break):
        on_the_way += code_after_loops(loop)
    if any(is_change(it) and variables_in(it) & variables_in(undo) for it in on_the_way):
        return True
    if isinstance(cutoff, ast.Return):
        return has_call(cutoff) and bool(variables_in(cutoff) & variables_in(undo))
    loops = [it for it in [loop.loops[0], *loop.nodes] if isinstance(it, (ast.For, ast.While))]
    left = max((it for it in loops if holds(it, cutoff)), key=lambda it: it.lineno)
    return not holds(left, undo)


def code_after_loops(loop: MoveLoop) -> list[ast.AST]:
    """What may run after the loop, without the other player's loop."""
    others = {node for other in inner_loops(loop.search) for node in other.nodes}
    later = [it for it in loop.site.caller.nodes() if ends_before(loop.loops[0], it)]
    return [node for node in later if node not in others]


def moves_never_taken_back(search: Search, is_seen: bool) -> Iterator[Finding]:
    """A move that is made on the board itself, in a search that changes nothing else.

    `is_seen` says whether a search of the real game has changed its position.
    """
    loops = inner_loops(search)
    for loop in loops:
        if may_clean_up(loop) or any(map(has_call, loop.after)) or sets_a_cell_twice(loop):
            return
    makes = [statement for loop in loops for statement in moves_made_in(loop)]
    changes = [
        node for function in search.recursion for node in function.nodes() if is_change(node)
    ]
    if makes and all(change in makes for change in changes):
        yield in_line(
            makes[0].lineno,
            "makes a move that is never taken back, so it is still there for the next move",
            "take the move back after the recursive call, or make it on a copy of the board",
            is_certain=is_seen,
        )


def sets_a_cell_twice(loop: MoveLoop) -> bool:
    """As a loop does that makes its move, copies the board for the child, and takes it back."""
    makes = [it for it in moves_made_in(loop) if isinstance(it, ast.Assign)]
    places = [(ast.unparse(it.targets[0]), *tests_around(it, loop.loops[0])) for it in makes]
    return len(set(places)) < len(places)


def moves_made_in(loop: MoveLoop) -> list[ast.stmt]:
    """The statements that make the move on a board which the next round of the loop has too."""
    statements = [it for it in loop.before if isinstance(it, ast.stmt)]
    return [it for it in statements if is_make(it, loop) and is_on_kept_board(it, loop)]


def is_make(statement: ast.stmt, loop: MoveLoop) -> bool:
    """Whether it is like `board.push(move)` or `board[move] = "X"`."""
    cell = changed_part(statement)
    move = loop.from_move - {root_of(changed_by(statement))}
    if isinstance(statement, ast.Assign) and isinstance(cell, ast.Subscript):
        is_mark = not has_call(statement.value) and not variables_in(statement.value) & move
        return is_mark and bool(variables_in(cell) & move)
    return bool(MAKE_NAME.fullmatch(name_called_by(statement)) and variables_in(statement) & move)


def is_on_kept_board(make: ast.stmt, loop: MoveLoop) -> bool:
    """Whether the move is made on the board that is searched, and not on a new one."""
    board = changed_by(make)
    if board is None or root_of(board) in loop.fresh_variables() | loop.moves:
        return False
    arguments = arguments_of(loop.site)
    for argument in arguments.values():
        is_new = name_of(argument) in loop.fresh_variables() | loop.moves
        is_derived = root_of(board) in variables_in(argument) and not name_of(argument)
        may_be_position = name_of(argument) in loop.from_move | variables_in(make)
        if is_derived or (is_new and may_be_position):
            return False
    passed = {name_of(argument) for name, argument in arguments.items() if is_board(name, loop)}
    names = {name_of(part) for part in ast.walk(board)} - {""}
    return any(is_board(name, loop) or name in passed for name in names)
