import csv
import io
import subprocess
import sys
from dataclasses import replace

import pytest
from sklearn.metrics import average_precision_score

from optprec_core.cascade.settings import Settings
from optprec_core.explain.run import fit_run
from optprec_ui.scene.model import default_recipe, gallery_scene
from optprec_ui.views.explorer import exports

POINTS = gallery_scene(default_recipe("overlap")).points


def table(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"))))


@pytest.mark.parametrize(
    ("settings", "forced"),
    [(Settings(C=3.0, anchor=False, target_recall=0.9), {1: 41}), (Settings(kernel="rbf"), {})],
)
def test_the_script_prints_the_same_stages(tmp_path, settings, forced):
    names = ('"""\nraise SystemExit(1)', "$forced '\\")
    run = fit_run(replace(POINTS.data, feature_names=names), POINTS.held_out, settings, forced)
    assert run.forced == forced
    (tmp_path / "fit.py").write_text(exports.script(run), encoding="utf-8")
    printed = subprocess.check_output([sys.executable, tmp_path / "fit.py"], text=True)
    assert printed.splitlines()[:-1] == [
        f"stage {s.index}: captures {list(map(run.id, s.captured))}, "
        f"removes {None if s.removed is None else run.id(s.removed)}"
        for s in run.stages
    ]


def test_the_tables_hold_the_run():
    run = fit_run(POINTS.data, POINTS.held_out)
    header, *rows = table(exports.points_csv(run))
    training = [dict(zip(header, row, strict=True)) for row in rows if "training" in row]
    labels, scores = ([float(row[name]) for row in training] for name in ("positive", "score"))
    header, *stages = table(exports.stages_csv(run))
    assert float(stages[-1][header.index("mean precision")]) == pytest.approx(
        average_precision_score(labels, scores)
    )
    removed = {row["removed at stage"]: row["id"] for row in training if row["removed at stage"]}
    assert removed == {row[0]: row[header.index("removed")] for row in stages[:-1]}


@pytest.mark.parametrize("name", ["=1+1", "+a", "-a", "@SUM(A1)", "\t=a", " =a", "\rb"])
def test_no_name_becomes_a_formula(name):
    run = fit_run(replace(POINTS.data, feature_names=(name, "id")))
    assert table(exports.points_csv(run))[0][:3] == ["id", f"'{name}", "id"]
