"""Reads for which player a search makes its moves and scores its leaves.

A grafted tree changes turns and scores leaves by itself, so it hides a fault in either.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .code_style import is_negamax
from .dataflow import (
    arguments_of,
    inputs_of,
    is_passed_on,
    parts_returned_by,
    tests_around,
    values_of,
    variable_named,
    variables_in,
)
from .findings import Finding, in_line
from .functions import Function, name_of, walk_with_loops
from .move_loop import MoveLoop, inner_loops
from .searches import Search

PLAYER_NAME = re.compile(r".*(player|colou?r|side|piece|symbol|mark|turn).*", re.IGNORECASE)
# A constant that names one side, as the code spells it.
MARK = re.compile(r"'(?i:[xobwry]|black|white|red|yellow)'|X|O|WHITE|BLACK|(AI|COMP|HUMAN).*")
# A search that turns the board round may let one side make every move.
FLIP_NAME = re.compile(r"flip|swap|invert|mirror|canonical|switch", re.IGNORECASE)
TURN_NAME = re.compile(r"(get_)?(turn|to_move|current_(player|turn)|side_to_move)")
MAX_FLAG_NAME = re.compile(r".*(max|min|^is).*", re.IGNORECASE)


def is_player(name: str) -> bool:
    """Whether the variable names a player, and is no flag for MAX or MIN."""
    return bool(PLAYER_NAME.fullmatch(name)) and not MAX_FLAG_NAME.fullmatch(name)


def player_parameters(function: Function) -> list[str]:
    return list(filter(is_player, function.parameters))


def one_player_moves(search: Search) -> Iterator[Finding]:
    """A search that makes every move for the player that it was started with."""
    loops = inner_loops(search)
    if not use_game_alike(loops):
        return
    function = loops[0].site.caller
    inputs = inputs_of(uses_of_game(loops[0]), function)
    players = sorted(inputs & players_known_to(function))
    if len(players) != 1 or any(inputs & tellers_of_turn(loop) for loop in loops):
        return
    if all(is_passed_on(players[0], site) for site in search.inner_sites()):
        yield in_line(
            loops[0].site.node.lineno,
            f"leaves `{players[0]}` unchanged, so that player makes every move",
            "pass the other player to the recursive call",
        )


def players_known_to(function: Function) -> set[str]:
    """Its own parameters that name a player, and those of the function around it."""
    outer = player_parameters(function.enclosing) if function.enclosing else []
    # An object whose methods the search calls is an agent, and no mark of a side.
    agents = {name_of(it.value) for it in function.nodes() if isinstance(it, ast.Attribute)}
    return {*player_parameters(function), *outer} - agents


def player_changed_by_one_side(search: Search) -> Iterator[Finding]:
    """A MAX and a MIN loop of which only one hands the turn to the other player."""
    loops = inner_loops(search)
    if len({loop.loops[0] for loop in loops}) != 2 or len(search.looping_functions()) != 1:
        return
    first = [loop for loop in loops if loop.loops[0] is loops[0].loops[0]]
    second = [loop for loop in loops if loop not in first]
    for name in loops[0].site.caller.parameters:
        for keeping, changing in ((first, second), (second, first)):
            is_kept = all(is_passed_on(name, loop.site) for loop in keeping)
            if is_kept and all(passes_opponent(name, loop) for loop in changing):
                yield in_line(
                    keeping[0].site.node.lineno,
                    f"leaves `{name}` unchanged, although the other loop changes it",
                    "change the player in both loops, or in neither",
                )


def passes_opponent(name: str, loop: MoveLoop) -> bool:
    """Whether the child gets something like `other(name)`, for which the move is made too."""
    argument = arguments_of(loop.site).get(name)
    if not isinstance(argument, (ast.Call, ast.UnaryOp)) or name not in variables_in(argument):
        return False
    parts = [part for use in uses_of_game(loop) for part in ast.walk(use) if part is not argument]
    return ast.unparse(argument) in map(ast.unparse, parts)


def same_mark_for_both(search: Search) -> Iterator[Finding]:
    """A MAX and a MIN loop that both name the same player, such as "X", for their moves."""
    loops = inner_loops(search)
    has_two_loops = len({loop.loops[0] for loop in loops}) == 2
    is_flipped = any(FLIP_NAME.search(name_of(node)) for node in search.nodes())
    if not has_two_loops or is_flipped or not use_game_alike(loops):
        return
    parts = [part for use in uses_of_game(loops[0]) for part in ast.walk(use)]
    marks = sorted({word for word in map(spelling_of, parts) if MARK.fullmatch(word)})
    if len(marks) == 1 and not any(isinstance(part, ast.IfExp) for part in parts):
        yield in_line(
            loops[-1].loops[0].lineno,
            f"starts a second loop that moves for {marks[0]}, so that player makes every move",
            "let MAX and MIN move for different players",
        )


def spelling_of(node: ast.AST) -> str:
    return repr(node.value) if isinstance(node, ast.Constant) else name_of(node)


def use_game_alike(loops: list[MoveLoop]) -> bool:
    """Whether there are loops, and all of them list and make their moves with the same code."""
    spellings = {tuple(map(ast.unparse, uses_of_game(loop))) for loop in loops}
    return len(spellings) == 1 and not is_prepared_in_several_ways(loops[0])


def is_prepared_in_several_ways(loop: MoveLoop) -> bool:
    """Whether the loop uses a variable, such as `moves`, that MAX and MIN may set differently."""
    names = {name for use in uses_of_game(loop) for name in variables_in(use)}
    for name in names - loop.fresh_variables() - loop.moves:
        if len(set(map(ast.unparse, values_of(name, loop.site.caller)))) > 1:
            return True
    return False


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
    if not is_negamax(search):
        return
    sites = search.inner_sites()
    function = sites[0].caller
    for name in player_parameters(function):
        if is_factor_of_result(name, function) and all(is_passed_on(name, it) for it in sites):
            yield in_line(
                sites[0].node.lineno,
                f"leaves `{name}` unchanged, so the sign of a leaf does not follow the turn",
                f"pass `-{name}` to the recursive call",
            )


def is_factor_of_result(name: str, function: Function) -> bool:
    """Whether a result is like `name * evaluate(board)`. A third factor may mend the sign."""
    for part in parts_returned_by(function.nodes()):
        if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Mult):
            factors = [part.left, part.right]
            is_plain = not any(isinstance(it, (ast.BinOp, ast.IfExp)) for it in factors)
            if is_plain and any(variable_named(factor, name) for factor in factors):
                return True
    return False


def leaves_scored_for_mover(search: Search) -> Iterator[Finding]:
    """A search with a flag for MAX and MIN that scores a leaf for whoever is to move there."""
    if is_negamax(search) or len(search.looping_functions()) != 1:
        return
    [function] = search.looping_functions()
    sites = search.inner_sites()
    changing = {it for it in function.parameters if not any(is_passed_on(it, s) for s in sites)}
    flags = set(filter(MAX_FLAG_NAME.fullmatch, changing))
    if not flags:
        return
    for call in evaluations_in(function):
        player = only_player_told(call, function)
        if player is None or any(variables_in(it) & flags for it in with_tests(call, function)):
            continue
        if ast.unparse(player) in changing or is_turn(player, function):
            yield in_line(
                call.lineno,
                f"scores a leaf for `{ast.unparse(player)}`, which changes at each ply",
                "MAX and MIN need every leaf scored for the same player. Keep the first "
                "player in a parameter of its own, and score for that one",
            )


def with_tests(call: ast.Call, function: Function) -> list[ast.expr]:
    """The call and the tests around it. If one of them uses the flag, it may mend the sign."""
    return [call, *tests_around(call, function.node)]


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
