"""Where a node is within the user's tree."""

from __future__ import annotations

from typing import NamedTuple

# A longer path shows only this many steps at each end.
STEPS_SHOWN = 6


class Place(NamedTuple):
    """A path that prints as a Python expression, such as `tree.children[1]`."""

    parent: Place | None
    step: str

    def item(self, key: object) -> Place:
        return Place(self, f"[{key!r}]")

    def attribute(self, name: str) -> Place:
        return Place(self, f".{name}")

    def __str__(self) -> str:
        steps = []
        place: Place | None = self
        while place is not None:
            steps.append(place.step)
            place = place.parent
        steps.reverse()
        if len(steps) > 3 * STEPS_SHOWN:
            steps[STEPS_SHOWN:-STEPS_SHOWN] = ["..."]
        return "".join(steps)


ROOT = Place(None, "tree")
