"""Guesses calls from the names of a function's parameters. Probes decide whether one is right."""

from __future__ import annotations

import ast
import enum
import itertools
import math
import re

from .code_style import counts_down
from .functions import Function, name_of
from .program import OWN_GAME_DEPTH, Program
from .searches import DEPTH_NAME, Search
from .switches import switch_of

MAX_GUESSES = 24

MAKER_NAME = re.compile(
    r"(create|new|init|make|empty|start|get_?init).*(board|state|game|grid)", re.I
)


class Role(enum.Enum):
    """The roles of parameters, each with the names that people give it. The first match wins."""

    ALPHA = r"a|.*(alpha|alfa).*"
    BETA = r"b|.*beta.*"
    DEPTH_LIMIT = r".*((max|target|total|tree).?depth|depth.?(max|limit)|limit|height)|h"
    DEPTH = DEPTH_NAME.pattern
    IS_MAX = r"mx|.*(max|maxi[a-z]+)_?(player|turn|node)?|.*maximi.*|(is_?)?(ai|my|comp).*turn"
    IS_MIN = r".*minimi.*|is_?min.*"
    COLOUR = r"colou?r|sign|.*multiplier"
    PLAYER = r".*(player|turn|side|agent|mark|symbol|piece).*"
    INDEX = r".*(index|idx|ind)"
    SWITCH = r"(use_?|do_?)?prun(e|ing)"
    OTHER = r".*"


def roles_of(search: Search, entry: Function) -> dict[str, Role]:
    switch = switch_of(search)
    roles = {}
    for name in entry.required_parameters:
        roles[name] = next(role for role in Role if re.fullmatch(role.value, name, re.I))
        if roles[name] is Role.OTHER and is_flag(search, entry, name):
            roles[name] = Role.IS_MAX
        if name == switch:
            roles[name] = Role.SWITCH
    # Two parameters that get the values of children are the window, whatever their names are.
    window = [name for name in search.window_of(entry) if name in roles]
    if len(window) == 2 and {roles[name] for name in window} != {Role.ALPHA, Role.BETA}:
        roles.update(zip(window, (Role.ALPHA, Role.BETA)))
    # A parameter called `b` is the board if there is no α, or if others hold the window.
    is_outside_window = bool(search.window_of(entry)) and "b" not in window
    if roles.get("b") is Role.BETA and (is_outside_window or Role.ALPHA not in roles.values()):
        roles["b"] = Role.OTHER
    return roles


def is_flag(search: Search, entry: Function, name: str) -> bool:
    """Whether the search passes `True`, `False` or a negation to this parameter."""
    sites = [site for site in search.move_sites if entry in site.callees]
    given = [site.passed_to(entry).get(name) for site in sites]
    return any(
        isinstance(getattr(it, "value", None), bool) or isinstance(getattr(it, "op", None), ast.Not)
        for it in given
    )


def player_values(search: Search, name: str) -> list[str]:
    """What the code compares the parameter with, and then the usual values."""
    players = []
    for node in search.nodes():
        if isinstance(node, ast.Compare) and name_of(node.left) == name:
            players.append(ast.unparse(node.comparators[0]))
    return list(dict.fromkeys([*players, "True", "False"]))[:3]


def plain_options(search: Search, name: str, role: Role, depth: str) -> list[str] | None:
    """The values to try for a parameter, unless it is the position."""
    players = player_values(search, name)
    options = {
        Role.ALPHA: ["-inf"],
        Role.BETA: ["inf"],
        Role.DEPTH_LIMIT: [depth],
        Role.DEPTH: [depth] if counts_down(search, name) else ["0"],
        Role.IS_MAX: players,
        Role.IS_MIN: ["False", "True"],
        Role.COLOUR: list(dict.fromkeys(["1", *players[:-2]])),
        Role.PLAYER: players,
        Role.INDEX: ["0"],
        Role.SWITCH: ["True"],
    }
    return options.get(role)


def calls_from(search: Search, entry: Function, options: list[list[str]]) -> list[str]:
    """`options` holds the values to try for each required parameter."""
    switch = switch_of(search)
    if switch in entry.parameters[len(options) :]:
        options = [*options, [f"{switch}=True"]]
    owner = f"{entry.owner.name}()." if entry.owner else ""
    choices = itertools.islice(itertools.product(*options), MAX_GUESSES)
    return [f"{owner}{entry.name}({', '.join(arguments)})" for arguments in choices]


def calls_with_tree(program: Program, search: Search, entry: Function) -> list[str]:
    """Calls that give the test tree to `entry` as data."""
    roles = roles_of(search, entry)
    demo = program.demos[entry].arguments if entry in program.demos else {}
    others = [name for name, role in roles.items() if role is Role.OTHER]
    options = []
    for name, role in roles.items():
        own = demo.get(name)
        is_own_kept = role not in (Role.OTHER, Role.DEPTH, Role.DEPTH_LIMIT, Role.SWITCH)
        if is_own_kept and isinstance(own, (int, float, str)):
            options.append([repr(own)])
        elif plain := plain_options(search, name, role, "depth"):
            options.append(plain)
        elif name.lower() in ("graph", "values", "scores", "leaves") or len(others) > 1:
            options.append(shapes_among_several(name.lower(), is_first=name == others[0]))
        else:
            options.append(
                ["leaves"] if Role.INDEX in roles.values() else ["tree", "node", "start"]
            )
    return calls_from(search, entry, options) if others else []


def shapes_among_several(name: str, is_first: bool) -> list[str]:
    if re.search("val|score|lea[fv]|util|terminal", name):
        return ["values", "leaves"]
    if re.search("tree|graph", name):
        return ["graph", "tree", "leaves"]
    return ["start", "node", "tree", "0"] if is_first or "node" in name else ["[]", "{}", "''"]


def calls_on_own_game(program: Program, search: Search, entry: Function) -> list[str]:
    """Calls that start `entry` on a position that the file can make."""
    makers = [it for it in program.functions if not it.required_parameters and not it.enclosing]
    positions = [f"{it.name}()" for it in makers if not it.owner and MAKER_NAME.match(it.name)]
    for maker in makers:
        if maker.name == "__init__" and maker.owner and maker.owner is not entry.owner:
            positions.append(f"{maker.owner.name}()")
    options = []
    for name, role in roles_of(search, entry).items():
        own = [name] if name in program.scope else []
        options.append(plain_options(search, name, role, str(OWN_GAME_DEPTH)) or own + positions)
    return calls_from(search, entry, options)


def arguments_without_game(search: Search, entry: Function) -> list[dict[str, float | None]]:
    """The arguments to try when the game is left out. `None` stands for an unknown."""
    options: dict[Role, list[float | None]] = {
        Role.ALPHA: [-math.inf],
        Role.BETA: [math.inf],
        Role.IS_MAX: [True],
        Role.IS_MIN: [False],
        Role.COLOUR: [None, 1],
        Role.PLAYER: [None, 1],
        Role.SWITCH: [True],
    }
    roles = roles_of(search, entry)
    choices = itertools.product(*(options.get(role, [None]) for role in roles.values()))
    return [dict(zip(roles, choice)) for choice in itertools.islice(choices, 4)]
