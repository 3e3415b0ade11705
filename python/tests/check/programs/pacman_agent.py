"""A right agent for the Pacman project, whose other files are missing."""

import util
from game import Agent


class MultiAgentSearchAgent(Agent):
    def __init__(self, evalFn="scoreEvaluationFunction", depth="2"):
        self.evaluationFunction = util.lookup(evalFn, globals())
        self.depth = int(depth)


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, state):
        return self.value(state, 0, self.depth, -float("inf"), float("inf"))[0]

    def value(self, state, agent, depth, alpha, beta):
        if depth == 0 or state.isWin() or state.isLose():
            return None, self.evaluationFunction(state)
        following = (agent + 1) % state.getNumAgents()
        choice, best = None, float("inf") if agent else -float("inf")
        for action in state.getLegalActions(agent):
            child = state.generateSuccessor(agent, action)
            _, value = self.value(child, following, depth - (following == 0), alpha, beta)
            if value < best if agent else value > best:
                choice, best = action, value
            alpha, beta = (alpha, min(beta, best)) if agent else (max(alpha, best), beta)
            if alpha > beta:
                break
        return choice, best
