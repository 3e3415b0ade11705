"""Right programs in forms that are easily taken for faulty ones, beside faulty twins."""

import pytest

PASS = (True, True, None)
GAME = "noughts_and_crosses"

ALL_BEST_MOVES = """
def best_moves(board, player):
    best, moves = -inf, []
    for index, move in enumerate(legal_moves(board, player)):
        child = after(board, move, player)
        value = search(child, other(player), player, 4, ALPHA, inf, False)
        if value > best:
            best, moves = value, [index]
        elif value == best:
            moves.append(index)
    return RESULT
"""


@pytest.mark.parametrize("result", ["set(moves)", "' or '.join(map(str, moves))", "pick(moves)"])
@pytest.mark.parametrize(("alpha", "correct"), [("-inf", True), ("best", False)])
def test_a_result_may_stand_for_all_the_best_moves(check, program, result, alpha, correct):
    root = ALL_BEST_MOVES.replace("RESULT", result).replace("ALPHA", alpha)
    assert check(program("max_and_min") + root)["correct"] is correct


@pytest.mark.parametrize("seeds", [1, 3, 5])
def test_an_extra_turn_is_neither_a_fault_nor_waste(check, program, seeds):
    assert check(program("kalah", ("SEEDS = 3", f"SEEDS = {seeds}")))["result"] == PASS


def test_a_cutoff_in_the_child_is_not_called_missing(check, program):
    edits = [
        ("        if lo >= hi:\n            break\n", ""),
        (
            "    best = -2 if",
            "    if lo >= hi:\n        return lo if crosses else hi\n    best = -2 if",
        ),
    ]
    verdict = check(program(GAME, *edits))
    assert verdict["result"] == (True, False, None)
    assert verdict["notes"][0].startswith("Only the child tests the window")


def test_a_search_may_be_a_coroutine(check, program):
    edits = [("def negamax", "async def negamax"), ("= self.negamax", "= await self.negamax")]
    code = program("needs_a_library", *edits)
    assert check(code)["result"] == PASS
    assert check(code.replace("-beta, -alpha", "-alpha, -beta"))["mistake"] == "window-not-swapped"


def test_a_search_may_be_named_like_an_infinity(check, program):
    by_keyword = "board=board, depth=depth - 1, alpha=-beta, beta=-alpha"
    edits = [("negamax", "MAX_VALUE"), ("board, depth - 1, -beta, -alpha", by_keyword)]
    assert check(program("needs_a_library", *edits))["result"] == PASS


def test_a_position_is_no_score_although_a_game_plays_the_result(check, program):
    game = """
def play(board, player):
    score = search(board, player, player, 4, -inf, inf, True)
    board = after(board, move_with(score), player)
    return search(board, player, player, 4, -inf, inf, True)
"""
    edits = [("if depth == 0:", "if depth == 0 or is_over(board):")]
    assert check(program("max_and_min", *edits) + game)["result"] == PASS


def test_a_move_may_be_taken_back_before_an_early_return(check, program):
    win = """if winner():
            board[cell] = 0
            return 1 if crosses else -1
        value = worth(lo, hi, not"""
    assert check(program(GAME, ("value = worth(lo, hi, not", win)))["correct"] is True


def test_a_budget_of_nodes_may_run_out_sooner_with_an_open_window(check, program):
    budget = """global nodes
    nodes += 1
    if nodes > 60:
        return 0
    if winner() or not"""
    edits = [("if winner() or not", budget), ("board = [0] * 9", "board = [0] * 9\nnodes = 0")]
    assert check(program(GAME, *edits))["correct"] is True


ON_DICTS = """
def search(node, alpha, beta):
    if not isinstance(node, dict):
        return node, []
    line = []
    for name, child in node.items():
        value, rest = search(child, -beta, -alpha)
        if -value > alpha:
            alpha, line = -value, [name, *rest]
        if alpha >= beta:
            break
    return alpha, line
"""


def test_a_search_that_takes_our_tree_for_a_leaf_is_not_judged_by_that(check):
    assert check(ON_DICTS)["result"] == PASS
    verdict = check(ON_DICTS, "--call", "search(tree, -inf, inf)")
    assert verdict["correct"] is None
    assert "takes the whole tree for a leaf" in verdict["error"]


def test_a_root_may_give_the_value_of_each_move(check, program):
    call = "[search(child, -inf, inf, False) for child in tree]"
    verdict = check(program("nested_lists"), "--call", call)
    assert verdict["result"] == (True, False, "root-alpha-dropped")


MINIMAX = """
def minimax(tree, is_max):
    if not isinstance(tree, list):
        return tree
    values = [minimax(child, not is_max) for child in tree]
    return max(values) if is_max else min(values)
"""


def test_the_reads_of_a_minimax_are_not_charged_to_the_search(check, program):
    call = "expected = minimax(tree, True); search(tree, -inf, inf, True)"
    assert check(program("nested_lists") + MINIMAX, "--call", call)["result"] == (True, None, None)


THREE_PLIES = """
def search(board, is_max, depth, alpha, beta):
    if depth == 0:
        return sum(index * cell for index, cell in enumerate(board))
    for index in [index for index, cell in enumerate(board) if cell == 0]:
        child = board.copy()
        child[index] = 1 if is_max else -1
        value = search(child, NEXT_TURN, depth - 1, alpha, beta)
        if is_max:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if is_max else beta
"""


@pytest.mark.parametrize(
    ("next_turn", "result"),
    [("child.count(0) % 4 < 2", (None, None, None)), ("is_max", (False, False, "always-max"))],
)
def test_a_turn_of_two_moves_is_told_from_a_mistake(check, next_turn, result):
    code = THREE_PLIES.replace("NEXT_TURN", next_turn)
    assert check(code, "--call", "search([0] * 9, True, 3, -inf, inf)")["result"] == result


def test_a_score_that_drifts_by_rounding_is_no_fault(check, program):
    edits = [
        ("board = [0] * 9", "board = [0] * 9\nbonus = [0.0]"),
        ("return winner()", "return winner() + bonus[0]"),
        ("value = worth(lo", "bonus[0] += cell / 170\n        value = worth(lo"),
        ("not crosses)\n", "not crosses)\n        bonus[0] -= cell / 170\n"),
    ]
    assert check(program(GAME, *edits))["result"] == PASS


def test_a_margin_at_the_root_is_not_called_a_dropped_alpha(check, program):
    verdict = check(program(GAME, ("worth(best, inf", "worth(best - 1, inf")))
    assert (verdict["correct"], verdict["mistake"]) == (True, None)


def test_a_list_of_a_value_and_a_move_is_no_list_of_values(check, program):
    code = program("nested_lists", ("return best, move", "return [best, move + 1]"))
    assert check(code, "--call", "choose(tree)", "--leaves", "-60", "5")["result"] == PASS


def test_a_switch_for_the_cutoffs_is_set(check, program):
    edits = [
        ("is_max):", "is_max, prunes=False):"),
        ("not is_max)", "not is_max, prunes)"),
        ("if alpha >= beta", "if prunes and alpha >= beta"),
    ]
    search, _ = program("nested_lists", *edits).split("def choose")
    assert check(search)["result"] == PASS


def test_a_call_may_run_a_coroutine_itself(check, program):
    edits = [("def ", "async def "), ("= search", "= await search")]
    code = "import asyncio\n" + program("nested_lists", *edits)
    assert check(code, "--call", "asyncio.run(choose(tree))")["result"] == PASS
