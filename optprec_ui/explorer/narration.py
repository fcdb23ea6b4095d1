"""What happened at a stage and why, in words."""

import math
from typing import NamedTuple

from optprec_core.explain.best_line import BestLine
from optprec_core.explain.run import Run
from optprec_core.stage import StopReason

from ..limits import MAX_WORK_SECONDS
from ..notation import counted, short, subscripted

_MOTIONS = {
    "appears": "a {line} appears",
    "stays": "the {line} stays where it was",
    "slides": "the {line} slides",
    "turns": "the {line} shifts",
    "clockwise": "the {line} swings clockwise",
    "anticlockwise": "the {line} swings anticlockwise",
}


class Narration(NamedTuple):
    """A stage told whole, and told as its three beats: solve, capture, remove."""

    summary: str
    beats: tuple[str, str, str]


def narrate(run: Run, k: int) -> Narration:
    """Tell stage k of a run."""
    stage, ending = run.stages[k], _ending(run, k)
    if stage.collapsed:
        collapse = _collapse(run, k)
        nothing = "With w = 0 there is no line, and nothing is captured."
        return Narration(f"{collapse} {ending}", (collapse, nothing, ending))
    solve, (conjunction, capture), anchor = _solve(run, k), _capture(run, k), _anchor(run, k)
    return Narration(
        f"{solve}{conjunction} {capture}.{anchor} {ending}",
        (f"{solve}.{anchor}", f"It {capture}.", ending),
    )


def algorithm(run: Run, k: int) -> tuple[str, str, str]:
    """The algorithm's three lines, as they apply at stage k."""
    stage = run.stages[k]
    if stage.removed is None:
        removal = "stop, and remove nothing"
    elif stage.forced:
        removal = "remove the negative that you chose"
    elif stage.collapsed or stage.removed not in stage.duals:
        removal = "remove the negative furthest towards the positives"
    else:
        removal = "remove the negative with the largest dual"
    program = "anchored program" if stage.anchored else "linear program"
    return (
        f"solve the {program} for {subscripted('w', k)}",
        f"capture the new positives it accepts: {subscripted('S', k)}",
        removal,
    )


def against_best_line(run: Run, k: int, best: BestLine) -> str:
    """Hold stage k against the best that any one line can do."""
    most, level = best.most_accepted(k), best.direction.mean_precision
    past = f"past {counted(k, 'negative')}"
    if not best.whole:
        return (
            f"In a subsample of {len(best.data):,} points, the best possible line {past} accepts "
            f"{most:,} of {counted(int(best.data.y.sum()), 'positive')}."
        )
    told = (
        f"The best possible line {past} accepts {counted(most, 'positive')}; "
        f"{subscripted('w', k)} accepts {run.stages[k].n_accepted:,}."
    )
    ours = run.steps[k].training.mean_precision
    wins = [f"{run.n_captured[k]:,} captured"] * (run.n_captured[k] > most)
    wins += [f"mean precision {ours:.3f} against {level:.3f}"] * (ours > level + 1e-9)
    return f"{told} The cascade beats any one line: {', '.join(wins)}." if wins else told


def _line(run: Run) -> str:
    return "line" if len(run.stages[0].weights) == 2 and not run.feature_map else "boundary"


def _solve(run: Run, k: int) -> str:
    line, motion = _line(run), run.steps[k].diagnosis.motion
    gone = run.stages[k - 1].removed
    if motion is None or gone is None:
        return f"The first {line}, w₀, keeps every negative out"
    twin = run.steps[k - 1].diagnosis.twin
    if twin is not None and motion in ("stays", "slides") and gone in run.stages[k - 1].duals:
        return (
            f"Negative {run.id(twin)} sits on the very spot of {run.id(gone)}, so the {line} "
            + ("stays where it was" if motion == "stays" else "hardly moves")
        )
    return f"Without negative {run.id(gone)} {_MOTIONS[motion].format(line=line)}"


def _capture(run: Run, k: int) -> tuple[str, str]:
    stage, name = run.stages[k], subscripted("S", k)
    n = len(stage.captured)
    if not stage.n_accepted:
        return ", but", "isolates no positive: in this direction a negative comes before them all"
    if not n:
        return " and", "captures nothing new"
    if k == 0:
        noun = "training positive" if len(run.held_out) else "positive"
        return " and", f"captures {n:,} of the {counted(run.n_positives, noun)} ({name})"
    return " and", f"captures {counted(n, 'more positive')} ({name})"


def _anchor(run: Run, k: int) -> str:
    stage = run.stages[k]
    if stage.centres == "medians":
        return " This is a second try, aimed by the classes' medians instead of their means."
    if stage.solution.anchor_dual > 1e-9:
        return " The anchor is holding: it makes w tell the two classes' means apart."
    return ""


def _collapse(run: Run, k: int) -> str:
    least_C = run.steps[k].diagnosis.least_C or math.inf
    if math.isfinite(least_C):
        return (
            f"The program collapses to w = 0: C = {short(run.settings.C)} is too small to pay for "
            f"a {_line(run)}, which takes a C above {short(least_C)}."
        )
    if run.settings.anchor:
        return (
            "The program collapses to w = 0: the two classes have the same mean, so the anchor "
            "has no direction."
        )
    return (
        "The program collapses to w = 0, whatever C: the positives' mean lies inside the convex "
        "hull of the remaining negatives. The anchored program avoids this."
    )


def _ending(run: Run, k: int) -> str:
    stage, diagnosis = run.steps[k].stage, run.steps[k].diagnosis
    if stage.removed is None:
        return _stop(run)
    negative, dual = run.id(stage.removed), stage.duals.get(stage.removed)
    if stage.forced:
        holds = f"dual {short(dual)}" if dual else "which holds nothing back"
        return f"You chose negative {negative} ({holds}) to go next."
    if stage.collapsed or dual is None:
        return f"Negative {negative}, the furthest towards the positives, goes next."
    if diagnosis.tied:
        return (
            f"Negative {negative} shares the largest dual ({short(dual)}), and goes next by the "
            "tie rule."
        )
    return (
        f"Negative {negative} {'now ' if k else ''}holds the {_line(run)} back most "
        f"(dual {short(dual)}), so it goes next."
    )


def _stop(run: Run) -> str:
    left = run.n_positives - run.n_captured[-1]
    outcome = f"with {counted(left, 'positive')} not captured"
    if not run.n_captured[-1]:
        other = "another kernel width" if run.feature_map else "the RBF kernel"
        outcome = f"having captured nothing: try more stages, or {other}"
    match run.stages[-1].stop_reason:
        case StopReason.ALL_CAPTURED:
            return "Every positive is captured, so the run stops."
        case StopReason.TARGET_RECALL:
            target = f"{run.settings.target_recall:.0%}"
            return f"That reaches the target recall of {target}, so the run stops."
        case StopReason.MAX_STAGES:
            return f"The run stops at its limit of {counted(len(run.stages), 'stage')}, {outcome}."
        case StopReason.ONE_NEGATIVE_LEFT:
            return f"Only one negative is left, so the run stops, {outcome}."
    if run.timed_out:
        return f"The next stage was not solved in {MAX_WORK_SECONDS} s, so the run ends, {outcome}."
    return f"The fit was stopped here, {outcome}."
