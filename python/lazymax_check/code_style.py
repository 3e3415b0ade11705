"""What a search's code shows of its kind. This is evidence for naming a mistake, or against it."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .dataflow import stored_by
from .functions import CallSite, Function, name_of, walk_with_loops
from .orderings import is_ordering
from .searches import Search, flow_of, names_stored

TABLE_NAME = re.compile(r"tt|.*(table|cache|memo|transpos|seen|visited|dict).*", re.IGNORECASE)
SUMS = (ast.Add, ast.Sub, ast.Div, ast.FloorDiv)


def is_negamax(search: Search) -> bool:
    """Whether one loop serves both players, by negating."""
    loops = {site.loops[-1] for site in search.inner_sites() if site.loops}
    parts = [part for loop in loops for part in ast.walk(loop)]
    negates = any(isinstance(part, ast.USub) for part in parts)
    minimises = any(name_of(part) == "min" for part in parts)
    return len(loops) == 1 and negates and not minimises


def raises_alpha_at_max(search: Search) -> bool:
    """Whether it has a loop that keeps the greatest value, and changes α but not β."""
    for site in search.inner_sites():
        nodes = list(ast.walk(site.loops[-1])) if site.loops else []
        stored = stored_by(nodes)
        values = stored - {"alpha"}
        if "alpha" in stored and "beta" not in stored:
            if any(keeps_greatest(name, node) for name in values for node in nodes):
                return True
    return False


def keeps_greatest(name: str, node: ast.AST) -> bool:
    """Whether it is `name = max(name, …)`, or sets `name` under a test such as `value > name`."""
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Call):
        is_own = name_of(node.targets[0]) == name and name in map(name_of, node.value.args)
        return is_own and name_of(node.value.func) == "max"
    if not isinstance(node, ast.If) or not isinstance(node.test, ast.Compare):
        return False
    is_set = any(name in names_stored(flow_of(statement)[0]) for statement in node.body)
    is_greater = isinstance(node.test.ops[0], (ast.Gt, ast.GtE))
    return is_set and name_of(node.test.comparators[0] if is_greater else node.test.left) == name


def tests_of_scores(search: Search, site: CallSite) -> Iterator[ast.If]:
    """Each `if` in the loops around `site` that asks about a value or a bound."""
    for node in ast.walk(site.loops[0]) if site.loops else ():
        if isinstance(node, ast.If) and search.mentions_score(node.test, site.caller):
            yield node


def cuts_by_skipping(search: Search) -> bool:
    """Whether a loop runs to its end after a cutoff, and only leaves out the calls."""
    for site in search.move_sites:
        calls = {other.node for other in search.move_sites if other.loops == site.loops}
        for test in tests_of_scores(search, site):
            parts = {part for branch in test.body + test.orelse for part in ast.walk(branch)}
            if calls <= parts or any(isinstance(part, ast.Continue) for part in parts):
                return True
    return False


def line_of_inner_break(search: Search) -> int | None:
    """The line of a cutoff's `break` that leaves only the inner of two loops over moves."""
    for site in search.move_sites:
        if len(site.loops) < 2:
            continue
        cutoffs = [it for test in tests_of_scores(search, site) for it in test.body]
        breaks = [
            (node.lineno, loops[-1])
            for node, loops in walk_with_loops(site.caller.node, ())
            if isinstance(node, ast.Break) and loops and loops[0] is site.loops[0]
        ]
        if breaks and all(loop is not site.loops[0] for _, loop in breaks):
            return next((it.lineno for it in cutoffs if isinstance(it, ast.Break)), None)
    return None


def line_of_late_cutoff(search: Search) -> int | None:
    """The line in which a child tests the window, if no loop over moves does that."""
    if any(tests_window_in_loop(search, site) for site in search.inner_sites()):
        return None
    for function in search.recursion:
        window = set(search.window_of(function))
        for node, loops in walk_with_loops(function.node, ()):
            if isinstance(node, ast.Compare) and is_ordering(node) and not loops:
                if {name_of(node.left), name_of(node.comparators[0])} == window:
                    return node.lineno
    return None


def tests_window_in_loop(search: Search, site: CallSite) -> bool:
    window = search.window_of(site.caller)
    parts = (part for choice in tests_of_scores(search, site) for part in ast.walk(choice.test))
    return any(name_of(part) in window for part in parts)


def has_table(search: Search) -> bool:
    """Whether it stores values under a key."""
    return any(
        isinstance(target, ast.Subscript) and TABLE_NAME.fullmatch(name_of(target.value))
        for function in search.recursion
        for node in function.nodes()
        for target in flow_of(node)[0]
    )


def rounds(search: Search) -> bool:
    calls = (node for node in search.nodes() if isinstance(node, ast.Call))
    return any(name_of(part) in ("int", "round") for call in calls for part in ast.walk(call))


def adjusts_scores(search: Search) -> bool:
    """Whether it adds to a child's value, as to prefer a nearer win or to take a mean."""
    for function in search.members:
        arguments = [it for site in search.sites_in(function) for it in site.node.args]
        for node in function.nodes():
            is_sum = isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, SUMS)
            if is_sum and node not in arguments and search.mentions_score(node, function):
                return True
    return False


def only_picks_scores(search: Search) -> bool:
    """Whether all that it does with values is to compare them with one another, and pick one."""
    for function in search.members:
        for node in function.nodes():
            if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
                operands = [node.left, node.right]
            elif isinstance(node, ast.Compare) and not isinstance(node.ops[0], (ast.Is, ast.IsNot)):
                operands = [node.left, *node.comparators]
            else:
                continue
            # A bound that the search never changes is a score all the same.
            operands = [it for it in operands if name_of(it) not in ("alpha", "beta")]
            if len({search.mentions_score(operand, function) for operand in operands}) > 1:
                return False
    return not adjusts_scores(search)


def counts_down(search: Search, name: str) -> bool:
    """Whether the depth called `name` is what is left, and not what has been searched."""
    steps = [it for it in search.nodes() if isinstance(it, ast.BinOp) and name_of(it.left) == name]
    return not any(isinstance(step.op, ast.Add) for step in steps)


def limits_depth_by(functions: list[Function], call: str) -> bool:
    """Whether the call gives `depth` to a parameter that the code compares with something."""
    parameters = set()
    for node in ast.walk(ast.parse(call.strip())):
        if isinstance(node, ast.Call):
            parameters |= {it.arg for it in node.keywords if name_of(it.value) == "depth"}
            for function in functions:
                given = zip(function.parameters, node.args)
                if function.name == name_of(node.func):
                    parameters |= {name for name, value in given if name_of(value) == "depth"}
    tests = [it for function in functions for it in function.nodes() if isinstance(it, ast.Compare)]
    return any(name_of(part) in parameters for test in tests for part in ast.walk(test))
