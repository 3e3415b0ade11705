"""Finds out by probes where a program's result has the value and the move."""

from __future__ import annotations

import itertools
import math
import numbers
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from .driver import Outcome
from .trees import Marked, Tree, best_moves, height, leaves_of, minimax
from .unknown import Unknown

# How far `frozen` looks into lists and objects. That is enough for a board in a state.
MAX_NESTING = 4
# A list this short may be one answer, such as `[value, row, column]`, and not an entry per move.
MAX_RECORD_LENGTH = 3

# How the name of a part begins if the program does not give that part to its caller.
LOCAL = "its own variable"
# The names of the value, if the result holds a value for each move.
GREATEST = "max(result)"
LEAST = "min(result)"


class Unreadable(Exception):
    """A result does not have the shape that the program's other results have."""


@dataclass
class Reply:
    """A result as lazymax judges it."""

    value: float | None
    # The index of the move. It is `None` if the program has given something that is no move.
    move: int | None
    has_move: bool


def parts_of(outcome: Outcome) -> dict[str, Any]:
    """The result and what it holds, two levels deep, by names such as `result[1]`."""
    parts = {"result": outcome.result}
    for name, part in inner_parts("result", outcome.result).items():
        parts[name] = part
        parts.update(inner_parts(name, part))
    parts.update(extremes_of(outcome.result))
    parts.update({f"the variable {name}": part for name, part in outcome.outputs.items()})
    parts.update({f"{LOCAL} {name}": part for name, part in outcome.variables.items()})
    return parts


def extremes_of(result: Any) -> dict[str, float]:
    """A root may give the value of each move, and leave the choice to its caller."""
    values = [value for value in map(number_of, items_of(result)) if value is not None]
    return {GREATEST: max(values), LEAST: min(values)} if values else {}


def items_of(whole: Any) -> list[Any]:
    """The items of a list or a dict, if they are all of one kind. A record has none."""
    if not isinstance(whole, (list, dict)):
        return []
    items = list(whole.values() if isinstance(whole, dict) else whole)
    kinds = {type(item) if number_of(item) is None else float for item in items}
    return items if len(kinds) == 1 else []


def inner_parts(name: str, whole: Any) -> dict[str, Any]:
    if isinstance(whole, (tuple, list)):
        parts = {f"{name}[{index}]": part for index, part in enumerate(whole[:4])}
        # A line of play may be listed from either end.
        return {**parts, f"{name}[-1]": whole[-1]} if isinstance(whole, list) and whole else parts
    if isinstance(whole, dict):
        return {f"{name}[{key!r}]": whole[key] for key in list(whole)[:8]}
    if isinstance(whole, (Unknown, int)) or name != "result":
        return {}
    return {f"{name}.{key}": part for key, part in getattr(whole, "__dict__", {}).items()}


def number_of(part: object) -> float | None:
    if isinstance(part, bool) or not isinstance(part, numbers.Real):
        return None
    # `float` would count as a read of a leaf.
    number = int.__float__(part) if isinstance(part, int) else float(part)
    return None if math.isnan(number) else number


def frozen(part: Any, nesting: int = MAX_NESTING) -> Hashable:
    """A copy of `part` that can be compared with the copy of another run's."""
    if isinstance(part, Unknown):
        return repr(part)
    if part is None or isinstance(part, (str, bytes, numbers.Number)):
        return part
    if nesting == 0:
        return type(part).__name__
    if hasattr(type(part), "tolist"):
        return frozen(part.tolist(), nesting)
    if isinstance(part, (tuple, list)):
        return tuple(frozen(it, nesting - 1) for it in part)
    contents = part if isinstance(part, dict) else getattr(part, "__dict__", None)
    if contents is None:
        return repr(part)
    return tuple((repr(key), frozen(it, nesting - 1)) for key, it in contents.items())


@dataclass
class Reading:
    """The parts of a result that are its value and its move."""

    value_part: str | None = None
    sign: int = 1
    move_parts: tuple[str, ...] = ()
    # The index of each move by its name. If this is empty, the driver knows the moves.
    moves_by_name: dict[tuple[Hashable, ...], int] = field(default_factory=dict)
    has_surplus_moves: bool = False

    def reply(self, outcome: Outcome, tree: Tree) -> Reply:
        parts = parts_of(outcome)
        value = None
        if self.value_part:
            number = number_of(parts.get(self.value_part))
            if number is None:
                raise Unreadable(f"it gives {outcome.result!r:.200}")
            value = self.sign * number / outcome.scale
        if not self.move_parts:
            return Reply(value, None, has_move=False)
        return Reply(value, self.move(outcome, parts, tree), has_move=True)

    def move(self, outcome: Outcome, parts: dict[str, Any], tree: Tree) -> int | None:
        width = len(tree)
        chosen = [parts.get(name) for name in self.move_parts]
        if any(part is None for part in chosen):
            return None
        if self.moves_by_name:
            index = self.index_named(tuple(map(frozen, chosen)), tree)
        else:
            found = outcome.move_of(chosen[0])
            if found is None:
                return None
            index = found
        if self.has_surplus_moves:
            return min(index, width - 1)
        return index if index < width else None

    def index_named(self, name: tuple[Hashable, ...], tree: Tree) -> int:
        """The index of the move that the program calls `name`, or `len(tree)` for an unknown name.

        The names were learnt on trees with one best move. Where the best moves tie, an unknown name
        may stand for all of them, as a set of moves does. It then counts as the first of them.
        """
        if name in self.moves_by_name:
            return self.moves_by_name[name]
        best = best_moves(tree)
        return best[0] if len(best) > 1 else len(tree)

    def __str__(self) -> str:
        given = []
        if self.value_part:
            given.append(
                located("the value" if self.sign > 0 else "minus the value", self.value_part)
            )
        if self.move_parts:
            given.append(located("the move", " and ".join(self.move_parts)))
        return f"It gives {', and '.join(given)}."


def located(what: str, part: str) -> str:
    return what if part == "result" else f"{what} in {part}"


class Sample:
    """What a program gives for a marked tree, copied before the next run changes it."""

    def __init__(self, marked: Marked, outcome: Outcome) -> None:
        parts = parts_of(outcome)
        self.marked = marked
        self.names = {name: frozen(part) for name, part in parts.items()}
        self.moves = {name: outcome.move_of(part) for name, part in parts.items()}
        self.numbers = {}
        for name, part in parts.items():
            if (number := number_of(part)) is not None:
                self.numbers[name] = number / outcome.scale
        self.lengths = {name: len(items_of(part)) for name, part in parts.items()}

    def has_entry_per_move(self, name: str) -> bool:
        length = self.lengths.get(name, 0)
        return length >= len(self.marked.tree) and length > MAX_RECORD_LENGTH


def reading_of(
    shallow: list[Sample], deeper: Callable[[], list[Sample]], has_surplus_moves: bool
) -> Reading | None:
    """The reading that explains the samples. A variable of the root is the last resort."""
    names = [name for name in shallow[0].names if all(name in it.names for it in shallow)]
    given = [name for name in names if not name.startswith(LOCAL)]
    for candidates in (given, [name for name in names if name not in given]):
        reading = Reading(has_surplus_moves=has_surplus_moves)
        find_value(reading, candidates, shallow, deeper)
        find_move(reading, candidates, shallow, deeper)
        if candidates is not given and not reading.move_parts and has_varied_result(shallow):
            # The result may be a move that is chosen wrongly, and a right value would hide that.
            return None
        if reading.value_part or reading.move_parts:
            return reading
    return None


def has_varied_result(samples: list[Sample]) -> bool:
    return len({sample.names["result"] for sample in samples}) > 1


def find_value(
    reading: Reading, names: list[str], samples: list[Sample], deeper: Callable[[], list[Sample]]
) -> None:
    """The value is the part that is right, or else the part that is always one of the leaves."""
    numeric = [name for name in names if all(name in it.numbers for it in samples)]
    right = [part for part in itertools.product(numeric, (1, -1)) if is_value(*part, samples)]
    if len(right) > 1:
        # In a list with a value for each depth, only deeper trees tell the last from the first.
        more = deeper()
        right = [part for part in right if is_value(*part, more)] or right
    if right:
        reading.value_part, reading.sign = right[0]
        return
    for name in numeric:
        varies = len({it.numbers[name] for it in samples}) > 1
        is_given = not name.startswith(LOCAL) and not is_of_all_moves(name, samples)
        if varies and is_given and all(is_a_leaf(it, name) for it in samples):
            reading.value_part = name
            return


def is_value(name: str, sign: int, samples: list[Sample]) -> bool:
    return all(it.numbers.get(name) == sign * it.marked.value for it in samples)


def is_of_all_moves(name: str, samples: list[Sample]) -> bool:
    """Whether the part is taken from a list with an entry for each move, so nothing is chosen."""
    if name in (GREATEST, LEAST):
        return True
    holders = [other for other in samples[0].names if is_inside(name, other)]
    return any(all(it.has_entry_per_move(holder) for it in samples) for holder in holders)


def is_a_leaf(sample: Sample, name: str) -> bool:
    return abs(sample.numbers[name]) in [abs(leaf) for leaf in leaves_of(sample.marked.tree)]


def find_move(
    reading: Reading, names: list[str], shallow: list[Sample], deeper: Callable[[], list[Sample]]
) -> None:
    """The move is the part that changes with the best move, and with nothing else."""
    value = reading.value_part
    names = [name for name in names if not (value and value.startswith(name))]
    names = [name for name in names if name not in (GREATEST, LEAST)]
    if worst := worst_move_in(reading, names, shallow):
        reading.move_parts = (worst,)
        return
    stuck = [name for name in names if is_stuck_on_a_move(name, shallow)]
    names = [name for name in names if is_set_by_best_move(name, shallow)]
    names += [name for name in stuck if not is_of_all_moves(name, shallow)]
    if not names:
        return
    samples = shallow + deeper()
    for name in names:
        if all(it.moves.get(name) == it.marked.best for it in samples):
            reading.move_parts = (last_of_equal_moves(name, samples),)
            return
    # A count of nodes, or the leaf at the end of the best line, changes with the depth too.
    steady = tuple(name for name in names if is_set_by_best_move(name, samples))
    outermost = tuple(it for it in steady if not any(is_inside(it, other) for other in steady))
    by_name = {tuple(it.names[name] for name in outermost): it.marked.best for it in shallow}
    if outermost and len(by_name) == len({it.marked.best for it in shallow}):
        reading.move_parts = outermost
        reading.moves_by_name = by_name
        return
    # What is left may be a move that is chosen wrongly.
    for name in names:
        if not name.startswith(LOCAL) and all(it.moves.get(name) is not None for it in samples):
            reading.move_parts = (name,)
            return


def last_of_equal_moves(name: str, samples: list[Sample]) -> str:
    """In a list of equally good moves, the last is the one that may be wrong.

    The samples have no ties, so such a list holds one move even where a line of play holds more.
    """
    whole = name.removesuffix("[0]")
    last = f"{whole}[-1]"
    # The surplus moves of a real game tie with the tree's last move.
    untied = [it for it in samples if it.marked.best < len(it.marked.tree) - 1]
    is_single = all(last in it.names and it.names[whole] == (it.names[name],) for it in untied)
    is_deep = any(height(it.marked.tree) > 1 for it in samples)
    return last if is_single and is_deep else name


def is_inside(name: str, other: str) -> bool:
    return name.startswith((f"{other}[", f"{other}."))


def is_set_by_best_move(name: str, samples: list[Sample]) -> bool:
    if not all(name in it.names for it in samples):
        return False
    pairs = {(it.marked.best, it.names[name]) for it in samples}
    is_function = len(pairs) == len({best for best, _ in pairs})
    is_varied = len({seen for _, seen in pairs}) > 1
    return all(it.moves[name] == it.marked.best for it in samples) or (is_function and is_varied)


def worst_move_in(reading: Reading, names: list[str], samples: list[Sample]) -> str | None:
    """The part that is always the worst move. With two moves, it looks like a name of the best."""
    value = reading.value_part
    is_for_min = value is not None and not is_value(value, reading.sign, samples)
    # A root for MIN rightly picks that move. A graft allows for such a root by the leaves' signs.
    if is_for_min or reading.has_surplus_moves:
        return None
    return next((name for name in names if is_worst_move(name, samples)), None)


def is_worst_move(name: str, samples: list[Sample]) -> bool:
    # `True` may rightly say that the first move is the best.
    if is_of_all_moves(name, samples) or isinstance(samples[0].names[name], bool):
        return False
    for sample in samples:
        index = sample.moves[name]
        values = [minimax(child, is_max=False) for child in sample.marked.tree]
        if index is None or index >= len(values) or values[index] > min(values):
            return False
    return True


def is_stuck_on_a_move(name: str, samples: list[Sample]) -> bool:
    """Whether the part is the last move, whichever is best. A first move could be a count of 0."""
    return all((it.moves[name] or 0) >= len(it.marked.tree) - 1 > 0 for it in samples)
