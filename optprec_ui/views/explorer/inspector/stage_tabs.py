"""The tabs about the stages: their table, one's program and duals, and other removals."""

from functools import partial

import numpy as np

from optprec_ui.figures.plane import weight_names
from optprec_ui.notation import counted, subscripted, typed_number
from optprec_ui.session.panel import POINT, Panel
from optprec_ui.session.work import call

from ..tables import dual_columns, stage_rows
from .program import StageNumbers, try_alternatives
from .subject import Subject

_MAX_ROWS = 5_000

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
    "guaranteed": "A lower bound on the mean precision, from the captured positives alone.",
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
_FORMATS |= {"objective": "%.5g", "dual": "%.3g", "removed": POINT}


def stages_tab(panel: Panel, stage: Subject) -> None:
    rows = [{"": "▶" if row["stage"] == stage.k else "", **row} for row in stage_rows(stage.run)]
    columns = {_HEADS.get(name, name): [row[name] for row in rows] for name in rows[0]}
    helps = {_HEADS.get(name, name): help for name, help in _STAGE_HELP.items()}
    panel.table("Stages", columns, _FORMATS, helps)


def program_tab(panel: Panel, subject: Subject) -> None:
    stage = StageNumbers(subject.run, subject.k)
    panel.text(f"Stage {stage.k}. z is a point's features, standardised to mean 0 and variance 1.")
    panel.blocks.append({"kind": "program", "lines": stage.program()})
    panel.blocks.append({"kind": "figures", "figures": stage.proof()})
    line = stage.run.stages[stage.k]
    panel.text(f"In the data's own units, it accepts x when weights · x < {line.threshold!r}.")
    weights = {"feature": weight_names(stage.run), "weight": map(repr, line.weights.tolist())}
    panel.table(
        "Weights", weights | {"standardised w": line.solution.w}, {"standardised w": "%.6g"}
    )


def duals_tab(panel: Panel, subject: Subject) -> None:
    stage = StageNumbers(subject.run, subject.k)
    if stage.run.stages[stage.k].collapsed:
        panel.text(_COLLAPSED)
    cut = stage.certificate.in_program.sum() > _MAX_ROWS
    panel.text(
        f"Stage {stage.k}. A point's dual is how fast the objective would fall if its constraint "
        "moved away. A positive's slack is how far it is from clearing the margin; below 1 it is "
        f"still accepted.{f' Only the first {_MAX_ROWS:,} rows are listed.' if cut else ''}"
    )
    columns = dual_columns(stage.run, stage.certificate, _MAX_ROWS)
    formats = dict.fromkeys(list(columns)[-3:], "%.5g") | {"id": POINT}
    panel.table("Duals and slacks", columns, formats)


def what_if_tab(panel: Panel, subject: Subject) -> None:
    def probe(*spot: str) -> None:
        if not np.isfinite(numbers := [typed_number(text) for text in spot]).all():
            raise ValueError("A spot needs two numbers: fill in both.")
        subject.space.receive([{"type": "probe", "spot": numbers}])

    if subject.run.stages[subject.k].removed is None:
        panel.text("The last stage removes nothing. Step back to try another negative.")
    else:
        _removals(panel, subject)
    if subject.scene.frame:
        help = "Mark it in the scatter, with each stage's verdict."
        panel.form("Probe it", {"A spot, across": "0", "and up": "0"}, probe, help)
    if forced := subject.scene.forced:
        listed = ", ".join(f"negative {point} at stage {at}" for at, point in forced)
        panel.text(f"Forced: {listed}", "plain")
        panel.button(
            "Return to the greedy run", partial(subject.space.receive, [{"type": "unforce"}])
        )


def _removals(panel: Panel, subject: Subject) -> None:
    k, run = subject.k, subject.run

    def force_by_id(text: str) -> None:
        digits = text.strip().removeprefix("#")
        if not (digits.isdecimal() and StageNumbers(run, k).can_remove(int(digits))):
            raise ValueError(
                f"That is not a training negative that remains at stage {k}. Point at one to see "
                "its id."
            )
        subject.space.receive([{"type": "force", "stage": k, "id": int(digits)}])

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
    work = call(try_alternatives, run, k)
    panel.button(
        "Try each support negative",
        lambda: subject.jobs.start(work).resume(),
        "Solve the next stage once without each of them.",
    )
    job = subject.jobs.find(work)
    for point, dual, n_captured in (job and subject.wait(job)) or ():
        panel.button(
            f"Remove {point}",
            partial(subject.space.receive, [{"type": "force", "stage": k, "id": point}]),
            remark=f"dual {dual:.3g}: without it, {subscripted('S', k + 1)} would hold "
            f"{counted(n_captured, 'positive')}",
        )
