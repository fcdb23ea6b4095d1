"""The work of `optprec fit`."""

import argparse
import json
from collections.abc import Iterable, Sequence
from typing import Any

from optprec_core.data.dataset import Dataset
from optprec_core.data.holdout import hold_out
from optprec_core.explain.run import Run, fit_run
from optprec_ui.notation import counted, unlinked
from optprec_ui.scene.model import Points
from optprec_ui.views.explorer.narration import narrate
from optprec_ui.views.explorer.other_model import OtherModel, all_words_model, contest, given_scores
from optprec_ui.views.explorer.tables import stage_rows

from .output import say
from .reading import read, say_choices
from .settings import settings_of

_COLUMNS = ("stage", "captured", "recall", "mean precision", "guaranteed", "objective", "removed")


def fit(options: argparse.Namespace) -> None:
    data, label, _ = read(options)
    if data.scores is not None and data.split is None:
        raise ValueError("Scores are compared on held-out rows: name their column with --split.")
    points = Points(data, hold_out(data.y, 0) if data.split is None else data.split)
    run = fit_run(data, points.held_out, settings_of(options))
    other_model = None if data.scores is None else given_scores(points)
    if data.text_name and data.split is not None and not other_model:
        other_model = all_words_model(points)
    if options.json:
        print(json.dumps(_report(run, label, other_model)))
    else:
        _print(run, data, label, other_model)


def _report(run: Run, label: str, other_model: OtherModel | None) -> dict[str, Any]:
    data, last = run.training, run.steps[-1]
    stages = []
    for row, stage in zip(_rows(run), run.stages, strict=True):
        named = {name.replace(" ", "_"): value for name, value in row.items()}
        captured = data.row_ids[stage.captured].tolist()
        line = {"weights": stage.weights.tolist(), "threshold": stage.threshold}
        stages.append(named | {"captured": captured} | line)
    report = {
        "rows": len(data),
        "positives": run.n_positives,
        "label": label,
        "positive_class": data.class_names[1],
        "features": data.feature_names,
        "notes": [
            *data.notes,
            *filter(
                None, [run.warning, other_model and (other_model.objection or other_model.remark)]
            ),
        ],
        "settings": vars(run.settings),
        "stop_reason": last.stage.stop_reason,
        "mean_precision": last.training.mean_precision,
        "stages": stages,
    }
    if other_model and (outcome := other_model.against(run, None)):
        figures = {name: each._asdict() for name, each in outcome[1]._asdict().items()}
        report["against_scores"] = {"top": outcome[0], **figures}
    return report


def _rows(run: Run) -> list[dict[str, Any]]:
    rows, ids = stage_rows(run), run.training.ids
    for row, stage in zip(rows, run.stages, strict=True):
        if not len(run.held_out):
            del row["held out"]
        if ids is not None:
            row["removed id"] = None if stage.removed is None else ids[stage.removed]
    return rows


def _print(run: Run, data: Dataset, label: str, other_model: OtherModel | None) -> None:
    say_choices(data, label)
    program = "anchored" if run.settings.anchor else "paper's"
    more = f", and {len(run.held_out):,} more held out" * bool(len(run.held_out))
    say(
        f"{counted(len(run.training), 'row')}, {counted(run.n_positives, 'positive')}, "
        f"{counted(len(data.feature_names), 'feature')}{more}; the {program} program."
    )
    for note in filter(None, (*data.notes, run.warning)):
        say(note)
    rows, last = _rows(run), run.stages[-1]
    names = [name for name in (*_COLUMNS, "removed id", "dual", "held out") if name in rows[0]]
    _table([names, *([_cell(row[name]) for name in names] for row in rows)])
    told = narrate(run, last.index)
    say(unlinked(told.summary if last.collapsed else told.beats[-1]))
    if data.words:
        _say_words(run)
    if other_model:
        verdict = contest(other_model, run, None)
        if verdict["table"]:
            _table(verdict["table"])
        say(verdict["text"])


def _say_words(run: Run) -> None:
    last, names = run.stages[-1], run.training.feature_names
    order = last.solution.w.argsort(kind="stable")
    for side, sign in () if run.feature_map else (("For", 1), ("Against", -1)):
        best = [names[j] for j in order[::sign][:8] if sign * last.solution.w[j] < 0]
        say(f"{side}, at stage {last.index}: {', '.join(best) or 'none'}.")
    if not len(run.held_out):
        say("Every row was fitted. --split gives a held-out figure, beside logistic regression's.")


def _table(rows: Sequence[Iterable[str]]) -> None:
    widths = [max(8, *map(len, cells)) for cells in zip(*rows, strict=True)]
    print()
    for cells in rows:
        say("  ".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True)))
    print()


def _cell(value: Any) -> str:
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
