"""How each setting of the method is offered. Its control and its flag both come from here."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from optprec_core.cascade.settings import Settings

from ..limits import MAX_STAGES


class Offer(NamedTuple):
    """A setting's words, and the values on offer.

    `named` values have names of their own. With `stops`, which `form` writes, it is a slider.
    """

    label: str
    help: str
    named: Mapping[Any, str] = {}
    stops: tuple[float, ...] = ()
    form: str = "{:g}"
    applies: Callable[[Settings], bool] = lambda settings: True


OFFERS = {
    "anchor": Offer(
        "Program",
        "The paper's program collapses to w = 0 when the positives' mean lies among the negatives. "
        "The anchor, one more constraint, asks for a line that tells the two means apart.",
        {True: "Anchored", False: "Paper's"},
    ),
    "C": Offer(
        "C, the cost of a miss",
        "The cost of slack: of a positive that has not cleared the margin, a band beside the line. "
        "A small C prefers a wide margin. A large C tries harder to accept the positives.",
        stops=(0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0),
    ),
    "max_stages": Offer(
        "Stages, at most",
        "The run stops after this many stages, even if positives are left. The paper calls it M.",
        stops=(*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100, 200, 500, MAX_STAGES),
        form="{:,}",
    ),
    "target_recall": Offer(
        "Target recall",
        "Stop once this share of the training positives is captured.",
        {None: "100%"},
        tuple(step / 20 for step in range(1, 20)),
        "{:.0%}",
    ),
    "removal": Offer(
        "Removal rule",
        "Dual is the paper's rule: remove the negative with the largest dual, or load, which holds "
        "the line back most. Gain tries each negative that the line rests on, and removes the one "
        "that frees the most positives for the next stage. Both are greedy: neither looks further.",
        {"dual": "Dual", "gain": "Gain"},
    ),
    "kernel": Offer(
        "Kernel",
        "With the RBF kernel each point is described by its closeness to some landmark points, and "
        "the boundaries become curves.",
        {"linear": "Linear", "rbf": "RBF"},
    ),
    "gamma": Offer(
        "Kernel γ",
        "The larger γ, the narrower the kernel and the tighter the curves. Auto is one over the "
        "number of features.",
        {"scale": "auto"},
        (0.01, 0.03, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0),
        "{:.3g}",
        lambda settings: settings.kernel == "rbf",
    ),
    "combine": Offer(
        "Combine the stages",
        "The cascade ranks a point by the first stage that accepts it. The average ranks it by "
        "its mean signed distance to all the lines. That guarantees nothing, but it often does "
        "better on new data.",
        {"cascade": "Cascade", "average": "Average"},
    ),
}


def in_words(settings: Settings) -> dict[str, str]:
    """Each setting's short name, with its value as its control shows it."""
    values = {name: getattr(settings, name) for name in OFFERS}
    return {
        offer.label.partition(",")[0]: (
            offer.named.get(values[name]) or offer.form.format(values[name])
        )
        for name, offer in OFFERS.items()
    }
