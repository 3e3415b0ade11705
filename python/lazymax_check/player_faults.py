"""Reads for which player a search makes its moves and scores its leaves.

A grafted tree changes turns and scores leaves by itself, so it hides a fault in either.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .code_style import is_negamax
from .dataflow import arguments_of, inputs_of, tests_around, values_of, variable_named, variables_in
from .findings import Finding, in_line
from .functions import CallSite, Function, name_of, walk_with_loops
from .move_loop import MoveLoop, move_loops
from .searches import Search

PLAYER_NAME = re.compile(r".*(player|colou?r|side|piece|symbol|mark|turn).*", re.IGNORECASE)
# A constant that names one side, as the code spells it.
MARK = re.compile(r"'(?i:[xobwry]|black|white|red|yellow)'|X|O|WHITE|BLACK|(AI|COMP|HUMAN).*")
# A search that turns the board round may let one side make every move.
FLIP_NAME = re.compile(r"flip|swap|invert|mirror|canonical|switch", re.IGNORECASE)
TURN_NAME = re.compile(r"(get_)?(turn|to_move|current_(player|turn)|side_to_move)")
FLAG_NAME = re.compile(r".*(max|min|^is).*", re.IGNORECASE)


def is_player(name: str) -> bool:
    """Whether the variable names a player, and is no flag for MAX or MIN."""
    return bool(PLAYER_NAME.fullmatch(name)) and not FLAG_NAME.fullmatch(name)


def players_of(function: Function) -> list[str]:
    return list(filter(is_player, function.parameters))


def inner_sites(search: Search) -> list[CallSite]:
    return [site for site in search.move_sites if search.is_inner(site)]


def is_passed_on(name: str, site: CallSite) -> bool:
    """Whether the child gets the same value for this variable."""
    is_of_enclosing_function = name not in site.caller.parameters
    is_same = is_of_enclosing_function or variable_named(arguments_of(site).get(name), name)
    return is_same and not values_of(name, site.caller)


def one_player_moves(search: Search) -> Iterator[Finding]:
    """A search that makes every move for the player that it was started with."""
    loops = [loop for loop in move_loops(search) if search.is_inner(loop.site)]
    uses = [uses_of_game(loop) for loop in loops]
    if not loops or len({tuple(map(ast.unparse, it)) for it in uses}) > 1:
        return
    function = loops[0].site.caller
    inputs = inputs_of(uses[0], function)
    known = {*function.parameters, *(function.enclosing.parameters if function.enclosing else ())}
    # An object whose methods the search calls is an agent, and no mark of a side.
    agents = {name_of(it.value) for it in function.nodes() if isinstance(it, ast.Attribute)}
    players = [name for name in (inputs & known) - agents if is_player(name)]
    if len(players) == 1 and not any(inputs & tellers_of_turn(loop) for loop in loops):
        if all(is_passed_on(players[0], site) for site in inner_sites(search)):
            yield in_line(
                loops[0].site.node.lineno,
                f"leaves `{players[0]}` unchanged, so that player makes every move",
                "pass the other player to the recursive call",
            )


def same_mark_for_both(search: Search) -> Iterator[Finding]:
    """A MAX and a MIN loop that both name the same player, such as "X", for their moves."""
    loops = [loop for loop in move_loops(search) if search.is_inner(loop.site)]
    uses = [uses_of_game(loop) for loop in loops]
    if (
        len({it.loops[0] for it in loops}) != 2
        or len({tuple(map(ast.unparse, it)) for it in uses}) > 1
    ):
        return
    parts = [part for use in uses[0] for part in ast.walk(use)]
    words = {
        name_of(it) or (repr(it.value) if isinstance(it, ast.Constant) else "") for it in parts
    }
    marks = list(filter(MARK.fullmatch, words))
    is_flipped = any(FLIP_NAME.search(name_of(node)) for node in search.nodes())
    if len(marks) == 1 and not is_flipped and not any(isinstance(it, ast.IfExp) for it in parts):
        yield in_line(
            loops[1].loops[0].lineno,
            f"starts a second loop that moves for {marks[0]}, so that player makes every move",
            "let MAX and MIN move for different players",
        )


def uses_of_game(loop: MoveLoop) -> list[ast.AST]:
    """The code that lists the moves, or makes one."""
    arguments = [*loop.site.node.args, *loop.site.node.keywords]
    children = [it for it in arguments if variables_in(it) & loop.from_move]
    statements = [it for it in loop.before if isinstance(it, ast.stmt)]
    makes = [it for it in statements if variables_in(it) & loop.from_move and not is_skip(it)]
    return [*(it.iter for it in loop.loops), *makes, *children]


def is_skip(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and isinstance(statement.body[0], ast.Continue)


def tellers_of_turn(loop: MoveLoop) -> set[str]:
    """The parameters that change at each ply whatever the move is, as a flag or a depth does."""
    arguments = arguments_of(loop.site)
    changing = {name for name in arguments if not is_passed_on(name, loop.site)}
    return {name for name in changing if not variables_in(arguments[name]) & loop.from_move}


def colour_never_changes(search: Search) -> Iterator[Finding]:
    """A negamax that multiplies its leaves by a colour, and passes that colour on as it is."""
    sites = inner_sites(search)
    function = sites[0].caller
    returns = [node for node in function.nodes() if isinstance(node, ast.Return)]
    products = [part for node in returns for part in ast.walk(node) if isinstance(part, ast.BinOp)]
    factors = {
        name_of(it) for p in products if isinstance(p.op, ast.Mult) for it in (p.left, p.right)
    }
    for name in factors & set(players_of(function)) if is_negamax(search) else ():
        if all(is_passed_on(name, site) for site in sites):
            yield in_line(
                sites[0].node.lineno,
                f"leaves `{name}` unchanged, so the sign of a leaf does not follow the turn",
                f"pass `-{name}` to the recursive call",
            )


def leaves_scored_for_mover(search: Search) -> Iterator[Finding]:
    """A search with MAX and MIN that scores a leaf for whoever is to move there."""
    if is_negamax(search) or len(search.looping_functions()) != 1:
        return
    [function] = search.looping_functions()
    sites = inner_sites(search)
    changing = {it for it in function.parameters if not any(is_passed_on(it, s) for s in sites)}
    flags = set(filter(FLAG_NAME.fullmatch, changing))
    for call in evaluations_in(function) if flags else ():
        is_signed = any(
            variables_in(it) & flags for it in [call, *tests_around(call, function.node)]
        )
        player = only_player_told(call, function)
        if (
            player
            and not is_signed
            and (ast.unparse(player) in changing or is_turn(player, function))
        ):
            yield in_line(
                call.lineno,
                f"scores a leaf for `{ast.unparse(player)}`, which changes at each ply",
                "MAX and MIN need every leaf scored for the same player. Keep the first "
                "player in a parameter of its own, and score for that one",
            )


def is_turn(player: ast.expr, function: Function) -> bool:
    """Whether it is like `board.turn`, for the node's own position."""
    if not isinstance(player, ast.Attribute):
        return False
    return bool(TURN_NAME.fullmatch(player.attr)) and name_of(player.value) in function.parameters


def evaluations_in(function: Function) -> Iterator[ast.Call]:
    """The calls whose results are returned as they are, outside the loops."""
    for node, loops in walk_with_loops(function.node, ()):
        if isinstance(node, ast.Return) and node.value and not loops:
            parts = getattr(node.value, "elts", [node.value])
            yield from (part for part in parts if isinstance(part, ast.Call))


def only_player_told(call: ast.Call, function: Function) -> ast.expr | None:
    """The argument that names a player, if the evaluation can know of no other."""
    players = [it for it in call.args if is_player(name_of(it)) or is_turn(it, function)]
    callees = [callee for site in function.calls if site.node is call for callee in site.callees]
    if function in callees or len(players) != 1:
        return None
    # A method of the agent may know for which player the agent plays.
    attributes = [it for callee in callees for it in callee.nodes() if is_own_attribute(it)]
    knows_agent = any(PLAYER_NAME.fullmatch(name_of(it)) for it in attributes)
    is_inherited = is_own_attribute(call.func) and not callees
    return None if knows_agent or is_inherited else players[0]


def is_own_attribute(node: ast.AST) -> bool:
    return isinstance(node, ast.Attribute) and variable_named(node.value, "self")
