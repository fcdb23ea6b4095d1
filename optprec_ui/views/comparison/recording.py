"""The results that ``python -m benchmarks.table1`` last wrote."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from optprec_core.comparison.results import Column

RECORDED = Path(__file__).with_name("recorded.json")


@dataclass(frozen=True)
class Recording:
    """A finished comparison, with the day and the libraries' versions that it ran on."""

    date: str
    versions: str
    columns: list[Column]


@cache
def recorded() -> Recording:
    """Read the recording that ships with the package."""
    return msgspec.json.decode(RECORDED.read_bytes(), type=Recording)
