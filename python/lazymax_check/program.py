"""Loads the user's file, and notes how its own demo calls the search."""

from __future__ import annotations
import __future__

import ast
import builtins
import enum
import importlib
import inspect
import itertools
import math
import reprlib
import sys
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import source
from .code_style import counts_down
from .coroutines import without_coroutines
from .deepening import find_depth_loops
from .functions import Function, Place, functions_of, name_of
from .instrument import HOOKS_NAME, Arguments, Controller, Hooks, Options, instrumented
from .key_functions import spell_out_keys
from .leaves import Type
from .limits import Stop, TimeUp, within
from .search_finder import find_outputs, searches_in
from .searches import DEPTH_NAME
from .snapshot import Snapshot
from .unknown import Unknown, named

STATEMENT_SECONDS = 1
IMPORT_SECONDS = 20
# Deep enough for a cutoff by a bound from two plies above, and quick on a real game.
OWN_GAME_DEPTH = 4

# These open windows, so they count as missing.
WINDOW_MODULES = "tkinter turtle pygame pyglet matplotlib PyQt5 PyQt6 PySide6 wx kivy curses"
# What a demo is told when it asks for input. That is often enough to reach the computer's move.
TYPED_ANSWERS = "1 2 1 3 2 2 0 1 y X".split()

# NumPy 2 has dropped these names, which many searches use.
INFINITIES_OF_NUMPY_1 = {
    **dict.fromkeys(["Inf", "Infinity", "infty", "PINF"], math.inf),
    "NINF": -math.inf,
}

# Writes an argument briefly, but a board of tic-tac-toe in full.
SHORT = reprlib.Repr()
SHORT.maxlist = SHORT.maxtuple = 9


@dataclass
class Call:
    """A call of the search that can be made again and again, each time from the same state."""

    text: str
    snapshot: Snapshot
    make: Callable[[], Any]
    # The arguments by name, if the call was seen in the demo.
    arguments: Options

    def __call__(self, seed: int = 0) -> Any:
        self.snapshot.restore(seed)
        return self.make()


class Program:
    """A file that has been run, statement by statement, so that a failing demo stops nothing."""

    def __init__(self, path: Path, has_call: bool) -> None:
        self.path = path
        syntax, self.notes = source.parse(path)
        # A call of the user's own may run the coroutines as they are, with `asyncio.run`.
        self.syntax = syntax if has_call else without_coroutines(syntax)
        spell_out_keys(self.syntax)
        self.functions = functions_of(self.syntax)
        self.searches = searches_in(self.functions)
        for search in self.searches:
            find_outputs(search, self.syntax)
            find_depth_loops(search)
        self.hooks = Hooks()
        self.demos: dict[Function, Call] = {}
        self.missing_modules: list[str] = []
        # The first statement that has failed, which may explain why a name is missing.
        self.first_error = ""
        self.typed: Iterator[str] = iter(() if has_call else TYPED_ANSWERS * 3)
        self.module = types.ModuleType("__main__")
        self.scope = vars(self.module)
        self.scope["__file__"] = str(Path.cwd() / path.name)
        self.scope["__builtins__"] = {**vars(builtins), "type": Type, HOOKS_NAME: self.hooks}
        source.copy_data_files(self.syntax, path.parent, Path.cwd())
        self.prepare_python()
        # A demo of another search may come before that of the one which is to be found.
        stopped = self.searches if has_call else self.searches[:1]
        recorder = DemoRecorder(self, [it for search in stopped for it in search.entries()])
        with self.hooks.controlled_by(recorder):
            for statement in top_level(instrumented(self.syntax, self.searches).body):
                self.run_statement(statement)
        self.typed = iter(())
        self.scope.setdefault("inf", math.inf)
        self.snapshot = Snapshot(self.scope)

    def prepare_python(self) -> None:
        sys.argv = [self.path.name]
        sys.modules["__main__"] = self.module
        vars(builtins)["input"] = self.scope["__builtins__"]["input"] = self.input
        # Many searches that people learn from are written in Python 2.
        self.scope["__builtins__"].update(xrange=range, raw_input=self.input)
        vars(sys)["maxint"] = sys.maxsize
        modules: dict[str, Any] = sys.modules
        modules.update(dict.fromkeys(WINDOW_MODULES.split()))
        # The user's folder comes after the standard library, and before installed packages.
        standard = itertools.takewhile(lambda it: "-packages" not in it, sys.path)
        sys.path.insert(len(list(standard)), str(self.path.parent))
        importlib.invalidate_caches()

    def input(self, prompt: object = "") -> str:
        answer = next(self.typed, None)
        if answer is None:
            raise Stop("it asks for input")
        return answer

    def run_statement(self, statement: ast.stmt) -> None:
        is_import = isinstance(statement, (ast.Import, ast.ImportFrom))
        try:
            flags = __future__.annotations.compiler_flag
            code = compile(ast.Module([statement], []), str(self.path), "exec", flags)
            within(
                IMPORT_SECONDS if is_import else STATEMENT_SECONDS, lambda: exec(code, self.scope)
            )
        except DemoSeen:
            pass
        except BaseException as error:
            if isinstance(statement, (ast.Import, ast.ImportFrom)):
                self.stand_in_for(statement)
            reason = "it takes too long" if isinstance(error, TimeUp) else repr(error)
            self.first_error = self.first_error or f"line {statement.lineno} has failed: {reason}"
        if is_import and "numpy" in sys.modules:
            vars(sys.modules["numpy"]).update(INFINITIES_OF_NUMPY_1)

    def stand_in_for(self, statement: ast.Import | ast.ImportFrom) -> None:
        """Gives an `Unknown` to each name that the import should have defined."""
        first = statement.names[0]
        module = first.name if isinstance(statement, ast.Import) else statement.module or first.name
        self.missing_modules.append(module)
        names = [alias.asname or alias.name.split(".")[0] for alias in statement.names]
        for name in self.undefined_names(self.syntax) if names == ["*"] else names:
            self.scope.setdefault(name, named(name, Unknown(name, missing=module)))

    def undefined_names(self, code: ast.AST) -> list[str]:
        """The names that `code` uses, and that neither the file nor Python defines."""
        defined = {*self.scope, *self.scope["__builtins__"]}
        for node in ast.walk(self.syntax):
            if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
                defined.add(node.id)
            elif isinstance(node, ast.arg):
                defined.add(node.arg)
            elif isinstance(node, ast.alias):
                defined.add(node.asname or node.name)
            elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.ExceptHandler)):
                defined.add(node.name or "")
        used = {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}
        return sorted(used - defined)

    def call_of(self, text: str, variables: Options | None = None) -> Call:
        """Compiles statements that end in an expression. `variables` are set before each call."""
        *before, last = ast.parse(text.strip(), "<call>").body
        assert isinstance(last, ast.Expr)
        setup = compile(ast.Module(before, []), "<call>", "exec")
        expression = compile(ast.Expression(last.value), "<call>", "eval")

        def make() -> Any:
            self.scope.update(variables or {})
            exec(setup, self.scope)
            return eval(expression, self.scope)

        return Call(text, self.snapshot, make, {})


def top_level(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements, with `if __name__ == "__main__"` opened and one module to an import."""
    for statement in statements:
        test = statement.test if isinstance(statement, ast.If) else None
        if isinstance(test, ast.Compare) and name_of(test.left) == "__name__":
            assert isinstance(statement, ast.If)
            is_main = isinstance(test.ops[0], ast.Eq)
            yield from top_level(statement.body if is_main else statement.orelse)
        elif isinstance(statement, ast.Import):
            yield from (ast.copy_location(ast.Import([it]), statement) for it in statement.names)
        else:
            yield statement


class DemoSeen(Stop):
    """The demo has come to its call of the search, and need not go on."""


class DemoRecorder(Controller):
    """Notes each call of an entry, up to the first call of the recursion, where it stops."""

    def __init__(self, program: Program, entries: list[Function]) -> None:
        self.program = program
        self.entries = entries
        self.wrappers = {it for search in program.searches for it in search.wrappers}

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        entry = self.entry_that_is(function)
        if entry is None:
            return function(*arguments, **options)
        if entry not in self.program.demos:
            self.program.demos[entry] = self.recorded(entry, function, arguments, options)
        if entry not in self.wrappers:
            raise DemoSeen
        return function(*arguments, **options)

    def entry_that_is(self, function: Any) -> Function | None:
        code = getattr(inspect.unwrap(function), "__code__", None)
        if code is None or code.co_filename != str(self.program.path):
            return None
        for entry in self.entries:
            first_line = min([entry.node.lineno, *(it.lineno for it in entry.node.decorator_list)])
            if code.co_firstlineno == first_line:
                return entry
        return None

    def recorded(
        self, entry: Function, function: Any, arguments: Arguments, options: Options
    ) -> Call:
        arguments = self.deepened(entry, arguments)
        words = [self.spelled(argument) for argument in arguments]
        words += [f"{name}={self.spelled(value)}" for name, value in options.items()]
        receiver = f"{self.spelled(function.__self__)}." if inspect.ismethod(function) else ""
        return Call(
            text=f"{receiver}{entry.name}({', '.join(words)})",
            snapshot=Snapshot(self.program.scope, [function, arguments, options]),
            make=lambda: function(*arguments, **options),
            arguments={**dict(zip(entry.parameters, arguments)), **options},
        )

    def deepened(self, entry: Function, arguments: Arguments) -> Arguments:
        """A demo that deepens step by step starts at depth 1, which shows nothing of alpha-beta."""
        search = next(it for it in self.program.searches if entry in it.members)
        deeper = list(arguments)
        for index, (name, value) in enumerate(zip(entry.parameters, arguments)):
            is_one = type(value) is int and value == 1
            if is_one and DEPTH_NAME.fullmatch(name) and counts_down(search, name):
                deeper[index] = OWN_GAME_DEPTH
        return tuple(deeper)

    def spelled(self, value: object) -> str:
        """The name of the variable that holds `value`, or else a short form of the value."""
        if isinstance(value, enum.Enum):
            return f"{type(value).__name__}.{value.name}"
        if not isinstance(value, (int, float, str, type(None))):
            for name, held in self.program.scope.items():
                if held is value:
                    return name
        if isinstance(value, (int, float, str, list, tuple, dict, type(None))):
            return SHORT.repr(value)
        return f"{type(value).__name__}(…)"
