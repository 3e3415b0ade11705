"""Runs a Python file's search for `lazymax check`, and sees which leaves it reads.

The arguments are a task, the user's file and the text of `--call`. These are the tasks:

    search   reads one tree a line, and prints one answer a line
    shapes   prints which shapes of the tree the call uses
    suggest  lists the file's functions, and guesses a call
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import json
import math
import numbers
import os
import shlex
import signal
import sys
import traceback
import types
from collections.abc import Callable, Iterator
from typing import Any

SHAPES = {"tree", "node", "leaves", "graph", "values", "start"}
# How long each top-level statement of the user's file may run.
STATEMENT_SECONDS = 1
# The paths of the leaves that the search has compared or computed with.
READ: set[tuple[int, ...]] = set()
# Each function that has returned a leaf, with the path of that leaf.
RETURNED: set[tuple[types.CodeType, tuple[int, ...]]] = set()
# The functions that have returned a list, a tuple or a dict.
COPIERS: set[types.CodeType] = set()


class Leaf(int):
    """A number that counts as read once it is compared, computed with or returned."""

    path: tuple[int, ...] = ()

    def __deepcopy__(self, memo: object) -> Leaf:
        return self


def mark_as_read(*operands: object) -> None:
    READ.update(operand.path for operand in operands if isinstance(operand, Leaf))


def marking_method(name: str) -> Callable[..., Any]:
    """The method `name` of `int`, changed so that it marks its operands as read."""

    def method(*operands: object) -> Any:
        mark_as_read(*operands)
        return getattr(int, name)(*operands)

    return method


for operator in "lt le gt ge neg add radd sub rsub mul rmul truediv float int".split():
    setattr(Leaf, f"__{operator}__", marking_method(f"__{operator}__"))


def record_return(frame: types.FrameType, event: str, result: object) -> None:
    """The profile hook, which Python calls whenever a function starts or returns."""
    if event != "return":
        return
    if isinstance(result, Leaf):
        RETURNED.add((frame.f_code, result.path))
    elif isinstance(result, (list, tuple, dict)):
        COPIERS.add(frame.f_code)


def leaves_read() -> list[tuple[int, ...]]:
    """The paths of the leaves that were compared, computed with or returned.

    A function that returns subtrees as well as leaves is making a copy or a key of the tree, so
    the leaves that it returns do not count.
    """
    ignored = ("<genexpr>", "__deepcopy__")
    returned = {
        path for code, path in RETURNED if code not in COPIERS and code.co_name not in ignored
    }
    return sorted(READ | returned)


class Type(type):
    """Replaces `type` in the user's file, so that `type(leaf) is int` holds."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        if len(arguments) != 1:
            return type.__new__(cls, *arguments, **options)
        return int if isinstance(arguments[0], Leaf) else type(arguments[0])


class Node:
    def __init__(self, name: str, kind: str, value: Leaf | None, children: list[Node]) -> None:
        self.name = name
        self.kind = kind
        self.value = value
        self.children = children


class Graph(dict):  # type: ignore[type-arg]
    """A dict of children. A leaf is not among its keys, but looking one up gives no children."""

    def __missing__(self, name: str) -> list[str]:
        return []


def children_of(tree: Any) -> list[Any]:
    if isinstance(tree, int):
        return []
    return list(tree["chance"] if isinstance(tree, dict) else tree)


def with_leaves(tree: Any, path: tuple[int, ...] = ()) -> Any:
    """A copy of `tree` in which each number is a `Leaf` that knows its path."""
    if isinstance(tree, int):
        leaf = Leaf(tree)
        leaf.path = path
        return leaf
    children = [with_leaves(child, (*path, n)) for n, child in enumerate(children_of(tree), 1)]
    return {"chance": children} if isinstance(tree, dict) else children


def as_node(tree: Any, is_max: bool, names: dict[object, str]) -> Node:
    """The tree as `Node`s. Equal subtrees share a name, so that a table can find them again."""
    key = id(tree) if isinstance(tree, int) else (repr(tree), is_max)
    name = names.setdefault(key, f"N{len(names)}")
    is_chance = isinstance(tree, dict)
    children = [as_node(child, is_max == is_chance, names) for child in children_of(tree)]
    if not children:
        return Node(name, "leaf", tree, children)
    if is_chance:
        return Node(name, "chance", None, children)
    return Node(name, "max" if is_max else "min", None, children)


def walk(tree: Any, name: str = "A") -> Iterator[tuple[str, Any]]:
    """Each subtree with its name. The root is A, its children are A1 and A2, and so on."""
    yield name, tree
    for n, child in enumerate(children_of(tree), 1):
        yield from walk(child, f"{name}{n}")


def shapes_of(tree: Any, names: set[str]) -> dict[str, Any]:
    """The variables among `names` that stand for the tree, each with its value."""
    makers: dict[str, Callable[[], Any]] = {
        "tree": lambda: tree,
        "node": lambda: as_node(tree, True, {}),
        "leaves": lambda: [part for _, part in walk(tree) if isinstance(part, int)],
        "depth": lambda: max(len(name) for name, _ in walk(tree)) - 1,
        "start": lambda: "A",
        "values": lambda: {name: part for name, part in walk(tree) if isinstance(part, int)},
        "graph": lambda: Graph(
            (name, [f"{name}{n}" for n in range(1, len(part) + 1)])
            for name, part in walk(tree)
            if isinstance(part, list)
        ),
    }
    return {name: make() for name, make in makers.items() if name in names}


class StatementTimeout(BaseException):
    """A top-level statement of the user's file has run for too long."""


@contextlib.contextmanager
def time_limit() -> Iterator[None]:
    """Stops the body after `STATEMENT_SECONDS`, on systems that have an alarm signal."""

    def on_alarm(number: int, frame: object) -> None:
        raise StatementTimeout("it takes too long")

    if not hasattr(signal, "SIGALRM"):
        yield
        return
    signal.signal(signal.SIGALRM, on_alarm)
    signal.alarm(STATEMENT_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def load(path: str) -> tuple[dict[str, Any], list[Any], str]:
    """Runs the file. Gives its variables, its tables that start empty, and its first error.

    The statements run one by one, so that a demo that fails or asks for input stops nothing else.
    """
    module = sys.modules["checked"] = types.ModuleType("checked")
    scope = vars(module)
    scope.update(__file__=path, __builtins__={**vars(builtins), "type": Type})
    tables: dict[int, Any] = {}
    first_error = ""
    flags = sys.modules["__future__"].annotations.compiler_flag
    for statement in parse(path).body:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        try:
            with contextlib.nullcontext() if is_import else time_limit():
                exec(compile(ast.Module([statement], []), path, "exec", flags), scope)
        except BaseException as error:
            first_error = first_error or f"(line {statement.lineno} has failed before: {error!r})\n"
        functions = [value for value in scope.values() if isinstance(value, types.FunctionType)]
        defaults = [value for function in functions for value in function.__defaults__ or ()]
        for value in [*scope.values(), *defaults]:
            if isinstance(value, (dict, set, list)) and not value:
                tables[id(value)] = value
    return scope, list(tables.values()), first_error


def free_names(call: str) -> set[str]:
    parts = ast.walk(ast.parse(call.strip(), "--call"))
    return {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def answer_for(result: Any) -> dict[str, Any]:
    is_pair = isinstance(result, (tuple, list)) and len(result) == 2
    value, move = result if is_pair else (result, "")
    if not isinstance(value, numbers.Real) or isinstance(value, bool) or value != value:
        message = "the call gives neither a number nor a pair of value and move"
        return {"lazymax": "no-answer", "message": message, "output": f"it gives {result!r:.200}"}
    mark_as_read(value)
    number = str(value) if math.isinf(value) else float(value)
    reply: dict[str, Any] = {"value": number, "read": leaves_read()}
    if move is None or (isinstance(move, int) and not isinstance(move, (bool, Leaf))):
        reply["move"] = None if move is None else move + 1
    return reply


def crash_report(error: BaseException, hints: dict[type, str]) -> dict[str, Any]:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != "<string>"]
    frames = [] if isinstance(error, SyntaxError) else frames[-3:]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    output = hints.get(type(error), "") + "".join(lines)[-2000:]
    return {"lazymax": "crash", "message": "Python has raised an error", "output": output}


def search(path: str, call: str) -> None:
    # The harness keeps the real streams, so the user's `input` and `print` cannot disturb them.
    trees = os.fdopen(os.dup(0))
    answers = os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")
    sys.argv = [path]
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    *before, last = ast.parse(call.strip(), "--call").body
    assert isinstance(last, ast.Expr)
    setup = compile(ast.Module(before, []), "--call", "exec")
    expression = compile(ast.Expression(last.value), "--call", "eval")
    names = free_names(call)
    load_error = ""
    try:
        scope, tables, load_error = load(path)
        scope.setdefault("inf", math.inf)
        if "start" in names:
            # A search that takes the root's name often reads these two as global variables.
            names |= {"graph", "values"}
        has_own_graph = "start" in names and isinstance(scope.get("tree"), dict)
        caches = [value for value in scope.values() if hasattr(value, "cache_clear")]
        for line in trees:
            for table in tables:
                table.clear()
            for cache in caches:
                cache.cache_clear()
            scope.update(shapes_of(with_leaves(json.loads(line)), names))
            if has_own_graph and "tree" not in names:
                scope["tree"] = scope["graph"]
            exec(setup, scope)
            READ.clear()
            RETURNED.clear()
            sys.setprofile(record_return)
            result = eval(expression, scope)
            sys.setprofile(None)
            print(json.dumps(answer_for(result)), file=answers, flush=True)
    except BaseException as error:
        sys.setprofile(None)
        hints: dict[type, str] = {
            NameError: load_error + "(without --call, lazymax lists the file's functions)\n",
            IndexError: "(if its depth is written in, give --depth)\n" * ("leaves" in names),
        }
        print(json.dumps(crash_report(error, hints)), file=answers, flush=True)


def shapes(call: str) -> None:
    used = free_names(call) & SHAPES
    if not used:
        sys.exit(f"--call uses no tree: give it one of {', '.join(sorted(SHAPES))}")
    if not isinstance(ast.parse(call.strip()).body[-1], ast.Expr):
        sys.exit("--call must end in the expression that gives the value")
    print(*used)


def parameters(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in function.args.args if parameter.arg != "self"]


def guess(parameter: str, function: ast.FunctionDef) -> str:
    """Guesses the argument for a parameter, from its name and from the function's code."""
    name = parameter.lower().replace("_", "")
    code = ast.dump(function)
    others = " ".join(parameters(function)).lower()
    is_row = "index" in others or "idx" in others
    has_graph = not is_row and ("graph" in others or "values" in others)
    # Each rule is a test and an argument. The first rule whose test holds wins.
    rules = [
        (name in ("a", "alpha", "alfa"), "-inf"),
        (name in ("b", "beta"), "inf"),
        ("depth" in name and any(w in name for w in ("max", "target", "limit")), "depth"),
        (name == "mx" or any(word in name for word in ("max", "turn", "player")), "True"),
        ("min" in name, "False"),
        (name in ("color", "colour", "sign"), "1"),
        ("index" in name or "idx" in name, "0"),
        ("depth" in name or name in ("d", "level"), "depth" if "Sub()" in code else "0"),
        (name in ("h", "height"), "depth"),
        (is_row, "leaves"),
        (name in ("graph", "values"), name),
        (has_graph, "graph" if name == "tree" else "start"),
        (parameter != parameters(function)[0], "True"),
        ("attr='children'" in code, "node"),
    ]
    return next((argument for fits, argument in rules if fits), "tree")


def likelihood(function: ast.FunctionDef) -> tuple[bool, bool, int]:
    """A sort key that is greatest for the function that looks most like the search."""
    words = ("alpha", "beta", "minimax", "negamax", "search", "prun")
    has_search_name = any(word in function.name.lower() for word in words)
    count = len(parameters(function))
    return count > 0, has_search_name, count


def suggest(path: str) -> None:
    body = parse(path).body
    scopes = [("", body)] + [(f"{c.name}().", c.body) for c in body if isinstance(c, ast.ClassDef)]
    functions = {
        owner + statement.name: statement
        for owner, statements in scopes
        for statement in statements
        if isinstance(statement, ast.FunctionDef) and not statement.name.startswith("__")
    }
    if not functions:
        sys.exit(f"{path} defines no function: give --call what runs its search")
    print(f"{path} defines:")
    for name, function in functions.items():
        print(f"  {name}({', '.join(parameters(function))})")
    best = max(functions, key=lambda name: likelihood(functions[name]))
    arguments = (guess(parameter, functions[best]) for parameter in parameters(functions[best]))
    call = f"{best}({', '.join(arguments)})"
    print("Say how to call the search. This is a guess:")
    print(f"  lazymax check {shlex.quote(path)} --call {shlex.quote(call)}")


def main(task: str, path: str, call: str) -> None:
    try:
        if task == "search":
            search(path, call)
        elif task == "shapes":
            shapes(call)
        else:
            suggest(path)
    except SyntaxError as error:
        sys.exit(f"{error.filename} is not valid Python: {error.msg}, in line {error.lineno}")


main(*sys.argv[1:])
