"""Searches that are bound to a game: their own, a course's, or one that is missing."""

import pytest

PASS = (True, True, None)
GAME = "noughts_and_crosses"
WITH_TABLE = """
table = {}
def worth(lo, hi, crosses):
    key = tuple(board)
    if key in table:
        return table[key]
"""


def test_the_call_is_taken_from_the_demo(check, program):
    verdict = check(program(GAME))
    assert (verdict["result"], verdict["call"]) == (PASS, "computer_moves()")
    assert "evaluation" in verdict["unseen"][0]
    assert "win in one move" in verdict["notes"][0]


def test_a_search_that_prefers_a_nearer_win_gets_no_note(check, program):
    nearer = ("return winner()\n", "return winner() * (1 + len(free_cells()) / 10)\n")
    verdict = check(program(GAME, nearer), "--call", "worth(-inf, inf, False)")
    assert (verdict["result"], verdict["notes"]) == (PASS, [])


def test_a_root_may_play_its_move_and_return_nothing(check, program):
    edits = [("return choice", "board[choice] = 1"), ("value > best", "value >= best")]
    verdict = check(program(GAME, *edits), "--call", "computer_moves()")
    assert verdict["result"] == (False, False, "bound-taken-as-tie")


@pytest.mark.parametrize(
    ("edit", "result"),
    [
        (("worth(best, inf", "worth(-inf, inf"), (True, False, "root-alpha-dropped")),
        (("inf, False)", "inf, True)"), (False, False, "root-keeps-turn")),
        (("not crosses)", "crosses)"), (False, False, "always-max")),
        (("-2 if crosses else 2", "0"), (False, False, "best-starts-at-zero")),
        (("best, choice = value, cell", "choice = cell"), (False, False, None)),
    ],
)
def test_mistakes_are_named_on_the_programs_own_game(check, program, edit, result):
    assert check(program(GAME, edit))["result"] == result


def test_the_real_game_shows_a_bound_in_a_table(check, program):
    edits = [
        ("def worth(lo, hi, crosses):\n", WITH_TABLE),
        ("    return best\n", "    table[key] = best\n    return best\n"),
    ]
    verdict = check(program(GAME, *edits))
    assert verdict["result"] == (False, False, "bound-cached-as-exact")
    assert "without them" in verdict["error"]


def test_a_table_of_exact_values_is_not_accused(check, program):
    stores_exact = (
        "    if window[0] < best < window[1]:\n        table[key] = best\n    return best\n"
    )
    edits = [
        ("def worth(lo, hi, crosses):\n", WITH_TABLE + "    window = lo, hi\n"),
        ("    return best\n", stores_exact),
    ]
    assert check(program(GAME, *edits))["result"] == PASS


def test_a_cutoff_that_leaves_its_move_on_the_board_is_found(check, program):
    edits = [
        ("not crosses)\n        board[cell] = 0\n", "not crosses)\n"),
        ("            break\n", "            break\n        board[cell] = 0\n"),
    ]
    assert check(program(GAME, *edits))["correct"] is False


def test_a_move_that_is_never_taken_back_is_seen_on_the_real_game(check, program):
    verdict = check(program(GAME, ("not crosses)\n        board[cell] = 0\n", "not crosses)\n")))
    assert verdict["correct"] is False
    assert "never taken back" in verdict["error"]


def test_a_break_from_the_inner_of_two_loops_is_pointed_at(check, program):
    code = program(GAME)
    start, end = code.index("    for cell in free_cells():"), code.index("    return best\n")
    loop = code[start:end].replace("free_cells()", "(c for c in free_cells() if c // 3 == row)")
    nested = "    for row in range(3):\n" + "".join(f"    {it}\n" for it in loop.splitlines())
    verdict = check(code[:start] + nested + code[end:])
    assert verdict["result"] == (True, False, None)
    assert "inner of two loops" in verdict["notes"][0]


def test_an_extra_turn_is_no_mistake(check, program):
    extra_turn = ("not crosses)", "crosses if cell == 2 else not crosses)")
    assert check(program(GAME, extra_turn))["result"] == PASS


def test_a_search_is_judged_without_its_game(check, program):
    verdict = check(program("needs_a_library"))
    assert verdict["result"] == PASS
    assert "its game" in verdict["unseen"][0]
    unswapped = program("needs_a_library", ("-beta, -alpha", "-alpha, -beta"))
    assert check(unswapped)["mistake"] == "window-not-swapped"


def test_a_search_that_is_not_understood_is_not_accused(check, program):
    adds_gains = ("board.pop()\n", "board.pop()\n            value -= chess.gain(move)\n")
    assert check(program("needs_a_library", adds_gains))["correct"] is None


@pytest.mark.parametrize(
    ("edits", "correct", "mistake"),
    [
        ([], True, None),
        ([("depth - (following == 0)", "depth")], False, "looks-too-deep"),
        ([("(agent + 1) % state.getNumAgents()", "1 - agent")], False, None),
    ],
)
def test_a_pacman_agent_meets_a_depth_limit_and_two_ghosts(check, program, edits, correct, mistake):
    verdict = check(program("pacman_agent", *edits), "--cut", "strict")
    assert (verdict["correct"], verdict["mistake"]) == (correct, mistake)


CS50 = """
X, O = "X", "O"
def player(board): raise NotImplementedError
def actions(board): raise NotImplementedError
def result(board, action): raise NotImplementedError
def terminal(board): raise NotImplementedError
def utility(board): raise NotImplementedError
def minimax(board):
    return negamax(board, 1 if player(board) == X else SIGN_OF_O, -2, 2)[1]
def negamax(board, sign, alpha, beta):
    if terminal(board):
        return sign * utility(board), None
    choice = None
    for action in set(actions(board)):
        value = -negamax(result(board, action), -sign, -beta, -alpha)[0]
        if value > alpha:
            alpha, choice = value, action
        if alpha >= beta:
            break
    return alpha, choice
"""


def test_cs50_is_tried_for_both_players(check):
    assert check(CS50.replace("SIGN_OF_O", "-1"))["result"] == PASS
    assert check(CS50.replace("SIGN_OF_O", "1"))["correct"] is False


AIMA = """
from utils import infinity
def search(game, state):
    def value(state, alpha, beta):
        if game.is_terminal(state):
            return game.utility(state, PLAYER), None
        choice = None
        for move in game.actions(state):
            found = -value(game.result(state, move), -beta, -alpha)[0]
            if found > alpha:
                alpha, choice = found, move
            if alpha >= beta:
                break
        return alpha, choice
    me = state.to_move
    return value(state, -infinity, infinity)
"""


def test_the_aima_game_shows_a_wrong_sign_in_the_leaves(check):
    assert check(AIMA.replace("PLAYER", "state.to_move"))["result"] == PASS
    assert check(AIMA.replace("PLAYER", "me"))["mistake"] == "leaf-not-negated"


@pytest.mark.parametrize("score", ["sign * utility(board) * (9 - abs(sign))", "5 * sign"])
def test_a_course_search_with_its_own_scores_is_not_accused(check, score):
    code = CS50.replace("SIGN_OF_O", "-1").replace("sign * utility(board)", score)
    assert check(code)["result"] == PASS


def test_a_pacman_agent_may_leave_out_the_stop(check, program):
    edits = [
        ("import Agent", "import Agent, Directions"),
        ("state.getLegalActions(agent)", "set(state.getLegalActions(agent)) - {Directions.STOP}"),
    ]
    verdict = check(program("pacman_agent", *edits), "--cut", "strict")
    assert (verdict["correct"], verdict["call"]) == (True, "AlphaBetaAgent().getAction(state)")


def test_a_root_may_be_a_max_with_a_key(check, program):
    root = """
    def choose(self, board):
        return max(board.legal_moves, key=lambda it: -self.negamax(board.after(it), 4, -9, 9)[1])
"""
    assert check(program("needs_a_library") + root)["result"] == (True, False, "root-alpha-dropped")


@pytest.mark.parametrize(("guard", "correct"), [("depth == self.depth", True), ("True", False)])
def test_a_move_that_is_left_in_an_attribute_is_judged(check, program, guard, correct):
    stores = (
        f"alpha = -value\n                if {guard}:\n                    self.best_move = move"
    )
    code = program("needs_a_library", ("choice, alpha = move, -value", stores))
    assert check(code + "def play(player): print(player.best_move)")["correct"] is correct


def test_a_random_choice_among_bounds_is_named(check, program):
    edits = [
        ("best, choice = value, cell", "best, choice = value, []"),
        (
            "    return choice",
            "        if value == best:\n            choice.append(cell)\n    return ",
        ),
        ("    return \n", "    return __import__('random').choice(choice)\n"),
    ]
    assert check(program(GAME, *edits))["mistake"] == "bound-taken-as-tie"


def test_a_search_that_picks_the_wrong_child_is_wrong_in_any_game(check, program):
    verdict = check(program("needs_a_library", ("if -value > alpha:", "if value > alpha:")))
    assert verdict["correct"] is False


PRINCIPAL_VARIATION = """
def search(heap, depth, alpha, beta):
    if heap == 0 or depth == 0:
        return heap % 4 - 1
    for taken in range(1, min(heap, 4) + 1):
        if taken > 1:
            value = -search(heap - taken, depth - 1, -alpha - 1, -alpha)
        if taken == 1 or alpha < value < beta:
            value = -search(heap - taken, depth - 1, -beta, -alpha)
        alpha = max(alpha, value)
        if alpha >= beta:
            break
    return alpha
for depth in range(1, 9):
    search(11, depth, -1000, 1000)
"""


def test_null_windows_on_a_game_that_runs_out_of_moves_are_not_accused(check):
    verdict = check(PRINCIPAL_VARIATION)
    assert (verdict["correct"], verdict["call"]) == (True, "search(11, 4, -1000, 1000)")


def test_an_opening_book_of_a_missing_library_is_no_move(check, program):
    root = """
def choose(board):
    try:
        return chess.book.find(board)
    except KeyError:
        pass
    return Player(4).negamax(board, 4, -9, 9)[0]
"""
    verdict = check(program("needs_a_library") + root)
    assert (verdict["result"], verdict["call"]) == (PASS, "choose(board)")


def test_a_tie_that_only_the_missing_game_could_settle_does_not_pass(check, program):
    edit = ("-value > alpha", "-value > alpha or (-value == alpha and move.x < 3)")
    verdict = check(program("needs_a_library", edit))
    assert verdict["correct"] is None
    assert "bound-taken" in verdict["error"]


@pytest.mark.parametrize(("test", "mistake"), [(">", None), (">=", "bound-taken-as-tie")])
def test_a_move_that_is_listed_beside_its_child_is_judged(check, program, test, mistake):
    root = f"""
    def choose(self, board):
        alpha = MinusInfinity()
        for move, child in board.successors():
            value = -Player.negamax(self, child, 4, MinusInfinity(), -alpha)[1]
            if value {test} alpha:
                choice, alpha = move, value
        return choice
"""
    verdict = check(program("needs_a_library") + root)
    assert (verdict["correct"], verdict["mistake"]) == (mistake is None, mistake)


PLAYER = """
class {name}:
    def value(self, game, alpha=-1e9, beta=1e9):
        if game.is_over():
            return game.utility()
        for move in game.moves():
            {bound} = {choose}({bound}, {callee}.value(game.after(move), alpha, beta))
            if alpha >= beta:
                break
        return {bound}
"""


@pytest.mark.parametrize(("callee", "correct"), [("self.opponent", True), ("game.mover", None)])
def test_two_classes_with_one_method_name_are_not_accused(check, callee, correct):
    code = PLAYER.format(name="Max", bound="alpha", choose="max", callee=callee)
    code += PLAYER.format(name="Min", bound="beta", choose="min", callee=callee)
    assert check(code)["correct"] is correct
