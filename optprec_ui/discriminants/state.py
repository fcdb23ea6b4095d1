"""What the page keeps for each user, besides the scene that it shares with the explorer."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from optprec_core.discriminants.experiment import Experiment
from optprec_core.discriminants.lineup import Lineup
from optprec_core.discriminants.reconstruction import TEST_POINTS

from .figure_board import FRAMES


@dataclass
class PageState:
    """The test points, the prior if the user has set one, and the latest fit and experiment."""

    spots: dict[str, tuple[float, float]] = field(default_factory=lambda: dict(TEST_POINTS))
    prior: float | None = None
    experiment: tuple[Hashable, Experiment] | None = None
    _lineup: tuple[Hashable, Lineup] | None = None

    def lineup(self, key: Hashable, fit: Callable[[], Lineup]) -> Lineup:
        """Fit, unless the latest fit has this key."""
        if self._lineup is None or self._lineup[0] != key:
            self._lineup = key, fit()
        return self._lineup[1]

    def receive(self, operations: Iterable[dict[str, Any]]) -> None:
        """Carry out what static/discriminants/figure.js sent."""
        left, right, bottom, top = FRAMES[1]
        for operation in operations:
            match operation:
                case {"type": "place", "name": str(name), "spot": [x, y]} if name in self.spots:
                    self.spots[name] = min(max(x, left), right), min(max(y, bottom), top)
                case {"type": "home"}:
                    self.spots = dict(TEST_POINTS)


def page_state() -> PageState:
    """This user's."""
    own: PageState = st.session_state.setdefault("discriminants-state", PageState())
    return own
