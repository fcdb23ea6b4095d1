"""What is said about each of the core's goals. It must hold on any teacher's scene."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from optprec_core.explain.challenges import HIGH_AUC, LOW_PRECISION, Outcome
from optprec_ui.notation import counted, short

_CASCADE = {"combine": "cascade"}
_LINES = {"combine": "cascade", "kernel": "linear"}


class GoalText(NamedTuple):
    """A goal in words, the drawing tools that it offers, and the settings that it needs."""

    name: str
    task: str
    hint: str
    lesson: str
    status: Callable[[Outcome], str]
    tools: tuple[str, ...] = ()
    settings: Mapping[str, Any] = _CASCADE


def _guessed(outcome: Outcome) -> str:
    if outcome.met:
        return f"Right: its dual, {short(outcome.value)}, is the largest."
    if outcome.value:
        return "The line rests on that one, but another holds it back more. Try again."
    return "The line does not rest on that one, so removing it would hardly help. Try again."


GOAL_TEXTS = {
    "predict": GoalText(
        "Predict the next removal",
        "Click the negative that the algorithm removes next.",
        "Only the red crosses hold the line. Picture it as a beam, which the circles behind it "
        "push against them: which cross bears the most load?",
        "A negative's dual measures how much it holds the line back, and the largest dual goes. "
        "A negative that the line does not rest on has dual 0, however threatening it looks.",
        _guessed,
    ),
    "ruin": GoalText(
        "Ruin stage 0",
        "Move one negative, so that stage 0 captures fewer than half of the positives.",
        "Stage 0 may let in no negative at all. Where must a cross lie, for every line that keeps "
        "it out to keep most circles out too?",
        "One negative can decide a whole stage, since no stage may accept a negative that remains. "
        "That is why the cascade gives such negatives up, one at a time.",
        lambda o: f"Stage 0 captures {o.value:,}; the goal is at most {o.target:,}.",
        ("Move",),
    ),
    "one_stage": GoalText(
        "Do it in one stage",
        "Change the settings, so that stage 0 captures every positive.",
        "If no straight line can part the classes, look under Settings for a way to bend it.",
        "Stage 0 can capture everything only if one boundary parts the classes. A kernel bends the "
        "boundary, while the algorithm stays as it is.",
        lambda o: f"Stage 0 captures {o.value:,} of {counted(int(o.target), 'positive')}.",
    ),
    "collapse": GoalText(
        "Make the paper's program collapse",
        "Add at most two negatives, so that stage 0 of the paper's program finds no line at all.",
        "Think of a rubber band round all the negatives. Stretch it over the positives' mean.",
        "Once the positives' mean lies in or near the negatives' convex hull, no line is cheaper "
        "than none, and w = 0. The anchor, our one addition to the program, forbids that answer.",
        lambda o: "Stage 0 has no line." if o.met else "Stage 0 still has a line.",
        ("Add", "Move", "Negative"),
        {**_LINES, "anchor": False},
    ),
    "beat_greedy": GoalText(
        "Beat greedy",
        "Click other negatives to remove, at any stage, and beat the algorithm's guaranteed part: "
        "the mean precision that its captures are sure of.",
        "Step through the run, and look for stages in a row that capture nothing. Before those, "
        "is there a red cross with many circles right behind it?",
        "The negative most in the way promises the steepest gain for a small move, not the most "
        "positives after the whole one. So the greedy order need not be the best.",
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
        "few crosses in the way, so that later stages have to turn.",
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
        "Where a line rests on red crosses, only those are worth removing. Early captures count "
        "most, and one change to the greedy order may not be enough.",
        "Orders that have removed the same negatives share one line, so a search can try them all "
        "with few programs. The best order in training is often no better on new points.",
        lambda o: f"Guaranteed part: yours {o.value:.3f}; the goal is {o.target:.3f}.",
    ),
}
