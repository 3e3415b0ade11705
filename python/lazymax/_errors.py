"""The error for a tree that cannot be searched."""

from __future__ import annotations

from ._place import Place


class SearchError(ValueError):
    """The tree cannot be read or searched as it is given."""

    __module__ = "lazymax"

    #: The node at fault, such as `tree[1][0]`. It is `None` if no node is.
    where: str | None = None

    @classmethod
    def at(cls, place: Place | None, message: str, hint: str | None = None) -> SearchError:
        where = None if place is None else str(place)
        text = f"{where}: {message}" if where else message
        if hint:
            text += f". {hint[0].upper()}{hint[1:]}"
        error = cls(text)
        error.where = where
        return error
