"""Reads which position a search lists its moves for, and which it passes on.

A grafted tree gives each call the right child, whatever position the call was given.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .dataflow import arguments_of, values_of, variables_in
from .findings import Finding, in_line
from .functions import name_of
from .move_loop import MoveLoop, move_loops
from .searches import Search

MOVES_NAME = re.compile(r".*(moves|actions)", re.IGNORECASE)


def moves_never_made(search: Search) -> Iterator[Finding]:
    """A call that is given its own node's position again, in place of the child's."""
    loops = move_loops(search)
    for loop in loops:
        if loop.passes_move() or loop.may_make_move():
            continue
        positions = loop.parameters_listed_from()
        passed = [name_of(it) for it in arguments_of(loop.site).values()]
        position = next((name for name in passed if name in positions), None)
        if position is None or values_of(position, loop.site.caller):
            continue
        move = ", ".join(sorted(loop.moves))
        yield in_line(
            loop.site.node.lineno,
            f"searches `{position}` again, and nothing there depends on `{move}`",
            "pass the position after the move to the recursive call",
            # A generator could make each move as it yields it.
            is_certain=leaves_board_alone(loop)
            or any(it.passes_move() and is_alike(it, loop) for it in loops),
        )


def leaves_board_alone(loop: MoveLoop) -> bool:
    """Whether the moves come from a function of the file that gives a list, or plays on copies."""
    sites = [it for it in loop.site.caller.calls if it.node is loop.loops[-1].iter]
    nodes = [node for site in sites for callee in site.callees for node in callee.nodes()]
    is_generator = any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes)
    builds_list = not is_generator and any(name_of(node) == "append" for node in nodes)
    return builds_list or any(name_of(node) == "deepcopy" for node in nodes)


def is_alike(loop: MoveLoop, other: MoveLoop) -> bool:
    """Whether the two loops get their moves in the same way."""
    return ast.unparse(loop.loops[-1].iter) == ast.unparse(other.loops[-1].iter)


def moves_of_the_root(search: Search) -> Iterator[Finding]:
    """A loop that asks the first position for its moves, while the search plays on copies."""
    starts = [site for function in search.wrappers for site in search.sites_in(function)]
    for loop in move_loops(search):
        for name, child in arguments_of(loop.site).items():
            roots = [arguments_of(it).get(name) for it in starts]
            root_names = {ast.unparse(it) for it in roots if isinstance(it, ast.Attribute)}
            if name_of(child) == name or ast.unparse(child) in root_names:
                continue
            for listing in loop.listed_from():
                asked = position_asked_for_moves(listing)
                if asked in root_names and name not in variables_in(listing):
                    yield in_line(
                        loop.loops[0].lineno,
                        f"goes through the moves of `{asked}`, which is the first position",
                        f"take the moves from `{name}`, unless every position has the same moves",
                    )


def position_asked_for_moves(listing: ast.AST) -> str | None:
    """The `game` of `game.legal_moves()`."""
    method = listing.func if isinstance(listing, ast.Call) else listing
    is_listing = isinstance(method, ast.Attribute) and MOVES_NAME.fullmatch(method.attr)
    return ast.unparse(method.value) if isinstance(method, ast.Attribute) and is_listing else None
