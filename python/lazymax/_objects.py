"""An object with children and a value, as the entries of a dict that the command reads."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice
from typing import NamedTuple

from ._attributes import Attributes, Role, as_text, role_of, words_of
from ._errors import SearchError
from ._numbers import as_number
from ._place import Place
from ._turns import turn_of

# An endless sequence of children is refused after this many.
CHILDREN_LIMIT = 1_000_000

POSITIONS = {"left": 0, "right": 2}
MIDDLE = 1


class Part(NamedTuple):
    """An item of a list or an entry of a dict, and its place in the user's tree."""

    key: object
    item: object
    place: Place
    #: The name of the move that leads to `item`, if its parent gives one.
    move: str | None = None


class Children(NamedTuple):
    """The children of one object."""

    parts: list[Part]


def is_node(item: object) -> bool:
    if type(item) in (list, tuple, dict, str) or isinstance(item, Enum):
        return False
    if as_number(item) is not None:
        return False
    return Attributes(item).has(Role.CHILDREN, Role.CHILD, Role.VALUE)


def entries_of(part: Part, is_root_given: bool) -> Iterator[Part]:
    attributes = Attributes(part.item)
    place = part.place
    children = children_of(attributes, place)
    value = static_value(attributes, place) if children else leaf_value(attributes, place)
    if value is not None:
        yield value
    # The command would take a name such as "3" for the value of a leaf that has none.
    if children or value is not None:
        name = next(iter(attributes.plain(Role.NAME).values()), part.move)
        if name is not None:
            yield Part("name", as_text(name), place)
    for name, weight in attributes.plain(Role.PROBABILITY).items():
        yield Part("probability", weight, place.attribute(name))
    if not children:
        return
    if turn := turn_of(attributes, place, is_root_given):
        yield Part("type", turn, place)
    for name, weights in attributes.plain(Role.PROBABILITIES).items():
        yield Part("probabilities", weights, place.attribute(name))
    yield Part("children", Children(children), place)


def children_of(attributes: Attributes, place: Place) -> list[Part]:
    """The children, on which all the attributes that hold some must agree."""
    holders = attributes.plain_or_called(Role.CHILDREN)
    families = [listed(holder, place.attribute(name)) for name, holder in holders.items()]
    families.append(left_to_right(attributes, place))
    families = [family for family in families if family]
    if not families:
        check_no_other_children(attributes, place)
        return []
    children = families[0]
    for other in families[1:]:
        if [id(child.item) for child in other] != [id(child.item) for child in children]:
            message = f"its children may start at {children[0].place} or at {other[0].place}"
            raise SearchError.at(place, message, "Keep them in one attribute, `children`")
    for name, is_leaf in attributes.plain_or_called(Role.LEAF_FLAG).items():
        if is_leaf:
            raise SearchError.at(place, f"this node has children, but its `{name}` is true")
    return children


def listed(holder: object, place: Place) -> list[Part]:
    """The children in one attribute: a sequence of them, or a dict from moves to them."""
    if isinstance(holder, Mapping):
        return [
            Part(None, child, place.item(move), as_text(move)) for move, child in holder.items()
        ]
    if isinstance(holder, (set, frozenset)):
        raise unordered(place)
    if isinstance(holder, str) or not isinstance(holder, Iterable):
        raise SearchError.at(place, f"this `{type(holder).__name__}` is not a list of children")
    children = list(islice(holder, CHILDREN_LIMIT + 1))
    if len(children) > CHILDREN_LIMIT:
        raise SearchError.at(place, f"this passes the limit of {CHILDREN_LIMIT:,} children")
    parts = [Part(None, child, place.item(index)) for index, child in enumerate(children)]
    for part in parts:
        if mixes_nodes_with_data(part.item):
            message = "this may be a list of children, or a move and its node"
            hint = "List the children alone, or give a dict from each move to its node"
            raise SearchError.at(part.place, message, hint)
    return parts


def unordered(place: Place) -> SearchError:
    message = "a set has no order, and the order of the children decides what is pruned"
    return SearchError.at(place, message, "Use a list")


def mixes_nodes_with_data(item: object) -> bool:
    if not isinstance(item, (list, tuple)) or is_node(item):
        return False
    return any(map(is_node, item)) and not all(map(is_node, item))


def left_to_right(attributes: Attributes, place: Place) -> list[Part]:
    """The children in attributes such as `left` and `right`."""
    by_position: dict[int, Part] = {}
    for name, child in attributes.plain(Role.CHILD).items():
        position = next((POSITIONS[word] for word in words_of(name) if word in POSITIONS), MIDDLE)
        by_position[position] = Part(None, child, place.attribute(name))
    return [by_position[position] for position in sorted(by_position)]


def check_no_other_children(attributes: Attributes, place: Place) -> None:
    """Refuses what would pass for a leaf only because its children have an unusual name."""
    hint = "Give its class an attribute or a property `children`"
    node = attributes.node
    for name in attributes.names.get(Role.CHILDREN, []):
        if callable(getattr(node, name, None)) and not attributes.plain_or_called(Role.CHILDREN):
            raise SearchError.at(place, f"its method `{name}` gives no list of children", hint)
    if attributes.has(Role.CHILDREN, Role.CHILD):
        return
    for name, held in getattr(node, "__dict__", {}).items():
        items = held.values() if isinstance(held, dict) else held
        if role_of(name) is None and isinstance(held, (list, tuple, dict)):
            if any(map(is_node, items)):
                raise SearchError.at(place, f"its `{name}` may hold its children", hint)


def leaf_value(attributes: Attributes, place: Place) -> Part | None:
    """The value of a leaf, on which all the attributes that hold one must agree."""
    found = attributes.plain_or_called(Role.VALUE) or attributes.plain(Role.DATA)
    values = [Part("value", item, place.attribute(name)) for name, item in found.items()]
    # Text beside a number is a name.
    values = [value for value in values if not isinstance(value.item, str)] or values
    for other in values[1:]:
        if differ(other.item, values[0].item):
            message = f"its value may be {values[0].place} or {other.place}"
            raise SearchError.at(place, message, "Keep it in one attribute, `value`")
    return values[0] if values else None


def static_value(attributes: Attributes, place: Place) -> Part | None:
    """The estimate or the name in the value of an inner node. A search seldom needs either."""
    found = attributes.plain(Role.VALUE) or attributes.plain(Role.DATA)
    estimates = {as_number(item) for item in found.values()} - {None}
    if len(estimates) == 1:
        estimate = estimates.pop()
        is_nan = isinstance(estimate, float) and math.isnan(estimate)
        return None if is_nan else Part("value", estimate, place)
    return next((Part("id", item, place) for item in found.values() if isinstance(item, str)), None)


def differ(one: object, other: object) -> bool:
    number = as_number(one)
    return one is not other and (number is None or number != as_number(other))
