"""The adapter in examples/tic-tac-toe.js lets `lazymax check` judge a search on its own game."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from lazymax._command import find_command

EXAMPLE = Path(__file__).parents[2] / "examples" / "tic-tac-toe.js"

pytestmark = pytest.mark.skipif(shutil.which("node") is None, reason="needs Node.js")


def verdict_on(program):
    flags = ["--json", "--depth", "4", "--leaves", "-10", "10"]
    command = [find_command(), "check", *flags, "--", "node", program]
    return json.loads(subprocess.run(command, capture_output=True, timeout=120).stdout)


def test_the_example_passes():
    verdict = verdict_on(EXAMPLE)
    assert verdict["correct"] and verdict["optimal"]


@pytest.mark.parametrize(
    ("right", "wrong", "mistake"),
    [
        ("best = isMax ? -Infinity : Infinity", "best = 0", "best-starts-at-zero"),
        ("alpha >= beta", "alpha > beta", "strict-cutoff"),
    ],
)
def test_a_mistake_is_named_in_a_module_too(right, wrong, mistake, tmp_path):
    program = tmp_path / "game.mjs"
    program.write_text(EXAMPLE.read_text("utf-8").replace(right, wrong), "utf-8")
    assert verdict_on(program)["mistake"] == mistake
