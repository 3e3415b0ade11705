"""Runs a search whose game is missing, or cannot be started, on a game of `Unknown`s."""

from __future__ import annotations
import __future__

import ast
import builtins
import contextlib
import enum
import itertools
import types
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .answers import results_of
from .dataflow import assignments_in
from .functions import Function, Place, name_of
from .graft import Convention, GraftDriver, Sites
from .instrument import HOOKS_NAME
from .program import Call, Program
from .reading import number_of
from .searches import Search
from .skeleton import GAME_NAME, Question, Skeleton
from .snapshot import Snapshot
from .trees import MAX_WIDTH
from .unknown import Unknown, mark_of, named

# The modules that a search uses for itself. Any other is taken as a part of the game.
KEPT_MODULES = {"math", "sys", "random", "copy", "numpy", "operator", "itertools", "heapq"}
# An attribute that starts with a number as large as this is an infinity. A smaller one may change.
LARGE = 100


class Answer(enum.Enum):
    """The nodes at which a question is answered with yes."""

    NOWHERE = enum.auto()
    AT_MAX = enum.auto()
    AT_MIN = enum.auto()
    EVERYWHERE = enum.auto()
    AT_THE_ROOT = enum.auto()
    BELOW_THE_ROOT = enum.auto()

    def at(self, ply: int) -> bool:
        if self in (Answer.AT_MAX, Answer.AT_MIN):
            return (ply % 2 == 0) == (self is Answer.AT_MAX)
        if self in (Answer.AT_THE_ROOT, Answer.BELOW_THE_ROOT):
            return (ply == 0) == (self is Answer.AT_THE_ROOT)
        return self is Answer.EVERYWHERE


class Game:
    """What the code that `Skeleton` writes asks of its missing game."""

    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        self.driver: GamelessDriver | None = None
        # By its line, each gives a method of the search, bound to an object if it takes `self`.
        self.methods: dict[int, Callable[[object], Any]] = {}

    def method(self, receiver: object, line: int) -> Any:
        return self.methods[line](receiver)

    def function_of_method(self, line: int) -> Any:
        return self.method(Unknown("self"), line).__func__

    def decide(self, number: int, value: object) -> object:
        if not isinstance(value, Unknown) or self.driver is None:
            return value
        return self.driver.answer(self.questions[number])

    def sign(self, number: int, value: object) -> object:
        if not isinstance(value, Unknown):
            return value
        return 1 if self.decide(number, value) else -1

    def unknown(self, name: str) -> Unknown:
        return Unknown(name)

    def attempt(self, place: Place, work: Callable[[], Any]) -> Any:
        """The result of `work`. If that fails, it is an unknown that depends on the same values."""
        try:
            return work()
        except Exception:
            used = []
            for cell in work.__closure__ or ():
                with contextlib.suppress(ValueError):
                    used.append(cell.cell_contents)
            return Unknown((place, mark_of(used)))

    def apply(self, operator: Callable[..., Any], *operands: Any) -> Any:
        if any(isinstance(operand, Unknown) for operand in operands):
            return Unknown(mark_of(operands))
        return operator(*operands)

    def unpack(self, value: Any, shape: Any) -> Any:
        if shape is None:
            return value
        parts = [value[n] for n in range(len(shape))] if isinstance(value, Unknown) else list(value)
        return list(map(self.unpack, parts, shape)) if len(parts) == len(shape) else parts

    def unpack_each(self, values: Iterable[Any], shape: Any) -> Iterator[Any]:
        return (self.unpack(value, shape) for value in values)

    def moves(self, listed: Iterable[Any], is_innermost: bool) -> Iterator[Any]:
        """Enough moves for any test tree, however few are listed."""
        padded = itertools.chain(listed, Unknown("more moves"))
        # The root has them all, so that each of its moves has the same name in every tree.
        visit = self.driver.graft.visit if self.driver else None
        count = len(visit.tree) if visit and visit.path else MAX_WIDTH
        return itertools.islice(padded, count if is_innermost else 2)


def length(sized: Any) -> Any:
    return sized.length if isinstance(sized, Unknown) else len(sized)


def counting(*ends: Any) -> range:
    is_known = not any(isinstance(end, Unknown) for end in ends)
    return range(*ends) if is_known else range(MAX_WIDTH)


def chooser(choose: Callable[..., Any]) -> Callable[..., Any]:
    """AIMA's `argmax(moves, value_of)` or `argmin`. With no function, the result is unknown."""

    def choice(moves: Any, key: Any = None) -> Any:
        return choose(moves, key=key) if callable(key) else Unknown(mark_of(moves))

    return choice


CHOOSERS = {"argmax": chooser(max), "argmin": chooser(min)}

# With these, `range(len(moves))` counts the moves of an unknown list.
TOOLS: dict[str, Any] = {"len": length, "range": counting, "xrange": counting}
# `from numpy import *` replaces these in some versions of NumPy, which no search intends.
TOOLS.update(min=min, max=max)


class GamelessSearch:
    """The search's own functions, in a scope in which the rest of the file is unknown."""

    def __init__(self, program: Program, search: Search) -> None:
        self.program = program
        self.search = search
        self.result_classes = {
            name_of(result.func)
            for result in results_of(search)
            if isinstance(result, ast.Call)
            and isinstance(program.scope.get(name_of(result.func)), type)
        }
        skeleton = Skeleton(search)
        self.game = Game(skeleton.questions)
        self.scope: dict[str, Any] = {HOOKS_NAME: program.hooks, GAME_NAME: self.game}
        outermost = [function for function in search.members if function.enclosing is None]
        for node in (node for function in outermost for node in ast.walk(function.node)):
            if isinstance(node, ast.Name):
                self.scope[node.id] = self.value_of(node.id)
        for function in outermost:
            self.define(function, skeleton.rewritten(function))
        self.snapshot = Snapshot(self.scope)

    def value_of(self, name: str) -> Any:
        """The file's own value if it is a constant or a tool, and otherwise an unknown."""
        is_own = any(it.name == name and not it.is_method for it in self.program.functions)
        if name in TOOLS and not is_own:
            return TOOLS[name]
        if name in CHOOSERS and not is_of_kept_module(self.program.scope.get(name)):
            return CHOOSERS[name]
        if name not in self.program.scope:
            is_tool = hasattr(builtins, name) and name not in ("print", "input", "open", "exit")
            return getattr(builtins, name) if is_tool else named(name, Unknown(name))
        value = self.program.scope[name]
        if isinstance(value, Unknown):
            return Unknown(name)
        if isinstance(value, (int, float, str, type(None))) and not self.is_changed_by_game(name):
            return value
        if is_of_kept_module(value) or name in self.result_classes:
            return value
        return with_constants(Unknown(name), vars(value) if isinstance(value, type) else {})

    def is_changed_by_game(self, name: str) -> bool:
        others = [it for it in self.program.functions if it not in self.search.members]
        nodes = (node for function in others for node in function.nodes())
        is_declared = any(isinstance(node, ast.Global) and name in node.names for node in nodes)
        return is_declared and abs(number_of(self.program.scope[name]) or 0) < LARGE

    def define(self, function: Function, code: ast.FunctionDef) -> None:
        defined: dict[str, Any] = {}
        flags = __future__.annotations.compiler_flag
        exec(
            compile(ast.Module([code], []), str(self.program.path), "exec", flags),
            self.scope,
            defined,
        )
        made = defined[function.name]
        line = function.node.lineno
        if function.takes_self:
            self.game.methods[line] = lambda receiver: types.MethodType(made, receiver)
        elif function.is_method:
            self.game.methods[line] = lambda receiver: made
        else:
            self.scope[function.name] = made

    def constants_of(self, owner: ast.ClassDef) -> dict[str, object]:
        """The numbers in the class, and the large ones that its `__init__` sets."""
        constants = dict(getattr(self.program.scope.get(owner.name), "__dict__", {}))
        initialisers = [it for it in self.program.functions if it.name == "__init__"]
        for node in (node for it in initialisers if it.owner is owner for node in it.nodes()):
            for target, expression in assignments_in(node):
                value = self.constant_value(expression)
                if isinstance(target, ast.Attribute) and abs(number_of(value) or 0) >= LARGE:
                    constants[target.attr] = value
        return constants

    def constant_value(self, expression: ast.expr) -> object:
        names = {name_of(it) for it in ast.walk(expression) if isinstance(it, ast.Name)}
        code = compile(ast.Expression(expression), "<constant>", "eval")
        try:
            return eval(code, {name: self.value_of(name) for name in names})
        except Exception:
            return None

    def call_of(self, entry: Function, arguments: dict[str, float | None]) -> Call:
        """A call of `entry`, in which an argument that is `None` is unknown."""
        constants = self.constants_of(entry.owner) if entry.owner else {}

        def make() -> Any:
            values = [Unknown(name) if it is None else it for name, it in arguments.items()]
            if entry.is_method:
                receiver = with_constants(Unknown("self"), constants)
                return self.game.method(receiver, entry.node.lineno)(*values)
            return self.scope[entry.name](*values)

        words = [name if value is None else repr(value) for name, value in arguments.items()]
        owner = f"{entry.owner.name}." if entry.owner else ""
        return Call(f"{owner}{entry.name}({', '.join(words)})", self.snapshot, make, {})


def is_of_kept_module(value: object) -> bool:
    is_module = isinstance(value, types.ModuleType)
    home = getattr(value, "__name__" if is_module else "__module__", None)
    # The part of `operator` that is written in C is called `_operator`.
    return str(home).split(".")[0].lstrip("_") in KEPT_MODULES


def with_constants(unknown: Unknown, attributes: Any) -> Unknown:
    for name, value in attributes.items():
        if type(value) in (int, float):
            setattr(unknown, name, value)
    return unknown


class GamelessDriver(GraftDriver):
    def __init__(
        self,
        search: GamelessSearch,
        sites: Sites,
        start: Call,
        convention: Convention,
        answers: dict[str, Answer],
    ) -> None:
        super().__init__(search.program.hooks, sites, start, convention)
        self.game = search.game
        self.answers = answers
        # The questions that have come up, by their texts.
        self.asked: dict[str, Question] = {}
        self.can_run_out_of_moves = False

    def run(self, tree: Any) -> Any:
        self.game.driver = self
        return super().run(tree)

    def answer(self, question: Question) -> bool:
        visit = self.graft.visit
        if question.is_loop_test and not question.weighs_score:
            return visit.moves_tried < len(visit.tree)
        # A search must be right whichever of two equal moves its game prefers.
        if question.breaks_tie:
            return True
        first = self.asked.setdefault(question.text, question)
        return self.answers.get(question.text, usual_answer(first)).at(len(visit.path))


def usual_answer(question: Question) -> Answer:
    return Answer.AT_MAX if question.is_two_sided or question.alternates else Answer.NOWHERE


def possible_answers(question: Question) -> list[Answer]:
    return [Answer.AT_MAX, Answer.AT_MIN] if question.alternates else list(Answer)
