"""The inspector's tabs."""

from functools import partial

import numpy as np

from optprec_ui.figures.plane import weight_names
from optprec_ui.limits import MAX_TABLE_CELLS
from optprec_ui.notation import counted, subscripted, typed_number
from optprec_ui.scene import edits
from optprec_ui.scene.workspace import Workspace
from optprec_ui.session.blocks import PointRow
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import Job

from ..explorer import Explorer, View
from ..explorer.inspection import Inspection
from ..explorer.tables import dual_columns, stage_rows
from .own_data import Follower, disagreements_tab, removed_tab

_MAX_ROWS = 5_000
_TABS = ("Stages", "This program", "Duals and slacks", "What if", "Points")

_HEADS = {
    "recall": "training recall",
    "mean precision": "training mean precision",
    "held out": "held-out mean precision",
}
_STAGE_HELP = {
    "captured": "|Sₖ|: the positives that this stage is the first to accept.",
    "recall": "The share of the training positives that is accepted.",
    "mean precision": "On the training points.",
    "held out": "Mean precision on the held-out points.",
    "guaranteed": "The part of the mean precision that the captured positives are sure of.",
    "objective": "‖w‖₁ + C Σ ξ, on standardised features.",
    "anchor": "Whether the anchor joins the classes' means or their medians.",
    "removed": "The id of the negative that goes.",
    "dual": "That negative's dual.",
}
_COLLAPSED = (
    "This stage has collapsed to w = 0, so no line rests on any negative. Its duals are one "
    "arbitrary choice of many, and say nothing about which to remove."
)
_FORMATS = dict.fromkeys((*_HEADS.values(), "guaranteed"), "%.3f")
_FORMATS |= {"objective": "%.5g", "dual": "%.3g", "removed": "%.0f"}


def tabs_of(view: View) -> list[str]:
    """The tabs that apply to what is on show."""
    return [
        *_TABS,
        *["Removed"] * view.scene.has_own_data,
        *["Other model"] * bool(view.other_model),
    ]


def inspector_tab(
    explorer: Explorer, view: View, tab: str, follow: Follower = Job.complete
) -> Panel:
    """Describe one of `tabs_of` the view, at the stage on show."""
    if tab == "Points":
        return points_panel(explorer.workspace)
    panel, stage = Panel(tab), view.inspection
    if stage is None:
        panel.text("There is no run to inspect yet. The Points tab takes points by keyboard.")
    elif tab == "Removed":
        removed_tab(panel, explorer, stage.run, follow)
    elif tab == "Other model" and view.other_model:
        disagreements_tab(panel, stage.run, view.other_model)
    elif tab == "What if":
        _what_if(panel, explorer, view, stage)
    else:
        {"Stages": _stages, "This program": _program, "Duals and slacks": _duals}[tab](panel, stage)
    return panel


def _stages(panel: Panel, stage: Inspection) -> None:
    rows = [{"": "▶" if row["stage"] == stage.k else "", **row} for row in stage_rows(stage.run)]
    columns = {_HEADS.get(name, name): [row[name] for row in rows] for name in rows[0]}
    helps = {_HEADS.get(name, name): help for name, help in _STAGE_HELP.items()}
    panel.table("Stages", columns, _FORMATS, helps)


def _program(panel: Panel, stage: Inspection) -> None:
    left, right = panel.side_by_side()
    left.text(f"Stage {stage.k}. z is a point's features, standardised to mean 0 and variance 1.")
    left.blocks.append({"kind": "program", "lines": stage.program()})
    left.blocks.append({"kind": "figures", "figures": stage.proof()})
    line = stage.run.stages[stage.k]
    right.text(f"In the data's own units, it accepts x when weights · x < {line.threshold!r}.")
    weights = {"feature": weight_names(stage.run), "weight": map(repr, line.weights.tolist())}
    right.table(
        "Weights", weights | {"standardised w": line.solution.w}, {"standardised w": "%.6g"}
    )


def _duals(panel: Panel, stage: Inspection) -> None:
    if stage.run.stages[stage.k].collapsed:
        panel.text(_COLLAPSED)
    cut = stage.certificate.in_program.sum() > _MAX_ROWS
    panel.text(
        f"Stage {stage.k}. A point's dual is how fast the objective would fall if its constraint "
        "gave way. A positive's slack is how far it is from clearing the margin; below 1 it is "
        f"still accepted.{f' Only the first {_MAX_ROWS:,} rows are listed.' if cut else ''}"
    )
    columns = dual_columns(stage.run, stage.certificate, _MAX_ROWS)
    panel.table("Duals and slacks", columns, dict.fromkeys(list(columns)[-3:], "%.5g"))


def _what_if(panel: Panel, explorer: Explorer, view: View, stage: Inspection) -> None:
    def probe(*spot: str) -> None:
        if not np.isfinite(numbers := [typed_number(text) for text in spot]).all():
            raise ValueError("A spot needs two numbers: fill in both.")
        explorer.apply([{"type": "probe", "spot": numbers}])

    if stage.run.stages[stage.k].removed is None:
        panel.text("The last stage removes nothing. Step back to try another negative.")
    else:
        _removals(panel, explorer, view, stage)
    if view.scene.frame:
        help = "Mark it in the scatter, with each stage's verdict."
        panel.form("Probe it", {"A spot, across": "0", "and up": "0"}, probe, help)
    if forced := view.scene.forced:
        listed = ", ".join(f"negative {point} at stage {at}" for at, point in forced)
        panel.text(f"Forced: {listed}", "plain")
        panel.button("Return to the greedy run", partial(explorer.apply, [{"type": "unforce"}]))


def _removals(panel: Panel, explorer: Explorer, view: View, stage: Inspection) -> None:
    k, run = stage.k, stage.run

    def force_by_id(text: str) -> None:
        digits = text.strip().removeprefix("#")
        if not (digits.isdecimal() and stage.can_remove(int(digits))):
            raise ValueError(
                f"That is not a training negative that remains at stage {k}. Point at one to see "
                "its id."
            )
        explorer.apply([{"type": "force", "stage": k, "id": int(digits)}])

    removed = run.stages[k].removed
    assert removed is not None
    panel.text(
        f"Stage {k} removes negative {run.id(removed)}. Click another negative in the scatter, or "
        "give its id here. The greedy run stays in the plots, dotted."
    )
    panel.form("Remove it instead", {"Id of the negative": ""}, force_by_id)
    if run.stages[k].collapsed:
        panel.text(_COLLAPSED)
        return
    panel.button(
        "Try each support negative",
        partial(explorer.apply, [{"type": "alternatives", "stage": k}]),
        "Solve the next stage once without each of them.",
    )
    for point, dual, n_captured in view.alternatives:
        panel.button(
            f"Remove {point}",
            partial(explorer.apply, [{"type": "force", "stage": k, "id": point}]),
            remark=f"dual {dual:.3g}: without it, {subscripted('S', k + 1)} would hold "
            f"{counted(n_captured, 'positive')}",
        )


def points_panel(space: Workspace) -> Panel:
    """The way to draw without a pointer."""
    panel, points, data = Panel("Points"), space.scene.points, space.scene.points.data
    for note in data.notes:
        panel.text(note)
    if points.cells > MAX_TABLE_CELLS:
        panel.text(f"The table takes at most {MAX_TABLE_CELLS:,} numbers. Edit your file instead.")
        return panel
    panel.text("Change cells, add rows at the end or delete some, and then apply.")
    columns = (data.row_ids, data.X.astype(str), data.y, points.held_out)
    panel.blocks.append(
        {
            "kind": "points",
            "key": panel.keyed(f"points-{points.digest}", partial(_retype, space)),
            "features": list(data.feature_names),
            "rows": list(zip(*(column.tolist() for column in columns), strict=True)),
        }
    )
    return panel


def _retype(space: Workspace, rows: list[PointRow]) -> None:
    ids, typed, positive, held_out = zip(*rows, strict=True) if rows else [()] * 4
    numbers = [typed_number(cell) for row in typed for cell in row]
    X = np.reshape(numbers, (len(rows), len(space.scene.points.data.feature_names)))
    flags = np.array(positive, bool), np.array(held_out, bool)
    space.commit(edits.retyped(space.scene, np.array(ids, float), X, *flags))
