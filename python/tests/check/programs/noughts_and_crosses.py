"""A right alpha-beta that makes and undoes its moves on one global board."""

from math import inf

ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
board = [0] * 9


def winner():
    return next((board[a] for a, b, c in ROWS if board[a] == board[b] == board[c] != 0), 0)


def free_cells():
    return [cell for cell in range(9) if board[cell] == 0]


def worth(lo, hi, crosses):
    if winner() or not free_cells():
        return winner()
    best = -2 if crosses else 2
    for cell in free_cells():
        board[cell] = 1 if crosses else -1
        value = worth(lo, hi, not crosses)
        board[cell] = 0
        if crosses:
            best = max(best, value)
            lo = max(lo, best)
        else:
            best = min(best, value)
            hi = min(hi, best)
        if lo >= hi:
            break
    return best


def computer_moves():
    best, choice = -inf, None
    for cell in free_cells():
        board[cell] = 1
        value = worth(best, inf, False)
        board[cell] = 0
        if value > best:
            best, choice = value, cell
    return choice


if __name__ == "__main__":
    while free_cells() and not winner():
        board[int(input("Your cell? "))] = -1
        board[computer_moves()] = 1
