"""The essay's figures that hold nobody's data."""

from collections.abc import Callable
from functools import cache

from optprec_ui.figures.style import Json

from . import populations, repair, ties


@cache
def fixed_figure(name: str, *choices: str | None) -> Json:
    """Build a figure, once for all users."""
    builders: dict[str, Callable[..., Json]] = {
        "repair": repair.programs,
        "imbalance": populations.imbalance,
        "convergence": populations.convergence,
        "ties": ties.rules,
    }
    return builders[name](*choices)
