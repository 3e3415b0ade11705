"""Writes a tree as a Python file of plain data, which the command reads without running it.

Each item has a line of its own, so the line of an error tells the node. The walk keeps its own
stack, because a tree may be deeper than Python's limit on recursion.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from ._errors import SearchError
from ._numbers import as_number, write_number
from ._objects import Children, Part, entries_of, is_node, unordered
from ._place import ROOT, Place

# The command reads brackets a little deeper than this. An object takes two: its dict, and the list
# of its children.
NESTING_LIMIT = 9_000

# A node with several parents is written once for each, so a small graph can be a huge tree.
LINE_LIMIT = 3_000_000


@dataclass(frozen=True)
class Source:
    text: str
    places: list[Place]
    #: The command keeps the escapes of a string as they are written. This leads back to the string.
    escaped: dict[str, str]
    has_floats: bool

    def place_of_line(self, line: int) -> Place:
        return self.places[line - 1]


class Container(NamedTuple):
    """A list, a dict or an object whose closing bracket is not yet written."""

    part: Part
    brackets: str
    rest: Iterator[Part]


def write_source(tree: object, is_root_given: bool) -> Source:
    writer = Writer(is_root_given)
    writer.write("tree = ", Part(None, tree, ROOT))
    while writer.stack:
        writer.advance()
    text = "\n".join(writer.lines).removesuffix(",") + "\n"
    return Source(text, writer.places, writer.escaped, writer.has_floats)


def without_array(item: object) -> object:
    """An array or a scalar of NumPy as Python's own lists and numbers. Anything else as it is."""
    to_list = getattr(item, "tolist", None)
    return to_list() if callable(to_list) else item


class Writer:
    def __init__(self, is_root_given: bool) -> None:
        self.is_root_given = is_root_given
        self.lines: list[str] = []
        self.places: list[Place] = []
        self.escaped: dict[str, str] = {}
        self.has_floats = False
        self.stack: list[Container] = []
        #: The place of each item on the stack, by its `id`.
        self.ancestors: dict[int, Place] = {}

    def advance(self) -> None:
        """Writes the next part of the innermost container, or else closes it."""
        container = self.stack[-1]
        part = next(container.rest, None)
        if part is None:
            self.stack.pop()
            del self.ancestors[id(container.part.item)]
            self.add_line(container.brackets[1] + ",", container.part.place)
        elif container.brackets == "{}":
            self.write(self.key(part) + ": ", part)
        else:
            self.write("", part)

    def write(self, prefix: str, part: Part) -> None:
        item = without_array(part.item)
        scalar = self.scalar(item, part.place)
        if scalar is not None:
            self.add_line(prefix + scalar + ",", part.place)
            return
        if id(part.item) in self.ancestors:
            message = f"there is a cycle: this is {self.ancestors[id(part.item)]} again"
            raise SearchError.at(part.place, message, "A game tree leads only downwards")
        if len(self.stack) >= NESTING_LIMIT:
            message = (
                f"the tree passes the limit of {NESTING_LIMIT:,} plies, "
                f"or {NESTING_LIMIT // 2:,} of objects"
            )
            raise SearchError.at(part.place, message)
        container = self.open(item, part)
        self.stack.append(container)
        self.ancestors[id(part.item)] = part.place
        self.add_line(prefix + container.brackets[0], part.place)

    def add_line(self, line: str, place: Place) -> None:
        if len(self.lines) >= LINE_LIMIT:
            message = f"the tree passes the limit of {LINE_LIMIT:,} numbers, names and brackets"
            raise SearchError.at(ROOT, message, "Give only its top plies")
        self.lines.append(line)
        self.places.append(place)

    def open(self, item: object, part: Part) -> Container:
        place = part.place
        if isinstance(item, Children):
            return Container(part, "[]", iter(item.parts))
        if is_node(item):
            return Container(part, "{}", entries_of(part, self.is_root_given))
        if isinstance(item, Mapping):
            entries = (Part(key, entry, place.item(key)) for key, entry in item.items())
            return Container(part, "{}", entries)
        if isinstance(item, Sequence) and not isinstance(item, (bytes, bytearray)):
            items = (Part(None, child, place.item(index)) for index, child in enumerate(item))
            return Container(part, "()" if isinstance(item, tuple) else "[]", items)
        if isinstance(item, (set, frozenset)):
            raise unordered(place)
        message = f"this `{type(item).__name__}` is no number, list or dict, and no node"
        raise SearchError.at(place, message, "A node has an attribute `children` or `value`")

    def scalar(self, item: object, place: Place) -> str | None:
        """The text of an item that has no parts."""
        if item is None or isinstance(item, bool):
            return repr(item)
        number = as_number(item)
        if number is not None:
            self.has_floats |= isinstance(number, float) and math.isfinite(number)
            try:
                return write_number(number)
            except ValueError as error:
                raise SearchError.at(place, str(error)) from None
        if isinstance(item, Enum):
            return self.string(item.name)
        return self.string(item) if isinstance(item, str) else None

    def key(self, part: Part) -> str:
        is_name = isinstance(part.key, (str, Enum)) or as_number(part.key) is not None
        text = self.scalar(part.key, part.place) if is_name else None
        if text is None:
            raise SearchError.at(part.place, "a key must be a string or a number")
        return text

    def string(self, text: str) -> str:
        literal = str.__repr__(text)
        if "\\" in literal:
            self.escaped[literal[1:-1]] = text
        return literal
