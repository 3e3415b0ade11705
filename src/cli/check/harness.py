"""Runs a Python file's search for `lazymax check`, and sees which leaves it reads.

The arguments are a task, the file and the call. The task `search` takes a tree a line and answers
each, `shapes` says which shapes the call uses, and `suggest` lists the file's functions.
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
DEMO_SECONDS = 1
READ: set[tuple[int, ...]] = set()
RETURNED: set[tuple[types.CodeType, tuple[int, ...]]] = set()
COPIERS: set[types.CodeType] = set()


class Leaf(int):
    """A number that counts as read once it is compared, computed with or returned."""

    path: tuple[int, ...] = ()

    def __deepcopy__(self, memo: object) -> Leaf:
        return self


def note(*operands: object) -> None:
    READ.update(operand.path for operand in operands if isinstance(operand, Leaf))


def noting(name: str) -> Callable[..., Any]:
    def method(*operands: object) -> Any:
        note(*operands)
        return getattr(int, name)(*operands)

    return method


for operator in "lt le gt ge neg add radd sub rsub mul rmul truediv float int".split():
    setattr(Leaf, f"__{operator}__", noting(f"__{operator}__"))


def watch(frame: types.FrameType, event: str, result: object) -> None:
    if event != "return":
        return
    if isinstance(result, Leaf):
        RETURNED.add((frame.f_code, result.path))
    elif isinstance(result, (list, tuple, dict)):
        COPIERS.add(frame.f_code)


def read() -> list[tuple[int, ...]]:
    """A function that returns subtrees too makes a copy or a key, and so reads no leaf."""
    idle = ("<genexpr>", "__deepcopy__")
    returned = {p for code, p in RETURNED if code not in COPIERS and code.co_name not in idle}
    return sorted(READ | returned)


class Type(type):
    """Stands for `type` in the file, so that `type(leaf) is int` holds."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        if len(arguments) != 1:
            return type.__new__(cls, *arguments, **options)
        return int if isinstance(arguments[0], Leaf) else type(arguments[0])


class Node:
    def __init__(self, name: str, kind: str, value: Leaf | None, children: list[Node]) -> None:
        self.name, self.kind, self.value, self.children = name, kind, value, children


class Graph(dict):  # type: ignore[type-arg]
    """A leaf is no key, and yet has no children."""

    def __missing__(self, name: str) -> list[str]:
        return []


def below(tree: Any) -> list[Any]:
    return list(tree["chance"] if isinstance(tree, dict) else [] if isinstance(tree, int) else tree)


def with_leaves(tree: Any, path: tuple[int, ...] = ()) -> Any:
    if isinstance(tree, int):
        leaf = Leaf(tree)
        leaf.path = path
        return leaf
    children = [with_leaves(child, (*path, n)) for n, child in enumerate(below(tree), 1)]
    return {"chance": children} if isinstance(tree, dict) else children


def as_node(tree: Any, is_max: bool, names: dict[object, str]) -> Node:
    """Equal subtrees are one position, and so have one name."""
    key = id(tree) if isinstance(tree, int) else (repr(tree), is_max)
    name = names.setdefault(key, f"N{len(names)}")
    is_chance = isinstance(tree, dict)
    children = [as_node(child, is_max == is_chance, names) for child in below(tree)]
    kind = "leaf" if not children else "chance" if is_chance else "max" if is_max else "min"
    return Node(name, kind, None if children else tree, children)


def walk(tree: Any, name: str = "A") -> Iterator[tuple[str, Any]]:
    yield name, tree
    for n, child in enumerate(below(tree), 1):
        yield from walk(child, f"{name}{n}")


def shaped(tree: Any, names: set[str]) -> dict[str, Any]:
    """The value of each of `names` that is ours to give."""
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


class Late(BaseException):
    """A line of the file's own demo has had its time."""


@contextlib.contextmanager
def briefly() -> Iterator[None]:
    def ring(number: int, frame: object) -> None:
        raise Late("it takes too long")

    if not hasattr(signal, "SIGALRM"):
        yield
        return
    signal.signal(signal.SIGALRM, ring)
    signal.alarm(DEMO_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def load(path: str) -> tuple[dict[str, Any], list[Any], str]:
    """The file's names, the tables that start empty, and the first error at its top level.

    A statement that fails, as a demo does that waits for input, does not stop the others.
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
            with contextlib.nullcontext() if is_import else briefly():
                exec(compile(ast.Module([statement], []), path, "exec", flags), scope)
        except BaseException as error:
            first_error = first_error or f"(line {statement.lineno} has failed before: {error!r})\n"
        functions = [own for own in scope.values() if isinstance(own, types.FunctionType)]
        for value in [*scope.values(), *(one for f in functions for one in f.__defaults__ or ())]:
            if isinstance(value, (dict, set, list)) and not value:
                tables[id(value)] = value
    return scope, list(tables.values()), first_error


def free_names(call: str) -> set[str]:
    parts = ast.walk(ast.parse(call.strip(), "--call"))
    return {n.id for n in parts if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def answer(result: Any) -> dict[str, Any]:
    is_pair = isinstance(result, (tuple, list)) and len(result) == 2
    value, move = result if is_pair else (result, "")
    if not isinstance(value, numbers.Real) or isinstance(value, bool) or value != value:
        message = "the call gives neither a number nor a pair of value and move"
        return {"lazymax": "no-answer", "message": message, "output": f"it gives {result!r:.200}"}
    note(value)
    number = str(value) if math.isinf(value) else float(value)
    reply: dict[str, Any] = {"value": number, "read": read()}
    if move is None or (isinstance(move, int) and not isinstance(move, (bool, Leaf))):
        reply["move"] = None if move is None else move + 1
    return reply


def crash(error: BaseException, hints: dict[type, str]) -> dict[str, Any]:
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != "<string>"]
    frames = [] if isinstance(error, SyntaxError) else frames[-3:]
    told = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    output = hints.get(type(error), "") + "".join(told)[-2000:]
    return {"lazymax": "crash", "message": "Python has raised an error", "output": output}


def search(path: str, call: str) -> None:
    trees, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = open(os.devnull, "w", encoding="utf-8", errors="replace")
    sys.argv, sys.path[0] = [path], os.path.dirname(os.path.abspath(path))
    *before, last = ast.parse(call.strip(), "--call").body
    assert isinstance(last, ast.Expr)
    setup = compile(ast.Module(before, []), "--call", "exec")
    expression = compile(ast.Expression(last.value), "--call", "eval")
    names, earlier = free_names(call), ""
    try:
        scope, tables, earlier = load(path)
        scope.setdefault("inf", math.inf)
        # Such a search often finds its two dicts among the file's names.
        names |= {"graph", "values"} if "start" in names else set()
        has_own_graph = "start" in names and isinstance(scope.get("tree"), dict)
        caches = [own for own in scope.values() if hasattr(own, "cache_clear")]
        for line in trees:
            for forget in [table.clear for table in tables] + [own.cache_clear for own in caches]:
                forget()
            scope.update(shaped(with_leaves(json.loads(line)), names))
            scope.update({"tree": scope["graph"]} if has_own_graph and "tree" not in names else {})
            exec(setup, scope)
            READ.clear()
            RETURNED.clear()
            sys.setprofile(watch)
            result = eval(expression, scope)
            sys.setprofile(None)
            print(json.dumps(answer(result)), file=answers, flush=True)
    except BaseException as error:
        sys.setprofile(None)
        hints: dict[type, str] = {
            NameError: earlier + "(without --call, lazymax lists the file's functions)\n",
            IndexError: "(if its depth is written in, give --depth)\n" * ("leaves" in names),
        }
        print(json.dumps(crash(error, hints)), file=answers, flush=True)


def shapes(call: str) -> None:
    used = free_names(call) & SHAPES
    if not used:
        sys.exit(f"--call uses no tree: give it one of {', '.join(sorted(SHAPES))}")
    if not isinstance(ast.parse(call.strip()).body[-1], ast.Expr):
        sys.exit("--call must end in the expression that gives the value")
    print(*used)


def parameters(function: ast.FunctionDef) -> list[str]:
    return [own.arg for own in function.args.args if own.arg != "self"]


def guess(parameter: str, function: ast.FunctionDef) -> str:
    """What to give for a parameter, going by its name and by what the function does."""
    name, code = parameter.lower().replace("_", ""), ast.dump(function)
    others = " ".join(parameters(function)).lower()
    is_row = "index" in others or "idx" in others
    has_graph = not is_row and ("graph" in others or "values" in others)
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


def suggest(path: str) -> None:
    body = parse(path).body
    scopes = [("", body)] + [(f"{c.name}().", c.body) for c in body if isinstance(c, ast.ClassDef)]
    functions = {
        owner + own.name: own
        for owner, statements in scopes
        for own in statements
        if isinstance(own, ast.FunctionDef) and not own.name.startswith("__")
    }
    if not functions:
        sys.exit(f"{path} defines no function: give --call what runs its search")
    print(f"{path} defines:")
    for name, function in functions.items():
        print(f"  {name}({', '.join(parameters(function))})")

    def promise(name: str) -> tuple[bool, bool, int]:
        words = ("alpha", "beta", "minimax", "negamax", "search", "prun")
        count = len(parameters(functions[name]))
        return count > 0, any(word in functions[name].name.lower() for word in words), count

    best = max(functions, key=promise)
    arguments = (guess(own, functions[best]) for own in parameters(functions[best]))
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
