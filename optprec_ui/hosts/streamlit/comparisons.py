"""One user's comparisons: the job that fills a table, and the tables that outlast a reload."""

from dataclasses import replace
from functools import cached_property

import streamlit as st

from optprec_ui.scene.edits import resplit
from optprec_ui.scene.model import Points
from optprec_ui.session.work import call
from optprec_ui.views.comparison import keeping, running
from optprec_ui.views.comparison.keeping import Kept, Table
from optprec_ui.views.comparison.running import ComparisonJob, Plan
from optprec_ui.views.explorer import Explorer

from . import component

PAPER, OWN = "paper", "own"
_VIEW = "comparison-keeping"


class Comparisons:
    """The comparison on one source of data, as it stands in this run of the page."""

    def __init__(self, explorer: Explorer, source: str) -> None:
        self.source, self.scene, self._jobs = source, explorer.workspace.scene, explorer.jobs

    @property
    def job(self) -> ComparisonJob | None:
        """The latest job, if it ran on the data on show. A table from before a reload has none."""
        return self._latest_job() if self._stored() else None

    def table(self) -> Table | None:
        """The latest table of the data on show, with all that its job has finished."""
        table, job = self._stored(), self.job
        if table and job and not job.problem:
            # Read first, so that a table that is called finished has all its cells.
            finished = job.state == "finished"
            if (columns := job.result) is not None:
                table = replace(table, columns=columns, share=job.progress.share, finished=finished)
                _tables()[self.source] = table
        return table

    def start(self, plan: Plan, download: bool = False) -> None:
        """Begin a new table."""
        self._fill(Table(plan, self._digest), download)

    def stop(self) -> None:
        """Keep the cells that are finished."""
        if job := self.job:
            job.stop()

    def go_on(self) -> None:
        """Fill the cells that a stopped table lacks."""
        if (job := self.job) and not job.problem:
            job.resume()
        elif table := self._stored():
            self._fill(table, download=False)

    def forget(self) -> None:
        """Drop the table and its job."""
        _tables().pop(self.source, None)
        if job := self._latest_job():
            self._jobs.forget(job)

    def keep_in_tab(self) -> None:
        """Hand the tables to the tab's storage."""
        kept = Kept(self.source, {name: t for name, t in _tables().items() if t.columns})
        component.mount("views/comparison/keeping", _VIEW, call(keeping.to_text, kept))

    @cached_property
    def _points(self) -> Points:
        """Every point takes part, so the explorer's share held out must not tell tables apart."""
        return resplit(self.scene, 0).points

    @property
    def _digest(self) -> str:
        return self._points.digest if self.source == OWN else ""

    def _stored(self) -> Table | None:
        table = _tables().get(self.source)
        return table if table and table.data == self._digest else None

    def _latest_job(self) -> ComparisonJob | None:
        if self.source == PAPER:
            return self._jobs.latest(running.on_paper_sets)
        return self._jobs.latest(running.on_own_data)

    def _fill(self, table: Table, download: bool) -> None:
        self.forget()
        _tables()[self.source], plan, done = table, table.plan, table.columns
        if self.source == PAPER:
            work = call(running.on_paper_sets, plan, download, done)
        else:
            work = call(running.on_own_data, plan, self.scene.title, self._points, done)
        self._jobs.start(work, limit=None)


def restore(explorer: Explorer) -> Kept | None:
    """Take in what the tab kept before a reload, and return it in the run in which it arrives."""
    operations: list[dict[str, str]] = []
    component.receive(_VIEW, operations.append)
    kept = None
    for operation in operations:
        if operation["type"] == "refused":
            explorer.workspace.notice = (
                "This tab cannot store the comparison, so a reload would lose it. CSV saves it."
            )
        elif operation["type"] == "restore":
            try:
                kept = keeping.from_text(operation["text"])
            except ValueError as error:
                explorer.workspace.notice = str(error)
            else:
                _tables().update(kept.tables | _tables())
    return kept


def _tables() -> dict[str, Table]:
    return st.session_state.setdefault("comparison-tables", {})
