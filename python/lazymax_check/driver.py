"""What all the ways to give a tree to a program have in common."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Any

from .trees import Path, Tree


class Unfit(Exception):
    """The program's own game has no room for this tree. That is no fault of the program."""


def no_move(part: object) -> None:
    return None


@dataclass
class Outcome:
    """What a program has made of one tree."""

    result: Any
    # The leaves that it has read, or `None` if that could not be seen.
    read: list[Path] | None
    # Gives the index of the root's move that a part of the result is, if it is one.
    move_of: Callable[[object], int | None] = no_move
    # The variables in which the search leaves its move for the rest of the program.
    outputs: dict[str, Any] = field(default_factory=dict)
    # The root's variables, for a function that plays its move and returns nothing.
    variables: dict[str, Any] = field(default_factory=dict)
    # The number by which the leaves were multiplied before the program got them.
    scale: float = 1
    # Whether it has gone on past its depth limit.
    went_too_deep: bool = False
    # How often the search has called itself for a move, if that was counted.
    moves_searched: int = 0


class Driver:
    """One way to give a tree to a program."""

    # The call, as the user is told it.
    call = ""
    # Says how this driver differs from the others of its plan, such as "with two ghosts".
    remark = ""
    # Whether the game can have more moves than the tree, which then repeat the tree's last move.
    has_surplus_moves = False
    # Whether `Outcome.move_of` is known to fit the result, as with the interface of a course.
    gives_move = False

    def run(self, tree: Tree) -> Outcome:
        """Raises `Unfit`, or whatever the program raises."""
        raise NotImplementedError

    def run_without_traps(self, tree: Tree) -> Outcome:
        """Like `run`, but a search that ignores its depth limit gets the right value too."""
        return self.run(tree)


def describe(error: BaseException) -> str:
    """The error as Python prints it, with the last few lines of the user's code."""
    harness = str(FilePath(__file__).parent)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((harness, "<"))]
    lines = traceback.format_list(own[-3:]) + traceback.format_exception_only(type(error), error)
    return "".join(lines)[-2000:].rstrip()
