"""Installs the wheel in a given folder as a user would, outside the checkout, and tries it."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from typing import Union

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "search.py"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"

TREE = "[[3, 12, 8], [2, 4, 6]]"
PROGRAM = f"""
import lazymax
report = lazymax.search({TREE}, root="min", cut="strict")
assert "<iframe" in report._repr_html_()
print(report.value)
"""


def run(folder: Path, *command: Union[str, Path]) -> str:
    """What a command prints. No variable may lead it back to the checkout."""
    environment = dict(os.environ)
    environment.pop("LAZYMAX", None)
    environment.pop("PYTHONPATH", None)
    finished = subprocess.run(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, timeout=300
    )
    printed = finished.stdout.decode("utf-8")
    if finished.returncode != 0:
        sys.exit(f"{command} ended with status {finished.returncode}:\n{printed}")
    return printed


def expect(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what} gives {found!r}, and not {expected!r}")
    print(f"{what}: ok")


def try_wheel(wheel: Path, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True, symlinks=os.name != "nt")
    python = folder / "venv" / SCRIPTS / "python"
    lazymax = folder / "venv" / SCRIPTS / "lazymax"
    run(folder, python, "-m", "pip", "install", "--quiet", "--no-index", wheel)

    report = json.loads(run(folder, lazymax, "--json", "-e", TREE))
    expect("lazymax", report["value"], 3)

    report = json.loads(run(folder, python, "-m", "lazymax", "--json", "-e", TREE))
    expect("python -m lazymax", report["value"], 3)

    expect("lazymax.search", run(folder, python, "-c", PROGRAM).strip(), "6")

    shutil.copy(EXAMPLE, folder)
    call = "alphabeta(tree, -inf, inf, True)"
    verdict = json.loads(run(folder, lazymax, "check", "--json", EXAMPLE.name, "--call", call))
    expect("lazymax check", verdict["correct"], True)


def main(wheels: Path) -> None:
    found = list(wheels.resolve().glob("*.whl"))
    if len(found) != 1:
        sys.exit(f"{wheels} must hold one wheel, and holds {len(found)}")
    with tempfile.TemporaryDirectory(prefix="lazymax wheel ") as folder:
        try_wheel(found[0], Path(folder))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
