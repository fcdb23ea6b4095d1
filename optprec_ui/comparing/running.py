"""A user's own comparison: starting it, and running it a little on every pass of the page.

No thread is involved, so the work ends when its user leaves, and goes on when they are back.
"""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from optprec_core.comparison.methods import METHODS
from optprec_core.dataset import Dataset

if TYPE_CHECKING:
    from optprec_core.comparison.protocol import Comparison

_REDRAW_SECONDS = 1.5


class Plan(NamedTuple):
    """The arguments of `Comparison`, but for the data."""

    methods: tuple[str, ...]
    n_folds: int
    seed: int
    max_rows: int


@dataclass
class Job:
    """A comparison, what it was asked to be, and a digest of its data."""

    comparison: "Comparison"
    plan: Plan
    digest: str
    running: bool = True
    share: float = 0.0
    doing: str = "Starting…"

    @property
    def n_cells(self) -> int:
        return sum(len(column.cells) for column in self.comparison.columns)


def jobs() -> dict[str, Job]:
    """This user's latest job on each source of data."""
    kept: dict[str, Job] = st.session_state.setdefault("compare-jobs", {})
    return kept


def start(source: str, datasets: Mapping[str, Dataset], plan: Plan, digest: str = "") -> None:
    # It brings scikit-learn with it, which the recorded results do without.
    from optprec_core.comparison.protocol import Comparison

    jobs()[source] = Job(Comparison(datasets, *plan), plan, digest)


def forget(source: str) -> None:
    jobs().pop(source, None)


def advance(job: Job, show: Callable[[float, str], object]) -> None:
    """Make fits until there is something new for the table.

    Streamlit looks for a press of Stop whenever `show` draws, that is between two fits.
    """
    due, n_cells = time.monotonic() + _REDRAW_SECONDS, job.n_cells
    for step in job.comparison:
        job.share = step.share
        # A dataset of the user's own goes unnamed, since the bar's text is read as Markdown.
        where = f"{step.dataset}: " if not job.digest else ""
        job.doing = (
            f"{where}{METHODS[step.method].title}, fold {step.fold + 1} of {job.plan.n_folds}"
        )
        show(job.share, job.doing)
        if job.n_cells > n_cells and time.monotonic() > due:
            return
    job.running = False
