"""Rewrites a search that is written with `async def` and `await` as ordinary functions.

A game in a window does that to keep the window alive. Awaiting a call changes no value.
"""

from __future__ import annotations

import ast

from .functions import name_of


def without_coroutines(module: ast.Module) -> ast.Module:
    """Leaves the module as it is, unless it awaits one of its own coroutines in a loop."""
    own = {node.name for node in ast.walk(module) if isinstance(node, ast.AsyncFunctionDef)}
    loops = [node for node in ast.walk(module) if isinstance(node, ast.For)]
    awaited = [it.value for loop in loops for it in ast.walk(loop) if isinstance(it, ast.Await)]
    if not any(isinstance(call, ast.Call) and name_of(call.func) in own for call in awaited):
        return module
    rewritten: ast.Module = Synchroniser().visit(module)
    return rewritten


class Synchroniser(ast.NodeTransformer):
    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.stmt:
        if any(map(needs_coroutine, ast.walk(node))):
            return node
        self.generic_visit(node)
        return ast.FunctionDef(**vars(node))

    def visit_Await(self, node: ast.Await) -> ast.expr:
        value: ast.expr = self.visit(node.value)
        return value


def needs_coroutine(node: ast.AST) -> bool:
    """Whether it is an `async for` or an `async with`, which no ordinary function may hold."""
    if isinstance(node, ast.comprehension):
        return bool(node.is_async)
    return isinstance(node, (ast.AsyncFor, ast.AsyncWith))
