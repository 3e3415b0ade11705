"""The function `search`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from . import _options as options
from ._command import PAGE_FILE, TREE_FILE, run_for_fields, run_for_page
from ._errors import SearchError
from ._numbers import Number, as_number
from ._place import ROOT
from ._report import Report, read_report
from ._source import write_source


def search(
    tree: object,
    *,
    root: options.Root | None = None,
    cut: options.Cut | None = None,
    algorithm: options.Algorithm = "alpha-beta",
    depth: int | None = None,
    window: tuple[Number, Number] | None = None,
    from_: options.Direction | None = None,
    fail: options.Fail | None = None,
    bounds: tuple[Number, Number] | None = None,
    sum: Number | None = None,
    branching: int | Sequence[int] | None = None,
) -> Report:
    """Searches a game tree, and gives the report. A notebook shows it as a step-through player.

    Args:
        tree: Nested lists, a dict, a NumPy array, or an object with `children` and a `value`.
        root: Who moves first. The default is MAX, unless the tree names its own turns.
        cut: `"equal"`, the default, cuts when alpha >= beta. `"strict"` cuts when alpha > beta.
        algorithm: The search to run.
        depth: Stop after this many plies. An inner node at that depth needs a value of its own.
        window: The alpha and the beta to start with.
        from_: Visit the children from the `"left"`, the default, or from the `"right"`.
        fail: `"soft"`, the default, `"hard"` or `"clamped"`: how values are kept in the window.
        bounds: The least and the greatest value that a leaf can have.
        sum: With several players, the most that the scores of a leaf add up to.
        branching: How a flat row of leaves is grouped: one number, or one for each ply.

    Raises:
        SearchError: The tree cannot be read or searched as it is. The message names the node.
    """
    if tree is None or isinstance(tree, str) or as_number(tree) is not None:
        message = f"this `{type(tree).__name__}` is not a tree"
        raise SearchError.at(ROOT, message, "Give nested lists, as in [[3, 12], [2, 4]]")
    name = options.choice("algorithm", algorithm, options.Algorithm)
    shape = options.word_option("root", root, options.Root)
    shape += options.branching_option(branching, tree)
    settings = (
        options.word_option("cut", cut, options.Cut)
        + options.word_option("from_", from_, options.Direction)
        + options.word_option("fail", fail, options.Fail)
        + options.number_option("depth", depth)
        + options.number_option("sum", sum)
        + options.pair_option("window", window)
        + options.pair_option("bounds", bounds)
    )
    source = write_source(tree, is_root_given=root is not None)
    loaded = f'(load-tree "{TREE_FILE}"{shape})'
    fields = run_for_fields(f"({name} {loaded}{settings})", source)
    figure = f'(figure {loaded} "{PAGE_FILE}" :with {name}{settings})'
    return read_report(fields, source, partial(run_for_page, figure, source))
