"""Checks of an estimator's parameters, made when it is fitted.

scikit-learn has such checks too, but keeps them private. Like its own, the error here is both a
ValueError and a TypeError. A field of a dataclass gives its range as ``Annotated[int, whole(1)]``.
"""

from collections.abc import Callable
from dataclasses import fields
from math import inf
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np


class ParameterError(ValueError, TypeError):
    """A parameter has a value that the estimator cannot use."""


class Allowed(NamedTuple):
    """Some of the values that a parameter may take, and those values in words."""

    holds: Callable[[Any], bool]
    words: str

    def __repr__(self) -> str:
        return self.words


def whole(least: int) -> Allowed:
    """Integers from `least` on."""
    return Allowed(
        lambda v: isinstance(v, Integral) and int(v) >= least, f"a whole number from {least}"
    )


def between(low: float, high: float = inf, *, closed: bool = False) -> Allowed:
    """Numbers above `low` and below `high`, or up to it if `closed`."""
    return Allowed(
        lambda v: isinstance(v, Real) and (low < float(v) < high or (closed and v == high)),
        f"a number above {low}" + f" and {'up to' if closed else 'below'} {high}" * (high < inf),
    )


def one_of(*names: str) -> Allowed:
    """These strings."""
    return Allowed(lambda v: isinstance(v, str) and v in names, " or ".join(map(repr, names)))


NONE = Allowed(lambda v: v is None, "None")
BOOLEAN = Allowed(lambda v: isinstance(v, bool | np.bool_), "True or False")
FUNCTION = Allowed(lambda v: callable(v) and not isinstance(v, type), "a function")
INTEGER = Allowed(lambda v: isinstance(v, Integral), "an int")
RANDOM_STATE = Allowed(
    lambda v: (
        v is None
        or isinstance(v, np.random.RandomState)
        or (isinstance(v, Integral) and 0 <= int(v) < 2**32)
    ),
    f"an int from 0 to {2**32 - 1}, a RandomState or None",
)


def constraints_of(kind: Any) -> dict[str, tuple[Allowed, ...]]:
    """What each field of a dataclass may be, for those that say."""
    return {f.name: own for f in fields(kind) if (own := getattr(f.type, "__metadata__", ()))}
