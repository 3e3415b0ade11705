"""Faults in the way a search uses its game, which a grafted tree would hide."""

import textwrap

import pytest

PASS = (True, True, None)
COPIES = "max_and_min"
ONE_BOARD = "needs_a_library"

UNDO = "            board.pop()\n"
CUTOFF = "                break\n"
MIN_CHILD = "child = after(board, move, player)\n        beta = min(beta, search(child"

WIN = "\n            if board.is_won():\n                return move, 9"
EARLIER_VERSION = """
    def negamax(self, board):
        return max(-self.negamax(board.after(move)) for move in board.legal_moves)
"""


def on_child(statements):
    """The edits with which `statements` make a child, in place of a move on the one board."""
    return [
        ("board.push(move)", statements),
        (UNDO, ""),
        ("self.negamax(board", "self.negamax(child"),
    ]


@pytest.mark.parametrize(
    ("name", "edits", "error"),
    [
        (ONE_BOARD, [(UNDO, ""), (CUTOFF, CUTOFF + UNDO)], "line 22 cuts off before the move is"),
        (
            ONE_BOARD,
            [(UNDO, ""), ("self.nodes += 1", "pass")],
            "line 17 makes a move that is never",
        ),
        (
            COPIES,
            [(MIN_CHILD, "beta = min(beta, search(board")],
            "line 19 searches `board` again",
        ),
        (COPIES, [("search(child", "search(board")], "line 14 searches `board` again"),
        (COPIES, [("child", "board")], "line 14 searches a `board` that still holds"),
        (ONE_BOARD, [("board.push(move)", "board.push(move)" + WIN)], "line 19 returns before"),
        (ONE_BOARD, [("board.pop()", "board.pop")], "line 17 makes a move that is never"),
    ],
)
def test_a_fault_with_a_move_is_pointed_at(check, program, name, edits, error):
    verdict = check(program(name, *edits))
    assert verdict["correct"] is None
    assert verdict["error"].startswith(error)


def test_a_recursive_call_that_must_fail_is_wrong(check, program):
    edit = ("me, depth - 1, alpha, beta, True", "depth - 1, alpha, beta, True")
    verdict = check(program(COPIES, edit))
    assert verdict["result"] == (False, False, None)
    assert verdict["error"] == "line 20 calls `search` with no argument for `is_max`"


@pytest.mark.parametrize(
    ("edit", "error"),
    [
        (("other(player)", "player"), "leaves `player` unchanged"),
        (("evaluate(board, me)", "evaluate(START, me)"), "which is not about `board`"),
        (("depth - 1, alpha, beta", "alpha, depth - 1, beta"), "passes `alpha` as `depth`"),
        (("move, player)", "move, 'X')"), "a second loop that moves for 'X'"),
        (("evaluate(board, me)", "board.score(board.turn)"), "scores a leaf for `board.turn`"),
        (("evaluate(board, me)", "evaluate(board, player)"), "scores a leaf for `player`"),
        (("def value(", "def evaluate(board):\n    pass\ndef value("), "with too many arguments"),
    ],
)
def test_a_fault_in_most_games_does_not_pass(check, program, edit, error):
    verdict = check(program(COPIES, edit))
    assert verdict["correct"] is None
    assert error in verdict["error"]


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        (COPIES, []),
        (COPIES, [("evaluate(board, me)", "evaluate(board, player) * (1 if is_max else -1)")]),
        (ONE_BOARD, [(UNDO, ""), (CUTOFF, "    " + UNDO + CUTOFF + UNDO)]),
        (ONE_BOARD, [(UNDO, ""), (CUTOFF, CUTOFF + UNDO), ("x(board,", "x(board.copy(),")]),
        (ONE_BOARD, [(UNDO, ""), (CUTOFF, CUTOFF + UNDO + "        board.rewind_to(depth)\n")]),
        (ONE_BOARD, [(UNDO, "            board.rewind()\n")]),
        (ONE_BOARD, [(UNDO, "            last = board.rewind()\n")]),
        (ONE_BOARD, on_child("child = board.copy(); self.game.push(child, move)")),
        (ONE_BOARD, on_child("child: Board = board.copy(); child.push(move)")),
        (ONE_BOARD, on_child("child = board.children[move] = board.after(move)")),
        (
            ONE_BOARD,
            [
                ("board.push(move)", "cell = board[move]; cell.is_set = True"),
                ("board.pop()", "cell.is_set = False"),
            ],
        ),
        (ONE_BOARD, [("class Player:", "class Player:\n" + EARLIER_VERSION)]),
    ],
)
def test_other_ways_to_be_right_pass(check, program, name, edits):
    assert check(program(name, *edits))["result"] == PASS


def test_the_moves_of_the_first_position_do_not_pass(check, program):
    edits = [
        ("board.legal_moves, key=board.is_capture)", "self.start.legal_moves)"),
        ("sorted(self.start.legal_moves)", "self.start.legal_moves"),
        ("board.push(move)", "child = board.after(move)"),
        ("self.negamax(board,", "self.negamax(child,"),
        (UNDO, ""),
    ]
    root = "    def choose(self):\n        return self.negamax(self.start, 4, -9, 9)[0]\n"
    verdict = check(program(ONE_BOARD, *edits) + root)
    assert verdict["correct"] is None
    assert "the moves of `self.start`" in verdict["error"]


def test_cutoffs_that_are_switched_off_are_not_called_missing(check, program):
    edits = [
        ("alpha, beta):", "alpha, beta, prunes=False):"),
        ("-beta, -alpha)", "-beta, -alpha, prunes)"),
        ("if alpha >= beta:\n", "if prunes:\n              if alpha >= beta:\n"),
    ]
    verdict = check(program(ONE_BOARD, *edits))
    assert verdict["correct"] is None
    assert "only if `prunes` is true" in verdict["error"]


def test_every_move_in_a_list_of_best_moves_is_judged(check, program):
    ties = (
        "choice, alpha = move, -value\n",
        "choice, alpha = [move], -value\n            elif -value == alpha and choice:\n"
        "                choice.append(move)\n",
    )
    assert check(program(ONE_BOARD, ties))["correct"] is False


def test_an_unknown_factor_is_taken_for_a_sign(check, program):
    edits = [
        (UNDO, UNDO + "            value = value * -board.sign\n"),
        ("return choice, alpha", "return choice, alpha * board.sign"),
    ]
    assert check(program(ONE_BOARD, *edits))["result"] == PASS


@pytest.mark.parametrize(
    ("key", "lookup", "correct"),
    [
        ("board", "return None, table[key]", None),
        ("board, alpha, beta", "return None, table[key]", True),
        ("board", "board.prefer(table[key])", True),
    ],
)
def test_a_table_with_no_marks_passes_only_where_bounds_do_no_harm(
    check, program, key, lookup, correct
):
    edits = [
        ("self.nodes += 1", f"key = {key}\n        if key in table:\n            {lookup}"),
        ("return choice, alpha", "table[key] = alpha\n        return choice, alpha"),
    ]
    assert check(program(ONE_BOARD, *edits))["correct"] is correct


def test_a_table_may_skip_bounds_by_an_early_return(check, program):
    lookup = """low = alpha
        if board in table:
            return None, table[board]"""
    store = """if not low < alpha < beta:
            return choice, alpha
        table[board] = alpha
        return choice, alpha"""
    edits = [("self.nodes += 1", lookup), ("return choice, alpha", store)]
    assert check(program(ONE_BOARD, *edits))["correct"] is True


def test_a_negamax_must_change_its_colour(check, program):
    edits = [
        ("alpha, beta):", "alpha, beta, colour):"),
        ("chess.evaluate(board)", "colour * chess.evaluate(board)"),
    ]
    unchanged = program(ONE_BOARD, *edits, ("-beta, -alpha)", "-beta, -alpha, colour)"))
    assert "leaves `colour` unchanged" in check(unchanged)["error"]
    assert check(unchanged.replace("-alpha, colour", "-alpha, -colour"))["result"] == PASS


@pytest.mark.parametrize(("child", "correct"), [("board.after(move)", True), ("board", None)])
def test_a_root_may_choose_with_the_argmax_of_aima(check, program, child, correct):
    root = f"""
    def choose(self, board):
        return argmax(board.legal_moves, lambda move: -self.negamax({child}, 4, -9, 9)[1])
"""
    assert check(program(ONE_BOARD) + root)["correct"] is correct


def test_a_method_that_is_called_without_self_is_pointed_at(check, program):
    verdict = check(program(ONE_BOARD, ("self.negamax(", "negamax(")))
    assert verdict["correct"] is None
    assert verdict["error"].startswith("line 18 calls `negamax`, which is a method")


def test_a_search_that_no_call_can_reach_is_pointed_at(check, program):
    search, _ = program(COPIES).split("def value")
    verdict = check("def main():\n" + textwrap.indent(search, "    "))
    assert verdict["correct"] is None
    assert verdict["error"].startswith("`search` is defined inside another function")


def test_a_start_with_the_window_reversed_does_not_pass(check, program):
    verdict = check(program(COPIES, ("-inf, inf", "inf, -inf")))
    assert verdict["correct"] is None
    assert verdict["error"].startswith("it stops after the first move")


def test_a_player_that_only_min_changes_does_not_pass(check, program):
    edits = [
        ("max(alpha, search(child, other(player)", "max(alpha, search(child, player"),
        ("move, player)\n        beta", "move, other(player))\n        beta"),
    ]
    assert "although the other loop changes it" in check(program(COPIES, *edits))["error"]


def test_a_move_on_a_copy_that_is_not_searched_does_not_pass(check, program):
    edits = [
        ("alpha, beta):", "alpha, beta, last_move=None):"),
        ("board.push(move)", "child = board.copy()\n            child.push(move)"),
        ("board.pop()", "child.pop()"),
        ("-beta, -alpha)", "-beta, -alpha, move)"),
    ]
    verdict = check(program(ONE_BOARD, *edits))
    assert verdict["correct"] is None
    assert verdict["error"].endswith(
        "searches `board` again, although the move was made on `child`"
    )


@pytest.mark.parametrize(("sign", "is_passed"), [("", True), ("-", False)])
def test_a_branch_for_one_side_is_run_at_every_other_ply(check, program, sign, is_passed):
    branch = f"if side == chess.RED:\n            return choice, {sign}alpha\n        "
    edits = [
        ("alpha, beta):", "alpha, beta, side):"),
        ("-beta, -alpha)", "-beta, -alpha, not side)"),
        ("return choice, alpha", branch + "return choice, alpha"),
    ]
    assert (check(program(ONE_BOARD, *edits))["correct"] is True) == is_passed
