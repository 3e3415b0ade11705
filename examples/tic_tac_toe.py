"""Alpha-beta on a game of its own. It is right, but it prunes less than it could.

lazymax check examples/tic_tac_toe.py
"""

from __future__ import annotations

from math import inf

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def free_cells(board: list[str]) -> list[int]:
    return [cell for cell in range(9) if board[cell] == " "]


def minimax(board: list[str], alpha: float, beta: float, is_max: bool) -> float:
    for a, b, c in LINES:
        if board[a] == board[b] == board[c] != " ":
            return 1 if board[a] == "X" else -1
    if not free_cells(board):
        return 0
    for cell in free_cells(board):
        board[cell] = "X" if is_max else "O"
        value = minimax(board, alpha, beta, not is_max)
        board[cell] = " "
        if is_max:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if is_max else beta


def best_move(board: list[str]) -> int | None:
    best, move = -inf, None
    for cell in free_cells(board):
        board[cell] = "X"
        value = minimax(board, -inf, inf, False)
        board[cell] = " "
        if value > best:
            best, move = value, cell
    return move


if __name__ == "__main__":
    print(best_move([" "] * 9))
