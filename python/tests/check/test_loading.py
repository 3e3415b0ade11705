"""A file's demo and its folder must neither disturb the check nor be harmed by it."""

import sys

import pytest

PASS = (True, True, None)
CALL = ("--call", "search(tree, -inf, inf, True)")


@pytest.mark.parametrize(
    "demo",
    [
        "while True:\n    try:\n        int(input())\n    except:\n        pass",
        "while True:\n    try:\n        pass\n    except BaseException:\n        pass",
        "import time, tkinter\ntime.sleep(1000)\ntkinter.Tk().mainloop()",
        "print('\\u03b1 \\U0001f600')\nraise SystemExit(3)",
    ],
)
def test_a_demo_that_does_not_end_is_skipped(check, program, demo):
    assert check(program("nested_lists") + demo, *CALL)["result"] == PASS


def test_constants_under_the_test_for_main_are_defined(check, program):
    code = program("nested_lists", ("from math import inf", ""), ("inf", "LARGE"))
    code += "if __name__ == '__main__':\n    size = int(input())\n    LARGE = 10**9\n"
    assert check(code, *CALL)["result"] == PASS


def test_a_neighbour_is_imported_unless_it_hides_a_standard_module(check, program, tmp_path):
    for name in ("numbers", "json", "fractions"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    (tmp_path / "größen.py").write_text("inf = float('inf')")
    (tmp_path / "depth.txt").write_text("3")
    imports = "from größen import inf\nfrom fractions import Fraction\n"
    code = program("nested_lists", ("from math import inf", imports))
    code += "three = Fraction(open('depth.txt').read())"
    verdict = check(code, "--call", "three and search(tree, -inf, inf, True)", name="α β.py")
    assert verdict["result"] == PASS


def test_a_demo_changes_no_file(check, program, tmp_path):
    kept = tmp_path / "results.txt"
    kept.write_text("mine")
    demo = (
        f"import os\nopen('results.txt', 'w')\nopen({str(kept)!r}, 'w')\nos.remove({str(kept)!r})"
    )
    assert check(program("nested_lists") + demo, *CALL)["result"] == PASS
    assert kept.read_text() == "mine"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["own.py", "results.txt"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no limit on memory")
def test_memory_is_capped(check, program):
    verdict = check(program("nested_lists", ("return tree\n", "return bytes(3 << 30)\n")), *CALL)
    assert verdict["correct"] is None
    assert "MemoryError" in verdict["error"]


def test_the_print_of_python_2_is_no_obstacle(check, program):
    verdict = check(program("nested_lists") + 'print "best:", choose([1, 2])\n')
    assert verdict["result"] == PASS
    assert "Python 2" in verdict["notes"][0]
