"""The functions of a file and the calls between them, found without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# A lambda repeats its calls as a loop does, in `max(moves, key=lambda move: …)`.
LOOPS = (ast.For, ast.While, ast.Lambda, *COMPREHENSIONS)

# A node's line and column, and those of its end. They tell the node in any copy of the syntax tree.
Place = tuple[int, int, int, int]


def place_of(node: ast.stmt | ast.expr) -> Place:
    return (node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0)


@dataclass(eq=False)
class Function:
    node: ast.FunctionDef
    # The class of which it is a method, or of which its enclosing function is one.
    owner: ast.ClassDef | None
    enclosing: Function | None
    calls: list[CallSite] = field(default_factory=list)
    # The other definitions of its name in the same scope, as a notebook often has.
    namesakes: list[Function] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.node.name

    @property
    def is_replaced(self) -> bool:
        return any(other.node.lineno > self.node.lineno for other in self.namesakes)

    @property
    def is_method(self) -> bool:
        return self.owner is not None and self.enclosing is None

    @property
    def takes_self(self) -> bool:
        is_static = any(name_of(it) == "staticmethod" for it in self.node.decorator_list)
        return self.is_method and not is_static

    @property
    def parameters(self) -> list[str]:
        """The names of its positional parameters, without `self`."""
        names = [it.arg for it in self.node.args.posonlyargs + self.node.args.args]
        return names[1:] if self.takes_self else names

    @property
    def required_parameters(self) -> list[str]:
        return self.parameters[: len(self.parameters) - len(self.node.args.defaults)]

    def nodes(self) -> Iterator[ast.AST]:
        return (node for node, _ in walk_with_loops(self.node, ()))


@dataclass(eq=False)
class CallSite:
    """A call of one of the file's own functions."""

    node: ast.Call
    caller: Function
    # There are several if the function is chosen at run time.
    callees: list[Function]
    # The loops around it, the outermost first.
    loops: tuple[ast.stmt | ast.expr, ...]

    @property
    def arguments(self) -> list[ast.expr]:
        """Its positional arguments, without `self`."""
        return self.node.args[1:] if is_unbound(self.node.func, self.callees[0]) else self.node.args

    def passed_to(self, callee: Function) -> dict[str, ast.expr]:
        """What the call passes, by the names of the parameters of `callee`."""
        positional = dict(zip(callee.parameters, self.arguments))
        named = {keyword.arg: keyword.value for keyword in self.node.keywords if keyword.arg}
        return {**positional, **named}


def is_unbound(called: ast.expr, method: Function) -> bool:
    """Whether it is like `Agent.search`, to which a call has to pass `self`."""
    if not isinstance(called, ast.Attribute) or method.owner is None:
        return False
    is_of_class = any(name_of(it) == "classmethod" for it in method.node.decorator_list)
    return method.takes_self and not is_of_class and name_of(called.value) == method.owner.name


def walk_with_loops(
    node: ast.AST, loops: tuple[ast.stmt | ast.expr, ...]
) -> Iterator[tuple[ast.AST, tuple[ast.stmt | ast.expr, ...]]]:
    """Each node below `node` with the loops around it. It enters no other function or class."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.ClassDef)):
            continue
        is_repeated = not (isinstance(node, ast.For) and child is node.iter)
        around = (*loops, node) if isinstance(node, LOOPS) and is_repeated else loops
        yield child, around
        yield from walk_with_loops(child, around)


def name_of(node: ast.AST) -> str:
    """The name of a variable, or the last name of an attribute. Other nodes have none."""
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""


def functions_of(module: ast.Module) -> list[Function]:
    functions = list(definitions(module, None, None))
    by_name: dict[tuple[object, ...], list[Function]] = {}
    for function in functions:
        by_name.setdefault((function.name, function.owner, function.enclosing), []).append(function)
    for group in by_name.values():
        for function in group:
            function.namesakes = [other for other in group if other is not function]
    for function in functions:
        for node, loops in walk_with_loops(function.node, ()):
            if isinstance(node, ast.Call):
                found = [it for it in callees(node.func, function, functions) if may_be(node, it)]
                if found:
                    function.calls.append(CallSite(node, function, found, loops))
    return functions


def may_be(call: ast.Call, callee: Function) -> bool:
    """A method of another object may only have the same name. Its arguments often show that."""
    is_sure = not isinstance(call.func, ast.Attribute) or name_of(call.func.value) == "self"
    signature = callee.node.args
    if is_sure or signature.vararg or signature.kwarg:
        return True
    keywords = {keyword.arg for keyword in call.keywords if keyword.arg}
    names = {*callee.parameters, *(it.arg for it in signature.kwonlyargs)}
    return keywords <= names and len(call.args) <= len(signature.args)


def definitions(
    node: ast.AST, owner: ast.ClassDef | None, enclosing: Function | None
) -> Iterator[Function]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            function = Function(child, owner, enclosing)
            yield function
            yield from definitions(child, owner, function)
        elif isinstance(child, ast.ClassDef):
            yield from definitions(child, child, None)
        elif not isinstance(child, ast.expr):
            yield from definitions(child, owner, enclosing)


def callees(called: ast.expr, caller: Function, functions: list[Function]) -> list[Function]:
    """The functions that `called` may be. That may be a variable, as in `best = f if a else g`."""
    found = function_named(called, caller, functions)
    if found:
        return [found]
    choices: list[ast.expr] = [called]
    for node in caller.nodes():
        if isinstance(node, ast.Assign) and isinstance(called, ast.Name):
            if name_of(node.targets[0]) == called.id:
                choices.append(node.value)
    for choice in choices:
        if isinstance(choice, ast.IfExp):
            choices += [choice.body, choice.orelse]
    named = [function_named(choice, caller, functions) for choice in choices]
    return [function for function in named if function]


def function_named(name: ast.expr, caller: Function, functions: list[Function]) -> Function | None:
    # A later definition replaces an earlier one.
    namesakes = [function for function in reversed(functions) if function.name == name_of(name)]
    if isinstance(name, ast.Attribute):
        methods = [function for function in namesakes if function.is_method]
        own = [method for method in methods if method.owner is caller.owner]
        others = [method for method in methods if method not in own]
        return next(iter(others if is_of_a_part(name) else own + others), None)
    scope: Function | None = caller
    while True:
        for function in namesakes:
            if function.enclosing is scope and not function.is_method:
                return function
        if scope is None:
            return None
        scope = scope.enclosing


def is_of_a_part(method: ast.Attribute) -> bool:
    """Whether it is like `self.board.undo`, which is no method of `self`'s own class.

    The parts `left` and `right` are the exception, since they are nodes as `self` is.
    """
    part = method.value
    is_part = isinstance(part, ast.Attribute) and name_of(part.value) == "self"
    return is_part and name_of(part) not in ("left", "right")
