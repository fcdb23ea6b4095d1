"""What is said about each of the core's goals. It must hold on any teacher's scene."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from optprec_core.explain.challenges import HIGH_AUC, LOW_PRECISION, Outcome
from optprec_core.explain.quiz import SETTINGS, STREAK
from optprec_ui.notation import counted, percent

_CASCADE = {"combine": "cascade", "removal": "dual"}
_LINES = {**_CASCADE, "kernel": "linear"}


class GoalText(NamedTuple):
    """A goal in words, the drawing tools that it offers, and the settings that it needs.

    With `forces` the scatter shows the margin and the slacks.
    """

    name: str
    task: str
    hint: str
    lesson: str
    status: Callable[[Outcome], str]
    tools: tuple[str, ...] = ()
    settings: Mapping[str, Any] = _CASCADE
    forces: bool = False


_BEAM = (
    "The line rests on its supports, the red crosses. Each circle with a slack line pushes on it "
    "equally hard. Where is the middle of those circles, and which support is nearer to it?"
)
_LOAD = (
    "The line rests on its supports like a beam, and the one with the largest load is removed. "
    "In the linear program, that load is called the dual."
)


def _why_not(share: float) -> str:
    if share:
        return f"It bears only {percent(share)} of the load, and another bears more."
    return "The line does not rest on it, so it bears nothing."


def _guessed(outcome: Outcome) -> str:
    if outcome.met:
        return f"Right: it bears {percent(outcome.value)} of the load, and none bears more."
    return f"{_why_not(outcome.value)} Try again."


def _in_a_row(outcome: Outcome) -> str:
    if outcome.value:
        return f"Right: {outcome.value} of {STREAK} in a row."
    return f"Wrong. {_why_not(outcome.target)} The count starts again."


GOAL_TEXTS = {
    "predict": GoalText(
        "Predict the next removal",
        "Click the negative that the algorithm removes next.",
        _BEAM,
        _LOAD,
        _guessed,
        forces=True,
    ),
    "predict_five": GoalText(
        "Predict five removals",
        "Click the negative that goes first, on five fresh samples in a row.",
        _BEAM,
        _LOAD,
        _in_a_row,
        settings=asdict(SETTINGS),
        forces=True,
    ),
    "shift_load": GoalText(
        "Make the other one go",
        "Move one positive, so that stage 0 removes the other red cross.",
        "The support (a red cross) that is nearer to the star bears more. The star is the middle "
        "of the circles with a slack line, so move such a circle far along the line.",
        "The positives decide which negative goes, by where they push. One that has cleared the "
        "margin does not push at all, so moving it about changes little.",
        lambda o: (
            f"Negative {o.target} bears {percent(o.value)} of the load at stage 0."
            + " But the run ends there, so nothing is removed." * (o.value > 0.51 and not o.met)
        ),
        ("Move",),
        _LINES,
        forces=True,
    ),
    "ruin": GoalText(
        "Ruin stage 0",
        "Move one negative, so that stage 0 captures fewer than half of the positives.",
        "Stage 0 must keep every negative out. Put a cross where no line can keep it out without "
        "keeping most circles out too.",
        "One negative can decide a whole stage, since no stage may accept a negative that remains. "
        "That is why the cascade removes such negatives, one at a time.",
        lambda o: f"Stage 0 captures {o.value:,}; the goal is at most {o.target:,}.",
        ("Move",),
    ),
    "one_stage": GoalText(
        "Do it in one stage",
        "Change the settings, so that stage 0 captures every positive.",
        "If no straight line can separate the classes, look under Settings for a way to bend it.",
        "Stage 0 can capture everything only if one boundary separates the classes. A kernel bends "
        "the boundary, while the algorithm stays as it is.",
        lambda o: f"Stage 0 captures {o.value:,} of {counted(int(o.target), 'positive')}.",
    ),
    "collapse": GoalText(
        "Make the paper's program collapse",
        "Add at most two negatives, so that stage 0 of the paper's program finds no line at all.",
        "Think of a rubber band round all the negatives. Stretch it over the positives' mean.",
        "Once the positives' mean lies in or near the negatives' convex hull, it is cheapest to "
        "have no line, so w = 0. The anchor, our extra constraint, forbids that answer.",
        lambda o: "Stage 0 has no line." if o.met else "Stage 0 still has a line.",
        ("Add", "Move", "Negative"),
        {**_LINES, "anchor": False},
    ),
    "beat_greedy": GoalText(
        "Beat greedy",
        "Click other negatives to remove, at any stage, and beat the algorithm's guaranteed part: "
        "the mean precision that its captures are sure of.",
        "Step through the run, and look for stages in a row that capture nothing. Before those, "
        "is there a support (a red cross) with many circles right behind it?",
        "A negative's load tells what a small move of it would gain, and not how many "
        "positives its removal frees. So the greedy order is not always the best.",
        lambda o: f"Guaranteed part: yours {o.value:.3f}, greedy's {o.target:.3f}.",
    ),
    "fool_auc": GoalText(
        "A high AUC with a low mean precision",
        f"Add at most 40 negatives, so that the ranking has an AUC of at least {HIGH_AUC} and a "
        f"mean precision of at most {LOW_PRECISION}. The AUC is the share of positive-negative "
        "pairs in the right order.",
        "A few crosses at the top of the list spoil few pairs, but every positive's precision.",
        "The AUC weighs a misplaced negative against all the other negatives, and mean precision "
        "weighs it against the positives. Where positives are rare, a good AUC says little about "
        "the top of the list.",
        lambda o: f"AUC {o.target:.3f}, mean precision {o.value:.3f}.",
        ("Add", "Spray", "Move", "Negative"),
    ),
    "beat_lines": GoalText(
        "Beat every single line",
        "Draw until the stages together reach a higher mean precision than any single line.",
        "One line ranks in one direction only. Put positives on two sides of the negatives, with a "
        "few crosses among them, so that later stages have to turn.",
        "The cascade accepts what any stage accepts, and that region can have corners. So it "
        "can rank better than the best line, which was found by trying every direction that ties "
        "no points.",
        lambda o: f"Mean precision: the stages {o.value:.3f}, the best line {o.target:.3f}.",
        ("Add", "Spray", "Move", "Erase", "Flip", "Positive", "Negative"),
        _LINES,
    ),
    "best_order": GoalText(
        "Reach the best order",
        "Choose the removals so that the guaranteed part is as high as our search can get it.",
        "Only the supports, the red crosses, are worth removing, if there are any. Early captures "
        "count most, and one change to the greedy order may not be enough.",
        "Orders that have removed the same negatives share one line, so a search can try them all "
        "with few programs. The best order in training is often no better on new points.",
        lambda o: f"Guaranteed part: yours {o.value:.3f}; the goal is {o.target:.3f}.",
    ),
}
