"""Gives the tree to a search as data: nested lists, objects, a row of leaves, or dicts."""

from __future__ import annotations

import ast
import enum
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .driver import Driver, Outcome
from .functions import Place, place_of
from .instrument import Arguments, Controller, Options
from .leaves import READS, Leaf, leaf_at
from .program import Program
from .reading import parts_of
from .searches import Search
from .trees import Path, Tree, children_of, height, is_leaf, leaves_of
from .unknown import Unknown

SHAPES = {"tree", "node", "leaves", "graph", "values", "start"}

# The path of every leaf that lies below the depth limit.
BEYOND_THE_LIMIT: Path = (0,)
# The value of every inner node, for a search that needs one.
ESTIMATE = 0


class GraphStyle(enum.Enum):
    """Where a dict of children has the values of its leaves."""

    SEPARATE = "{'A': ['B']} and {'B': 3}"
    EMPTY_LISTS = "{'A': ['B'], 'B': []} and {'B': 3}"
    ENTRIES = "{'A': ['B'], 'B': 3}"
    INLINE = "{'A': [3]}"


class Kind(str):
    """The kind of a node. It equals `"max"` and `"MAX"` alike."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and self.lower() == other.lower()

    def __ne__(self, other: object) -> bool:
        return not self == other

    __hash__ = str.__hash__


class Node:
    def __init__(self, name: str, kind: str, value: int | None, children: list[Node]) -> None:
        self.name = name
        self.kind = Kind(kind)
        self.value = value
        self.children = children


class Graph(dict[str, Any]):
    """A dict of children. Looking up a leaf that is not among its keys gives no children."""

    def __missing__(self, name: str) -> list[str]:
        return []


def free_names(call: str) -> set[str]:
    parts = ast.walk(ast.parse(call.strip(), "<call>"))
    return {it.id for it in parts if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}


class MoveCounter(Controller):
    """Counts the calls that search a move, and forgets the reads of a copy made before them."""

    def __init__(self, search_at: dict[Place, Search], tree: Tree) -> None:
        self.search_at = search_at
        self.leaves = len(leaves_of(tree))
        self.counts: Counter[Search] = Counter()

    def call(self, place: Place, function: Any, arguments: Arguments, options: Options) -> Any:
        if place in self.search_at:
            # If all leaves are used before the search of the first move, they were only copied.
            if not self.counts and len(READS.paths()) >= self.leaves:
                READS.forget()
            self.counts[self.search_at[place]] += 1
        return function(*arguments, **options)

    def count_of_first(self, searches: list[Search]) -> int:
        """The count of the first of `searches` that has run."""
        return next((self.counts[search] for search in searches if search in self.counts), 0)


class ShapeDriver(Driver):
    """Sets the variables that the call names, such as `tree`, and makes the call."""

    def __init__(self, program: Program, call: str, style: GraphStyle, slack: int | None) -> None:
        """`slack` is how many plies it may go below `depth`. It is `None` if that is no limit."""
        self.slack = slack
        self.program = program
        self.call = call
        self.style = style
        self.names = free_names(call)
        # Only a node or a dict can have both a value and children, as a depth limit needs.
        has_values = bool(self.names & {"start", "values"}) and style is GraphStyle.SEPARATE
        self.tries_limit = slack is not None and ("node" in self.names or has_values)
        # Whether the inner nodes have values too, as deepening and the ordering of moves need.
        self.gives_estimates = False
        self.variables: dict[str, Any] = {}
        self.compiled = program.call_of(call, self.variables)
        self.own_variables = dict(program.scope)
        self.search_at = {
            place_of(site.node): search for search in program.searches for site in search.move_sites
        }

    def run(self, tree: Tree) -> Outcome:
        limit = Limit(height(tree), self.slack or 0) if self.tries_limit else None
        return self.run_with(tree, limit)

    def run_without_traps(self, tree: Tree) -> Outcome:
        return self.run_with(tree, limit=None)

    def run_with(self, tree: Tree, limit: Limit | None) -> Outcome:
        marked = with_leaves(tree)
        self.variables.update(self.shapes_of(marked, limit))
        self.compiled.snapshot.restore()
        READS.forget()
        counter = MoveCounter(self.search_at, tree)
        with self.program.hooks.controlled_by(counter):
            result = self.compiled.make()
        for part in parts_of(Outcome(result, None)).values():
            if isinstance(part, Unknown):
                part.require_module()
        returned = result if isinstance(result, tuple) else (result,)
        read = {*READS.paths(), *(part.path for part in returned if isinstance(part, Leaf))}
        return Outcome(
            result,
            read=sorted(read - {BEYOND_THE_LIMIT}),
            move_of=lambda part: self.move_of(part, marked),
            went_too_deep=BEYOND_THE_LIMIT in read,
            moves_searched=counter.count_of_first(self.program.searches),
        )

    def shapes_of(self, tree: Tree, limit: Limit | None) -> dict[str, Any]:
        shapes: dict[str, Any] = {"tree": tree, "depth": height(tree), "start": "A"}
        if "node" in self.names:
            shapes["node"] = as_node(tree, True, limit, {})
            if self.gives_estimates:
                add_estimates(shapes["node"])
        if "leaves" in self.names:
            shapes["leaves"] = leaves_of(tree)
        if not self.names & {"start", "graph", "values"}:
            return {name: shapes[name] for name in shapes if name in self.names}
        graph, values = as_graph(tree, self.style, limit)
        if self.gives_estimates:
            values = {**dict.fromkeys(graph, ESTIMATE), **values}
        shapes = {name: shapes[name] for name in shapes if name in self.names}
        shapes.update(graph=graph, values=values)
        # A search that gets only the root's name reads the file's own dicts.
        if "start" in self.names:
            shapes.update(self.replacements_of_own_dicts(graph, values))
        return shapes

    def replacements_of_own_dicts(self, graph: Graph, values: dict[str, Any]) -> dict[str, Any]:
        replacements: dict[str, Any] = {}
        for name, own in self.own_variables.items():
            if not isinstance(own, dict) or name.startswith("__"):
                continue
            has_lists = any(isinstance(entry, (list, tuple)) for entry in own.values())
            if has_lists or name == "tree":
                replacements[name] = graph
            elif own and all(isinstance(entry, (int, float)) for entry in own.values()):
                replacements[name] = values
        return replacements

    def move_of(self, part: object, tree: Tree) -> int | None:
        """A move is an index from 0, a child of the root, or the name of one."""
        if isinstance(part, Leaf):
            return None
        nodes = self.variables["node"].children if "node" in self.variables else None
        for index, child in enumerate(tree):
            is_child = part is child or (nodes is not None and part is nodes[index])
            name = nodes[index].name if nodes else f"A{index + 1}"
            is_index = hasattr(part, "__index__") and not hasattr(part, "__len__") and part == index
            if is_child or is_index or (isinstance(part, str) and part == name):
                return index
        return None


def with_leaves(tree: Tree, path: Path = ()) -> Tree:
    """A copy of `tree` in which each number is a `Leaf`."""
    if is_leaf(tree):
        return leaf_at(path, tree)
    children = [with_leaves(child, (*path, n)) for n, child in enumerate(children_of(tree), 1)]
    return {"chance": children} if isinstance(tree, dict) else children


@dataclass(frozen=True)
class Limit:
    """A depth limit. The game goes on below the leaves that lie at it."""

    plies: int
    slack: int

    def one_ply_down(self) -> Limit:
        return Limit(self.plies - 1, self.slack)

    def values_below(self, leaf: Leaf) -> list[Leaf]:
        """The values of the only line of play from a leaf at the limit. The last is a decoy."""
        return [leaf] * self.slack + [leaf_at(BEYOND_THE_LIMIT, int.__sub__(leaf, 1))]


def as_node(tree: Tree, is_max: bool, limit: Limit | None, names: dict[object, str]) -> Node:
    """The tree as `Node`s. Equal subtrees share a name, so that a table can find them again.

    No node above a leaf has a value, so a search that tells a leaf by its value stops there too.
    """
    key = id(tree) if is_leaf(tree) else (repr(tree), is_max)
    name = names.setdefault(key, f"N{len(names)}")
    if is_leaf(tree):
        leaf = lowest = Node(name, "leaf", tree, [])
        for value in limit.values_below(tree) if limit and limit.plies == 0 else ():
            lowest.children.append(Node(f"{lowest.name}x", "leaf", value, []))
            lowest = lowest.children[0]
        return leaf
    is_chance = isinstance(tree, dict)
    rest = limit.one_ply_down() if limit else None
    children = [as_node(child, is_max == is_chance, rest, names) for child in children_of(tree)]
    if is_chance:
        return Node(name, "chance", None, children)
    return Node(name, "max" if is_max else "min", None, children)


def add_estimates(node: Node) -> None:
    if node.value is None:
        node.value = ESTIMATE
        for child in node.children:
            add_estimates(child)


def named_subtrees(tree: Tree, name: str = "A") -> Iterator[tuple[str, Tree]]:
    """The root is A, its children are A1 and A2, and so on."""
    yield name, tree
    for number, child in enumerate(children_of(tree), 1):
        yield from named_subtrees(child, f"{name}{number}")


def as_graph(tree: Tree, style: GraphStyle, limit: Limit | None) -> tuple[Graph, dict[str, Any]]:
    """A dict of children, and a dict of the leaves' values."""
    graph = Graph()
    values = {}
    for name, subtree in named_subtrees(tree):
        if not is_leaf(subtree):
            graph[name] = [
                child if style is GraphStyle.INLINE and is_leaf(child) else f"{name}{number}"
                for number, child in enumerate(subtree, 1)
            ]
            continue
        values[name] = subtree
        if style is GraphStyle.ENTRIES:
            graph[name] = subtree
        elif style is GraphStyle.EMPTY_LISTS:
            graph[name] = []
        elif limit and len(name) - 1 == limit.plies:
            for value in limit.values_below(subtree):
                graph[name] = [f"{name}1"]
                name += "1"
                values[name] = value
    return graph, values
