"""The stand-in for the tic-tac-toe project of Harvard's CS50."""

from __future__ import annotations

from typing import Any

from .program import Program
from .stand_in import CourseDriver, Position
from .trees import is_leaf

CELLS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (1, 1), (2, 2)]
CS50_FUNCTIONS = {"minimax", "player", "actions", "result", "terminal", "utility"}


class Board(list[list[Any]]):
    """It looks like a game that has begun, so that no opening move is played by heart."""

    def __init__(self, position: Position) -> None:
        super().__init__([[None, None, None], [None, "X", None], [None, None, "O"]])
        self.position = position

    def __deepcopy__(self, memo: object) -> Board:
        return Board(self.position)


class Cs50Driver(CourseDriver):
    course = "the tic-tac-toe of CS50"
    call = "minimax(board)"
    names = CELLS

    def __init__(self, program: Program, first: str) -> None:
        super().__init__(program)
        self.players = ("X", "O") if first == "X" else ("O", "X")
        self.remark = "with O to move, and the leaves negated" if first == "O" else ""

    def utility(self, board: Board) -> int:
        if not is_leaf(board.position.tree):
            return 0
        return board.position.value() * (1 if self.players[0] == "X" else -1)

    def search(self, root: Position) -> Any:
        scope = self.program.scope
        marks = {"X": scope.get("X", "X"), "O": scope.get("O", "O")}
        scope.update(
            player=lambda board: marks[self.players[len(board.position.path) % 2]],
            actions=lambda board: board.position.moves(),
            result=lambda board, action: Board(board.position.after(tuple(action))),
            terminal=lambda board: is_leaf(board.position.tree),
            winner=lambda board: {1: marks["X"], -1: marks["O"]}.get(self.utility(board)),
            utility=self.utility,
        )
        return scope["minimax"](Board(root))


def for_cs50(program: Program) -> list[CourseDriver]:
    own = {it.name: it for it in program.functions if not it.owner and not it.enclosing}
    if not CS50_FUNCTIONS <= set(own) or len(own["minimax"].required_parameters) != 1:
        return []
    is_its_search = own["minimax"] in program.searches[0].members
    return [Cs50Driver(program, first) for first in "XO"] if is_its_search else []
