"""The tour: a few steps on the live explorer, each of which brings in its own terms."""

from typing import Any

from optprec_core.explain.run import Run
from optprec_ui.notation import as_precision, counted
from optprec_ui.session.contract import TourStep

from .narration import line_word


def tour(run: Run) -> list[TourStep]:
    """Tell the tour of this run. A term is starred where it is explained."""
    last, first, line = len(run.stages) - 1, run.stages[0], line_word(run)
    turnable = line == "line" and bool(first.duals) and not first.collapsed
    outcome = (
        f"With these points and settings it finds no {line} at all."
        if first.collapsed
        else f"Stage 0 captures {run.sizes[0]:,} of {run.n_positives:,}."
    )
    combined = (
        f"The first stage that accepts a point fixes its place, so each new {line} only adds a "
        "block to the ranking. The positives in stage k's block are its *set*, Sₖ."
        if run.settings.combine == "cascade"
        else f"Here a point ranks by its mean distance to the {line} of every stage."
    )
    goes = "bears most" if run.settings.removal == "dual" else "frees the most positives"
    steps = [
        _step(
            "Say 10 of 1,000 scans show a tumour. A doctor cannot read them all, so we sort them, "
            "likeliest first. Each point is one such case: a circle is a *positive*, which we want "
            "to find, and a cross a *negative*.",
            "scatter",
        ),
        _step(
            "This is the *ranking*, best first. A circle's *precision* is the share of circles up "
            "to there. Its average over all circles is the *mean precision*, which is 1 when every "
            "circle comes before every cross.",
            "ranking",
        ),
        _step(
            f"The method works in *stages*. Stage 0 looks for a {line} that keeps every negative "
            f"out. What lies on its shaded side is *accepted*, and an accepted positive is "
            f"*captured*. {outcome}",
            "scatter",
        ),
        _step(
            f"Which {line}? Each positive should clear a band beside it, the *margin*. What it "
            "lacks for that is its *slack*. Slack has a cost, C for each unit, and so has a narrow "
            "margin. The cheapest wins, however many it captures.",
            "scatter",
            why="line",
        ),
        _step(
            (
                "Try it: turn the line either way. The cost never gets lower, even where more are "
                "captured. "
                + "The *anchor*, the arrow, rules out the grey turns. "
                * first.anchored
                if turnable
                else ""
            )
            + "Raise C, and slack gets dearer: the program then accepts a narrower margin, if that "
            "saves slack.",
            "why",
            why="line",
        ),
        _step(
            f"The positives with slack push on the {line}{', with their centre at ★' * turnable}. "
            f"The negatives that it rests on bear that load. The one that {goes} is *removed*: "
            f"later stages may accept it. {_first_removal(run)}",
            "scatter",
            why="line",
        ),
        _step(combined, "why", stage=last, why="ranking"),
    ]
    if unseen := run.steps[-1].held_out:
        figures = (unseen, run.steps[-1].training)
        held_out, training = (float(as_precision(each.mean_precision)) for each in figures)
        text = (
            "Figures on the *training* points are usually too high. The fit never saw these "
            f"*held-out* points. Their figure rests on "
            f"{counted(int(run.held_out.y.sum()), 'positive')}"
            + ", and here luck even puts it above the other" * (held_out > training)
            + ". The Dataset list has three examples of when the method pays."
        )
        steps.append(_step(text, "headline", stage=last, side=1))
    return steps


def _first_removal(run: Run) -> str:
    if (first := run.stages[0]).removed is None:
        return "This run ends at stage 0, which removes none."
    negative = f"negative {run.id(first.removed)}"
    if first.forced:
        return f"Stage 0 was told to remove {negative}."
    if first.collapsed or not first.duals:
        return f"At stage 0 none stands out, so a fixed rule picks {negative}."
    ahead = "ahead" if run.settings.removal == "dual" else "further"
    return f"Stage 0 removes {negative}. Choosing so, without looking {ahead}, is called *greedy*."


def _step(text: str, target: str, stage: int = 0, side: int = 0, why: Any = None) -> TourStep:
    return {"text": text, "target": target, "stage": stage, "side": side, "why": why}
