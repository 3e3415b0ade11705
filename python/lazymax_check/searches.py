"""The functions of one search, and the variables in which they hold the values of moves."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .functions import CallSite, Function, name_of, place_of

DEPTH_NAME = re.compile(r".*(depth|ply|plies|level).*|d", re.IGNORECASE)
PICKER_NAME = re.compile(
    r"move|action|best|choose|choice|deci|pick|minimax|negamax|alpha|search", re.IGNORECASE
)


@dataclass(eq=False)
class Search:
    # The functions that call one another.
    recursion: list[Function]
    # The functions outside the recursion that try each move, and pick the best.
    roots: list[Function] = field(default_factory=list)
    # For each root that only gives the values of the moves, the wrapper that picks among them.
    pickers: dict[Function, Function] = field(default_factory=dict)
    # The functions that only pass the work on, as to start it with the full window.
    wrappers: list[Function] = field(default_factory=list)
    # The calls that search a child. Any other call between these functions stays at its node.
    move_sites: list[CallSite] = field(default_factory=list)
    # The variables that may hold the value of a child, such as `best` and `alpha`.
    scores: dict[Function, set[str]] = field(default_factory=dict)

    # The global variables and attributes in which the recursion leaves its move.
    outputs: list[str] = field(default_factory=list)
    # For each call of a root that is repeated at one depth after another, the loop over depths.
    depth_loops: dict[CallSite, ast.For] = field(default_factory=dict)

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
        entries = dict.fromkeys(self.move_pickers() + self.wrappers + recursion)
        return [function for function in entries if function.enclosing is None]

    def move_pickers(self) -> list[Function]:
        """The functions outside the recursion that pick a move, the likeliest by name first."""
        pickers = [self.pickers.get(root, root) for root in self.roots]
        return sorted(pickers, key=lambda it: not PICKER_NAME.search(it.name))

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


def find_scores(search: Search) -> None:
    """Follows the values of children through assignments and calls, until nothing is added."""
    search.scores = {function: set() for function in search.members}
    known = -1
    while known < (count := sum(map(len, search.scores.values()))):
        known = count
        for function in search.members:
            for node in function.nodes():
                targets, value = flow_of(node)
                if value is not None and search.mentions_score(value, function):
                    search.scores[function].update(names_stored(targets))
        # A wrapper may play the move that it gets, and pass the new position. That is no score.
        for function in search.roots + search.recursion:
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
