"""Reads for which player a search makes its moves and scores its leaves.

A grafted tree changes turns and scores leaves by itself, so it hides a fault in either.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .code_style import is_negamax
from .dataflow import arguments_of, tests_around, values_of, variable_named, variables_in
from .findings import Finding, in_line
from .functions import CallSite, Function, name_of, walk_with_loops
from .move_loop import MoveLoop, move_loops
from .searches import Search

PLAYER_NAME = re.compile(r".*(player|colou?r|side|piece|symbol|mark).*", re.IGNORECASE)
FLAG_NAME = re.compile(r".*(max|min|^is).*", re.IGNORECASE)


def players_of(function: Function) -> list[str]:
    """The parameters that name a player, and are no flag for MAX or MIN."""
    names = filter(PLAYER_NAME.fullmatch, function.parameters)
    return [name for name in names if not FLAG_NAME.fullmatch(name)]


def inner_sites(search: Search) -> list[CallSite]:
    return [site for site in search.move_sites if search.is_inner(site)]


def is_passed_on(name: str, site: CallSite) -> bool:
    """Whether the child gets the same value for this parameter."""
    return variable_named(arguments_of(site).get(name), name) and not values_of(name, site.caller)


def one_player_moves(search: Search) -> Iterator[Finding]:
    """A search whose MAX and MIN loops both move for the player that it was started with."""
    loops = [loop for loop in move_loops(search) if search.is_inner(loop.site)]
    if len(loops) < 2 or len({uses_of_game(loop) for loop in loops}) > 1:
        return
    for name in players_of(loops[0].site.caller):
        is_fixed = all(is_passed_on(name, site) for site in inner_sites(search))
        if is_fixed and is_only_player(name, loops[0]):
            yield in_line(
                loops[0].site.node.lineno,
                f"passes `{name}` on unchanged, so MAX and MIN both move as that player",
                "pass the other player to the recursive call",
            )


def calls_for_move(loop: MoveLoop) -> list[ast.Call]:
    """The calls that list the moves, or make one."""
    listing = [node for it in loop.listed_from() for node in ast.walk(it)]
    arguments = [node for it in arguments_of(loop.site).values() for node in ast.walk(it)]
    return [it for it in listing + loop.before + arguments if isinstance(it, ast.Call)]


def uses_of_game(loop: MoveLoop) -> tuple[str, ...]:
    return tuple(map(ast.unparse, calls_for_move(loop)))


def is_only_player(name: str, loop: MoveLoop) -> bool:
    """Whether the moves are made for `name`, and nothing else says whose turn it is."""
    calls = [it for it in calls_for_move(loop) if any(variable_named(a, name) for a in it.args)]
    given = {name_of(argument) for call in calls for argument in call.args} - {name}
    others = [it for it in given if PLAYER_NAME.fullmatch(it) or FLAG_NAME.fullmatch(it)]
    return bool(calls) and not others


def leaves_scored_for_mover(search: Search) -> Iterator[Finding]:
    """A search with MAX and MIN that scores a leaf for whoever is to move there."""
    if is_negamax(search) or len(search.looping_functions()) != 1:
        return
    [function] = search.looping_functions()
    flags = {name for name in function.parameters if FLAG_NAME.fullmatch(name)}
    flags = {
        name for name in flags if not any(is_passed_on(name, it) for it in inner_sites(search))
    }
    for name in players_of(function) if flags else ():
        if any(is_passed_on(name, site) for site in inner_sites(search)):
            continue
        for call in evaluations_in(function):
            mentioned = [call, *tests_around(call, function.node)]
            is_signed = any(variables_in(node) & flags for node in mentioned)
            if not is_signed and knows_only(name, call, function):
                yield in_line(
                    call.lineno,
                    f"scores a leaf for `{name}`, which changes at each ply",
                    "MAX and MIN need every leaf scored for the same player. Keep the first "
                    "player in a parameter of its own, and score for that one",
                )


def evaluations_in(function: Function) -> Iterator[ast.Call]:
    """The calls whose results are returned as they are, outside the loops."""
    for node, loops in walk_with_loops(function.node, ()):
        if isinstance(node, ast.Return) and node.value and not loops:
            parts = getattr(node.value, "elts", [node.value])
            yield from (part for part in parts if isinstance(part, ast.Call))


def knows_only(name: str, call: ast.Call, function: Function) -> bool:
    """Whether `name` is all that the evaluation is told of the players."""
    players = [it for it in map(name_of, call.args) if PLAYER_NAME.fullmatch(it)]
    callees = [callee for site in function.calls if site.node is call for callee in site.callees]
    if function in callees or players != [name]:
        return False
    # A method of the agent may know for which player the agent plays.
    attributes = [it for callee in callees for it in callee.nodes() if is_own_attribute(it)]
    knows_agent = any(PLAYER_NAME.fullmatch(name_of(it)) for it in attributes)
    return not knows_agent and (bool(callees) or not is_own_attribute(call.func))


def is_own_attribute(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and variable_named(node.value, "self")
