"""Reading the code must find no fault in a right search, in any mix of the usual styles."""

import ast
import itertools
import textwrap

import pytest

from lazymax_check.code_faults import findings_in
from lazymax_check.functions import functions_of
from lazymax_check.real_game import RealGameReport
from lazymax_check.search_finder import searches_in

# The ways to search a child: the lines before the call, its position, and the lines after it.
PLAYS = [
    ("", "after(board, move, MOVER)", ""),
    ("", "board.after(move)", ""),
    ("child = after(board, move, MOVER)", "child", ""),
    ("child, gain = after(board, move, MOVER)", "child", ""),
    ("child = after(deepcopy(board), move, MOVER)", "child", ""),
    ("child = deepcopy(board)\nmake_move(child, move, MOVER)", "child", ""),
    ("child = deepcopy(board)\nmake_move(MOVER, move[0], move[1], child)", "child", ""),
    ("child = deepcopy(board)\nflips = make_move(child, move, MOVER)", "child", ""),
    ("child = deepcopy(board)\nchild = make_move(child, move, MOVER)", "child", ""),
    ("child = deepcopy(board)\nif not child.play(move):\n    continue", "child", ""),
    ("child = board.copy()\nchild.push(move)", "child", ""),
    ("child = board.copy()\nchild.push(move)", "child", "child.pop()"),
    ("child = board.copy()\nchild.push(move)", "child.fen()", ""),
    ("child = board.copy()\nrules.play(child, move)", "child", ""),
    ("child = board[:]\nchild[move] = MOVER", "child", ""),
    ("child = list(board)\nchild[move] -= 1", "tuple(child)", ""),
    ("child = [row[:] for row in board]\nr, c = move\nchild[r][c] = MOVER", "child", ""),
    ("child = Board(board)\nchild.cells[move] = MOVER", "child", ""),
    ("child = Board()\nchild.cells = board.cells[:]\nchild.drop(move, MOVER)", "child", ""),
    ("cells = board.cells.copy()\ncells[move] = MOVER\nchild = Board(cells)", "child", ""),
    ("child = board.copy()\ncells = child.cells\ncells[move] = MOVER", "child", ""),
    ("child = board.copy()\nfor cell in flips(move):\n    child[cell] = MOVER", "child", ""),
    ("board[move] = MOVER\nchild = board[:]\nboard[move] = None", "child", ""),
    ("board.push(move)", "board", "board.pop()"),
    ("board[move] = MOVER", "board", "board[move] = None"),
    ("board[move] -= 1", "board", "board[move] += 1"),
    ("row = drop(board, move, MOVER)", "board", "board[row][move] = 0"),
    ("flips = make_move(board, move, MOVER)", "board", "restore(board, move, flips)"),
    ("saved = deepcopy(board)\nmake_move(board, move, MOVER)", "board", "board = saved"),
    ("saved = deepcopy(board)\nboard = make_move(board, move, MOVER)", "board", "board = saved"),
    ("saved = board.copy()\nboard[move] = MOVER", "board", "board[:] = saved"),
    ("saved = board.copy()\nboard.push(move)", "board", "board.load(saved)"),
]

# The ways to tell who moves: a parameter, and then the mover and the argument for MAX and for MIN.
TURNS = [
    ("player", ("player", "player"), ("other(player)", "player")),
    ("player", ("player", "player"), ("-player", "player")),
    ("player", ("player", "other(player)"), ("player", "other(player)")),
    ("mark", ("mark", "mark"), ("OTHER[mark]", "mark")),
    ("me", ("me", "me"), ("3 - me", "me")),
    ("rules", ("'X'", "rules"), ("'O'", "rules")),
    ("rules", ("board.turn", "rules"), ("board.turn", "rules")),
]

LISTINGS = [
    "for move in legal_moves(board, MOVER):",
    "for move in board.legal_moves:",
    "moves = legal_moves(board, MOVER)\nfor move in moves:",
]

SEARCH = """
def search(board, {parameter}, depth, alpha, beta, is_max):
    if depth == 0:
        return evaluate(board)
    if is_max:
{max_loop}
        return alpha
{min_loop}
    return beta
"""


def loop(listing, play, turn, update, is_child_max):
    before, child, after = play
    mover, argument = turn
    call = f"value = search({child}, {argument}, depth - 1, alpha, beta, {is_child_max})"
    lines = [before, call, after, update, "if alpha >= beta:\n    break"]
    body = textwrap.indent("\n".join(lines), "    ")
    return f"{listing}\n{body}".replace("MOVER", mover)


def search_code(listing, play, turns):
    parameter, max_turn, min_turn = turns
    max_loop = loop(listing, play, max_turn, "alpha = max(alpha, value)", is_child_max=False)
    min_loop = loop(listing, play, min_turn, "beta = min(beta, value)", is_child_max=True)
    return SEARCH.format(
        parameter=parameter,
        max_loop=textwrap.indent(max_loop, " " * 8),
        min_loop=textwrap.indent(min_loop, " " * 4),
    )


@pytest.mark.parametrize("play", PLAYS, ids=lambda play: play[0] or play[1])
def test_no_fault_is_read_into_a_right_search(play):
    names = itertools.cycle(["board", "b"])
    for listing, turns in itertools.product(LISTINGS, TURNS):
        code = search_code(listing, play, turns).replace("board", next(names))
        [search] = searches_in(functions_of(ast.parse(code)))
        assert findings_in(search, RealGameReport()) == [], code
