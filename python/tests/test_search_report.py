"""The options of a search, its report, and the command behind it."""

import dataclasses
import doctest
import json
import os
import subprocess
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from typing import get_args

import pytest

import lazymax
from lazymax import SearchError, search
from lazymax._options import Algorithm

BOOK = [[3, 12, 8], [2, 4, 6]]


def python(*arguments, **variables):
    environment = {**os.environ, "PYTHONPATH": str(Path(lazymax.__file__).parents[1]), **variables}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, timeout=60)


def test_the_report_has_the_fields_of_the_json():
    script = f'(alpha-beta (read-tree "tree = {BOOK}"))'
    printed = json.loads(python("-m", "lazymax", "--json", "-e", script).stdout)
    report = search(BOOK)
    for name in printed.keys() - {"type", "name", "seconds"}:
        assert getattr(report, name) == printed[name]
    assert report.seconds >= 0
    assert report == dataclasses.replace(search(BOOK), seconds=9)


def test_the_module_gives_the_status_of_the_command():
    assert python("-m", "lazymax", "--no-such-flag").returncode == 2


def test_each_option_has_its_effect():
    tie = [3, [3, 4]]
    assert search(tie).leaves == 2
    assert search(tie, cut="strict").leaves == 3
    assert search(BOOK, root="min").value == 6
    assert search(BOOK, from_="right").leaves == 6
    assert search(BOOK, algorithm="minimax").cutoffs == 0
    assert search([5, 20, 7], window=(0, 10)).bound == "lower"
    assert search([5, 20, 7], window=(0, 10), fail="hard").value == 10
    assert search([4, 10, 7], algorithm="interval-search", bounds=(0, 10)).pruned == [[3]]


@pytest.mark.parametrize("algorithm", get_args(Algorithm))
def test_each_algorithm_runs_and_can_be_replayed(algorithm):
    if algorithm.endswith("max-n"):
        report = search(
            [[(1, 2, 6), (4, 3, 2)], [(6, 1, 2), (5, 3, 1)]], algorithm=algorithm, sum=9
        )
        assert len(report.value) == 3
    else:
        report = search(BOOK, algorithm=algorithm, bounds=(0, 20))
        assert report.value == 3
    assert "<iframe" in report._repr_html_()


@pytest.mark.parametrize(
    "options",
    [
        {"root": "MIN"},
        {"cut": "strict) (max 1 2"},
        {"algorithm": "figure"},
        {"depth": "1"},
        {"depth": -1},
        {"window": (0, 1, 2)},
        {"window": (0, float("nan"))},
        {"window": (5, 1)},
        {"branching": "2"},
    ],
)
def test_a_wrong_option_is_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        search(BOOK, **options)


def test_the_text_of_a_report_is_short_and_hides_no_doubt():
    text = "Report(algorithm='alpha-beta', value=3, move=1, nodes=7, leaves=4, cutoffs=1)"
    assert repr(search(BOOK)) == text
    assert "bound='lower'" in repr(search([5, 20, 7], window=(0, 10)))
    assert "doubts=['payoffs']" in repr(search([[(4, 1), (2, 6)], [(3, 3), (5, 0)]]))


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.found = []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))


def test_a_notebook_gets_the_player_of_the_tree_as_it_was_searched():
    tree = {"A": {'"></iframe><img src=x>': [3, 12], "C": [2, 4]}}
    report = search(tree, cut="strict")
    tree.clear()
    tags = dict(Tags(report._repr_html_()).found)
    assert list(tags) == ["pre", "iframe"]
    inner = dict(Tags(tags["iframe"]["srcdoc"]).found)
    assert "svg" in inner and "script" in inner and "img" not in inner


def test_a_tree_that_is_too_large_to_draw_still_shows_its_report():
    shown = search([list(range(100))] * 100)._repr_html_()
    assert "value=0" in shown and "There is no replay" in shown


def test_the_temporary_folder_may_have_any_name(tmp_path, monkeypatch):
    folder = tmp_path / ("Zoë's files" if os.name == "nt" else 'C:\\Users\\Zoë "x"')
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    assert "<iframe" in search(BOOK)._repr_html_()
    assert not list(folder.iterdir())


def test_names_do_not_depend_on_the_locale():
    program = (
        "import lazymax; report = lazymax.search({'A': {'\\u017c': [1, 2]}}); "
        "assert report.label == '\\u017c' and '\\u03b1' in report._repr_html_()"
    )
    finished = python("-c", program, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert finished.returncode == 0, finished.stderr


def test_a_missing_command_is_no_fault_of_the_tree(monkeypatch):
    monkeypatch.setenv("LAZYMAX", "missing")
    with pytest.raises(FileNotFoundError, match="LAZYMAX names missing"):
        search(BOOK)


def test_a_search_that_fails_for_want_of_an_option_names_the_keyword():
    with pytest.raises(SearchError, match=r"bounds=\(0, 100\)") as caught:
        search(BOOK, algorithm="star1")
    assert caught.value.where is None


def test_the_manual_says_what_the_function_does():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed
