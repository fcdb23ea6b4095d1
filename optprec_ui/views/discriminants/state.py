"""What the page keeps for each user, besides the scene that it shares with the explorer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from optprec_core.discriminants.reconstruction import TEST_POINTS

from .figure_board import FRAMES


@dataclass
class PageState:
    """The test points, and the prior if the user has set one."""

    spots: dict[str, tuple[float, float]] = field(default_factory=lambda: dict(TEST_POINTS))
    prior: float | None = None

    def receive(self, operations: Iterable[dict[str, Any]]) -> None:
        """Carry out what static/views/discriminants/figure.js sent."""
        left, right, bottom, top = FRAMES[1]
        for operation in operations:
            match operation:
                case {"type": "place", "name": str(name), "spot": [x, y]} if name in self.spots:
                    self.spots[name] = min(max(x, left), right), min(max(y, bottom), top)
                case {"type": "home"}:
                    self.spots = dict(TEST_POINTS)
