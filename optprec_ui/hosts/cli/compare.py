"""The work of `optprec compare`."""

import argparse
import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path

from optprec_core.comparison.datasets import PAPER_SETS, MissingDataError, load_paper_set
from optprec_core.comparison.methods import METHODS, TIE_RULES
from optprec_core.comparison.results import Column
from optprec_core.data.dataset import Dataset
from optprec_ui.views.comparison import report
from optprec_ui.views.comparison.recording import recorded

from .output import say, status
from .reading import LAYOUT, SELECTION, read

_INTERRUPTED = 130
_RUNNING = ("methods", "folds", "seed", "max_rows")


def compare(options: argparse.Namespace) -> None:
    """Print the table for a file, or else for the paper's three sets."""
    if options.file is None:
        _refuse(
            options, SELECTION + LAYOUT, "says how to read a file: name a FILE, or leave it out"
        )
    if options.recorded:
        _refuse(options, _RUNNING, "cannot change the recorded table: leave one of the two out")
    own = None if options.file is None else read(options)[0]
    datasets: dict[str, Dataset] = {}
    if own is not None:
        if options.csv and options.csv.exists() and options.csv.samefile(options.file):
            raise ValueError("--csv names the data file, which would be lost: give another path.")
        datasets = {Path(options.file).name: own}
    elif not options.recorded:
        datasets = _paper_sets(options)
    # Opened first, so that a wrong path is reported before the work and not after it. Appending
    # leaves an earlier file whole if the work is refused.
    with options.csv.open("ab") if options.csv else nullcontext() as file:
        if options.recorded:
            recording = recorded()
            columns, finished = recording.columns, True
            say(f"Recorded on {recording.date}, with {recording.versions}.")
        else:
            columns, finished = _run(datasets, options)
        if file:
            if options.csv.is_file():
                file.truncate(0)
            file.write(report.folds_csv(columns).encode(errors="replace"))

    top = None
    if own is not None and options.ties == "distance":
        top = options.top or next(iter(columns[0].top_sizes()), None)
    lines = [f"{column.name}: {report.sizes(column)}." for column in columns]
    lines += own.notes if own is not None else ()
    lines = [report.escaped(line) for line in lines]
    lines += [
        f"Mean precision × 100: mean (standard deviation) over {columns[0].n_folds} stratified "
        f"folds. Ranking: {TIE_RULES[options.ties].title.lower()}.",
        report.BOLD,
        "",
        *report.table_lines(columns, options.ties, own is None, top),
    ]
    if notes := list(report.footnotes(columns)):
        lines += ["", *map(report.escaped, notes)]
    if own is None:
        lines += ["", *report.claim_lines(columns)]
    for line in lines:
        say(line)
    if not finished:
        print("Stopped: the table holds what was finished.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


def _refuse(options: argparse.Namespace, names: Sequence[str], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise ValueError(f"--{name.replace('_', '-')} {reason}.")


def _paper_sets(options: argparse.Namespace) -> dict[str, Dataset]:
    try:
        return {name: load_paper_set(name, download=options.download) for name in PAPER_SETS}
    except MissingDataError as error:
        raise ValueError(
            f"{error} Pass --download to fetch it, or --recorded for the recorded table."
        ) from error


def _run(datasets: Mapping[str, Dataset], options: argparse.Namespace) -> tuple[list[Column], bool]:
    from optprec_core.comparison.protocol import Comparison

    given = {"n_folds": options.folds, "seed": options.seed, "max_rows": options.max_rows}
    sizes = {name: value for name, value in given.items() if value is not None}
    comparison = Comparison(datasets, options.methods or tuple(METHODS), **sizes)
    try:
        for step in comparison:
            status(f"{step.share:4.0%}  {METHODS[step.method].title}, fold {step.fold + 1}")
    except KeyboardInterrupt:
        pass
    status("")
    return comparison.columns, comparison.finished
