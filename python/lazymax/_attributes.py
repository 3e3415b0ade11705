"""What the names of an object's attributes say about it as a node."""

from __future__ import annotations

import inspect
import re
from enum import Enum, auto
from functools import lru_cache


class Role(Enum):
    CHILDREN = auto()
    CHILD = auto()
    VALUE = auto()
    DATA = auto()  # The value, if there is no other.
    NAME = auto()
    PLAYER = auto()
    TURN_FLAG = auto()  # Such as `is_max`.
    LEAF_FLAG = auto()
    PROBABILITY = auto()
    PROBABILITIES = auto()


# The names are in lower case, without underscores and without a leading "get".
NAMES = {
    Role.CHILDREN: "children child childs childnodes childlist childrenlist kids successors "
    "branches outcomes subtrees",
    Role.CHILD: "left leftchild middle middlechild mid center centre right rightchild",
    Role.VALUE: "value val score utility payoff eval evaluation heuristic static staticvalue "
    "leafvalue reward",
    Role.DATA: "data key",
    Role.NAME: "name label nodename",
    Role.PLAYER: "type nodetype kind turn player playertype role agent currentplayer tomove",
    Role.LEAF_FLAG: "isleaf terminal isterminal",
    Role.PROBABILITY: "prob probability weight",
    Role.PROBABILITIES: "probs probabilities weights",
}
ROLES = {name: role for role, names in NAMES.items() for name in names.split()}

TURN_WORDS = {
    "max": re.compile(r"maxi?|maximi[sz](e|er|ing)"),
    "min": re.compile(r"mini?|minimi[sz](e|er|ing)"),
    "chance": re.compile(r"chance|random|exp|expect|expectation|avg|average"),
}
FILLER_WORDS = {"is", "player", "turn", "node", "level", "type"}


def as_text(name: object) -> str:
    return name.name if isinstance(name, Enum) else str(name)


def words_of(name: str) -> list[str]:
    """The words of a name such as `isMaxPlayer` or `MAX_TURN`, in lower case."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", name)]


@lru_cache(maxsize=1024)
def turn_in(name: str) -> str | None:
    """`"max"`, `"min"` or `"chance"`, for a name such as `MaxNode` or `is_minimizing`."""
    telling = " ".join(word for word in words_of(name) if word not in FILLER_WORDS)
    return next((turn for turn, words in TURN_WORDS.items() if words.fullmatch(telling)), None)


@lru_cache(maxsize=1024)
def role_of(name: str) -> Role | None:
    if name.startswith("__"):
        return None
    role = ROLES.get("".join(words_of(name)).removeprefix("get"))
    if role is None and turn_in(name):
        return Role.TURN_FLAG
    return role


class Attributes:
    """The attributes of one object that have a role. No other property or method is run."""

    def __init__(self, node: object) -> None:
        self.node = node
        self.names: dict[Role, list[str]] = {}
        for name in dir(node):
            if role := role_of(name):
                self.names.setdefault(role, []).append(name)

    def has(self, *roles: Role) -> bool:
        return any(role in self.names for role in roles)

    def plain(self, role: Role) -> dict[str, object]:
        """The attributes with this role, except for methods and those that are `None`."""
        found = {name: getattr(self.node, name, None) for name in self.names.get(role, [])}
        return {
            name: item for name, item in found.items() if item is not None and not callable(item)
        }

    def plain_or_called(self, role: Role) -> dict[str, object]:
        """The same, or else the results of the methods with this role that need no argument."""
        if plain := self.plain(role):
            return plain
        results = {}
        for name in self.names.get(role, []):
            method = getattr(self.node, name, None)
            if callable(method) and needs_no_argument(method):
                results[f"{name}()"] = method()
        return {call: result for call, result in results.items() if result is not None}


def needs_no_argument(method: object) -> bool:
    if not (inspect.ismethod(method) or inspect.isfunction(method)):
        return False
    try:
        inspect.signature(method).bind()
    except TypeError:
        return False
    return True
