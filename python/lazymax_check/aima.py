"""The stand-in for the `Game` of the code for Russell and Norvig's textbook, AIMA."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .functions import Function, name_of
from .program import Program
from .searches import DEPTH_NAME
from .stand_in import CourseDriver, Position
from .trees import height, is_leaf


@dataclass(frozen=True)
class AimaState:
    position: Position

    @property
    def to_move(self) -> str:
        return ("MAX", "MIN")[len(self.position.path) % 2]


class AimaGame:
    def to_move(self, state: AimaState) -> str:
        return state.to_move

    def actions(self, state: AimaState) -> list[str]:
        return state.position.moves()

    def result(self, state: AimaState, move: str) -> AimaState:
        return AimaState(state.position.after(move))

    def successors(self, state: AimaState) -> list[tuple[str, AimaState]]:
        return [(move, self.result(state, move)) for move in self.actions(state)]

    def terminal_test(self, state: AimaState) -> bool:
        return is_leaf(state.position.tree)

    is_terminal = terminal_test

    def utility(self, state: AimaState, player: str) -> int:
        return state.position.value() * {"MAX": 1, "MIN": -1}[player]


class AimaDriver(CourseDriver):
    course = "the `Game` of the AIMA code"

    def __init__(self, program: Program, function: Function) -> None:
        super().__init__(program)
        self.function = function
        self.call = f"{function.name}({', '.join(function.required_parameters)})"

    def search(self, root: Position) -> Any:
        arguments: dict[str, Any] = {"game": AimaGame(), "state": AimaState(root)}
        for name in self.function.parameters:
            if DEPTH_NAME.fullmatch(name):
                arguments[name] = height(root.tree) + 1
        return self.program.scope[self.function.name](**arguments)


def for_aima(program: Program) -> list[CourseDriver]:
    search = program.searches[0]
    names = {name_of(node) for function in search.members for node in function.nodes()}
    for entry in search.entries():
        required = {name for name in entry.required_parameters if not DEPTH_NAME.fullmatch(name)}
        if required == {"game", "state"} and not entry.is_method and "utility" in names:
            return [AimaDriver(program, entry)]
    return []
