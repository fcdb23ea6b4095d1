"""What one user has open in the inspector, and what the browser is to show there."""

from collections.abc import Mapping
from typing import Any, cast, get_args

import numpy as np

from optprec_core.arrays import Ints
from optprec_core.explain.groups import Group, members
from optprec_core.explain.run import Run
from optprec_ui.figures.timeline import packed
from optprec_ui.scene.model import Scene
from optprec_ui.session.contract import Inspected, Lit
from optprec_ui.session.panel import Panel

from .subject import Subject

POINTS, TWO_RUNS = "Points", "Two runs"
TABS = (
    "Lost precision",
    POINTS,
    TWO_RUNS,
    "Stages",
    "This program",
    "Duals and slacks",
    "What if",
    "Removed",
    "Other model",
)


class Inspector:
    """Nothing is computed for a tab or a card until it is opened."""

    def __init__(self) -> None:
        self.tab: str | None = None
        self._point: int | None = None
        self._group: str | None = None
        self._lit: Lit | None = None
        self.lit_ids: list[int] = []
        self._run: Run | None = None
        self._checks = False
        self._problem, self._dataset = "", 0
        self._panel = Panel("")
        self._groups: dict[str, Ints] = {}
        self._last: Inspected | None = None

    def apply(self, operation: Mapping[str, Any]) -> None:
        """Carry out an `Inspect`, a `Use` or a `Light`, or begin the check on other splits."""
        self._problem = ""
        match operation:
            case {"type": "inspect", "tab": tab, "point": point}:
                self.tab, self._point = tab, point
            case {"type": "light", "group": group}:
                self._group, self._lit = group, None
            case {"type": "check"}:
                self.tab, self._point, self._checks = TWO_RUNS, None, True
            case {"type": "use", "key": key, "values": values}:
                try:
                    self._panel.use(key, values)
                except ValueError as error:
                    self._problem = str(error)

    def described(self, subject: Subject) -> Inspected:
        """Describe all that is open. During a drag it stays as it was."""
        space, scene = subject.space, subject.scene
        if space.dragging and self._last:
            return self._last
        if space.dataset != self._dataset:
            self._dataset, self._point = space.dataset, None
        if subject.fitted is not self._run:
            # A count is about the run that it was told of.
            self._run, self._lit = subject.fitted, None
        if self._group is not None:
            self._lit, self._group = self._light(subject, self._group), None
        tabs = _tabs_of(scene, subject)
        if self.tab is not None and self.tab not in tabs:
            self.tab = None if len(tabs) == 1 else tabs[0]
        if scene.challenge or not subject.has(self._point):
            self._point = None

        tab = Panel(self.tab or "")
        card = Panel("", actions=tab.actions)
        lateness, checks, self._checks = None, self._checks, False
        if self.tab or self._point:
            # Only now, so that the site's start does not wait for it.
            from .tabs import fill

            lateness = fill(tab, card, subject, self._point, checks)
        self._panel, self._groups = Panel("", actions=tab.actions), subject.groups
        self._last = {
            "tabs": tabs,
            "tab": self.tab,
            "blocks": packed(tab.blocks),
            "point": self._point,
            "card": packed(card.blocks),
            "lateness": packed(lateness),
            "problem": self._problem,
            "lit": self._lit,
        }
        return self._last

    def _light(self, subject: Subject, group: str) -> Lit | None:
        """A count from a screen that was a moment old may stand for nothing any more."""
        ids, name, numbers = self._groups.get(group), *group.partition(" ")[::2]
        if ids is None and subject.fitted and name in get_args(Group):
            run, (k, side, by_cut) = subject.run, map(int, numbers.split())
            if k < len(run.standings(side)):
                ids = members(
                    run, cast(Group, name), k, side, subject.scene.cut if by_cut else None
                )
        if ids is None or not len(ids):
            return None
        points = subject.scene.points
        sides = points.held_out[np.isin(points.data.row_ids, ids)]
        side = subject.side if (sides == subject.side).any() else 1 - subject.side
        self.lit_ids = ids.tolist()
        return {"group": group, "ids": packed(ids), "side": side}


def _tabs_of(scene: Scene, subject: Subject) -> list[str]:
    """A challenge and a presentation have only the table."""
    if scene.challenge or scene.presentation:
        return [POINTS] if scene.challenge or not scene.pinned else [POINTS, TWO_RUNS]
    lacking = {"Removed": not scene.has_own_data, "Other model": scene.pinned or not subject.other}
    return [name for name in TABS if not lacking.get(name)]
