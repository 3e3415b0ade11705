"""A right negamax for a game that is not installed."""

import some_chess_library as chess


class Player:
    def __init__(self, depth):
        self.depth = depth
        self.nodes = 0

    def negamax(self, board, depth, alpha, beta):
        self.nodes += 1
        if depth == 0 or board.outcome() is not None:
            return None, chess.evaluate(board)
        choice = None
        for move in sorted(board.legal_moves, key=board.is_capture):
            board.push(move)
            _, value = self.negamax(board, depth - 1, -beta, -alpha)
            board.pop()
            if -value > alpha:
                choice, alpha = move, -value
            if alpha >= beta:
                break
        return choice, alpha
