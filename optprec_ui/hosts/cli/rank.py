"""The work of `optprec rank`."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path
from typing import get_args

from optprec_core.cascade.doubts import doubts
from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.estimators.ensemble import ensemble_scorer
from optprec_core.explain.best_line import direct_scorer
from optprec_core.explain.new_rows import Scorer, rank_rows, scored
from optprec_core.explain.run import Run, fit_run
from optprec_core.ranking.cut import Cut, CutKind, counts_at
from optprec_core.reading import Table, read_table
from optprec_core.reading.matching import Features, match_features
from optprec_ui.notation import counted, unlinked
from optprec_ui.views.explorer.cutting import in_words
from optprec_ui.views.explorer.ranked_file import ranked_csv, summary

from .output import say, write_whole
from .reading import LAYOUT, explained, read, say_choices
from .settings import settings_of

_OTHER_MODELS = {
    "ensemble": ("the ensemble", ensemble_scorer),
    "direct": ("the direct line", direct_scorer),
}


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
    other, make_scorer = next((v for k, v in _OTHER_MODELS.items() if vars(options)[k]), ("", None))
    if other and settings_of(options) != Settings():
        raise ValueError(
            f"{other.capitalize()} has settings of its own: leave out the method's flags."
        )
    data, label, is_workbook = read(options)
    training = data if data.split is None else data.subset(~data.split)
    table, features = _file_to_rank(options, training, is_workbook)
    # Another model needs only the run's rows, and none of its stages.
    settings = Settings(max_stages=1) if other else settings_of(options)
    run = fit_run(data, data.split, settings)
    scorer = make_scorer(run.training) if make_scorer else None
    ranked = rank_rows(run, table, features, cut, scorer)
    content = ranked_csv(run, table, ranked)
    if output:
        write_whole(output, content)
    else:
        # A reader such as `head` may have had enough, and the notes still matter.
        with suppress(BrokenPipeError):
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
    say_choices(data, label, sys.stderr)
    model = other or counted(len(run.stages), "stage")
    fitted = f"Fitted {model} to {counted(len(run.training), 'row')}."
    told = (
        *data.notes,
        run.warning,
        *(f"Warning: {doubt}" for doubt in doubts(run.stages, settings) if not scorer),
        fitted,
        *_held_out(run, cut, scorer),
        *ranked.notes,
        summary(ranked),
    )
    for line in filter(None, told):
        say(line, sys.stderr)


def _file_to_rank(
    options: argparse.Namespace, training: Dataset, sheet_is_taken: bool
) -> tuple[Table, Features]:
    """A flag for reading holds for both files, unless its twin for the new file is given."""
    layout = {name: getattr(options, name) for name in LAYOUT}
    if sheet_is_taken:
        layout["sheet"] = None
    own = {name: getattr(options, f"new_{name}") for name in LAYOUT}
    layout |= {name: value for name, value in own.items() if value is not None}
    try:
        table = read_table(options.new, like=training, **layout)
        return table, match_features(table, training, options.scale or ())
    except ValueError as error:
        message = explained(error, "new-")
        prefix = "" if "file to rank" in message else "The file to rank: "
        raise ValueError(prefix + message) from error


def _held_out(run: Run, cut: Cut | None, scorer: Scorer | None) -> list[str]:
    if not run.held_out.y.any():
        return []
    seen, scores = (scored(run, data.X, scorer)[0] for data in (run.training, run.held_out))
    threshold = cut.threshold(run.training.y, seen) if cut else sys.float_info.min
    counts = counts_at(threshold, run.held_out.y, scores)
    where = "With the cut chosen on those"
    if cut and cut.kind == "budget":
        where = f"At the lowest score of their best {cut.value:,.0f}"
    return [f"{where}, the held-out rows give {unlinked(in_words(counts))}."]
