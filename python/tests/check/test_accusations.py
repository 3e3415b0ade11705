"""Right programs in forms that are easily taken for faulty ones, beside faulty twins."""

import pytest

PASS = (True, True, None)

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
    verdict = check(program("noughts_and_crosses", *edits))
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
