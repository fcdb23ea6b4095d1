"""The tour: a few steps on the live explorer, each of which brings in its own terms."""

from optprec_core.explain.run import Run
from optprec_ui.notation import as_precision, counted
from optprec_ui.session.contract import TourStep


def tour(run: Run, planar: bool) -> list[TourStep]:
    """Tell the tour of this run. A term is starred where it is explained."""
    last, first = len(run.stages) - 1, run.stages[0]
    line = "line" if planar and not run.feature_map else "boundary"
    has_red = not first.collapsed and bool(first.duals)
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
            f"A {line} cannot go past the negatives that it rests on{', which are red' * has_red}. "
            "So each stage gives up the one most in the way: it is *removed*, and may from then on "
            f"be ranked ahead of positives. That is the price. {_first_removal(run, has_red)}",
            ["scatter"],
        ),
        _step(
            (
                f"After that, stage 1 captures {counted(int(run.sizes[1]), 'more positive')}. "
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
        figures = (unseen, run.steps[-1].training)
        held_out, training = (float(as_precision(each.mean_precision)) for each in figures)
        steps.append(
            _step(
                "So far you saw the *training* points, which the stages were fitted to, so their "
                "figures are usually too high. These are the *held-out* points, which the fit "
                "never saw. Trust this figure, but mind its range: it rests on "
                f"{counted(int(run.held_out.y.sum()), 'positive')}"
                + ", and here luck even puts it above the other" * (held_out > training)
                + ".",
                ["headline"],
                stage=last,
                side=1,
            )
        )
    turn = (
        f"Now draw. Drag a {'red ' * has_red}cross in among the circles, and see what one negative "
        "can do. Then step through the stages with Next. Undo takes everything back."
        if planar
        else "Now step through the stages with Next. To draw, choose a dataset with two features."
    )
    return [*steps, {**_step(turn, ["scatter"]), "draw": planar}]


def _first_removal(run: Run, has_red: bool) -> str:
    if (first := run.stages[0]).removed is None:
        return "This run ends at stage 0, which removes none."
    ringed = f"the ringed one, negative {run.id(first.removed)}"
    if first.forced:
        return f"Stage 0 was told to remove {ringed}."
    if not has_red:
        return f"At stage 0 no negative stands out, so a fixed rule picks {ringed}."
    return f"Stage 0 removes {ringed}. Choosing so, without looking ahead, is called *greedy*."


def _step(text: str, targets: list[str], stage: int = 0, side: int = 0) -> TourStep:
    return {"text": text, "targets": targets, "stage": stage, "side": side, "draw": False}
