"""The work of `optprec rank`."""

import argparse
import os
import sys
from pathlib import Path
from typing import get_args

from optprec_core.cut import Cut, CutKind, counts_at
from optprec_core.explain.ensemble_scorer import ensemble_scorer
from optprec_core.explain.new_rows import Scorer, rank_rows, scores_of
from optprec_core.explain.run import Run, Settings, fit_run
from optprec_core.reading import Table, read_table

from ..explorer.cutting import in_words
from ..notation import counted
from ..ranked_file import ranked_csv, summary
from .reading import LAYOUT, explained, read, say_choices
from .settings import settings_of
from .terminal import say


def rank(options: argparse.Namespace) -> None:
    """Write the CSV to the output, and all else to stderr."""
    asked = ((kind, getattr(options, kind)) for kind in get_args(CutKind))
    cut = next((Cut(kind, value) for kind, value in asked if value is not None), None)
    output: Path | None = options.output
    given = [Path(options.new), Path(options.file)]
    if (
        output
        and output.exists()
        and any(path.exists() and output.samefile(path) for path in given)
    ):
        raise ValueError("--output names a data file, which would be lost: give another path.")
    if output and output.suffix.lower() in (".xlsx", ".xls", ".ods", ".json", ".parquet"):
        raise ValueError(f"The output is CSV, not {output.suffix}: name it {output.stem}.csv.")
    if options.ensemble and settings_of(options) != Settings():
        raise ValueError("The ensemble has settings of its own: leave out the method's flags.")
    (data, label), table = read(options), _table_to_rank(options)
    # The ensemble needs only the run's rows, and none of its stages.
    settings = Settings(max_stages=1) if options.ensemble else settings_of(options)
    run = fit_run(data, data.split, settings)
    scorer = ensemble_scorer(run.training) if options.ensemble else None
    ranked = rank_rows(run, table, cut, scorer)
    _write(ranked_csv(run, table, ranked), output)
    say_choices(data, label, sys.stderr)
    model = "the ensemble" if scorer else counted(len(run.stages), "stage")
    fitted = f"Fitted {model} to {counted(len(run.training), 'row')}."
    told = (
        *data.notes,
        run.warning,
        fitted,
        *_held_out(run, cut, scorer),
        *ranked.notes,
        summary(ranked),
    )
    for line in filter(None, told):
        say(line, sys.stderr)


def _table_to_rank(options: argparse.Namespace) -> Table:
    layout = {name: getattr(options, name) for name in LAYOUT if name != "sheet"}
    try:
        return read_table(options.new, **layout)
    except ValueError as error:
        raise ValueError(f"The file to rank: {explained(error)}") from error


def _held_out(run: Run, cut: Cut | None, scorer: Scorer | None) -> list[str]:
    if not run.held_out.y.any():
        return []
    scores = scores_of(run, run.held_out, scorer)
    if cut:
        threshold = cut.threshold(run.training.y, scores_of(run, run.training, scorer))
    else:
        threshold = sys.float_info.min
    counts = counts_at(threshold, run.held_out.y, scores)
    where = "With the cut chosen on those"
    if cut and cut.kind == "budget":
        where = f"At the lowest score of their best {cut.value:,.0f}"
    return [f"{where}, the held-out rows give {in_words(counts)}."]


def _write(content: bytes, output: Path | None) -> None:
    if output:
        output.write_bytes(content)
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again at its exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
