"""Checks on other splits: of this run against the pinned one, and of every C."""

from dataclasses import replace

import numpy as np

from optprec_core.arrays import Floats
from optprec_core.cascade.settings import Settings
from optprec_core.data.dataset import Dataset
from optprec_core.explain.repeated_folds import (
    N_FOLDS,
    N_REPEATS,
    corrected_estimate,
    fold_precisions,
)
from optprec_ui.figures.inspector import precision_by_cost
from optprec_ui.scene.model import Pin, Points, Scene
from optprec_ui.session.panel import Panel
from optprec_ui.session.work import Call, Progress, Work, call, step_deadline

from ...settings import OFFERS
from .subject import Subject

_N_SPLITS = N_FOLDS * N_REPEATS
_METHOD = (
    f"{N_FOLDS}-fold cross-validation, {N_REPEATS} times over, with the same folds for every run. "
    "The 95% intervals allow for the rows that the folds share (Nadeau and Bengio's correction)."
)
# So that the curve outlasts the checks of a few settings that are tried on it.
_KEPT = 8
Trials = tuple[tuple[Points, Settings], ...]


def start_check(subject: Subject) -> None:
    subject.jobs.start(_check(subject.scene), keep=_KEPT).resume()


def add_check(panel: Panel, subject: Subject) -> None:
    """Offer the check, or give its result."""
    scene = subject.scene
    figures = _figures(panel, subject, _check(scene), "Check on other splits")
    if figures is None:
        return
    ours = corrected_estimate(figures[:, 0])
    told = f"{_basis(scene, len(figures))}, this run has mean precision {ours.mean:.3f}"
    if scene.pinned:
        told += f" and the pinned run {figures[:, 1].mean():.3f}. "
        told += _difference(figures[:, 0] - figures[:, 1], "this run", "the pinned run")
    else:
        told += f" (95% interval {max(ours.low, 0):.3f} to {min(ours.high, 1):.3f})."
    if any(each and each.forced for each in (scene, scene.pinned)):
        told += " Your own removals belong to one split, so every fold removes greedily."
    panel.text(told, "plain")


def add_curve(panel: Panel, subject: Subject) -> None:
    """Offer the curve of mean precision against C, or draw it."""
    scene, space = subject.scene, subject.space
    settings, costs = _settings(scene), sorted({*OFFERS["C"].stops, scene.settings.C})
    trials = tuple((scene.points, replace(settings, C=cost)) for cost in costs)
    figures = _figures(panel, subject, call(_cross_validate, trials), "Try every C")
    if figures is None:
        return

    def choose(place: int) -> None:
        space.commit(replace(space.scene, settings=replace(space.scene.settings, C=costs[place])))

    now, best = costs.index(settings.C), int(figures.mean(axis=0).argmax())
    estimates = [corrected_estimate(each) for each in figures.T]
    panel.plot("by-c", precision_by_cost(costs, estimates, now), choose)
    told = f"{_basis(scene, len(figures))}, your C = {costs[now]:g} has {estimates[now].mean:.3f}"
    if estimates[best].mean > estimates[now].mean:
        told += f", and C = {costs[best]:g} has the most, {estimates[best].mean:.3f}. "
        told += _difference(figures[:, best] - figures[:, now], f"C = {costs[best]:g}", "yours")
    else:
        told += ", and no other has more."
    panel.text(told, "plain")


def _figures(panel: Panel, subject: Subject, work: Call[Work[Floats]], name: str) -> Floats | None:
    """The folds that are finished, if they are two or more. Else a way to start or to go on."""

    def start() -> None:
        subject.jobs.start(work, keep=_KEPT).resume()

    job = subject.jobs.find(work)
    figures: Floats | None = subject.wait(job) if job else None
    if job and job.problem:
        panel.text(str(job.problem), "problem")
        return None
    if job is None or job.state == "stopped":
        done = 0 if figures is None else len(figures)
        remark = f"Stopped after {done} of {_N_SPLITS} splits. Press to go on." if job else ""
        panel.button(name, start, _METHOD, remark=remark)
    return figures if figures is not None and len(figures) > 1 else None


def _check(scene: Scene) -> Call[Work[Floats]]:
    runs = (each for each in (scene, scene.pinned) if each)
    return call(_cross_validate, tuple((each.points, _settings(each)) for each in runs))


def _settings(run: Scene | Pin) -> Settings:
    return replace(run.settings, max_stages=run.stop_after or run.settings.max_stages)


def _usable(points: Points) -> Dataset:
    """The rows that the user's own split holds out are for a last test, so they stay out."""
    data = points.data
    return data if data.split is None else data.subset(~data.split)


def _cross_validate(trials: Trials) -> Work[Floats]:
    yield Progress(0, "Checking on other splits")
    usable = {points: _usable(points) for points, _ in trials}
    figures = np.empty((0, len(trials)))
    for share, figures in fold_precisions([(usable[p], s) for p, s in trials], step_deadline):
        yield Progress(share, f"Checked {len(figures)} of {_N_SPLITS} splits", figures)
    return figures


def _basis(scene: Scene, n_splits: int) -> str:
    points = "the points" if scene.points.data.split is None else "your training rows"
    return f"Held out over {n_splits} splits of {points}"


def _difference(differences: Floats, first: str, second: str) -> str:
    if not differences.any():
        return "They are equal on every split."
    mean, low, high = corrected_estimate(differences)
    better = first if low > 0 else second if high < 0 else None
    gap = f"{mean:+z.3f} (95% interval {low:+z.3f} to {high:+z.3f})".replace("-", "−")
    return (
        f"The difference is {gap}, so {better or 'neither'} is {'clearly ' * (not better)}better."
    )
