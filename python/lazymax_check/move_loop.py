"""The loop in which a search goes through its moves, as its code shows it."""

from __future__ import annotations

import ast

from .dataflow import derived_from, ends_before, is_stored, values_of, variables_in
from .functions import CallSite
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
        self.after = [it for it in self.nodes if ends_before(site.node, it)]
        # The variables that hold the move, or something that was made from it.
        self.from_move = derived_from(self.moves, self.before)

    def passes_move(self) -> bool:
        """Whether the call gets the move, or something that was made or changed with it."""
        carriers = derived_from(self.from_move | self.changed_with_move(), self.before)
        return bool(variables_in(self.site.node) & carriers)

    def changed_with_move(self) -> set[str]:
        """The new variables on which the move may be made, as in `make_move(child, move)`."""
        statements = [it for it in self.before if isinstance(it, (ast.stmt, ast.Call))]
        uses = [variables_in(it) for it in statements if variables_in(it) & self.from_move]
        return {name for use in uses for name in use} & self.fresh_variables()

    def fresh_variables(self) -> set[str]:
        """The variables that each round sets anew. `child = board` only gives a second name."""
        stored = [it for it in self.nodes if isinstance(it, ast.Name) and is_stored(it)]
        assignments = [it for it in self.before if isinstance(it, ast.Assign)]
        aliases = [it.targets[0] for it in assignments if isinstance(it.value, ast.Name)]
        return {variable.id for variable in stored if variable not in aliases}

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


def inner_loops(search: Search) -> list[MoveLoop]:
    """The loops of the recursion, without those of the root."""
    sites = search.inner_sites()
    return [loop for loop in move_loops(search) if loop.site in sites]
