"""Finds the searches of a file: recursive functions that compare the results of their calls."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .functions import CallSite, Function, name_of, place_of

ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
ORDERING_FUNCTIONS = {"max", "min", "sort", "sorted", "argmax", "argmin", "maximum", "minimum"}
DEPTH_NAME = re.compile(r".*(depth|ply|plies|level).*|d", re.IGNORECASE)
MOVE_NAME = re.compile(
    r"_*((best|next|chosen|ai)_?(move|action|col.*)|choice|ans.*)", re.IGNORECASE
)


@dataclass(eq=False)
class Search:
    # The functions that call one another.
    recursion: list[Function]
    # The functions outside the recursion that try each move, and pick the best.
    roots: list[Function] = field(default_factory=list)
    # The functions that only pass the work on, as to start it with the full window.
    wrappers: list[Function] = field(default_factory=list)
    # The calls that search a child. Any other call between these functions stays at its node.
    move_sites: list[CallSite] = field(default_factory=list)
    # The variables that may hold the value of a child, such as `best` and `alpha`.
    scores: dict[Function, set[str]] = field(default_factory=dict)

    # The global variables and attributes in which the recursion leaves its move.
    outputs: list[str] = field(default_factory=list)

    @property
    def members(self) -> list[Function]:
        return self.roots + self.wrappers + self.recursion

    def sites_in(self, function: Function) -> list[CallSite]:
        """The calls with which `function` goes on with the search."""
        members = self.recursion if function in self.recursion else self.members
        return [site for site in function.calls if set(site.callees) & set(members)]

    def entries(self) -> list[Function]:
        """The functions with which the search can be started, those that cover the most first."""
        recursion = sorted(self.recursion, key=lambda it: "min" in it.name.lower().split("_"))
        entries = self.roots + self.wrappers + recursion
        return [function for function in entries if function.enclosing is None]

    def window_of(self, function: Function) -> list[str]:
        """The parameters that get a child's value, as α and β do."""
        return [name for name in function.parameters if name in self.scores.get(function, ())]

    def mentions_score(self, node: ast.AST, function: Function) -> bool:
        calls = {place_of(site.node) for site in self.sites_in(function)}
        scores = self.scores.get(function, set())
        return any(
            name_of(part) in scores or (isinstance(part, ast.Call) and place_of(part) in calls)
            for part in ast.walk(node)
        )

    def nodes(self) -> Iterator[ast.AST]:
        """The syntax of all its functions."""
        return (node for function in self.members for node in function.nodes())

    def looping_functions(self) -> set[Function]:
        """The functions of the recursion that go through the moves."""
        return {site.caller for site in self.inner_sites()}

    def inner_sites(self) -> list[CallSite]:
        """The calls that search a child, without those of the root."""
        return [site for site in self.move_sites if site.caller in self.recursion]


def searches_in(functions: list[Function]) -> list[Search]:
    """The searches, with the one that is most like an alpha-beta first."""
    reachable = {function: reachable_from(function) for function in functions}
    searches: list[Search] = []
    for function in functions:
        is_known = any(function in search.recursion for search in searches)
        if function in reachable[function] and not is_known:
            cycle = [it for it in functions if function in reachable[it]]
            searches.append(search_of([it for it in cycle if it in reachable[function]]))
    searches = [it for it in searches if any(compares(it, member) for member in it.recursion)]
    recursive = {function for search in searches for function in search.recursion}
    for search in searches:
        add_callers(search, [it for it in functions if it not in recursive and not it.is_replaced])

    def likelihood(search: Search) -> tuple[bool, ...]:
        others = recursive - set(search.recursion)
        text = " ".join(ast.unparse(function.node).lower() for function in search.recursion)
        return (
            "alpha" in text or "beta" in text,
            any(search.window_of(function) for function in search.recursion),
            # A quiescence search is called by the main one.
            not any(search.recursion[0] in reachable[other] for other in others),
            "max" in text,
        )

    return sorted(searches, key=likelihood, reverse=True)


def find_outputs(search: Search, module: ast.Module) -> None:
    """An output is named like a move, is set in the recursion, and is read outside it."""
    inside = {node for function in search.recursion for node in function.nodes()}
    shared = {name for node in inside if isinstance(node, ast.Global) for name in node.names}
    stored = set()
    for target in (target for node in inside for target in flow_of(node)[0]):
        is_attribute = isinstance(target, ast.Attribute) and name_of(target.value) == "self"
        if is_attribute or name_of(target) in shared:
            stored.add(name_of(target))
    outside = [node for node in ast.walk(module) if node not in inside]
    read = {name_of(it) for it in outside if isinstance(getattr(it, "ctx", None), ast.Load)}
    if not search.roots:
        search.outputs = sorted(name for name in stored & read if MOVE_NAME.fullmatch(name))


def reachable_from(start: Function) -> set[Function]:
    found: set[Function] = set()
    waiting = [start]
    while waiting:
        called = {callee for site in waiting.pop().calls for callee in site.callees}
        waiting.extend(called - found)
        found |= called
    return found


def search_of(recursion: list[Function]) -> Search:
    search = Search(recursion)
    sites = [site for function in recursion for site in search.sites_in(function)]
    # A search with no loop has one call for the left child and one for the right.
    search.move_sites = [site for site in sites if site.loops] or sites
    find_scores(search)
    return search


def add_callers(search: Search, outsiders: list[Function]) -> None:
    """Adds the roots and the wrappers, going outwards from the recursion."""
    above_a_root: set[Function] = set()
    for _ in range(3):
        for function in outsiders:
            sites = search.sites_in(function)
            if not sites or function in search.members or plays_with_user(function):
                continue
            is_above_root = any(set(site.callees) & above_a_root for site in sites)
            if not any(site.loops for site in sites):
                search.wrappers.append(function)
                above_a_root.update([function] if is_above_root else [])
            elif not is_above_root and add_root(search, function):
                above_a_root.add(function)
    find_scores(search)


def add_root(search: Search, function: Function) -> bool:
    """Adds `function` as a root, if it loops over moves and compares their values."""
    sites = [site for site in search.sites_in(function) if site.loops]
    if not all(may_list_moves(site.loops[-1]) for site in sites):
        return False
    search.roots.append(function)
    find_scores(search)
    if not compares(search, function):
        search.roots.remove(function)
        return False
    search.move_sites += sites
    return True


def may_list_moves(loop: ast.AST) -> bool:
    """A loop over depths deepens the search, and a `while` plays a game."""
    if isinstance(loop, ast.For):
        return not DEPTH_NAME.fullmatch(name_of(loop.target))
    return not isinstance(loop, ast.While)


def plays_with_user(function: Function) -> bool:
    return any(name_of(node) in ("input", "raw_input") for node in function.nodes())


def compares(search: Search, function: Function) -> bool:
    """Whether `function` orders the values of children."""
    for node in function.nodes():
        is_ordering = isinstance(node, ast.Compare) and isinstance(node.ops[0], ORDERINGS)
        is_choice = isinstance(node, ast.Call) and name_of(node.func) in ORDERING_FUNCTIONS
        if (is_ordering or is_choice) and search.mentions_score(node, function):
            return True
    return False


def find_scores(search: Search) -> None:
    """Follows the values of children through assignments and calls, until nothing is added."""
    for function in search.members:
        search.scores.setdefault(function, set())
    known = -1
    while known < (count := sum(map(len, search.scores.values()))):
        known = count
        for function in search.members:
            for node in function.nodes():
                targets, value = flow_of(node)
                if value is not None and search.mentions_score(value, function):
                    search.scores[function].update(names_stored(targets))
            for site in search.sites_in(function):
                pass_scores(search, site)


def flow_of(node: ast.AST) -> tuple[list[ast.expr], ast.AST | None]:
    """The variables that `node` changes, and the expression that goes into them."""
    if isinstance(node, ast.Assign):
        return node.targets, node.value
    if isinstance(node, (ast.AugAssign, ast.AnnAssign, ast.NamedExpr)):
        return [node.target], node.value
    if isinstance(node, (ast.For, ast.comprehension)):
        return [node.target], node.iter
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        if node.func.attr == "append" and node.args:
            return [node.func.value], node.args[0]
    return [], None


def names_stored(targets: Iterable[ast.expr]) -> set[str]:
    names = set()
    for target in targets:
        if isinstance(target, (ast.Tuple, ast.List)):
            names |= names_stored(target.elts)
        elif isinstance(target, ast.Subscript):
            names |= names_stored([target.value])
        else:
            names.add(name_of(target))
    return names - {"", "_"}


def pass_scores(search: Search, site: CallSite) -> None:
    """Marks the parameters that get a score at this call."""
    # A loop's variable may get the child's value later, but here it is the child.
    moves = names_stored(loop.target for loop in site.loops if isinstance(loop, ast.For))
    for callee in set(site.callees) & set(search.scores):
        for name, argument in site.passed_to(callee).items():
            if name_of(argument) not in moves and search.mentions_score(argument, site.caller):
                search.scores[callee].add(name)
