"""The benchmark's work in plain Python. Prints the value and the seconds."""

import json
import math
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, Callable, Union

Tree = Union[int, list["Tree"]]


def minimax(tree: Tree, is_max: bool) -> int:
    if isinstance(tree, int):
        return tree
    values = [minimax(child, not is_max) for child in tree]
    return max(values) if is_max else min(values)


def minimax_of_objects(node: dict[str, Any], is_max: bool) -> int:
    if "value" in node:
        return int(node["value"])
    values = [minimax_of_objects(child, not is_max) for child in node["children"]]
    return max(values) if is_max else min(values)


def number_moves(n: int) -> list[int]:
    return [
        (n * 31 + 1) % 1000003,
        (n * 37 + 2) % 1000003,
        (n * 41 + 3) % 1000003,
        (n * 43 + 4) % 1000003,
    ]


def number_score(n: int) -> int:
    return n % 101


def map_moves(state: dict[str, int]) -> Iterator[dict[str, int]]:
    me, you, seed = state["me"], state["you"], state["seed"]
    for step in (1, 2, 3, 4):
        yield {"me": you, "you": me + step, "seed": (seed * 31 + step) % 1000003}


def map_score(state: dict[str, int]) -> int:
    return state["me"] - state["you"] + state["seed"] % 101


moves: Callable[[Any], Iterable[Any]] = number_moves
score: Callable[[Any], int] = number_score


def alpha_beta(n: Any, depth: int, alpha: float, beta: float, is_max: bool) -> float:
    if depth == 0:
        return score(n)
    if is_max:
        best = -math.inf
        for child in moves(n):
            value = alpha_beta(child, depth - 1, alpha, beta, False)
            if value > best:
                best = value
                if best >= beta:
                    break
                if best > alpha:
                    alpha = best
    else:
        best = math.inf
        for child in moves(n):
            value = alpha_beta(child, depth - 1, alpha, beta, True)
            if value < best:
                best = value
                if best <= alpha:
                    break
                if best < beta:
                    beta = best
    return best


def main(work: str, argument: str) -> None:
    global moves, score
    start = time.perf_counter()
    if work == "written":
        with open(argument, encoding="utf-8") as file:
            value: float = minimax(json.load(file), True)
    elif work == "objects":
        with open(argument, encoding="utf-8") as file:
            value = minimax_of_objects(json.load(file), True)
    elif work == "maps":
        moves, score = map_moves, map_score
        value = alpha_beta({"me": 0, "you": 0, "seed": 1}, int(argument), -math.inf, math.inf, True)
    else:
        value = alpha_beta(1, int(argument), -math.inf, math.inf, True)
    print(value, time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
