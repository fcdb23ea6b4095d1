"""Figures that hold every stage at once, so that stepping needs no word with the server.

Time is counted in beats, three to a stage. A figure is ordinary Plotly JSON with three additions,
which static/figures/timeline.js resolves for the moment on show:

- any value may be `by_stage(...)`, one value for each stage;
- any value may be `by_side(...)`, one for the training points and one for the held-out ones;
- a trace or an annotation may carry `during(...)`, the time for which it is shown. If that holds
  arrays, they give the time for each of the trace's points.

A trace or a label may also have these tags:

    $ids        the id of each point, which can then be pointed at and edited
    $sets       the k of the set S_k that each point or bar belongs to
    $removable  the points are negatives that the user may have removed
    $choices    a click on one of its points chooses that
    $glides     between two stages its points move, where others' fade
    $spare      a label that is left out if there is no room for it
    $avoided    labels keep off its points, as they keep off those with ids
    $whose      the discriminant that it fades with
    $only       the discriminant that must be singled out for it to show
"""

from collections.abc import Iterable
from typing import Any

import msgspec
import numpy as np

SOLVE, CAPTURE, REMOVE = range(3)
BEATS = 3
FOREVER = 10**6
_SHORT_KINDS = {"f": "f4", "H": "u2", "B": "u1"}


def moment(stage: Any, beat: int = SOLVE) -> Any:
    """The time of a beat, for one stage or an array of them. A stage below 0 stands for never."""
    if isinstance(stage, np.ndarray):
        return np.where(stage < 0, FOREVER, stage * BEATS + beat)
    return FOREVER if stage < 0 else int(stage) * BEATS + beat


def by_stage(values: Iterable[Any], beat: int = SOLVE) -> Any:
    """A value that changes at this beat of each stage. It is absent before the first."""
    return {"$stages": list(values), "beat": beat}


def by_side(training: Any, held_out: Any = None) -> Any:
    """A value that follows the Training / Held out switch."""
    return {"$sides": (training, held_out)}


def during(start: Any = 0, end: Any = FOREVER) -> Any:
    """Show from the moment `start`, up to but not at `end`."""
    return {"$from": start, "$until": end}


def encoded(value: Any) -> bytes:
    """Write JSON, with NaN as null, and arrays as base64 for static/figures/timeline.js."""
    return msgspec.json.encode(value, enc_hook=_plain)


def packed(value: Any) -> Any:
    """The same as plain data, to go inside other JSON."""
    return msgspec.json.decode(encoded(value))


def _plain(value: np.ndarray | np.generic) -> Any:
    if not isinstance(value, np.ndarray):
        return value.item()
    small = value.dtype.kind in "bi" and (not value.size or np.abs(value).max() < 2**31)
    kind = _SHORT_KINDS.get(value.dtype.char) or ("i4" if small else "f8")
    content = np.ascontiguousarray(value, "<" + kind).tobytes()
    return {"$array": content, "kind": kind, "columns": value.shape[1] if value.ndim > 1 else 0}
