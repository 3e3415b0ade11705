"""A right alpha-beta on nested lists."""

from math import inf


def search(tree, alpha, beta, is_max):
    if not isinstance(tree, list):
        return tree
    best = -inf if is_max else inf
    for child in tree:
        value = search(child, alpha, beta, not is_max)
        if is_max:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def choose(tree):
    best, move = -inf, None
    for index, child in enumerate(tree):
        value = search(child, best, inf, False)
        if value > best:
            best, move = value, index
    return best, move
