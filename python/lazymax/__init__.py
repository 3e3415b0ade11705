"""Searches a game tree with the `lazymax` command.

>>> import lazymax
>>> report = lazymax.search([[3, 12, 8], [2, 4, 6]])
>>> report.value, report.move, report.pruned
(3, 1, [[2, 2], [2, 3]])
"""

from ._errors import SearchError
from ._report import Report
from ._search import search

__all__ = ["Report", "SearchError", "search"]
