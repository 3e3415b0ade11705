"""The loop in which a search goes through its moves, as its code shows it."""

from __future__ import annotations

import ast
import re

from .dataflow import derived_from, ends_before, holds, values_of, variables_in
from .functions import CallSite, name_of
from .searches import Search, names_stored


class MoveLoop:
    """The `for` loops around one call that searches a child."""

    def __init__(self, search: Search, site: CallSite, loops: list[ast.For]) -> None:
        self.search = search
        self.site = site
        self.loops = loops
        self.nodes = [node for statement in loops[0].body for node in ast.walk(statement)]
        self.moves = names_stored(loop.target for loop in loops)
        self.before = [it for it in self.nodes if ends_before(it, site.node)]
        # The variables that hold the move, or something that was made from it.
        self.from_move = derived_from(self.moves, self.before)

    def passes_move(self) -> bool:
        return bool(variables_in(self.site.node) & self.from_move)

    def may_change_game(self) -> bool:
        """Whether the loop may play in place, on something that the child can see."""
        changes = [it for it in self.nodes if is_change(it) and not holds(it, self.site.node)]
        if any(root_of(changed_by(it)) not in self.fresh_variables() for it in changes):
            return True
        # A move that is made within a test or a `with` is not followed.
        headers: list[ast.AST] = [it.test for it in self.nodes if isinstance(it, ast.If)]
        headers += [it for it in self.nodes if isinstance(it, ast.withitem)]
        calls = [it for header in headers for it in ast.walk(header) if isinstance(it, ast.Call)]
        later = [
            it for it in self.nodes if isinstance(it, ast.Call) and ends_before(self.site.node, it)
        ]
        return any(name_of(it.func) not in ("max", "min", "print") for it in calls + later)

    def fresh_variables(self) -> set[str]:
        """The variables to which each round of the loop gives a new object."""
        assignments = [it for it in self.nodes if isinstance(it, ast.Assign)]
        made = [it for it in assignments if not isinstance(it.value, (ast.Name, ast.Attribute))]
        return {it.id for node in made for it in node.targets if isinstance(it, ast.Name)}

    def listed_from(self) -> list[ast.AST]:
        """The expressions that list the moves, directly or through a variable."""
        lists: list[ast.AST] = [loop.iter for loop in self.loops]
        names = [it.id for it in lists if isinstance(it, ast.Name)]
        return lists + [value for name in names for value in values_of(name, self.site.caller)]

    def parameters_listed_from(self) -> set[str]:
        """The parameters on which the list of moves depends. The position is among them."""
        names = {name for listing in self.listed_from() for name in variables_in(listing)}
        return names & set(self.site.caller.parameters)


def move_loops(search: Search) -> list[MoveLoop]:
    found = []
    for site in search.move_sites:
        loops = [loop for loop in site.loops if isinstance(loop, ast.For)]
        if loops and len(loops) == len(site.loops):
            found.append(MoveLoop(search, site, loops))
    return found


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
    if isinstance(node, ast.AugAssign) and re.search("node|count|call", name_of(node.target)):
        return False
    is_call = name_called_by(node) not in ("", "print")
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
