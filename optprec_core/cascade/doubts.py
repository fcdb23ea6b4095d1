"""What to warn of when a run succeeded, but is probably not what was wanted."""

from collections.abc import Iterable, Iterator, Sequence

from .settings import Settings
from .stage import Stage


def doubts(
    stages: Sequence[Stage], settings: Settings, forced: Iterable[int] = ()
) -> Iterator[str]:
    """Yield a message for each cause. `forced` has the stages at which removals were asked for."""
    if collapsed := sum(stage.collapsed for stage in stages):
        cure = "kernel='rbf'" if settings.anchor else "anchor=True or a larger C"
        yield (
            f"{collapsed} of {len(stages)} stages collapsed to w = 0 and accept nothing: the "
            f"positives' mean lies in or near the convex hull of the negatives. Try {cure}."
        )
    if not any(len(stage.captured) for stage in stages):
        cure = "kernel='rbf'" if settings.kernel == "linear" else "another gamma"
        tied = stages[-1].fallback
        yield (
            f"No stage captured a positive, so the model accepts nothing. {tied.n_on_line:,} "
            "negatives lie on the last line together, as happens with repeated rows, ratings "
            "or categories, so a logistic regression does the ranking."
            if tied
            else f"No stage captured a positive. Try a larger max_stages, or {cure}."
        )
    if unused := sorted(k for k in forced if k >= len(stages) - 1):
        yield (
            f"The forced removals at stages {unused} were not used: the run ended at stage "
            f"{len(stages) - 1} ({stages[-1].stop_reason}), which removes nothing."
        )
