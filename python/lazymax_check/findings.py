"""A fault that no test tree can show. It is seen on the real game, or read from the code."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    # What is wrong, as a sentence without its full stop.
    text: str
    # What the user can do about it.
    advice: str
    # Whether a run has shown it, or Python's rules do. Otherwise it only stands in the way of a
    # pass, since code that looks faulty may be right in a way that lazymax does not know.
    is_certain: bool = False
    # Where the fault lies, in words that follow "gives a wrong result".
    place: str = "by its use of the game"
    is_table_at_fault: bool = False


def in_line(line: int, text: str, advice: str, is_certain: bool = False) -> Finding:
    """A fault in the code. `text` says what the line does."""
    hint = advice if is_certain else f"this is probably a bug: {advice}"
    return Finding(f"line {line} {text}", hint, is_certain)
