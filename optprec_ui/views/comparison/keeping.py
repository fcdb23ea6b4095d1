"""A user's comparisons as plain values, which the tab keeps over a reload."""

from dataclasses import dataclass, field

import msgspec

from optprec_core.comparison.methods import ROWS
from optprec_core.comparison.results import Column

from .running import Plan


@dataclass(frozen=True)
class Table:
    """A comparison as far as it got. `data` is the digest of the user's points, or empty."""

    plan: Plan
    data: str
    columns: list[Column] = field(default_factory=list)
    share: float = 0.0
    finished: bool = False


@dataclass(frozen=True)
class Kept:
    """The source of data that is on show, and the latest table of each source."""

    source: str
    tables: dict[str, Table]


def to_text(kept: Kept) -> str:
    """Write what the tab stores."""
    return msgspec.json.encode(kept).decode()


def from_text(text: str) -> Kept:
    """Read what the tab stored, which another release may have written."""
    message = "The comparison that this tab kept cannot be read. Run it again."
    try:
        kept = msgspec.json.decode(text, type=Kept)
    except ValueError as error:
        raise ValueError(message) from error
    for table in kept.tables.values():
        named = {*table.plan.methods, *(name for each in table.columns for name in each.cells)}
        if not named <= ROWS.keys():
            raise ValueError(message)
    return kept
