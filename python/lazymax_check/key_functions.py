"""Rewrites `max(moves, key=worth)` as `max(moves, key=lambda move: worth(move))`.

Both do the same. Only the second has a call that lazymax can find and hook.
"""

from __future__ import annotations

import ast

from .functions import name_of
from .instrument import function_of


def spell_out_keys(module: ast.Module) -> None:
    """Changes each `key=` that names one of the file's own functions."""
    own = {node.name for node in ast.walk(module) if isinstance(node, ast.FunctionDef)}
    for call in [node for node in ast.walk(module) if isinstance(node, ast.Call)]:
        if name_of(call.func) not in ("max", "min", "sorted", "sort"):
            continue
        for keyword in call.keywords:
            if keyword.arg == "key" and name_of(keyword.value) in own:
                keyword.value = lambda_that_calls(keyword.value)


def lambda_that_calls(function: ast.expr) -> ast.Lambda:
    # The odd name keeps the parameter from hiding one of the program's own variables.
    parameter = "each_move_"
    call = ast.Call(function, [ast.Name(parameter, ast.Load())], [])
    return ast.fix_missing_locations(ast.copy_location(function_of(call, parameter), function))
