"""The result that lazymax gives for a leaf, in the shape that the search returns itself."""

from __future__ import annotations

import ast
import copy
from dataclasses import dataclass
from typing import Any

from .functions import name_of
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
    if isinstance(example, (tuple, list)):
        slots: dict[Any, Any] = dict(enumerate(example))
    else:
        slots = example if isinstance(example, dict) else getattr(example, "__dict__", {})
    return [AnswerShape(example, slot) for slot in slots if number_of(slots[slot]) is not None]


def shapes_in_code(search: Search) -> list[AnswerShape]:
    """A bare number, and each tuple, list and dict that the search's code returns."""
    examples: dict[str, Any] = {}
    for function in search.recursion:
        nodes = list(function.nodes())
        results = [it.value for it in nodes if isinstance(it, ast.Return) and it.value]
        names = {name_of(result) for result in results} - {""}
        for node in nodes:
            if isinstance(node, ast.Assign) and name_of(node.targets[0]) in names:
                results.append(node.value)
        for result in results:
            if (example := example_of(result)) is not None:
                examples[repr(example)] = example
    shapes = [AnswerShape()]
    for example in examples.values():
        slots = example if isinstance(example, dict) else range(len(example))
        shapes += [AnswerShape(example, slot) for slot in slots]
    return shapes


def example_of(result: ast.expr) -> Any:
    filler = Unknown("beside the value")
    if isinstance(result, ast.Tuple):
        return (filler,) * len(result.elts)
    if isinstance(result, ast.List):
        return [filler] * len(result.elts)
    if isinstance(result, ast.Dict):
        return {key.value: filler for key in result.keys if isinstance(key, ast.Constant)}
    return None
