"""Numbers on their way to the command and back."""

from __future__ import annotations

import math
import numbers
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Union

Number = Union[int, float, Fraction]

# The command reads a number of at most 1,000 digits.
NUMBER_LIMIT = 10**1000


def as_number(item: object) -> Number | None:
    """`item` as one of Python's own numbers, or `None` if it is no number. A bool is none."""
    if isinstance(item, bool):
        return None
    if isinstance(item, numbers.Integral):
        return int(item)
    if isinstance(item, numbers.Rational):
        return Fraction(int(item.numerator), int(item.denominator))
    if isinstance(item, Decimal):
        return Fraction(item) if item.is_finite() else float(item)
    if isinstance(item, numbers.Real):
        return float(item)
    return None


def write_number(number: Number) -> str:
    """`number` as the command reads it. A float is the decimal that Python prints for it."""
    if isinstance(number, float):
        if math.isnan(number):
            raise ValueError("this is NaN, which is neither better nor worse than any value")
        return repr(number)
    if max(abs(number.numerator), number.denominator) >= NUMBER_LIMIT:
        raise ValueError("this number passes the limit of 1,000 digits")
    return str(number)


def read_number(written: int | Fraction | str, prefers_float: bool) -> Number:
    """A number of the command's JSON, where `"1/3"` and `"inf"` are strings."""
    if written in ("inf", "-inf"):
        return float(written)
    exact = Fraction(written)
    is_whole = exact.denominator == 1
    if prefers_float and abs(exact) <= sys.float_info.max:
        rounded = float(exact)
        # A long integer among floats keeps all its digits.
        if not is_whole or Fraction(repr(rounded)) == exact:
            return rounded
    return exact.numerator if is_whole else exact
