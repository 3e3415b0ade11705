"""Rewrites the user's code in memory, so that lazymax sees its calls and its loops over moves.

`search(child, a, b)` becomes `__lazymax__.call(place, search, child, a, b)`, and the list of a loop
around that call becomes `__lazymax__.loop(place, moves)`. Each `return` shows its result too. The
file itself is not changed.
"""

from __future__ import annotations

import ast
import contextlib
import copy
import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .functions import COMPREHENSIONS, Place, name_of, place_of, walk_with_loops
from .leaves import READS
from .limits import Stop
from .searches import Search

HOOKS_NAME = "__lazymax__"
# The last of this many depths is deep enough for cutoffs, and quick on a real game.
FIRST_DEPTHS = 5

Arguments = tuple[Any, ...]
Options = dict[str, Any]


class Controller:
    """Decides what the rewritten calls and loops do. This one leaves them as they were."""

    # Whether a root that deepens step by step is to search its moves at one depth only.
    keeps_one_depth = False

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        return function(*arguments, **options)

    def loop(self, place: Place, moves: Iterable[Any]) -> Iterable[Any]:
        return moves


class Hooks:
    """What the rewritten code knows as `__lazymax__`."""

    Stop = Stop
    returned = READS.note_return

    def __init__(self) -> None:
        self.controller = Controller()

    @contextlib.contextmanager
    def controlled_by(self, controller: Controller) -> Iterator[None]:
        self.controller = controller
        try:
            yield
        finally:
            self.controller = Controller()

    def call(
        self, place: Place, function: Callable[..., Any], /, *arguments: Any, **options: Any
    ) -> Any:
        return self.controller.call(place, function, arguments, options)

    def loop(self, place: Place, moves: Iterable[Any]) -> Iterable[Any]:
        return self.controller.loop(place, moves)

    def depths(self, depths: Iterable[Any]) -> Iterable[Any]:
        if not self.controller.keeps_one_depth:
            return depths
        return list(itertools.islice(depths, FIRST_DEPTHS))[-1:]


def hook(name: str, *arguments: ast.expr) -> ast.Call:
    """The expression `__lazymax__.name(arguments)`."""
    function = ast.Attribute(ast.Name(HOOKS_NAME, ast.Load()), name, ast.Load())
    return ast.Call(function, list(arguments), [])


def constant(value: Any) -> ast.Constant:
    return ast.Constant(value)


def function_of(body: ast.expr, *parameters: str) -> ast.Lambda:
    names = [ast.arg(name) for name in parameters]
    return ast.Lambda(ast.arguments([], names, None, [], [], None, []), body)


class Instrumenter(ast.NodeTransformer):
    def __init__(self, searches: list[Search]) -> None:
        self.names = {function.name for search in searches for function in search.members}
        sites = [site for search in searches for site in search.move_sites]
        self.calls = {place_of(site.node) for site in sites}
        self.loops = {place_of(loop) for site in sites for loop in site.loops}
        self.depth_loops = {
            place_of(it) for search in searches for it in search.depth_loops.values()
        }

    def visit_Call(self, node: ast.Call) -> ast.expr:
        is_hooked = name_of(node.func) in self.names or place_of(node) in self.calls
        self.generic_visit(node)
        return self.hooked_call(node) if is_hooked else node

    def hooked_call(self, node: ast.Call) -> ast.expr:
        call = hook("call", constant(place_of(node)), node.func, *node.args)
        call.keywords = node.keywords
        return ast.copy_location(call, node)

    def hooked_loop(self, loop: ast.stmt | ast.expr, clause: ast.For | ast.comprehension) -> None:
        clause.iter = hook("loop", constant(place_of(loop)), clause.iter)

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.For, *COMPREHENSIONS)) and place_of(node) in self.loops:
            self.hooked_loop(node, node if isinstance(node, ast.For) else node.generators[-1])
        if isinstance(node, ast.For) and place_of(node) in self.depth_loops:
            node.iter = hook("depths", node.iter)
        if isinstance(node, ast.Try) and node.handlers:
            stop = ast.Attribute(ast.Name(HOOKS_NAME, ast.Load()), "Stop", ast.Load())
            node.handlers.insert(0, ast.ExceptHandler(stop, None, [ast.Raise()]))
        return node


def instrumented(module: ast.Module, searches: list[Search]) -> ast.Module:
    rewritten: ast.Module = Instrumenter(searches).visit(copy.deepcopy(module))
    for function in [it for it in ast.walk(rewritten) if isinstance(it, ast.FunctionDef)]:
        for node, _ in list(walk_with_loops(function, ())):
            if isinstance(node, ast.Return) and node.value:
                node.value = hook("returned", constant(function.lineno), node.value)
    return ast.fix_missing_locations(rewritten)
