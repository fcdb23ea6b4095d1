"""The terms of a comparison: its sizes, its rows, and the rules that settle ties."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from ..cascade.settings import Settings

Family = Literal["peer", "paper", "ours", "other"]
TieRule = Literal["distance", "stage", "favourable"]

N_FOLDS = 10
MAX_ROWS = 2_000
THINNED = ("parzen", "svm", "kernel-1")
"""The methods that are too slow to train on more than `MAX_ROWS`."""
TOP_SIZES = (5, 10, 20, 50, 100, 200, 500, 1000)

FAMILIES: dict[Family, str] = {
    "peer": "The paper's peers",
    "paper": "The paper's program",
    "ours": "Our versions",
    "other": "Other models",
}


class Method(NamedTuple):
    """A row's title, its group, and what it is in plain words."""

    title: str
    family: Family
    help: str


METHODS = {
    "lda": Method(
        "LDA", "peer", "Linear discriminant analysis: two Gaussians with one covariance."
    ),
    "qd": Method(
        "QD", "peer", "The quadratic discriminant: a Gaussian for each class, not regularised."
    ),
    "logistic": Method("Logistic", "peer", "Logistic regression, without a penalty."),
    "parzen": Method(
        "Parzen",
        "peer",
        "A Gaussian bump on every training object, with the one width that has the highest "
        "leave-one-out likelihood.",
    ),
    "svm": Method(
        "SVM",
        "peer",
        "A linear support vector machine. C is 0.01, 0.1, 1, 10 or 100, whichever has the best "
        "mean precision in 10-fold cross-validation of the training rows.",
    ),
    "optprec-1": Method(
        "OptPrec M = 1", "paper", "One stage, with a unit margin, no anchor and C = 10."
    ),
    "optprec-10": Method("OptPrec M = 10", "paper", "The same program, for up to 10 stages."),
    "optprec-25": Method("OptPrec M = 25", "paper", "The same program, for up to 25 stages."),
    "kernel-1": Method(
        "Kernel OptPrec M = 1",
        "paper",
        "One such stage on RBF similarities to the training objects (at most 200 of them), with "
        "the width chosen by cross-validation of the training rows.",
    ),
    "anchored": Method(
        "Anchored",
        "ours",
        "The explorer's default: up to 25 stages with C = 1 and the anchor, which keeps w from "
        "collapsing to 0.",
    ),
    "averaged": Method(
        "Averaged", "ours", "The anchored stages, ranked by the mean distance to their lines."
    ),
    "direct": Method(
        "Direct",
        "ours",
        "One line that maximises a smooth version of mean precision, with no stages: the paper's "
        "equation 16 in one step.",
    ),
    "ensemble": Method(
        "Ensemble",
        "ours",
        "Many short cascades, on random parts of the training rows and then on the hardest, "
        "weighed on rows that they did not see.",
    ),
    "boosting": Method(
        "Boosting", "other", "Gradient-boosted trees: scikit-learn's, with its defaults."
    ),
}
EXPLORER, GIVEN = "explorer", "scores"
ROWS = {
    **{name: about for name, about in METHODS.items() if about.family != "other"},
    EXPLORER: Method("Your settings", "ours", "The cascade as it is set in the explorer."),
    **METHODS,
    GIVEN: Method(
        "Your scores",
        "other",
        "The scores that came with your data, judged on the same folds and never refitted.",
    ),
}
"""All that a table may list, group by group. The given scores are there if the data has any."""


def listed(methods: Collection[str], settings: Settings | None) -> list[str]:
    """The rows that are to be fitted, in the table's order."""
    return [row for row in ROWS if row in methods or (row == EXPLORER and settings)]


class Rule(NamedTuple):
    """A tie rule's title, and what it does in plain words."""

    title: str
    help: str


TIE_RULES: dict[TieRule, Rule] = {
    "distance": Rule(
        "Stage, then distance",
        "A cascade ranks by the first stage that accepts, then by the distance to its line. "
        "Objects that still tie are retrieved together. This is the rule used everywhere else.",
    ),
    "stage": Rule(
        "Stage alone",
        "A cascade ranks by the first stage that accepts and nothing more, as the paper describes "
        "it. Objects that tie are retrieved together.",
    ),
    "favourable": Rule(
        "Stage alone, positives first",
        "A cascade ranks by stage alone, and among objects that tie the positives go first. That "
        "uses the labels: a model that gives every object the same score gets 100.",
    ),
}
