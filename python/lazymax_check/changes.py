"""Tells which statements may change an object, and which object that is."""

from __future__ import annotations

import ast
import re

from .functions import name_of

# The functions that a search calls for itself, and that change no game.
HARMLESS = ("max", "min", "print")
COUNTER_NAME = re.compile(r".*(node|count|call).*", re.IGNORECASE)
COPY_NAME = re.compile(r".*(copy|clone).*", re.IGNORECASE)
UNDO_NAME = re.compile(r"_*(undo|unmake|unmove|unplay|unplace|take_?back).*", re.IGNORECASE)


def changed_part(node: ast.AST) -> ast.expr | None:
    """The element or attribute that an assignment sets, as in `board[row][column] = 'X'`."""
    if isinstance(node, ast.Assign):
        targets = [part for target in node.targets for part in getattr(target, "elts", [target])]
    else:
        targets = [node.target] if isinstance(node, ast.AugAssign) else []
    return next((it for it in targets if isinstance(it, (ast.Subscript, ast.Attribute))), None)


def name_called_by(statement: ast.AST) -> str:
    """The name of the function, if the statement is a call and nothing else."""
    call = statement.value if isinstance(statement, ast.Expr) else None
    return name_of(call.func) if isinstance(call, ast.Call) else ""


def is_change(node: ast.AST) -> bool:
    """Whether it is a statement that may change an object, and is no mere count or print."""
    if isinstance(node, ast.AugAssign) and COUNTER_NAME.fullmatch(name_of(node.target)):
        return False
    is_call = name_called_by(node) not in ("", *HARMLESS)
    return is_call or isinstance(node, ast.Delete) or changed_part(node) is not None


def changed_by(change: ast.AST) -> ast.AST | None:
    """What a change works on: the receiver of a method, or the first argument of a function."""
    call = change.value if isinstance(change, ast.Expr) else None
    if not isinstance(call, ast.Call):
        return changed_part(change)
    return call.func if isinstance(call.func, ast.Attribute) else next(iter(call.args), None)


def root_of(part: ast.AST | None) -> str:
    """The `board` of `board.cells[3]`."""
    while isinstance(part, (ast.Attribute, ast.Subscript)):
        part = part.value
    return part.id if isinstance(part, ast.Name) else ""


def has_call(node: ast.AST) -> bool:
    """Whether it calls anything that may change a game."""
    calls = (part for part in ast.walk(node) if isinstance(part, ast.Call))
    return any(name_of(call.func) not in HARMLESS for call in calls)


def copies(node: ast.AST) -> bool:
    return any(COPY_NAME.fullmatch(name_of(part)) for part in ast.walk(node))
