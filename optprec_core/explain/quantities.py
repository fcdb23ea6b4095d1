"""The numbers of a run that a lesson can state or ask for, by name."""

from collections.abc import Callable
from math import isfinite, nan
from typing import NamedTuple

from ..ranking.cut import Cut
from ..solver.program import Deadline
from .best_line import best_line
from .challenges import MAX_PAIRS, best_order_of, load_shares
from .groups import Group, members
from .logistic import fit_logistic
from .run import Run
from .standing import Standing

SIDED_GROUPS: tuple[Group, ...] = ("positives", "negatives", "found", "missed", "alarms")
GROUPS: tuple[Group, ...] = (
    *SIDED_GROUPS,
    *("captured", "uncaptured", "removed", "short", "supports", "strongest"),
)


class Place(NamedTuple):
    """Stage k of a run, on one side. A `cut` takes the place of what the run accepts."""

    run: Run
    k: int
    side: int
    cut: Cut | None = None
    deadline: Deadline = None

    @property
    def standing(self) -> Standing:
        return self.run.standings(self.side)[self.k]

    def ids(self, group: Group) -> list[int]:
        """The points of a group. Most groups are among the training points, whatever the side."""
        side = self.side if group in SIDED_GROUPS else 0
        return members(self.run, group, self.k, side, self.cut).tolist()


def _precision(at: Place) -> float:
    found, alarms = len(at.ids("found")), len(at.ids("alarms"))
    return found / (found + alarms) if found + alarms else nan


def _best_line(at: Place) -> float:
    if at.run.training.X.shape[1] != 2:
        return nan
    found = best_line(at.run.training, MAX_PAIRS)
    return found.direction.mean_precision if found.whole else nan


def _goes(at: Place) -> float:
    row = at.run.stages[at.k].removed
    return nan if row is None else at.run.id(row)


def _size_of(group: Group) -> Callable[[Place], float]:
    return lambda at: len(at.ids(group))


WHOLE: dict[str, Callable[[Place], float]] = {
    **{group: _size_of(group) for group in GROUPS},
    "points": lambda at: len(at.run.side(at.side)),
    "last_stage": lambda at: len(at.run.stages) - 1,
    "goes": _goes,
}
SHARES: dict[str, Callable[[Place], float]] = {
    "mean_precision": lambda at: at.standing.mean_precision,
    "precision": _precision,
    "recall": lambda at: len(at.ids("found")) / len(at.ids("positives")),
    "chance": lambda at: at.standing.chance,
    "load": lambda at: max(load_shares(at.run, at.run.stages[at.k]).values(), default=nan),
    "guaranteed": lambda at: nan if at.run.guaranteed is None else at.run.guaranteed[at.k],
    "best_guaranteed": lambda at: (
        nan if at.run.guaranteed is None else best_order_of(at.run, at.deadline)[1]
    ),
    "best_line": _best_line,
    "logistic": lambda at: fit_logistic(at.run.training).on(at.run.side(at.side)).mean_precision,
}
QUANTITIES = WHOLE | SHARES


def quantity(name: str, at: Place) -> float:
    """One of `QUANTITIES`, or a ValueError if the run has no such number at that place."""
    if not at.run.standings(at.side):
        raise ValueError("No positive is held out here. Hold some out, or use the training side.")
    if not isfinite(value := float(QUANTITIES[name](at))):
        raise ValueError(
            f"This run has no {name} at stage {at.k}. Choose another stage, or another number."
        )
    return value
