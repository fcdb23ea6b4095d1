"""Each student's own sample of a task, drawn from their name."""

import hashlib
import unicodedata
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from optprec_core.explain.challenges import Position
from optprec_core.explain.quantities import SHARES
from optprec_core.explain.solutions import Solution, solve
from optprec_core.gallery import GALLERY
from optprec_core.solver.highs import SolverError
from optprec_ui.scene.model import Scene, gallery_scene
from optprec_ui.session.work import Progress, Work, finished, step_deadline

from ..challenges.catalogue import opening_scene
from ..challenges.judging import vet
from .model import LAST, Step, start_of
from .numbers import parsed, place_of, run_of, value_of

MOST_DRAWS = 200


class Sample(NamedTuple):
    """A step's scene for one student, and a solution if it has a goal."""

    scene: Scene
    solution: Solution | None = None


def own_sample(step: Step, student: str, most: int = MOST_DRAWS) -> Work[Sample]:
    """The first of a student's draws on which the task has a solution."""
    for n, draw in enumerate(_draws(student)[:most]):
        yield Progress(n / most, "Drawing your own points")
        try:
            return _checked(step, _redrawn(step.scene, draw))
        except (ValueError, SolverError):
            continue
    raise ValueError(
        "No sample with a solution was found for this name. Add your student number to the name."
    )


def is_own(scene: Scene, student: str) -> bool:
    """Whether a scene began on one of a student's draws. No fit is needed for that."""
    start = start_of(scene)
    ours = start.points

    def is_same(draw: int) -> bool:
        theirs = _redrawn(start, draw).points
        return (
            np.array_equal(ours.data.y, theirs.data.y)
            and np.array_equal(ours.held_out, theirs.held_out)
            and ours.data.X.shape == theirs.data.X.shape
            # Another machine may round the last digit the other way.
            and np.allclose(ours.data.X, theirs.data.X, rtol=0, atol=0.011)
        )

    return bool(start.recipe and start.recipe.example in GALLERY) and any(
        map(is_same, _draws(student))
    )


def solution_of(scene: Scene) -> Solution | None:
    """A solution of a scene's challenge. A ValueError says why the challenge cannot be set."""
    assert scene.challenge
    finished(vet(scene.challenge))
    start = scene.challenge.start
    position = Position(start.points.data, start.points.held_out, start.settings, ())
    return solve(scene.challenge.goal, position, start.stage, step_deadline)


def _draws(student: str) -> range:
    """Capitals and spaces make no difference."""
    name = "".join(unicodedata.normalize("NFKC", student).casefold().split())
    first = (int(hashlib.sha256(name.encode()).hexdigest()[:10], 16) + 1) * MOST_DRAWS
    return range(first, first + MOST_DRAWS)


def _redrawn(scene: Scene, draw: int) -> Scene:
    start = start_of(scene)
    new = gallery_scene(start.recipe, draw, like=start)
    start = replace(
        start, points=new.points, frame=new.frame, caption=start.caption and new.caption
    )
    return opening_scene(replace(scene.challenge, start=start)) if scene.challenge else start


def _checked(step: Step, scene: Scene) -> Sample:
    """Raise a ValueError unless the task can be done on this scene, and the prose is defined."""
    assert step.task
    run = run_of(scene)
    place_of(scene, run, scene.stage if scene.stage != LAST else None)
    for number in step.numbers:
        value_of(number.reference, scene, run)
    if scene.challenge:
        if scene.challenge.goal == "predict" and len(place_of(scene, run).ids("supports")) < 2:
            raise ValueError("With one support there is nothing to predict.")
        if solution := solution_of(scene):
            return Sample(scene, solution)
        raise ValueError("No solution was found.")
    value, within = value_of(step.task.quantity, scene, run), step.task.within
    if parsed(step.task.quantity).name in SHARES and not within < value < 1 - within:
        raise ValueError("Anyone would guess this answer.")
    return Sample(scene)
