"""What a search has found, and how it shows at the prompt and in a notebook."""

from __future__ import annotations

import html
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from ._errors import SearchError
from ._numbers import Number, read_number
from ._source import Source

# The player has a page of its own, so that neither a notebook nor another player disturbs it.
FRAME = (
    '<iframe title="A replay of the search" sandbox="allow-scripts" '
    'style="width: 100%; height: 560px; border: 0" srcdoc="{page}"></iframe>'
)


@dataclass(frozen=True, repr=False)
class Report:
    """The result of a search. Moves and paths count from 1, and values are from MAX's side."""

    #: The name of the search.
    algorithm: str
    #: The result. With several players, it is a list of their scores.
    value: Number | list[Number]
    #: Whether `value` is the true value, or only a bound on it.
    bound: Literal["exact", "lower", "upper"]
    #: The number of the best move, or `None` at a chance node.
    move: int | None
    #: The name of the best move, if it has one.
    label: str | None
    #: The path of the best play.
    line: list[int]
    #: How many nodes the search entered.
    nodes: int
    #: How many leaves it read.
    leaves: int
    #: How many nodes stopped with children left.
    cutoffs: int
    #: The paths of the skipped children, or `None` if the search entered more than 10,000 nodes.
    pruned: list[list[int]] | None
    #: How long the search took.
    seconds: float = field(compare=False)
    #: The kinds of doubt about how the tree was read.
    doubts: list[str]
    #: The notation that the tree was read in.
    notation: str
    #: Remarks on how the search ran.
    notes: list[str]
    #: Makes the web page that replays the search.
    _replay: Callable[[], str] = field(compare=False)

    def __repr__(self) -> str:
        fields = {
            "algorithm": self.algorithm,
            "value": self.value,
            "bound": None if self.bound == "exact" else self.bound,
            "move": self.move,
            "label": self.label,
            "nodes": self.nodes,
            "leaves": self.leaves,
            "cutoffs": self.cutoffs,
            "doubts": self.doubts or None,
            "notes": self.notes or None,
        }
        shown = (f"{name}={item!r}" for name, item in fields.items() if item is not None)
        return f"Report({', '.join(shown)})"

    def _repr_html_(self) -> str:
        """The player, or the reason why there is none, under the report's text."""
        summary = f"<pre>{html.escape(repr(self))}</pre>"
        try:
            page = self._replay()
        except SearchError as error:
            return f"{summary}<p>There is no replay: {html.escape(str(error))}.</p>"
        return summary + FRAME.format(page=html.escape(page))


def read_report(fields: dict[str, Any], source: Source, replay: Callable[[], str]) -> Report:
    """The report in the command's JSON."""
    value: Number | list[Number]
    if isinstance(fields["value"], list):
        value = [read_number(score, source.has_floats) for score in fields["value"]]
    else:
        value = read_number(fields["value"], source.has_floats)
    return Report(
        algorithm=fields["algorithm"],
        value=value,
        bound=fields["bound"],
        move=fields["move"],
        label=source.escaped.get(fields["label"], fields["label"]),
        line=fields["line"],
        nodes=fields["nodes"],
        leaves=fields["leaves"],
        cutoffs=fields["cutoffs"],
        pruned=fields["pruned"],
        seconds=float(fields["seconds"]),
        doubts=fields["doubts"],
        notation=fields["notation"],
        notes=fields.get("notes", []),
        _replay=replay,
    )
