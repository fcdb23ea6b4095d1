"""What a user takes away: tables, a script and a page that plays on its own."""

import base64
import html
import json
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from string import Template

from optprec_core.explain.run import Run
from optprec_ui.assets import STYLES, module_graph, plotly_source
from optprec_ui.figures.timeline import packed
from optprec_ui.scene.model import Points, Scene
from optprec_ui.session.contract import Film
from optprec_ui.session.panel import Panel
from optprec_ui.spreadsheet import csv_text

from .explorer import Explorer, View
from .tables import point_columns, stage_rows, unfitted_columns
from .why import shows_why

_SCRIPT = Template('''\
"""Repeat a fit from OptPrec Explorer. It needs the optprec package."""

import numpy as np

from optprec_core import OptPrecClassifier


def main():
    table = np.loadtxt(TRAINING_POINTS.split(), delimiter=",", ndmin=2)
    ids, y, X = table[:, 0].astype(int), table[:, 1] == 1, table[:, 2:]
    model = OptPrecClassifier(
$settings
    )
    model.fit(X, y, forced_removals=$forced)
    for stage in model.stages_:
        removed = None if stage.removed is None else ids[stage.removed]
        print(f"stage {stage.index}: captures {ids[stage.captured].tolist()}, removes {removed}")
    print("stopped:", model.stop_reason_)


# A line for each point: its id, 1 if it is a positive, and its features.
FEATURE_NAMES = $names
TRAINING_POINTS = """
$points
"""

if __name__ == "__main__":
    main()
''')

_PAGE = Template("""\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>$title</title>
<link rel="icon" href="data:,">
<style>
body { margin: 10px 16px; font: 15px system-ui, sans-serif; }
body { background: var(--op-paper); color: var(--op-text); }
$styles
#player .op-explorer { --op-around: 20px; }
</style>
<div id="player"></div>
<script>$plotly</script>
<script type="importmap">$modules</script>
<script type="application/json" id="film">$film</script>
<script type="module">import "views/explorer/standalone.js";</script>
</html>
""")


def points_csv(source: Run | Points) -> str:
    table = point_columns(source) if isinstance(source, Run) else unfitted_columns(source)
    names, columns = zip(*table, strict=True)
    return csv_text(names, zip(*(column.tolist() for column in columns), strict=True))


def stages_csv(run: Run) -> str:
    rows = stage_rows(run)
    return csv_text(list(rows[0]), (row.values() for row in rows))


def script(run: Run) -> str:
    """Write a Python program that fits the same training points and prints the same stages."""
    data, settings = run.training, asdict(run.settings)
    if run.interrupted:
        settings["max_stages"] = len(run.stages)
    rows = zip(data.row_ids.tolist(), data.y.astype(int).tolist(), data.X.tolist(), strict=True)
    return _SCRIPT.substitute(
        settings="\n".join(f"        {name}={value!r}," for name, value in settings.items()),
        forced={stage.index: stage.removed for stage in run.stages if stage.forced},
        names=list(data.feature_names),
        points="\n".join(",".join(map(repr, (point, y, *x))) for point, y, x in rows),
    )


def player(scene: Scene, film: Film, plotly: Callable[[], str] = plotly_source) -> str:
    """Write one HTML file that holds the player, plotly.js and the film."""
    content = {
        "film": packed(film),
        "stage": scene.stage,
        "presentation": scene.presentation,
        "heldOut": scene.judge_held_out,
        "why": shows_why(scene),
    }
    return _PAGE.substitute(
        title=html.escape(scene.title),
        styles="".join(sheet.read_text(encoding="utf-8") for sheet in STYLES),
        plotly=plotly(),
        modules=json.dumps({"imports": bundled("views/explorer/standalone.js")}),
        film=json.dumps(content).replace("<", "\\u003c"),
    )


def bundled(entry: str) -> dict[str, str]:
    """Write an import map of a module in static/ and of all that it imports, as data: addresses."""
    prefix = "data:text/javascript;charset=utf-8;base64,"
    return {
        name: prefix + base64.b64encode(code.encode()).decode()
        for name, code in module_graph(entry).items()
    }


def export_panel(
    explorer: Explorer, view: View, plotly: Callable[[], str] = plotly_source
) -> Panel:
    """Offer the files that Python makes, and the pictures that the browser does."""
    panel = Panel("Export")
    if (run := view.run) is None:
        panel.button("Points (CSV)", lambda: points_csv(view.scene.points), file="points.csv")
        return panel
    label = "Points with rank and score after the last stage (CSV)"
    panel.button(label, lambda: points_csv(run), file="points.csv")
    panel.button("Stage table (CSV)", lambda: stages_csv(run), file="stages.csv")
    label = "Player for slides, offline (HTML)"
    panel.button(label, lambda: player(view.scene, view.whole_film, plotly), file="optprec.html")
    panel.button("Script that repeats the fit (Python)", lambda: script(run), file="optprec_fit.py")
    for kind in ("png", "svg"):
        save = partial(explorer.apply, [{"type": "picture", "format": kind}])
        panel.button(f"Figures at this stage ({kind.upper()})", save)
    return panel
