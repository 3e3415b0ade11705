"""The loop in which a search goes through its moves, as its code shows it."""

from __future__ import annotations

import ast

from .dataflow import derived_from, ends_before, values_of, variables_in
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

    def may_make_move(self) -> bool:
        """Whether something before the call may change the game in place."""
        for node in self.before:
            is_call = isinstance(node, ast.Call) and name_of(node.func) != "print"
            if (is_call or changed_part(node)) and variables_in(node) & self.from_move:
                return True
        return False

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
