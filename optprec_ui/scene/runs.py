"""Fitting a scene."""

from dataclasses import replace

from optprec_core.cascade.settings import Settings
from optprec_core.explain.run import Fitting, Run

from ..limits import MAX_CACHED_RUNS, MAX_LISTED, MAX_REMEMBERED_CELLS
from ..session.work import Call, Job, Jobs, Progress, Work, call, step_deadline
from .model import Pin, Points, Scene


def fit_work(scene: Scene | Pin) -> Call[Work[Run]]:
    """The work of fitting a scene, which must have both classes."""
    return call(fit_stages, scene.points, scene.settings, scene.forced, scene.stop_after)


def fit_job(jobs: Jobs, scene: Scene | Pin) -> Job[Run]:
    """Return the job that does that work."""
    # A run's ranked lists, one for each stage, take more room than its points.
    listed = min(len(scene.points.data) * scene.settings.max_stages, MAX_LISTED)
    # Three always stay: a what-if run, the greedy one that it is shown against, and a pinned one.
    keep = max(min(MAX_CACHED_RUNS, MAX_REMEMBERED_CELLS // (scene.points.cells + listed)), 3)
    return jobs.start(fit_work(scene), keep)


def as_stopped(jobs: Jobs, scene: Scene) -> Scene:
    """The scene as it should open again: a fit that is stopped now stays stopped there."""
    job = jobs.find(fit_work(scene))
    if job and job.state == "stopped" and job.result:
        return replace(scene, stop_after=len(job.result.stages))
    return scene


def fit_stages(
    points: Points, settings: Settings, forced: tuple[tuple[int, int], ...], stop_after: int | None
) -> Work[Run]:
    """Solve the cascade a stage at a time."""
    most = settings.max_stages
    yield Progress(0, f"Solving the first of at most {most} stages")
    fitting = Fitting(
        points.data, points.held_out, settings, dict(forced), step_deadline, MAX_LISTED // most
    )
    while fitting.advance() and len(fitting.steps) != stop_after:
        if n := len(fitting.steps):
            yield Progress(n / most, f"Solved {n} of at most {most} stages", fitting.finish())
    return fitting.finish()
