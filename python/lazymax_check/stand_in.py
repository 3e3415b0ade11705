"""A game that is made from the test tree, for a search that is written for a course."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from .driver import Driver, Outcome, Unfit
from .program import Program
from .trees import Path, Tree, is_leaf

DIRECTIONS = "North South East West NorthEast NorthWest SouthEast SouthWest Up".split()


@dataclass
class Log:
    read: set[Path] = field(default_factory=set)
    went_too_deep: bool = False
    has_reached_leaf: bool = False


class Position:
    """A node of the tree. The k-th move that is tried leads to its k-th child.

    So a search that shuffles its moves, or takes them from a set, still goes from the left.
    """

    def __init__(self, tree: Tree, path: Path, log: Log, names: Sequence[Any]) -> None:
        self.tree = tree
        self.path = path
        self.log = log
        self.names = names
        self.tried: list[Any] = []
        self.children: dict[int, Position] = {}

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def moves(self) -> list[Any]:
        return [] if is_leaf(self.tree) else list(self.names[: len(self.tree)])

    def index_of(self, move: object) -> int | None:
        if not isinstance(move, (str, tuple)) or move not in self.moves():
            return None
        if move not in self.tried:
            self.tried.append(move)
        return self.tried.index(move)

    def after(self, move: object) -> Position:
        index = self.index_of(move)
        if index is None:
            raise ValueError(f"{move!r} is not a legal move here")
        self.log.has_reached_leaf |= is_leaf(self.tree[index])
        child = Position(self.tree[index], (*self.path, index + 1), self.log, self.names)
        return self.children.setdefault(index, child)

    def value(self) -> int:
        if not is_leaf(self.tree):
            raise Unfit("it evaluates a position at which the game goes on")
        self.log.read.add(self.path)
        return int(self.tree)


class CourseDriver(Driver):
    gives_move = True
    course = ""
    names: Sequence[Any] = DIRECTIONS

    def __init__(self, program: Program) -> None:
        self.program = program
        self.log = Log()

    def run(self, tree: Tree) -> Outcome:
        log = self.log = Log()
        root = Position(tree, (), log, self.names)
        self.program.snapshot.restore()
        result = self.search(root)
        return Outcome(result, sorted(log.read), root.index_of, went_too_deep=log.went_too_deep)

    def search(self, root: Position) -> Any:
        raise NotImplementedError
