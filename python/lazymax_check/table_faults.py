"""Reads whether a search stores bounds in its table as if they were exact values.

A grafted tree empties the table at each move, so only the real game can test it.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .code_style import TABLE_NAME
from .dataflow import ends_before, holds, inputs_of, tests_around, values_of, variables_in
from .findings import Finding, in_line
from .functions import Function, name_of
from .orderings import is_ordering
from .searches import Search, flow_of

STORE_NAME = re.compile(r"(add|put|set|store|save|record|insert|update)", re.IGNORECASE)
BOUND_FLAG_NAME = re.compile(r"exact|cut|prun|bound|flag", re.IGNORECASE)
# What may stand beside a value in a table, and says nothing of whether it is a bound.
NO_FLAG = re.compile(r"dep|deep|ply|move|action|board|state|key|hash|pos", re.IGNORECASE)


def unmarked_entries(search: Search) -> Iterator[Finding]:
    """A value that goes into a table whatever the window was, with no mark for a mere bound."""
    for function in search.recursion:
        if not search.window_of(function) or not answers_from_table(function):
            continue
        for store in bare_stores(search, function):
            tests = tests_around(store, function.node) + early_returns(search, function, store)
            is_checked = any(weighs_score(search, function, test) for test in tests)
            is_safe = is_checked or is_keyed_by_window(search, function, store)
            if not is_safe and may_be_a_bound(search, function, store):
                yield in_line(
                    store.lineno,
                    "stores a value as exact, although after a cutoff it is only a bound",
                    "store with each value whether it is exact, a lower bound or an upper bound",
                )


def early_returns(search: Search, function: Function, store: ast.stmt) -> list[ast.expr]:
    """The tests that may end the function after its loops over moves, and before `store`."""
    loops = [it.loops[0] for it in search.inner_sites() if it.caller is function and it.loops]
    choices = [it for it in function.nodes() if isinstance(it, ast.If) and ends_before(it, store)]
    later = [it for it in choices if any(ends_before(loop, it) for loop in loops)]
    outside = [it for it in later if not any(holds(loop, it) for loop in loops)]
    return [choice.test for choice in outside if isinstance(choice.body[-1], ast.Return)]


def weighs_score(search: Search, function: Function, test: ast.expr) -> bool:
    """Whether the test may tell a bound from an exact value, as `alpha < best < beta` does."""
    for part in ast.walk(test):
        is_flag = BOUND_FLAG_NAME.search(name_of(part))
        if is_flag or (is_ordering(part) and search.mentions_score(part, function)):
            return True
    return False


def bare_stores(search: Search, function: Function) -> Iterator[ast.stmt]:
    """The statements that put a value into a table, with nothing beside it that could be a mark."""
    for node in function.nodes():
        parts = parts_stored(node)
        has_value = any(name_of(part) in search.scores[function] for part in parts)
        others = [part for part in parts if not NO_FLAG.search(ast.unparse(part))]
        is_bare = has_value and all(name_of(it) in search.scores[function] for it in others)
        is_bare &= len(others) <= 1
        if is_bare and isinstance(node, ast.stmt):
            yield node


def parts_stored(node: ast.AST) -> list[ast.AST]:
    """What `table[key] = …` or `store_in_table(…)` is given."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        names = [name_of(part) for part in ast.walk(node.value.func)]
        is_store = any(map(TABLE_NAME.fullmatch, names)) and STORE_NAME.search(names[0])
        return [*node.value.args, *node.value.keywords] if is_store else []
    targets, value = flow_of(node)
    entry = next((it for it in targets if isinstance(it, ast.Subscript)), None)
    if not entry or not value or not TABLE_NAME.fullmatch(name_of(entry.value)):
        return []
    return list(getattr(value, "elts", [value]))


def answers_from_table(function: Function) -> bool:
    """Whether an entry can become the result. One that only orders the moves does no harm."""
    results: list[ast.AST] = [it for it in function.nodes() if isinstance(it, ast.Return)]
    inputs = inputs_of(results, function) if results else set()
    sources = [value for name in inputs for value in values_of(name, function)]
    names = {name_of(part) for node in results + sources for part in ast.walk(node)}
    return any(map(TABLE_NAME.fullmatch, names))


def is_keyed_by_window(search: Search, function: Function, store: ast.stmt) -> bool:
    """Such a table may hold bounds, since an entry is used only in the window that it came from."""
    keys: list[ast.AST] = [it.slice for it in flow_of(store)[0] if isinstance(it, ast.Subscript)]
    return any(search.mentions_score(key, function) for key in keys)


def may_be_a_bound(search: Search, function: Function, store: ast.stmt) -> bool:
    """Whether something has been searched with the window before `store`. An estimate is exact."""
    calls = [it for it in function.nodes() if isinstance(it, ast.Call) and ends_before(it, store)]
    window = set(search.window_of(function))
    return any(variables_in(call) & window for call in calls)
