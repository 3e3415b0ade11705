"""Reads which position a search lists its moves for, and which it passes on.

A grafted tree gives each call the right child, whatever position the call was given.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .changes import UNDO_NAME, changed_by, copies, has_call, is_change, root_of
from .dataflow import (
    arguments_of,
    inputs_of,
    is_passed_on,
    own_variables,
    values_of,
    variables_in,
)
from .findings import Finding, in_line
from .functions import name_of, walk_with_loops
from .move_loop import MoveLoop, inner_loops, move_loops
from .player_faults import is_player
from .searches import Search, flow_of, names_stored

DECLARATIONS = (ast.Global, ast.Nonlocal)
POSITION_NAME = re.compile(r".*(board|state|game|grid|pos|node).*", re.IGNORECASE)
# The usual names of a position that is a global variable.
GLOBAL_BOARDS = {"board", "grid"}
JUDGE_NAME = re.compile(r"(get_|is_)?(eval.*|heuristic.*|utility|game_?over|terminal.*)", re.I)


def moves_never_made(search: Search) -> Iterator[Finding]:
    """A call that is given its own node's position again, in place of the child's."""
    if any(UNDO_NAME.fullmatch(name_of(node)) for node in search.nodes()):
        return
    for loop in move_loops(search):
        position = position_passed_on(loop)
        if not position or loop.passes_move() or may_play_in_place(loop) or is_own_generator(loop):
            continue
        move = ast.unparse(loop.loops[-1].target)
        yield in_line(
            loop.site.node.lineno,
            f"searches `{position}` again, in place of the position that `{move}` leads to",
            "pass the position after the move to the recursive call",
        )


def copies_left_behind(search: Search) -> Iterator[Finding]:
    """A loop that makes its move on a copy of the position, and then searches the original."""
    for loop in inner_loops(search):
        position = position_passed_on(loop)
        copy = copy_of(position, loop) if position else None
        if copy is None or copy in variables_in(loop.site.node):
            continue
        changed = {root_of(changed_by(it)) for it in loop.nodes if is_change(it)}
        parameters = listing_inputs(loop) & set(loop.site.caller.parameters)
        has_same_moves = all(is_passed_on(name, loop.site) for name in parameters)
        if changed == {copy} and has_same_moves:
            yield in_line(
                loop.site.node.lineno,
                f"searches `{position}` again, although the move was made on `{copy}`",
                f"pass `{copy}` to the recursive call",
            )


def copy_of(position: str, loop: MoveLoop) -> str | None:
    """The variable into which the loop copies `position`, before it searches the child."""
    for node in loop.before:
        if isinstance(node, ast.Assign) and copies(node.value):
            if position in variables_in(node.value):
                return name_of(node.targets[0])
    return None


def position_passed_on(loop: MoveLoop) -> str | None:
    """A parameter from which the moves are listed, and which the child gets as it is."""
    passed = set(map(name_of, arguments_of(loop.site).values()))
    names = sorted(possible_positions(loop) & passed)
    return next((name for name in names if not values_of(name, loop.site.caller)), None)


def possible_positions(loop: MoveLoop) -> set[str]:
    """The moves are listed from the position, but often from the player and the rules too."""
    names = {name for name in loop.parameters_listed_from() if not is_player(name)}
    return set(filter(POSITION_NAME.fullmatch, names)) or names


def may_play_in_place(loop: MoveLoop) -> bool:
    """Whether the loop may make its move on something that the child can see."""
    assignments = [it for it in loop.before if isinstance(it, ast.Assign)]
    copied = {name_of(it.targets[0]) for it in assignments if copies(it.value)}
    changed = {root_of(changed_by(it)) for it in loop.before if is_change(it)}
    declarations = [it for it in loop.site.caller.nodes() if isinstance(it, DECLARATIONS)]
    outer_variables = {name for declaration in declarations for name in declaration.names}
    if changed - copied or outer_variables & loop.from_move:
        return True
    headers: list[ast.AST] = [it.test for it in loop.nodes if isinstance(it, ast.If)]
    headers += [it for it in loop.nodes if isinstance(it, ast.withitem)]
    return any(map(has_call, headers + loop.after)) or any(map(is_change, loop.after))


def code_of_lister(loop: MoveLoop) -> list[ast.AST]:
    """The syntax of the function that lists the moves, if that is in the file."""
    sites = [it for it in loop.site.caller.calls if it.node is loop.loops[-1].iter]
    return [node for site in sites for callee in site.callees for node in callee.nodes()]


def is_own_generator(loop: MoveLoop) -> bool:
    """Whether the moves come from a generator of the file that may make each as it yields it."""
    nodes = code_of_lister(loop)
    yields = any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in nodes)
    return yields and not any(name_of(node) == "deepcopy" for node in nodes)


def positions_overwritten(search: Search) -> Iterator[Finding]:
    """A loop with `board = after(board, move)`, so that each move is made on top of the last."""
    for loop in move_loops(search):
        if any(map(has_call, loop.after)) or any(map(is_change, loop.nodes)):
            continue
        passed = set(map(name_of, arguments_of(loop.site).values())) - loop.moves
        for name in filter(POSITION_NAME.fullmatch, sorted(passed)):
            stores = [it for it in loop.nodes if name in names_stored(flow_of(it)[0])]
            if len(stores) == 1 and is_made_from_itself(name, stores[0], loop):
                yield in_line(
                    loop.site.node.lineno,
                    f"searches a `{name}` that still holds the earlier moves of the loop",
                    f"give the child a name of its own, and leave `{name}` as it is",
                )


def is_made_from_itself(name: str, store: ast.AST, loop: MoveLoop) -> bool:
    if store not in loop.before or not isinstance(store, ast.Assign):
        return False
    used = variables_in(store.value)
    return has_call(store.value) and name in used and bool(used & loop.moves)


def other_position_judged(search: Search) -> Iterator[Finding]:
    """A search on copies that scores another position than its own, or tests it for the end."""
    for loop in inner_loops(search):
        function = loop.site.caller
        positions = new_positions(loop)
        if not positions or any(map(is_change, loop.after)):
            continue
        for node, loops in walk_with_loops(function.node, ()):
            if loops or not isinstance(node, ast.Call):
                continue
            is_judge = JUDGE_NAME.fullmatch(name_of(node.func))
            if is_judge and not inputs_of([node], function) & positions:
                yield in_line(
                    node.lineno,
                    f"calls `{ast.unparse(node)}`, which is not about `{min(positions)}`",
                    "ask about the position that this call of the search was given",
                )


def moves_ignored_by_key(search: Search) -> Iterator[Finding]:
    """A `max(moves, key=lambda move: …)` whose search does not use the move."""
    for site in search.move_sites:
        key = site.loops[-1] if site.loops else None
        if isinstance(key, ast.Lambda) and len(key.args.args) == 1 and len(site.loops) == 1:
            move = key.args.args[0].arg
            if move not in variables_in(key.body):
                yield in_line(
                    site.node.lineno,
                    f"searches the same position for every `{move}`",
                    "pass the position after the move to the search",
                )


def moves_of_the_root(search: Search) -> Iterator[Finding]:
    """A loop that asks the first position for its moves, while the search plays on copies."""
    for loop in inner_loops(search):
        parts = [part for listing in loop.listed_from() for part in ast.walk(listing)]
        names = {ast.unparse(it) for it in parts if isinstance(it, (ast.Name, ast.Attribute))}
        for name in new_positions(loop) - listing_inputs(loop):
            roots = first_values_of(name, search) | GLOBAL_BOARDS
            for root in sorted(roots & names - own_variables(loop.site.caller)):
                yield in_line(
                    loop.loops[0].lineno,
                    f"goes through the moves of `{root}`, where the search started",
                    f"take the moves from `{name}`, unless every position has the same moves",
                )


def new_positions(loop: MoveLoop) -> set[str]:
    """The parameters that get a position which is made from the node's own."""
    function = loop.site.caller
    arguments = arguments_of(loop.site).items()
    changed = {name: it for name, it in arguments if name_of(it) != name}
    own = {name for name, it in changed.items() if name in inputs_of([it], function)}
    listed = {name for name, it in changed.items() if variables_in(it) & loop.from_move}
    own |= listed & loop.parameters_listed_from()
    return {name for name in own if POSITION_NAME.fullmatch(name)}


def listing_inputs(loop: MoveLoop) -> set[str]:
    """The variables that decide which moves are searched. A test in the loop may skip some."""
    tests = [it.test for it in loop.nodes if isinstance(it, ast.If)]
    skips = [it for it in tests if not loop.search.mentions_score(it, loop.site.caller)]
    return inputs_of([*(it.iter for it in loop.loops), *skips], loop.site.caller)


def first_values_of(parameter: str, search: Search) -> set[str]:
    """The variables and attributes that the search is started with, for this parameter."""
    starts = [site for function in search.wrappers for site in search.sites_in(function)]
    values = [arguments_of(site).get(parameter) for site in starts]
    return {ast.unparse(it) for it in values if isinstance(it, (ast.Name, ast.Attribute))}
