"""A user's own comparison, as long work."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from optprec_core.cascade.settings import Settings
from optprec_core.comparison.datasets import PAPER_SETS, load_paper_set
from optprec_core.comparison.methods import ROWS, listed
from optprec_core.comparison.results import Column
from optprec_core.data.dataset import Dataset
from optprec_ui.scene.model import Points
from optprec_ui.session.work import Job, Progress, Work

from ..settings import in_words

ComparisonJob = Job[list[Column]]


class Plan(NamedTuple):
    """The arguments of `Comparison`, but for the data."""

    methods: tuple[str, ...]
    n_folds: int
    seed: int
    max_rows: int
    settings: Settings | None = None

    @property
    def rows(self) -> list[str]:
        """The methods, with the explorer's settings if they are compared."""
        return listed(self.methods, self.settings)


def on_own_data(
    plan: Plan, title: str, points: Points, done: Sequence[Column] = ()
) -> Work[list[Column]]:
    """Compare the methods on all the points, held out or not, but for the cells that are `done`."""
    # The title stays out of the progress bar, whose text is read as Markdown.
    return _compare({title: points.data}, plan, done, name_them=False)


def on_paper_sets(plan: Plan, download: bool, done: Sequence[Column] = ()) -> Work[list[Column]]:
    """Compare the methods on the paper's three sets."""
    yield Progress(0, "Downloading" if download else "Starting")
    datasets = {name: load_paper_set(name, download=download) for name in PAPER_SETS}
    return (yield from _compare(datasets, plan, done, name_them=True))


def _compare(
    datasets: Mapping[str, Dataset], plan: Plan, done: Sequence[Column], name_them: bool
) -> Work[list[Column]]:
    # It brings scikit-learn with it, which the recorded results do without.
    from optprec_core.comparison.protocol import Comparison

    comparison = Comparison(datasets, *plan)
    if plan.settings:
        told = "; ".join(f"{name}: {value}" for name, value in in_words(plan.settings).items())
        note = f"Your settings. {told}."
        comparison.columns = [replace(c, notes=(*c.notes, note)) for c in comparison.columns]
    for column, earlier in zip(comparison.columns, done, strict=False):
        column.cells.update(earlier.cells)
    for step in comparison:
        where = f"{step.dataset}: " if name_them else ""
        doing = f"{where}{ROWS[step.method].title}, fold {step.fold + 1} of {plan.n_folds}"
        # A copy, which the page may read while the next fit runs.
        columns = [replace(each, cells=dict(each.cells)) for each in comparison.columns]
        yield Progress(step.share, doing, columns)
    return comparison.columns
