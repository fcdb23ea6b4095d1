"""A user's own comparison: starting it, and running it a little on every pass of the page.

Each fit has a thread of its own, so that Stop answers at once however long the fit takes. Only the
page starts the next one, so the work ends when its user leaves, and goes on when they are back.
"""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from optprec_core.comparison.methods import METHODS
from optprec_core.comparison.results import Column
from optprec_core.dataset import Dataset

if TYPE_CHECKING:
    from optprec_core.comparison.protocol import Comparison, Progress

_POLL_SECONDS = 0.2
_REDRAW_SECONDS = 1.5


class Plan(NamedTuple):
    """The arguments of `Comparison`, but for the data."""

    methods: tuple[str, ...]
    n_folds: int
    seed: int
    max_rows: int


@dataclass
class Job:
    """A comparison, what it was asked to be, and a digest of its data.

    `columns` is a copy taken between two fits, which the page may read while the next one runs.
    """

    comparison: "Comparison"
    plan: Plan
    digest: str
    running: bool = True
    finished: bool = False
    share: float = 0.0
    doing: str = "Starting…"
    columns: list[Column] = field(init=False)
    _fit: "Future[Progress | None] | None" = None

    def __post_init__(self) -> None:
        self._copy_columns()

    @property
    def n_cells(self) -> int:
        return sum(len(column.cells) for column in self.columns)

    def work(self, seconds: float) -> None:
        """Start a fit unless one is under way, and wait at most this long for it."""
        if self._fit is None:
            self._fit = Future()
            # Unlike an executor's, a daemon thread does not hold up the server's exit.
            threading.Thread(target=self._step, args=(self._fit,), daemon=True).start()
        if not wait([self._fit], seconds).done:
            return
        fit, self._fit = self._fit, None
        self._copy_columns()
        if (step := fit.result()) is None:
            self.running, self.finished = False, self.comparison.finished
            return
        # A dataset of the user's own goes unnamed, since the bar's text is read as Markdown.
        where = "" if self.digest else f"{step.dataset}: "
        title = METHODS[step.method].title
        self.share = step.share
        self.doing = f"{where}{title}, fold {step.fold + 1} of {self.plan.n_folds}"

    def _step(self, fit: "Future[Progress | None]") -> None:
        try:
            fit.set_result(next(self.comparison, None))
        except Exception as error:  # noqa: BLE001 (`work` raises it again)
            fit.set_exception(error)

    def _copy_columns(self) -> None:
        self.columns = [replace(each, cells=dict(each.cells)) for each in self.comparison.columns]


def jobs() -> dict[str, Job]:
    """This user's latest job on each source of data."""
    kept: dict[str, Job] = st.session_state.setdefault("comparison-jobs", {})
    return kept


def start(source: str, datasets: Mapping[str, Dataset], plan: Plan, digest: str = "") -> None:
    # It brings scikit-learn with it, which the recorded results do without.
    from optprec_core.comparison.protocol import Comparison

    jobs()[source] = Job(Comparison(datasets, *plan), plan, digest)


def forget(source: str) -> None:
    jobs().pop(source, None)


def advance(job: Job, show: Callable[[float, str], object]) -> None:
    """Make fits until there is something new for the table.

    Streamlit looks for a press of Stop whenever `show` draws.
    """
    due, n_cells = time.monotonic() + _REDRAW_SECONDS, job.n_cells
    while job.running and (job.n_cells == n_cells or time.monotonic() < due):
        show(job.share, job.doing)
        job.work(_POLL_SECONDS)
