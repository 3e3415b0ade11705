"""Stand-in games, made from the test tree, for the interfaces of CS188, CS50 and AIMA."""

from __future__ import annotations

import contextlib
import math
import types
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .driver import Driver, Outcome, Unfit
from .functions import Function, name_of
from .program import Program
from .searches import DEPTH_NAME
from .trees import Path, Tree, height, is_leaf
from .unknown import Unknown

DIRECTIONS = "North South East West NorthEast NorthWest SouthEast SouthWest Up".split()
CELLS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (1, 1), (2, 2)]
CS50_FUNCTIONS = {"minimax", "player", "actions", "result", "terminal", "utility"}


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


@dataclass(frozen=True, eq=False)
class PacmanState:
    """With two ghosts, the first picks a pair of MIN's moves, and the second picks one of them."""

    position: Position
    ghosts: int
    limit: int
    pair: tuple[str, ...] = ()
    is_past_limit: bool = False

    def getNumAgents(self) -> int:
        return 1 + self.ghosts

    def is_at_limit(self) -> bool:
        return len(self.position.path) == self.limit and not self.is_past_limit

    def isWin(self) -> bool:
        return is_leaf(self.position.tree) and not self.is_at_limit() and self.position.tree > 0

    def isLose(self) -> bool:
        return is_leaf(self.position.tree) and not self.is_at_limit() and self.position.tree <= 0

    def picks_pair(self) -> bool:
        return self.ghosts == 2 and len(self.position.path) % 2 == 1 and not self.pair

    def getLegalActions(self, agentIndex: int = 0) -> list[str]:
        if self.is_at_limit():
            return DIRECTIONS[:1]
        moves = list(self.pair or self.position.moves())
        return moves[::2] if self.picks_pair() else moves

    def generateSuccessor(self, agentIndex: int, action: str) -> PacmanState:
        if self.is_at_limit():
            return PacmanState(self.position, self.ghosts, self.limit, is_past_limit=True)
        if self.picks_pair():
            moves = self.position.moves()
            pair = tuple(moves[moves.index(action) :][:2])
            return PacmanState(self.position, self.ghosts, self.limit, pair)
        return PacmanState(self.position.after(action), self.ghosts, self.limit)

    # Other years of the course have other names for it.
    getNextState = generateChild = generateSuccessor

    def getLegalPacmanActions(self) -> list[str]:
        return self.getLegalActions(0)

    def generatePacmanSuccessor(self, action: str) -> PacmanState:
        return self.generateSuccessor(0, action)

    def getScore(self) -> int:
        if self.is_past_limit:
            self.position.log.went_too_deep = True
            return -self.position.value() - 1
        # A search that stops too early sees only this.
        return self.position.value() if is_leaf(self.position.tree) else 0


class PacmanDriver(CourseDriver):
    course = "the Pacman project of CS188"

    def __init__(self, program: Program, agent: str, ghosts: int) -> None:
        super().__init__(program)
        self.agent = agent
        self.ghosts = ghosts
        self.call = f"{agent}().getAction(state)"
        self.remark = "with two ghosts" if ghosts == 2 else ""

    def search(self, root: Position) -> Any:
        scope = self.program.scope
        if isinstance(scope.get("Directions"), Unknown):
            names = {name.upper(): name for name in [*DIRECTIONS, "Stop"]}
            scope["Directions"] = types.SimpleNamespace(**names)
        kind = scope[self.agent]
        agent = kind.__new__(kind)
        # The constructor may need the parts of the project that are not at hand.
        with contextlib.suppress(Exception):
            agent.__init__()
        agent.index = 0
        agent.depth = math.ceil(height(root.tree) / 2)
        agent.evaluationFunction = PacmanState.getScore
        return agent.getAction(PacmanState(root, self.ghosts, 2 * agent.depth))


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


def course_drivers(program: Program) -> list[CourseDriver]:
    """The drivers of the interface that the file is written for. Each tree is run on them all."""
    finders: list[Callable[[Program], list[CourseDriver]]] = [for_cs188, for_cs50, for_aima]
    return next((drivers for find in finders if (drivers := find(program))), [])


def for_cs188(program: Program) -> list[CourseDriver]:
    agents = [it.owner.name for it in program.functions if it.owner and it.name == "getAction"]
    searchers = [it.owner.name for it in program.searches[0].recursion if it.owner]
    named = [agent for agent in agents if "alphabeta" in agent.lower().replace("_", "")]
    agent = next(iter(named + [agent for agent in agents if agent in searchers]), None)
    return [PacmanDriver(program, agent, ghosts) for ghosts in (1, 2)] if agent else []


def for_cs50(program: Program) -> list[CourseDriver]:
    own = {it.name: it for it in program.functions if not it.owner and not it.enclosing}
    if not CS50_FUNCTIONS <= set(own) or len(own["minimax"].required_parameters) != 1:
        return []
    is_its_search = own["minimax"] in program.searches[0].members
    return [Cs50Driver(program, first) for first in "XO"] if is_its_search else []


def for_aima(program: Program) -> list[CourseDriver]:
    search = program.searches[0]
    names = {name_of(node) for function in search.members for node in function.nodes()}
    for entry in search.entries():
        required = {name for name in entry.required_parameters if not DEPTH_NAME.fullmatch(name)}
        if required == {"game", "state"} and not entry.is_method and "utility" in names:
            return [AimaDriver(program, entry)]
    return []
