"""Runs `lazymax check` on a program. The variable LAZYMAX names the binary."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAMS = Path(__file__).with_name("programs")


@pytest.fixture
def check(tmp_path):
    def run(code, *flags, name="own.py"):
        (tmp_path / name).write_text(code, encoding="utf-8")
        binary = os.environ.get("LAZYMAX")
        command = [os.path.abspath(binary) if binary else "lazymax", "check", "--json", name]
        # This interpreter has NumPy, which some of the programs need.
        command += ["--python", sys.executable]
        done = subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, timeout=200)
        verdict = json.loads(done.stdout)
        assert done.returncode == {True: 0, False: 1, None: 2}[verdict["correct"]]
        verdict["result"] = (verdict["correct"], verdict["optimal"], verdict["mistake"])
        return verdict

    return run


@pytest.fixture
def program():
    """The text of one of the programs, with each pair of `edits` applied."""

    def edited(name, *edits):
        code = (PROGRAMS / f"{name}.py").read_text(encoding="utf-8")
        for old, new in edits:
            assert old in code
            code = code.replace(old, new)
        return code

    return edited
