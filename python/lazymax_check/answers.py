"""The result that lazymax gives for a leaf, in the shape that the search returns itself."""

from __future__ import annotations

import ast
import contextlib
import copy
from dataclasses import dataclass
from typing import Any

from .dataflow import returned_by
from .functions import CallSite, Function, name_of
from .limits import within
from .reading import number_of
from .searches import Search
from .unknown import Unknown


@dataclass
class AnswerShape:
    """A result of the search, and the index, key or attribute at which it has the value."""

    example: Any = None
    slot: int | str | None = None

    def with_value(self, value: float) -> Any:
        if self.slot is None:
            return value
        if isinstance(self.example, tuple):
            parts = [value if index == self.slot else it for index, it in enumerate(self.example)]
            # A named tuple has `_make`.
            return getattr(self.example, "_make", tuple)(parts)
        answer = copy.copy(self.example)
        if isinstance(answer, (list, dict)):
            container: Any = answer
            container[self.slot] = value
        else:
            vars(answer)[str(self.slot)] = value
        return answer

    def value_in(self, answer: Any) -> float | None:
        if self.slot is None:
            return number_of(answer)
        if isinstance(answer, (tuple, list, dict)):
            container: Any = answer
            return number_of(container[self.slot])
        return number_of(getattr(answer, str(self.slot), None))


def shapes_like(example: Any) -> list[AnswerShape]:
    """The places at which a real result of the search may have its value."""
    if number_of(example) is not None:
        return [AnswerShape()]
    slots = slots_of(example)
    return [AnswerShape(example, slot) for slot in slots if number_of(slots[slot]) is not None]


def slots_of(example: Any) -> dict[Any, Any]:
    if isinstance(example, (tuple, list)):
        return dict(enumerate(example))
    return example if isinstance(example, dict) else getattr(example, "__dict__", {})


def results_of(search: Search) -> list[ast.expr]:
    return [result for function in search.recursion for result in results_in(function)]


def results_in(function: Function) -> list[ast.expr]:
    """The expressions that `function` returns, directly or through a variable."""
    nodes = list(function.nodes())
    returned = returned_by(nodes)
    names = {name_of(result) for result in returned} - {""}
    assignments = [node for node in nodes if isinstance(node, ast.Assign)]
    return returned + [it.value for it in assignments if name_of(it.targets[0]) in names]


def sites_with_bare_result(search: Search) -> list[CallSite]:
    """The calls of a function that gives a number, in a search whose other function gives more.

    A `max_value` often gives its move too, and a `min_value` does not.
    """
    containers = (ast.Tuple, ast.List, ast.Dict)
    looping = search.looping_functions()
    bare = {it for it in looping if not any(isinstance(r, containers) for r in results_in(it))}
    return [site for site in search.move_sites if set(site.callees) <= bare and bare != looping]


def shapes_in_code(search: Search, scope: dict[str, Any]) -> list[AnswerShape]:
    """A bare number, and each tuple, list, dict and object that the search's code returns."""
    shapes = [AnswerShape()]
    for result in results_of(search):
        example = example_of(result, scope)
        for slot in slots_of(example):
            if not any((type(it.example), it.slot) == (type(example), slot) for it in shapes):
                shapes.append(AnswerShape(example, slot))
    return shapes


def example_of(result: ast.expr, scope: dict[str, Any]) -> Any:
    filler = Unknown("beside the value")
    if isinstance(result, ast.Tuple):
        return (filler,) * len(result.elts)
    if isinstance(result, ast.List):
        return [filler] * len(result.elts)
    if isinstance(result, ast.Dict):
        return {key.value: filler for key in result.keys if isinstance(key, ast.Constant)}
    if isinstance(result, ast.Call) and isinstance(kind := scope.get(name_of(result.func)), type):
        options = {keyword.arg: filler for keyword in result.keywords if keyword.arg}
        with contextlib.suppress(BaseException):
            return within(1, lambda: kind(*[filler] * len(result.args), **options))
    return None
