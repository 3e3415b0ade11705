"""Grafts a test tree onto a search that is bound to its own game.

The k-th call that a node makes for a move stands for the tree's k-th child. At a leaf, lazymax
answers in place of the function. If the game has more moves than the tree, the surplus moves get
the last child's answer again, which changes neither the value nor the cutoffs.
"""

from __future__ import annotations

import contextlib
import copy
import numbers
import sys
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from .answers import AnswerShape, sites_with_bare_result
from .code_style import cuts_by_skipping
from .driver import Driver, Outcome, Unfit
from .functions import Function, Place, place_of
from .instrument import Arguments, Controller, Hooks, Options
from .limits import Stop
from .program import Call
from .reading import frozen, number_of
from .searches import Search
from .tables import Tables
from .trees import Path, Tree, is_leaf
from .unknown import Unknown
from .window import WindowArguments

# Leaves are scaled to lie between -1 and 1, where no game has a win or an infinity.
SMALL_SCALE = 2.0**-14


@dataclass(frozen=True)
class Convention:
    """How the search expects the value of a leaf."""

    shape: AnswerShape = field(default_factory=AnswerShape)
    # The sign of a leaf just below the root. It is -1 if the root minimises, or negates.
    sign: int = 1
    # Whether the sign changes at each ply, as in negamax.
    alternates: bool = False
    scale: float = SMALL_SCALE

    def sign_at(self, ply: int) -> int:
        return -self.sign if self.alternates and ply % 2 == 0 else self.sign

    def value(self, leaf: int, ply: int) -> float:
        return self.sign_at(ply) * leaf * self.scale


class Sites:
    """The calls and loops of a search, by their places."""

    def __init__(self, search: Search) -> None:
        self.moves = {place_of(site.node): site for site in search.move_sites}
        self.outer_loops = {place_of(site.loops[0]) for site in search.move_sites if site.loops}
        # The function that holds each loop over moves.
        self.loops = {place_of(loop): it.caller for it in search.move_sites for loop in it.loops}
        # A function that searches outside its loop over moves passes, or extends the search.
        looping = search.looping_functions()
        calls = {place_of(site.node) for it in looping for site in search.sites_in(it)}
        self.detours = calls - set(self.moves)
        self.cuts_by_skipping = cuts_by_skipping(search)
        self.outputs = search.outputs
        self.with_bare_result = {place_of(site.node) for site in sites_with_bare_result(search)}


@dataclass
class Visit:
    """The search of one inner node of the tree."""

    tree: Tree
    path: Path
    moves_tried: int = 0
    last_answer: Any = None
    # What each loop over moves has got to.
    items: dict[Place, Any] = field(default_factory=dict)
    # A second call for one move searches it again, as after a null window.
    is_move_searched: bool = False
    has_loop_ended: bool = False


class NoRoom(Stop):
    """The game ends, passes or reaches its depth limit where the tree goes on."""


class Graft(Controller):
    """One search of one tree."""

    keeps_one_depth = True

    def __init__(self, driver: GraftDriver, tree: Tree) -> None:
        self.driver = driver
        self.root = Visit(tree, ())
        self.visit = self.root
        self.read: set[Path] = set()
        # For each move of the root, what its loops held when it was searched.
        self.root_moves: list[tuple[Any, ...]] = []
        # The most moves that one pass over the root has tried.
        self.root_width = 0
        # The function that has last gone through the moves of the root.
        self.root_function: Function | None = None
        self.root_frame: FrameType | None = None
        self.tables: Tables | None = None

    def loop(self, place: Place, moves: Iterable[Any]) -> Iterable[Any]:
        is_own = place in self.driver.sites.loops
        return self.each_move(self.visit, place, moves) if is_own else moves

    def each_move(self, visit: Visit, place: Place, moves: Iterable[Any]) -> Iterator[Any]:
        if visit is self.root:
            self.start_root_loop(self.driver.sites.loops[place])
        for move in moves:
            visit.items[place] = move
            visit.is_move_searched = False
            yield move
        visit.has_loop_ended |= place in self.driver.sites.outer_loops

    def start_root_loop(self, function: Function) -> None:
        """A root may get its value from the recursion, and then search each move to find it."""
        if function is not self.root_function:
            self.root_function = function
            self.root.moves_tried = 0
            self.root.has_loop_ended = False
            self.root.items.clear()
            self.root_moves.clear()

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        if place in self.driver.sites.detours:
            raise NoRoom
        if place not in self.driver.sites.moves:
            return function(*arguments, **options)
        visit = self.visit
        if self.tables is None:
            self.tables = Tables(self.driver.start.snapshot, function, arguments, options)
            self.root_frame = self.frame_of_caller()
        if not (visit.is_move_searched and visit.items):
            visit.moves_tried += 1
            if visit is self.root:
                self.root_moves.append(tuple(visit.items.values()))
                self.root_width = max(self.root_width, visit.moves_tried)
        visit.is_move_searched = True
        if visit.moves_tried <= len(visit.tree):
            arguments, options = self.driver.pass_window(place, arguments, options)
            # The game's positions repeat where the tree's nodes do not, so no table may answer.
            self.tables.forget()
            visit.last_answer = self.search_child(place, function, arguments, options)
            self.tables.forget()
        return copy.copy(visit.last_answer)

    def frame_of_caller(self) -> FrameType | None:
        frame: FrameType | None = sys._getframe()
        while frame and frame.f_globals.get("__package__") == __package__:
            frame = frame.f_back
        return frame

    def search_child(
        self, place: Place, function: Any, arguments: Arguments, options: Options
    ) -> Any:
        parent = self.visit
        child = parent.tree[parent.moves_tried - 1]
        path = (*parent.path, parent.moves_tried)
        if is_leaf(child):
            self.read.add(path)
            return self.driver.shape_at(place).with_value(
                self.driver.convention.value(child, len(path))
            )
        self.visit = Visit(child, path)
        try:
            answer = function(*arguments, **options)
            self.finish(self.visit)
            return answer
        finally:
            self.visit = parent

    def finish(self, visit: Visit) -> None:
        lacks_moves = visit.has_loop_ended and visit.moves_tried < len(visit.tree)
        if visit.moves_tried == 0 or (lacks_moves and self.driver.can_run_out_of_moves):
            raise NoRoom

    def move_of(self, part: object) -> int | None:
        """The move whose loops held `part`: alone, as a row and a column, or beside its child."""
        name = frozen(part)
        for index, items in enumerate(self.root_moves):
            if items and name == frozen(items[0] if len(items) == 1 else items):
                return index
        holders = [index for index, items in enumerate(self.root_moves) if name in halves_of(items)]
        return holders[0] if len(holders) == 1 else None


def halves_of(items: tuple[Any, ...]) -> list[Hashable]:
    """What the variables of a loop such as `for move, child in …` hold, unless it is a number."""
    pair = items[0] if len(items) == 1 else None
    if isinstance(pair, Unknown) or (isinstance(pair, (tuple, list)) and len(pair) == 2):
        return [frozen(half) for half in (pair[0], pair[1]) if number_of(half) is None]
    return []


class GraftDriver(Driver):
    has_surplus_moves = True

    def __init__(self, hooks: Hooks, sites: Sites, start: Call, convention: Convention) -> None:
        self.hooks = hooks
        self.sites = sites
        self.start = start
        self.call = start.text
        self.convention = convention
        self.window = WindowArguments(sites.moves)
        self.can_open_window = True
        self.forces_window_open = False
        self.can_run_out_of_moves = not sites.cuts_by_skipping
        self.graft = Graft(self, [])

    def run(self, tree: Tree) -> Outcome:
        graft = self.graft = Graft(self, tree)
        try:
            with self.hooks.controlled_by(graft):
                result = self.start()
            graft.finish(graft.root)
        except NoRoom:
            raise Unfit("it searches no move from this position") from None
        returns_nothing = graft.root_frame is not None and number_of(result) is None
        return Outcome(
            result,
            read=sorted(graft.read),
            move_of=graft.move_of,
            outputs=outputs_of(graft.root_frame, self.sites.outputs),
            variables=variables_of(graft.root_frame) if returns_nothing else {},
            scale=self.convention.scale,
        )

    @contextlib.contextmanager
    def window_forced_open(self) -> Iterator[None]:
        self.forces_window_open = True
        try:
            yield
        finally:
            self.forces_window_open = False

    def shape_at(self, place: Place) -> AnswerShape:
        return AnswerShape() if place in self.sites.with_bare_result else self.convention.shape

    def pass_window(
        self, place: Place, arguments: Arguments, options: Options
    ) -> tuple[Arguments, Options]:
        if self.forces_window_open:
            return self.window.opened(place, arguments, options)
        self.window.observe(place, arguments, options)
        return arguments, options


def outputs_of(frame: FrameType | None, names: list[str]) -> dict[str, Any]:
    if frame is None or not names:
        return {}
    variables = {**frame.f_globals, **getattr(frame.f_locals.get("self"), "__dict__", {})}
    return {name: variables.get(name) for name in names}


def variables_of(frame: FrameType | None) -> dict[str, Any]:
    """The variables of a function and of its `self` that may hold a value or a move."""
    variables = dict(frame.f_locals) if frame else {}
    attributes = getattr(variables.pop("self", None), "__dict__", {})
    variables.update({f"self.{name}": it for name, it in attributes.items() if name[0] != "_"})
    return {
        name: value
        for name, value in variables.items()
        if isinstance(value, (numbers.Real, str, tuple, Unknown)) or "move" in name.lower()
    }
