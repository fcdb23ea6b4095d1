"""How an example of the gallery opens, where its caption needs more than its points."""

from typing import NamedTuple

from ..limits import MAX_STAGES

FIRST_EXAMPLE = "touching"


class Opening(NamedTuple):
    """With `plain`, the caption holds only for the default settings, so those are put back."""

    plain: bool = False
    overlays: frozenset[str] = frozenset()
    stage: int = 0
    all_train: bool = False


def _judged(overlay: str) -> Opening:
    return Opening(True, frozenset({overlay}), MAX_STAGES - 1)


OPENINGS = {
    "six": Opening(plain=True, all_train=True),
    "detour": Opening(plain=True),
    "wins": _judged("best_line"),
    "draws": _judged("logistic"),
    "fails": _judged("logistic"),
}
