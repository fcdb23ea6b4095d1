"""One user's fits: the finished ones that are cached, and the one under way."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

from optprec_core.explain.best_line import BestLine, best_line
from optprec_core.explain.run import Fitting, Run

from ..limits import MAX_CACHED_RUNS, MAX_FIT_SECONDS, MAX_REMEMBERED_CELLS, MAX_SWEEP_PAIRS
from .model import Scene


def fit_key(scene: Scene) -> Hashable:
    """What a scene's run depends on."""
    return scene.points.digest, scene.settings, scene.forced


class Runs:
    """Fits scenes on demand."""

    def __init__(self) -> None:
        self._finished: OrderedDict[Hashable, Run] = OrderedDict()
        self._under_way: tuple[Hashable, Fitting] | None = None
        self._stopping = False
        self._best: tuple[str, BestLine] | None = None

    def of(self, scene: Scene, progress: Callable[[int], None] = lambda n_solved: None) -> Run:
        """Return the scene's run, telling `progress` of each stage if it has to be fitted.

        Streamlit ends a script by raising from any call into it, so `progress` may raise. Asking
        for the same scene again then goes on from where the fit was.
        """
        key = fit_key(scene)
        if key not in self._finished:
            fitting = self._fitting(scene)
            while not (self._stopping and fitting.steps) and fitting.advance():
                progress(len(fitting.steps))
            self._under_way = None
            self._finished[key] = fitting.finish()
            self._forget_oldest()
        self._finished.move_to_end(key)
        return self._finished[key]

    def best_line(self, scene: Scene) -> BestLine:
        """Return the best single line for a 2-D scene's training points."""
        points = scene.points
        if self._best is None or self._best[0] != points.digest:
            self._best = points.digest, best_line(points.training, MAX_SWEEP_PAIRS)
        return self._best[1]

    def stop(self) -> None:
        """End the fit under way with the stages that it has."""
        self._stopping = True

    def forget_interrupted(self) -> None:
        """Have the runs that were cut short fitted again when they are next asked for."""
        for key, run in list(self._finished.items()):
            if run.interrupted:
                del self._finished[key]

    def _fitting(self, scene: Scene) -> Fitting:
        if self._under_way is None or self._under_way[0] != fit_key(scene):
            points, deadline = scene.points, time.monotonic() + MAX_FIT_SECONDS
            fitting = Fitting(
                points.data, points.held_out, scene.settings, dict(scene.forced), deadline
            )
            self._under_way, self._stopping = (fit_key(scene), fitting), False
        return self._under_way[1]

    def _forget_oldest(self) -> None:
        # Two always stay: a what-if run, and the greedy one that it is shown against.
        while len(self._finished) > 2 and (
            len(self._finished) > MAX_CACHED_RUNS
            or sum(run.training.X.size for run in self._finished.values()) > MAX_REMEMBERED_CELLS
        ):
            self._finished.popitem(last=False)
