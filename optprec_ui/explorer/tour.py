"""The tour: a few steps on the live explorer, each of which brings in its own terms."""

from optprec_core.explain.run import Run

from ..contract import TourStep
from ..notation import counted


def tour(run: Run, planar: bool) -> list[TourStep]:
    """Tell the tour of this run. A term is starred where it is explained."""
    last, first = len(run.stages) - 1, run.stages[0]
    line = "line" if planar and not run.feature_map else "boundary"
    cascade = run.settings.combine == "cascade"
    steps = [
        _step(
            "Say 10 of 1,000 scans show a tumour. Calling every scan healthy is 99% accurate, and "
            "finds nothing. So we sort the scans instead, likeliest first. Here each point is one "
            "such case: a circle is a *positive*, which we want to find, and a cross a *negative*.",
            ["scatter"],
        ),
        _step(
            "This is the *ranking*: the same points, best first. Point at a circle. Its "
            "*precision* is the share of circles up to there. The average over all circles is the "
            "*mean precision*, which is 1 when every circle comes before every cross.",
            ["ranking", "headline"],
        ),
        _step(
            f"The method works in *stages*. Stage 0 looks for a {line} that keeps every negative "
            "out. What lies on its shaded side is *accepted*, and heads the ranking. An accepted "
            "positive is *captured*, and fills with colour. "
            + (
                f"With these points and settings it finds no {line} at all."
                if first.collapsed
                else f"Stage 0 captures {run.sizes[0]:,} of {run.n_positives:,}."
            ),
            ["scatter"],
        ),
        _step(
            f"A {line} cannot go past the negatives that it rests on, which are red. So each stage "
            "gives up the one most in the way: it is *removed*, and may from then on be ranked "
            "ahead of positives. That is the price. "
            + (
                "This run needs no removal, or allows none."
                if first.removed is None
                else f"Stage 0 removes the ringed one, negative {run.id(first.removed)}. "
                "Choosing so, without looking ahead, is called *greedy*."
                if not first.forced
                else f"At stage 0 you chose the ringed one, negative {run.id(first.removed)}."
            ),
            ["scatter"],
        ),
        _step(
            (
                "Here is what that bought: stage 1 captures "
                f"{counted(int(run.sizes[1]), 'more positive')}. "
                if last
                else ""
            )
            + "The positives that stage k is the first to capture are its *set*, Sₖ, and share a "
            "colour everywhere. The bars show how large each set is.",
            ["sizes", "ranking"],
            stage=min(last, 1),
        ),
        _step(
            "This is the last stage. *Recall* is the share of all positives found so far. The "
            "curve follows the precision as you go down the ranking and recall grows. The area "
            "under it is the mean precision"
            + (
                ", and each set colours its share. The least that those shares can add up to is "
                "the *guaranteed part*."
                if cascade
                else "."
            ),
            ["curve"],
            stage=last,
        ),
    ]
    if unseen := run.steps[-1].held_out:
        lucky = unseen.mean_precision > run.steps[-1].training.mean_precision
        steps.append(
            _step(
                "So far you saw the *training* points, which the stages were fitted to, so their "
                "figures tend to flatter. These are the *held-out* points, which the fit never "
                "saw. Trust this figure, but mind its range: it rests on "
                f"{counted(int(run.held_out.y.sum()), 'positive')}"
                + (", and here luck even puts it above the other." if lucky else "."),
                ["headline"],
                stage=last,
                side=1,
            )
        )
    turn = (
        "Now draw. Drag a red cross in among the circles, and see what one negative can do. Then "
        "step through the stages with Next. Undo takes everything back."
        if planar
        else "Now step through the stages with Next. To draw, choose a dataset with two features."
    )
    return [*steps, {**_step(turn, ["scatter"]), "draw": planar}]


def _step(text: str, targets: list[str], stage: int = 0, side: int = 0) -> TourStep:
    return {"text": text, "targets": targets, "stage": stage, "side": side, "draw": False}
