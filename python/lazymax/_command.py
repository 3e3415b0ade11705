"""Finds the `lazymax` command, and runs it on a tree."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
from fractions import Fraction
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ._errors import SearchError
from ._source import Source

COMMAND_NAME = "lazymax.exe" if sys.platform == "win32" else "lazymax"

# The command runs in a folder of its own, so a script names its files without any path.
TREE_FILE = "tree.py"
PAGE_FILE = "replay.html"

# The command's hints speak its own language. These say the same in Python, by words of the message.
HINTS = {
    "needs this unknown leaf": "Give it a value",
    "names its own turns": "Leave out root=",
    "no tree for them": "Merge them with the dict of children, as in {**children, **values}",
    "neither children nor a value": (
        "Check its spelling. Merge a second dict of the leaves, as in {**children, **values}"
    ),
    "trees in this text": "Give one tree, or put them under one root, as in {'children': trees}",
    "no tree can be found": "Give nested lists, as in [[3, 12], [2, 4]]",
    "a weight and an outcome": "Name the turn, as in ['chance', (0.9, 4), (0.1, 20)]",
    "weights of this chance node": "Give exact probabilities, such as Fraction(1, 3)",
    "is a payoff": "Search a tree of several players with algorithm='max-n'",
    "needs finite bounds": "Give the least and the greatest leaf, as in bounds=(0, 100)",
}


def find_command() -> Path:
    """The command that the variable LAZYMAX names, or else the one installed with this package."""
    named = os.environ.get("LAZYMAX")
    if not named:
        return installed_command()
    if not os.path.isfile(named):
        raise FileNotFoundError(f"the variable LAZYMAX names {named}, which is not a file")
    return Path(named).resolve()


@cache
def installed_command() -> Path:
    site = Path(__file__).parent.parent
    # `pip install --target` puts the command here, and records another place for it.
    candidates = [site / "bin" / COMMAND_NAME]
    for package in metadata.distributions(name="lazymax", path=[str(site)]):
        files = package.files or []
        candidates += [site / file for file in files if file.name == COMMAND_NAME]
    for candidate in candidates:
        if candidate.is_file():
            return candidate.resolve()
    raise FileNotFoundError(
        "the lazymax command is not installed with this package: "
        "install the wheel, or name the command in the variable LAZYMAX"
    )


def run_for_fields(script: str, source: Source) -> dict[str, Any]:
    """The JSON object that `script` prints, with exact numbers."""
    with tempfile.TemporaryDirectory() as folder:
        return run_in(Path(folder), script, source)


def run_for_page(script: str, source: Source) -> str:
    """The web page that `script` writes."""
    with tempfile.TemporaryDirectory() as folder:
        run_in(Path(folder), script, source)
        return Path(folder, PAGE_FILE).read_text(encoding="utf-8")


def run_in(folder: Path, script: str, source: Source) -> dict[str, Any]:
    (folder / TREE_FILE).write_bytes(source.text.encode("utf-8"))
    finished = subprocess.run(
        [str(find_command()), "--json", "-e", script],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if not finished.stdout:
        told = finished.stderr.decode("utf-8", "replace").strip()
        raise RuntimeError(f"lazymax ended with status {finished.returncode}. {told}")
    fields: dict[str, Any] = json.loads(finished.stdout.decode("utf-8"), parse_float=Fraction)
    if fields["type"] == "error":
        raise search_error(fields, source)
    return fields


def search_error(fields: dict[str, Any], source: Source) -> SearchError:
    """The command's error, with the node in place of its line."""
    message = fields["message"]
    hints = (hint for words, hint in HINTS.items() if words in message)
    hint = next(hints, fields["hint"])
    place = source.place_of_line(fields["line"]) if fields["file"] == TREE_FILE else None
    # The user gave data, and never saw the text that it was written as.
    about_data = message.partition(" in this text")[0]
    return SearchError.at(place, about_data, hint)
