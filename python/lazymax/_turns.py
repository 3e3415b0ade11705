"""Who moves at a node that is an object."""

from __future__ import annotations

from ._attributes import Attributes, Role, as_text, turn_in
from ._errors import SearchError
from ._place import Place

OPPONENT = {"max": "min", "min": "max"}

# How a flag prints, whether it is a bool of Python or of NumPy, or an integer.
TRUTHS = ("True", "False", "1", "0")


def turn_of(attributes: Attributes, place: Place, is_root_given: bool) -> str | None:
    """`"max"`, `"min"` or `"chance"`, if the node's class or one of its attributes says so."""
    players = attributes.plain_or_called(Role.PLAYER)
    flags = attributes.plain_or_called(Role.TURN_FLAG)
    # An attribute that is called just `max` or `min` is a bound, unless it is a bool.
    flags = {
        name: flag for name, flag in flags.items() if name not in OPPONENT or isinstance(flag, bool)
    }

    turns = {turn_in(type(attributes.node).__name__)}
    turns.update(turn_in(as_text(player)) for player in players.values())
    turns.update(turn_of_flag(name, flag) for name, flag in flags.items())
    turns.discard(None)
    if "chance" in turns:
        return "chance"
    if len(turns) > 1:
        raise SearchError.at(place, "this node says both that MAX moves and that MIN moves")
    if turns:
        return turns.pop()

    unclear = [*players, *(name for name, flag in flags.items() if str(flag) not in TRUTHS)]
    if unclear and not is_root_given:
        message = f"its `{unclear[0]}` may say who moves, but names neither MAX nor MIN"
        hint = "If the players take turns, say who starts with root='max' or root='min'"
        raise SearchError.at(place, message, hint)
    return None


def turn_of_flag(name: str, flag: object) -> str | None:
    """The turn that a flag such as `is_max = False` gives."""
    turn = turn_in(name)
    if turn is None or str(flag) not in TRUTHS:
        return None
    return turn if flag else OPPONENT.get(turn)
