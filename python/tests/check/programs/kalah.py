"""A right alpha-beta for a game with extra turns. It has a call of its own for those."""

from math import inf

SEEDS = 3
PITS = {True: range(6), False: range(7, 13)}
STORE = {True: 6, False: 13}


def sow(board, pit, is_max):
    """The board after the move, and whether the same player moves again."""
    board = list(board)
    seeds, board[pit] = board[pit], 0
    while seeds:
        pit = (pit + 1) % 14
        if pit != STORE[not is_max]:
            board[pit] += 1
            seeds -= 1
    return board, pit == STORE[is_max]


def search(board, depth, alpha, beta, is_max):
    pits = [pit for pit in PITS[is_max] if board[pit]]
    if depth == 0 or not pits:
        return board[6] - board[13]
    best = -inf if is_max else inf
    for pit in pits:
        child, moves_again = sow(board, pit, is_max)
        if moves_again:
            value = search(child, depth - 1, alpha, beta, is_max)
        else:
            value = search(child, depth - 1, alpha, beta, not is_max)
        if is_max:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


if __name__ == "__main__":
    print(search(([SEEDS] * 6 + [0]) * 2, 6, -inf, inf, True))
