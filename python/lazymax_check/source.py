"""Reads the user's file, or the code cells of a notebook, into a syntax tree."""

from __future__ import annotations

import ast
import json
import linecache
import re
import shutil
import sys
from pathlib import Path

from .functions import functions_of
from .search_finder import searches_in

VERSION = f"{sys.version_info.major}.{sys.version_info.minor}"

# The most bytes of data files that are copied into the scratch folder.
MAX_COPIED_BYTES = 32 << 20

# A line for IPython or the shell, such as `%time f()` or `!pip install numpy`.
MAGIC = re.compile(r"^([ \t]*)[%!][A-Za-z%].*$", re.MULTILINE)
# The `print` statement of Python 2, which becomes an assignment.
OLD_PRINT = re.compile(rb"(^[ \t]*|: +)print +(?=[^ =])", re.MULTILINE)


class Unreadable(Exception):
    """The file holds no Python that can be run."""


def parse(path: Path) -> tuple[ast.Module, list[str]]:
    """The file's statements, and a note for each part of it that had to be left out."""
    if path.suffix.lower() == ".ipynb":
        return parse_notebook(path)
    try:
        code = path.read_bytes()
        if not is_python(code) and is_python(without_prints := OLD_PRINT.sub(rb"\1_ = ", code)):
            return parse_python_2(without_prints, path)
        return ast.parse(code, str(path)), []
    except SyntaxError as error:
        raise Unreadable(
            f"line {error.lineno} is not valid in Python {VERSION}: {error.msg}"
        ) from error
    except ValueError as error:
        raise Unreadable(f"it is not a Python file: {error}") from error


def parse_python_2(code: bytes, path: Path) -> tuple[ast.Module, list[str]]:
    """Python 2 divides whole numbers in another way, so no search that divides is read."""
    module = ast.parse(code, str(path))
    for search in searches_in(functions_of(module))[:1]:
        if any(isinstance(node, ast.Div) for node in search.nodes()):
            raise Unreadable("it is Python 2, and its search divides: convert it to Python 3")
    return module, ["It has the `print` of Python 2. The rest of it was run as Python 3."]


def parse_notebook(path: Path) -> tuple[ast.Module, list[str]]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError) as error:
        raise Unreadable("it is not a notebook in the format of Jupyter 4 or later") from error
    kept = []
    notes = []
    for number, text in enumerate(texts, 1):
        code = text if is_python(text) else MAGIC.sub(r"\1pass", text)
        if is_python(code):
            kept.append(code)
        else:
            notes.append(f"Code cell {number} is not valid Python, and was left out.")
    code = "\n".join(kept)
    # A traceback should quote the code, and not the notebook's JSON.
    linecache.cache[str(path)] = (len(code), None, code.splitlines(keepends=True), str(path))
    return ast.parse(code, str(path)), notes


def is_python(code: str | bytes) -> bool:
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return False
    return True


def copy_data_files(module: ast.Module, home: Path, scratch: Path) -> None:
    """Copies the files that the program names, so that it finds them in the scratch folder."""
    texts = {node.value for node in ast.walk(module) if isinstance(node, ast.Constant)}
    room = MAX_COPIED_BYTES
    for name in sorted(text for text in texts if isinstance(text, str)):
        relative = Path(name)
        try:
            if relative.anchor or ".." in relative.parts or not (home / relative).is_file():
                continue
            size = (home / relative).stat().st_size
            if size <= room:
                room -= size
                (scratch / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(home / relative, scratch / relative)
        except (OSError, ValueError):
            # Most texts are not the names of files, and some cannot be.
            continue
