"""The pinned run: as the other model, and what differs from it in words."""

from collections.abc import Callable, Iterator

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.explain.fates import passed_down
from optprec_core.explain.run import Run
from optprec_core.explain.two_runs import parting, point_changes
from optprec_ui.notation import counted
from optprec_ui.scene.model import Points, Scene
from optprec_ui.session.contract import Contest
from optprec_ui.session.work import Progress, Work

from ..settings import in_words
from .other_model import OtherModel

UNCHANGED = "Nothing differs from the pinned run yet. Change a setting or a point."
_PARTINGS = {
    "boundary": "their boundaries differ",
    "removal": "they remove different negatives",
    "end": "one of them ends",
}


def pinned_model(points: Points, run: Run) -> Work[OtherModel]:
    """Score the points as they are now, apart from held-out ones that the pinned run has seen."""
    yield Progress(0, "Scoring by the pinned run")
    data, X, changes = points.data, points.data.X.copy(), point_changes(run.training, points.data)
    if data.text_name:
        X = data.with_words(run.training.words).X.copy()
    if data.unprojected is not None or data.gaps is not None:
        # Its principal components, and the medians in its gaps, came from its own split.
        for own in (run.training, run.held_out):
            _, old, new = np.intersect1d(own.row_ids, data.row_ids, return_indices=True)
            stayed = ~np.isin(data.row_ids[new], point_changes(own, data).moved)
            X[new[stayed]] = own.X[old[stayed]]
    seen = np.isin(data.row_ids, np.setdiff1d(run.training.row_ids, changes.moved))
    scores = np.where(seen & points.held_out, np.nan, passed_down(run, X)[0])
    return OtherModel("pinned run", points, scores, run=run)


def differences(
    scene: Scene, run: Run, pinned: Run, count: Callable[[Ints, str], str] | None = None
) -> str:
    """Say what the user has changed since the pin, and where the two runs part."""
    changes = list(_changes(scene, run, pinned, count or (lambda ids, n: counted(len(ids), n))))
    if not changes:
        return UNCHANGED
    if part := parting(pinned, run):
        outcome = f"The runs part at stage {part.stage}, where {_PARTINGS[part.how]}."
    else:
        outcome = "Both runs have the same stages."
    return f"Since the pin: {'; '.join(changes)}. {outcome}"


def add_differences(contest: Contest, told: str) -> None:
    """Begin the verdict with what differs. While nothing does, there is no verdict to give."""
    if told == UNCHANGED:
        contest.update({"table": [], "text": told})
    else:
        contest.update({"text": f"{told} {contest['text']}", "checkable": True})


def _changes(
    scene: Scene, run: Run, pinned: Run, count: Callable[[Ints, str], str]
) -> Iterator[str]:
    assert scene.pinned
    old, new = in_words(pinned.settings), in_words(run.settings)
    yield from (
        f"{name} changed from {old[name]} to {new[name]}" for name in old if old[name] != new[name]
    )
    before, now = scene.pinned.points, scene.points
    changes = point_changes(before.data, now.data)
    if len(changes.erased):
        yield f"{counted(len(changes.erased), 'point')} erased"
    then, held_out = (each.data.row_ids[each.held_out] for each in (before, now))
    crossed = np.intersect1d(np.setxor1d(then, held_out), changes.same)
    for ids, what in (
        (changes.added, "added"),
        (changes.moved, "moved"),
        (changes.flipped, "flipped"),
        (crossed, "moved between training and held out"),
    ):
        if len(ids):
            yield f"{count(ids, 'point')} {what}"
    if pinned.forced != run.forced:
        yield "other removals of your own"
    if pinned.interrupted != run.interrupted:
        yield "one fit was stopped early"
