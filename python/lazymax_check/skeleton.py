"""Rewrites a search so that it runs without its game, in which every value is an `Unknown`.

A test that only decides whether the search goes on is replaced by the answer that lets it go on.
Any other test of an unknown, such as whose turn it is, becomes a `Question`.
"""

from __future__ import annotations

import ast
import copy
from dataclasses import dataclass
from typing import Any

from .functions import Function, function_named, is_unbound, name_of, place_of, walk_with_loops
from .instrument import Instrumenter, constant, function_of, hook
from .orderings import is_ordering
from .searches import Search, flow_of, names_stored
from .turn_tests import alternates
from .unknown import infinity_named

# The name by which the rewritten code knows a `Game` of `gameless`.
GAME_NAME = "__lazymax_game__"

EXITS = (ast.Return, ast.Continue, ast.Break, ast.Raise)
OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}


@dataclass(frozen=True)
class Question:
    """A test whose answer the game would give. Tests with the same text get the same answer."""

    text: str
    # Whether it chooses between two branches, as a test of the turn does.
    is_two_sided: bool = False
    # Whether it keeps a `while` over moves going.
    is_loop_test: bool = False
    # Whether it weighs a child's value, so that a wrong answer would look like a wrong search.
    weighs_score: bool = False
    # Whether it chooses between moves of equal value, as by their distance from the centre.
    breaks_tie: bool = False
    # Whether it tests a parameter that is negated at each ply, so that its answer must alternate.
    alternates: bool = False


def game(name: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(GAME_NAME, ast.Load()), name, ast.Load())
    return ast.Call(function, list(arguments), [])


def shape_of(target: ast.expr) -> Any:
    """How a target such as `a, (b, c)` unpacks a value, as nested tuples."""
    is_sequence = isinstance(target, (ast.Tuple, ast.List))
    return tuple(map(shape_of, getattr(target, "elts", ()))) if is_sequence else None


class Skeleton(Instrumenter):
    """Rewrites the functions of one search."""

    def __init__(self, search: Search) -> None:
        super().__init__([search])
        self.search = search
        self.questions: list[Question] = []
        self.function = search.members[0]
        self.members = {place_of(function.node): function for function in search.members}
        sites = [site for function in search.members for site in search.sites_in(function)]
        self.all_calls = {place_of(site.node) for site in sites}
        self.called_methods = {place_of(site.node.func) for site in sites}
        self.innermost_loops = {place_of(it.loops[-1]) for it in search.move_sites if it.loops}
        self.tie_breakers: set[ast.expr] = set()
        self.is_in_attempt = False
        self.does_statement_matter = False
        # The answers of the tests that only decide whether the search goes on.
        self.settled = {}
        for function in search.members:
            for node, loops in walk_with_loops(function.node, ()):
                if isinstance(node, ast.If):
                    self.settled[place_of(node)] = self.way_on(function, node, loops)

    def rewritten(self, function: Function) -> ast.FunctionDef:
        node: ast.FunctionDef = self.visit(copy.deepcopy(function.node))
        return ast.fix_missing_locations(node)

    def way_on(self, function: Function, test: ast.If, loops: tuple[ast.AST, ...]) -> bool | None:
        """The answer to `test` with which the search goes on, if there is just one."""
        if self.search.mentions_score(test.test, function):
            return None
        sites = [site for site in self.search.move_sites if site.caller is function]
        in_loop = [site for site in sites if set(site.loops) & set(loops)]
        calls = {site.node for site in in_loop or sites or self.search.sites_in(function)}
        in_body = {it for statement in test.body for it in ast.walk(statement) if it in calls}
        in_else = {it for statement in test.orelse for it in ast.walk(statement) if it in calls}
        if in_body or in_else:
            return bool(in_body) if calls in (in_body, in_else) else None
        if not in_loop and all(call.lineno < test.lineno for call in calls):
            return None
        if always_exits(test.body):
            return False
        return True if always_exits(test.orelse) else None

    def holds_call(self, node: ast.AST) -> bool:
        calls = (it for it in ast.walk(node) if isinstance(it, ast.Call))
        return any(place_of(call) in self.all_calls for call in calls)

    def matters(self, statement: ast.AST) -> bool:
        """Whether `statement` can change what the search does or returns."""
        names = set(self.search.scores[self.function])
        for node in self.function.nodes():
            is_call = isinstance(node, ast.Call) and place_of(node) in self.all_calls
            if is_call or isinstance(node, (ast.Return, ast.Nonlocal)):
                names |= {name_of(part) for part in ast.walk(node)}
                names |= set(getattr(node, "names", ()))
        for node in ast.walk(statement):
            stored = names_stored(flow_of(node)[0])
            if isinstance(node, EXITS) or stored & names or any("move" in it for it in stored):
                return True
        return self.holds_call(statement) or self.search.mentions_score(statement, self.function)

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.stmt):
            self.does_statement_matter = self.matters(node)
        can_fail = isinstance(
            node, (ast.Call, ast.BinOp, ast.Subscript, ast.Attribute, ast.JoinedStr)
        )
        is_load = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not can_fail or not is_load or self.is_in_attempt or not self.can_be_deferred(node):
            return super().visit(node)
        assert isinstance(node, ast.expr)
        self.is_in_attempt = True
        attempt = game("attempt", constant(place_of(node)), function_of(super().visit(node)))
        self.is_in_attempt = False
        return ast.copy_location(attempt, node)

    def can_be_deferred(self, node: ast.AST) -> bool:
        binders = (ast.NamedExpr, ast.Yield, ast.YieldFrom)
        return not self.holds_call(node) and not any(
            isinstance(it, binders) for it in ast.walk(node)
        )

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        member = self.members.get(place_of(node))
        if member is None:
            unknown = game("unknown", constant(node.name))
            return ast.copy_location(ast.Assign([ast.Name(node.name, ast.Store())], unknown), node)
        enclosing = self.function
        self.function = member
        node.decorator_list = []
        self.generic_visit(node)
        self.function = enclosing
        # A branch that is not taken may be the only one that sets a variable.
        for name in sorted(local_names(member)):
            node.body.insert(
                0, ast.Assign([ast.Name(name, ast.Store())], game("unknown", constant(name)))
            )
        return node

    def visit_If(self, node: ast.If) -> ast.stmt:
        answer = self.settled.get(place_of(node))
        ends_search = self.holds_call(node) and isinstance(node.body[-1], ast.Return)
        is_two_sided = bool(node.orelse) or ends_search
        test = self.asked(node.test, is_two_sided) if answer is None else constant(answer)
        node.test = constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    def visit_Try(self, node: ast.Try | ast.With) -> ast.AST:
        """A block that may return before the search, as with an opening book, is left out."""
        calls = [site.node for site in self.search.sites_in(self.function)]
        is_before_search = all(node.lineno < call.lineno for call in calls)
        returns = any(isinstance(part, ast.Return) for part in ast.walk(node))
        if is_before_search and returns and not self.holds_call(node):
            return ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    visit_With = visit_Try

    def visit_IfExp(self, node: ast.IfExp) -> ast.expr:
        test = self.asked(node.test, is_two_sided=True)
        return ast.copy_location(
            ast.IfExp(test, self.visit(node.body), self.visit(node.orelse)), node
        )

    def visit_While(self, node: ast.While) -> ast.stmt:
        test = self.asked(node.test, False, is_loop_test=place_of(node) in self.loops)
        node.test = constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    def asked(self, test: ast.expr, is_two_sided: bool, is_loop_test: bool = False) -> ast.expr:
        """The test, with each of its parts that turns out unknown put as a question."""
        if isinstance(test, ast.BoolOp):
            if isinstance(test.op, ast.And) and self.is_tie(test.values[0]):
                self.tie_breakers.update(test.values[1:])
            parts = [self.asked(part, is_two_sided, is_loop_test) for part in test.values]
            return ast.BoolOp(test.op, parts)
        if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            return ast.UnaryOp(ast.Not(), self.asked(test.operand, is_two_sided))
        if isinstance(test, ast.Compare) and len(test.ops) == 1 and type(test.ops[0]) in OPPOSITES:
            test.ops = [OPPOSITES[type(test.ops[0])]()]
            return ast.UnaryOp(ast.Not(), self.asked(test, is_two_sided))
        if not self.does_statement_matter:
            rewritten: ast.expr = self.visit(test)
            return rewritten
        is_weighing = is_ordering(test) or isinstance(test, ast.Call)
        weighs_score = is_weighing and self.search.mentions_score(test, self.function)
        breaks_tie = is_ordering(test) and test in self.tie_breakers
        question = Question(
            text=ast.unparse(test),
            is_two_sided=is_two_sided,
            is_loop_test=is_loop_test,
            weighs_score=weighs_score,
            breaks_tie=breaks_tie,
            alternates=alternates(test, self.search, self.function),
        )
        self.questions.append(question)
        return game("decide", constant(len(self.questions) - 1), self.visit(test))

    def is_tie(self, test: ast.expr) -> bool:
        if not isinstance(test, ast.Compare) or not isinstance(test.ops[0], ast.Eq):
            return False
        operands = [test.left, *test.comparators]
        return all(self.search.mentions_score(operand, self.function) for operand in operands)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        """An unknown object has the methods that belong to the search."""
        is_load = isinstance(node.ctx, ast.Load)
        is_own = name_of(node.value) == "self" or place_of(node) in self.called_methods
        method = is_load and is_own and function_named(node, self.function, self.search.members)
        if method and is_unbound(node, method):
            return game("function_of_method", constant(method.node.lineno))
        self.generic_visit(node)
        return game("method", node.value, constant(method.node.lineno)) if method else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        """An infinity may be an object, as in `MinusInfinity()`."""
        may_be_infinity = not node.args and not node.keywords and not self.holds_call(node)
        infinity = infinity_named(name_of(node.func)) if may_be_infinity else None
        return constant(infinity) if infinity else super().visit_Call(node)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        """Python lets no object choose the result of `is`, nor its own place in a list."""
        self.generic_visit(node)
        if len(node.ops) > 1 or not isinstance(node.ops[0], (ast.Is, ast.IsNot, ast.In, ast.NotIn)):
            return node
        test = ast.Compare(ast.Name("a", ast.Load()), node.ops, [ast.Name("b", ast.Load())])
        return game("apply", function_of(test, "a", "b"), node.left, node.comparators[0])

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        """An unknown factor of a value is taken for a sign, as in `score * SIGNS[player]`."""
        are_scores = [
            self.search.mentions_score(it, self.function) for it in (node.left, node.right)
        ]
        if not isinstance(node.op, ast.Mult) or are_scores.count(True) != 1:
            self.generic_visit(node)
            return node
        score, factor = (node.left, node.right) if are_scores[0] else (node.right, node.left)
        self.questions.append(Question(f"{ast.unparse(factor)} > 0", is_two_sided=True))
        sign = game("sign", constant(len(self.questions) - 1), self.visit(factor))
        return ast.copy_location(ast.BinOp(self.visit(score), node.op, sign), node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Not):
            return node
        negation = ast.UnaryOp(ast.Not(), ast.Name("a", ast.Load()))
        return game("apply", function_of(negation, "a"), node.operand)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        holds_call = self.holds_call(node)
        self.generic_visit(node)
        if shape_of(node.targets[0]):
            node.value = game("unpack", node.value, constant(shape_of(node.targets[0])))
        return node if holds_call or isinstance(node.targets[0], ast.Name) else may_fail(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        holds_call = self.holds_call(node)
        self.generic_visit(node)
        return node if holds_call else may_fail(node)

    def visit_Assert(self, node: ast.stmt) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node)

    visit_Delete = visit_Assert

    def hooked_loop(self, loop: ast.stmt | ast.expr, clause: ast.For | ast.comprehension) -> None:
        place = place_of(loop)
        moves = game("moves", clause.iter, constant(place in self.innermost_loops))
        clause.iter = hook("loop", constant(place), moves)
        if isinstance(clause, ast.comprehension):
            clause.ifs = []

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        clauses = [node] if isinstance(node, ast.For) else getattr(node, "generators", [])
        for clause in clauses:
            if shape_of(clause.target):
                clause.iter = game("unpack_each", clause.iter, constant(shape_of(clause.target)))
        return node


def always_exits(statements: list[ast.stmt]) -> bool:
    last = statements[-1] if statements else None
    if isinstance(last, ast.If):
        return always_exits(last.body) and always_exits(last.orelse)
    return isinstance(last, EXITS)


def may_fail(statement: ast.stmt) -> ast.stmt:
    handler = ast.ExceptHandler(ast.Name("Exception", ast.Load()), None, [ast.Pass()])
    return ast.copy_location(ast.Try([statement], [handler], [], []), statement)


def local_names(function: Function) -> set[str]:
    """The variables that `function` sets, other than its parameters."""
    stored = set()
    others = set()
    for node in function.nodes():
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            stored.add(node.id)
        elif isinstance(node, ast.arg):
            others.add(node.arg)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            others.update(node.names)
    return stored - others
