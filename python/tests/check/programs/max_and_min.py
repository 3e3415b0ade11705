"""A right alpha-beta with a loop for each player. It plays on copies of a missing game."""

from math import inf

from some_game import after, evaluate, legal_moves, other


def search(board, player, me, depth, alpha, beta, is_max):
    if depth == 0:
        return evaluate(board, me)
    if is_max:
        for move in legal_moves(board, player):
            child = after(board, move, player)
            alpha = max(alpha, search(child, other(player), me, depth - 1, alpha, beta, False))
            if alpha >= beta:
                break
        return alpha
    for move in legal_moves(board, player):
        child = after(board, move, player)
        beta = min(beta, search(child, other(player), me, depth - 1, alpha, beta, True))
        if alpha >= beta:
            break
    return beta


def value(board, player):
    return search(board, player, player, 4, -inf, inf, True)
