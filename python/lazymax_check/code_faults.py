"""Collects the faults that a grafted tree would hide, by reading the search's code."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .code_style import TABLE_NAME, tests_of_scores
from .dataflow import (
    arguments_of,
    ends_before,
    own_variables,
    tests_around,
    values_of,
    variable_named,
    variables_in,
)
from .findings import Finding, in_line
from .functions import CallSite, Function, name_of
from .move_faults import moves_ignored_by_key, moves_never_made, moves_of_the_root
from .player_faults import (
    colour_never_changes,
    leaves_scored_for_mover,
    one_player_moves,
    same_mark_for_both,
)
from .searches import Search, flow_of
from .undo_faults import moves_left_at_cutoffs, moves_never_taken_back

STORE_NAME = re.compile(r"(add|put|set|store|save|record|insert|update)", re.IGNORECASE)
# What may stand beside a value in a table, and says nothing of whether it is a bound.
NO_FLAG = re.compile(r"dep|deep|ply|move|action|board|state|key|hash|pos", re.IGNORECASE)


def findings_in(search: Search, has_real_game: bool) -> list[Finding]:
    """The certain ones come first. What a search on the real game would show is left to that."""
    findings = [
        *moves_never_made(search),
        *moves_never_taken_back(search),
        *moves_of_the_root(search),
        *moves_ignored_by_key(search),
        *one_player_moves(search),
        *same_mark_for_both(search),
        *colour_never_changes(search),
        *leaves_scored_for_mover(search),
    ]
    if not has_real_game:
        findings += moves_left_at_cutoffs(search)
        findings += calls_that_cannot_work(search)
        findings += unmarked_entries(search)
        findings += cutoffs_switched_off(search)
    return sorted(findings, key=lambda it: not it.is_certain)


def calls_that_cannot_work(search: Search) -> Iterator[Finding]:
    """A call of one of the file's functions with too many arguments, or too few."""
    for site in (site for function in search.recursion + search.roots for site in function.calls):
        callee = site.callees[0]
        if has_known_callee(site) and (misfit := misfit_of(site.node, callee)):
            yield in_line(
                site.node.lineno,
                f"calls `{callee.name}` {misfit}",
                f"make the call agree with the definition in line {callee.node.lineno}",
                is_certain=site in search.move_sites,
            )


def has_known_callee(site: CallSite) -> bool:
    """Whether it is sure which function is called, and with how many arguments."""
    call = site.node
    callee = site.callees[0]
    is_spread = any(isinstance(it, ast.Starred) for it in call.args)
    is_spread |= any(keyword.arg is None for keyword in call.keywords)
    is_wrapped = any(name_of(it) != "staticmethod" for it in callee.node.decorator_list)
    if is_spread or is_wrapped or name_of(call.func) != callee.name:
        return False
    if isinstance(call.func, ast.Attribute):
        is_by_class = callee.owner is not None and name_of(call.func.value) == callee.owner.name
        is_by_self = variable_named(call.func.value, "self") and callee.owner is site.caller.owner
        return is_by_self or (is_by_class and not callee.takes_self)
    return callee.name not in own_variables(site.caller)


def misfit_of(call: ast.Call, function: Function) -> str | None:
    """How the arguments fail to fit the parameters, in words."""
    if len(call.args) > len(function.parameters) and not function.node.args.vararg:
        return "with too many arguments"
    named = {keyword.arg for keyword in call.keywords}
    missing = [it for it in function.required_parameters[len(call.args) :] if it not in named]
    return f"with no argument for `{missing[0]}`" if missing else None


def unmarked_entries(search: Search) -> Iterator[Finding]:
    """A value that goes into a table whatever the window was, with no mark for a mere bound."""
    for function in filter(search.window_of, search.recursion):
        for node in function.nodes() if answers_from_table(function) else ():
            stored = parts_stored(node)
            values = [it for it in stored if not NO_FLAG.search(ast.unparse(it))]
            is_bare = len(values) == 1 and name_of(values[0]) in search.scores[function]
            if not is_bare or not isinstance(node, ast.stmt):
                continue
            tests = tests_around(node, function.node)
            is_checked = any(search.mentions_score(test, function) for test in tests)
            is_checked |= is_keyed_by_window(search, function, node)
            if not is_checked and may_be_a_bound(search, function, node):
                yield in_line(
                    node.lineno,
                    "stores a value as exact, although after a cutoff it is only a bound",
                    "store with each value whether it is exact, a lower bound or an upper bound",
                )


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
    results = [it.value for it in function.nodes() if isinstance(it, ast.Return) and it.value]
    names = {name_of(part) for result in results for part in ast.walk(result)}
    sources = [value for name in names for value in values_of(name, function)]
    names |= {name_of(part) for source in sources for part in ast.walk(source)}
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


def cutoffs_switched_off(search: Search) -> Iterator[Finding]:
    """Cutoffs that run only if a parameter is given, which is `None` or `False` by default."""
    for site in search.move_sites:
        function = site.caller
        defaults = zip(reversed(function.parameters), reversed(function.node.args.defaults))
        switches = {name for name, it in defaults if getattr(it, "value", True) in (None, False)}
        switches -= set(changing_parameters(search, function))
        cutoffs = [it for it in tests_of_scores(search, site) if leaves_loop(it)]
        guards = [tests_around(it, site.loops[0]) for it in cutoffs]
        for name in switches if cutoffs and not search.wrappers + search.roots else ():
            if all(any(variables_in(test) == {name} for test in tests) for tests in guards):
                yield Finding(
                    f"line {cutoffs[0].lineno} cuts off only if `{name}` is given",
                    f"give a --call that sets `{name}`",
                )


def changing_parameters(search: Search, function: Function) -> Iterator[str]:
    """The parameters that change from ply to ply."""
    for site in search.sites_in(function):
        for name, argument in arguments_of(site).items():
            if not variable_named(argument, name):
                yield name


def leaves_loop(test: ast.If) -> bool:
    return isinstance(test.body[-1], (ast.Break, ast.Return))
