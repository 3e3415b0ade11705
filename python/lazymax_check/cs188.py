"""The stand-in for the Pacman project of Berkeley's CS188."""

from __future__ import annotations

import contextlib
import math
import types
from dataclasses import dataclass
from typing import Any

from .program import Program
from .stand_in import DIRECTIONS, CourseDriver, Position
from .trees import height, is_leaf
from .unknown import Unknown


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


def for_cs188(program: Program) -> list[CourseDriver]:
    agents = [it.owner.name for it in program.functions if it.owner and it.name == "getAction"]
    searchers = [it.owner.name for it in program.searches[0].recursion if it.owner]
    named = [agent for agent in agents if "alphabeta" in agent.lower().replace("_", "")]
    agent = next(iter(named + [agent for agent in agents if agent in searchers]), None)
    return [PacmanDriver(program, agent, ghosts) for ghosts in (1, 2)] if agent else []
