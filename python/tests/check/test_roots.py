"""The function that picks the move is judged, however it compares the values."""

import pytest

GAME = """
def moves(word):
    return "abcd"

def after(word, move):
    return word + move

def score(word):
    return sum(ord(letter) * place for place, letter in enumerate(word)) % 19 - 9
"""
MISSING_GAME = "from some_game import after, moves, score\n"
SEARCH = """
from math import inf

def search(word, alpha, beta, is_max):
    if len(word) == 4:
        return score(word)
    for move in moves(word):
        value = search(after(word, move), alpha, beta, not is_max)
        if is_max:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if is_max else beta
"""
VALUE = "search(after(word, move), -inf, inf, False)"

IN_A_VARIABLE = f"""
def decide(word, is_max=True):
    pick = PICK if is_max else None
    values = {{move: {VALUE} for move in moves(word)}}
    return pick(values, key=values.get)
"""
BY_OPERATOR = f"""
import operator
def decide(word):
    best, choice = None, None
    for move in moves(word):
        value = {VALUE}
        if best is None or operator.PICK(value, best):
            best, choice = value, move
    return choice
"""
BY_HEAP = f"""
import heapq
def decide(word):
    pairs = [({VALUE}, move) for move in moves(word)]
    return heapq.PICK(1, pairs, key=lambda pair: pair[0])[0][1]
"""
BY_NAMED_KEY = f"""
def decide(word):
    def worth(move):
        return {VALUE}
    return PICK(moves(word), key=worth)
"""
IN_THE_CALLER = f"""
def values_of_moves(word):
    return {{move: {VALUE} for move in moves(word)}}
def decide(word):
    values = values_of_moves(word)
    return PICK(values, key=values.get)
"""
BY_SECOND_PASS = f"""
def decide(word):
    best = search(word, -inf, inf, True)
    for move in moves(word):
        if {VALUE} PICK best:
            return move
"""
BY_HELPER = f"""
def best_of(pairs):
    return PICK(pairs, key=lambda pair: pair[0])[1]
def decide(word):
    return best_of([({VALUE}, move) for move in moves(word)])
"""


@pytest.mark.parametrize(
    ("game", "root", "right", "wrong"),
    [
        pytest.param(MISSING_GAME, IN_A_VARIABLE, "max", "min", id="variable"),
        pytest.param(MISSING_GAME, BY_OPERATOR, "gt", "lt", id="operator"),
        pytest.param(MISSING_GAME, BY_HEAP, "nlargest", "nsmallest", id="heap"),
        pytest.param(MISSING_GAME, BY_NAMED_KEY, "max", "min", id="named key"),
        pytest.param(MISSING_GAME, IN_THE_CALLER, "max", "min", id="caller"),
        pytest.param(MISSING_GAME, BY_SECOND_PASS, "==", "!=", id="second pass"),
        pytest.param(GAME, BY_HELPER, "max", "min", id="helper"),
    ],
)
def test_a_right_pick_passes_and_a_wrong_one_fails(check, game, root, right, wrong):
    for pick, correct in [(right, True), (wrong, False)]:
        verdict = check(game + SEARCH + root.replace("PICK", pick) + 'print(decide(""))\n')
        assert verdict["correct"] is correct
        assert verdict["call"].startswith("decide(")


def test_a_helper_that_cannot_be_run_gets_no_pass(check):
    assert check(MISSING_GAME + SEARCH + BY_HELPER.replace("PICK", "min"))["correct"] is None


PLAYS_A_GAME = """
def winner(word):
    return max(word)
def self_play(word):
    for number in range(3):
        word = after(word, str(search(word, -inf, inf, True)))
    return winner(word)
"""
TIMES_THE_SEARCH = f"""
import time
def slowest(word):
    longest, choice = -1, None
    for move in moves(word):
        start = time.perf_counter()
        {VALUE}
        if time.perf_counter() - start > longest:
            longest, choice = time.perf_counter() - start, move
    return choice
"""
TAKES_THE_FIRST_WIN = f"""
def decide(word):
    for move in moves(word):
        if {VALUE} == 1:
            return move
    return "a"
"""


@pytest.mark.parametrize(
    ("caller", "name"),
    [
        (PLAYS_A_GAME, "self_play"),
        (TIMES_THE_SEARCH, "slowest"),
        (TAKES_THE_FIRST_WIN, "decide"),
    ],
    ids=["game", "benchmark", "first win"],
)
def test_a_loop_that_weighs_no_move_against_another_is_named_as_unseen(check, caller, name):
    verdict = check(MISSING_GAME + SEARCH + caller)
    assert verdict["correct"] is True
    assert f"`{name}`" in verdict["unseen"]


def test_the_function_that_is_named_for_a_move_comes_before_an_analysis(check):
    analysis = f"""
def fairest(word):
    return min(moves(word), key=lambda move: abs({VALUE}))
"""
    verdict = check(MISSING_GAME + SEARCH + analysis + BY_NAMED_KEY.replace("PICK", "max"))
    assert (verdict["correct"], verdict["call"]) == (True, "decide(word)")


def test_a_minimax_may_choose_between_max_and_min_as_it_runs(check):
    code = """
def minimax(tree, is_max):
    if not isinstance(tree, list):
        return tree
    pick = max if is_max else min
    return pick(minimax(child, not is_max) for child in tree)
"""
    assert check(code)["result"] == (True, False, "no-pruning")


def test_a_call_in_the_test_of_the_root_does_not_hide_that_the_game_runs_out_of_moves(check):
    nim = """
from math import inf

def takes(heaps):
    return [(at, count) for at, heap in enumerate(heaps) for count in range(1, heap + 1)]

def after(heaps, at, count):
    return heaps[:at] + (heaps[at] - count,) + heaps[at + 1 :]

def negamax(heaps, alpha, beta):
    if sum(heaps) == 0:
        return -1
    best = -inf
    for take in takes(heaps):
        best = max(best, -negamax(after(heaps, *take), -beta, -max(alpha, best)))
        if best >= beta:
            break
    return best

def pick(heaps):
    for take in takes(heaps):
        if negamax(after(heaps, *take), -inf, inf) < 0:
            return take
    return takes(heaps)[0]

heaps = (2, 3, 4)
while sum(heaps):
    heaps = after(heaps, *pick(heaps))
"""
    assert check(nim)["result"] == (True, True, None)


@pytest.mark.parametrize(("result", "correct"), [("index", False), ("{'ABCDEFG'[index]}", None)])
def test_the_worst_move_is_no_name_of_the_best(check, program, result, correct):
    root = f"""
def pick(tree):
    values = [search(child, -inf, inf, False) for child in tree]
    index = values.index(min(values))
    return {result}
"""
    assert check(program("nested_lists") + root, "--call", "pick(tree)")["correct"] is correct


def test_the_last_of_the_best_moves_is_judged_on_a_real_game(check, program):
    edits = [
        ("best, choice = value, cell", "best, choice = value, [cell]\n        elif value == best:"),
        ("\n    return choice", "\n            choice.append(cell)\n    return choice"),
    ]
    code = program("noughts_and_crosses", *edits)
    assert check(code, "--call", "computer_moves()")["correct"] is False


def test_a_root_for_min_may_give_the_leaf_that_it_reaches(check):
    code = """
def search(depth, index, is_max, values, alpha, beta, height):
    if depth == height:
        return values[index], index
    best, where = (-inf if is_max else inf), None
    for child in (2 * index, 2 * index + 1):
        value, leaf = search(depth + 1, child, not is_max, values, alpha, beta, height)
        if value > best if is_max else value < best:
            best, where = value, leaf
        alpha, beta = (max(alpha, best), beta) if is_max else (alpha, min(beta, best))
        if alpha >= beta:
            break
    return best, where

from math import inf
print(search(0, 0, False, [3, 5, 6, 9], -inf, inf, 2))
"""
    assert check(code)["correct"] is True
