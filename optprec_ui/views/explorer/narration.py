"""What happened at a stage and why, in words."""

import math
from typing import NamedTuple

from optprec_core.cascade.stage import StopReason
from optprec_core.explain.groups import Group
from optprec_core.explain.run import Run
from optprec_core.explain.standing import Standing
from optprec_ui.limits import MAX_WORK_SECONDS
from optprec_ui.notation import as_precision, counted, hundredths, linked, short, subscripted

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


def count(n: int, noun: str, group: Group, k: int, side: int = 0, by_cut: bool = False) -> str:
    """Write the size of a group at stage k, with its noun if any, such that it can be clicked."""
    text = counted(n, noun) if noun else f"{n:,}"
    return linked(text, f"{group} {k} {side} {by_cut:d}") if n else text


def narrate(run: Run, k: int, told: str | None = None) -> Narration:
    """Tell stage k of a run. The summary is in plain words, and the beats add the symbols.

    `told` takes the place of what is said about the removal, or about the end of the run.
    """
    after = f"{_tied_line(run, k)}{_average(run, k)}{_fall(run, k)}"
    ending = told or _ending(run, k) + _in_all(run, k)
    detailed = told or _ending(run, k, with_dual=True)
    if run.stages[k].collapsed:
        collapse = _collapse(run, k)
        nothing = f"With w = 0 there is no line, and nothing is captured.{after}"
        return Narration(f"{collapse}{after} {ending}", (collapse, nothing, detailed))
    solve, (conjunction, capture) = _solve(run, k), _capture(run, k)
    name = f" ({subscripted('S', k)})" if run.sizes[k] else ""
    return Narration(
        f"{solve}{conjunction} {capture}.{after} {ending}",
        (f"{solve}.{_anchor(run, k)}", f"It {capture}{name}.{after}", detailed),
    )


def on_held_out(run: Run, k: int) -> str:
    """Tell what the stages up to k make of the held-out points, of which some are positive."""
    first, now = run.steps[0].held_out, run.steps[k].held_out
    assert first
    assert now
    assert now.listing
    n, found = int(run.held_out.y.sum()), now.listing.n_found
    model = f"stages 0 to {k} accept" if k else "stage 0 accepts"
    if k and run.settings.combine == "average":
        model = f"the average of stages 0 to {k} accepts"
    alarms, negatives = now.listing.n_accepted - found, len(run.held_out) - n
    told = (
        f"Of the points that the fit never saw, {model} {count(found, '', 'found', k, 1)} of "
        f"{count(n, 'positive', 'positives', k, 1)} and {count(alarms, '', 'alarms', k, 1)} of "
        f"{count(negatives, 'negative', 'negatives', k, 1)}.{_fall(run, k, held_out=True)}"
    )
    if not k or k + 1 < len(run.stages):
        return told
    return f"{told} In all, the later stages {_moved('held-out', first, now)}."


def algorithm(run: Run, k: int) -> tuple[str, str, str]:
    """The algorithm's three lines, as they apply at stage k."""
    stage = run.stages[k]
    if stage.removed is None:
        removal = "stop, and remove nothing"
    elif stage.forced:
        removal = "remove the negative that was chosen for it"
    elif stage.collapsed or stage.removed not in stage.duals:
        removal = "remove a negative by the tie rule, since none stands out"
    elif run.settings.removal == "gain":
        removal = "remove the negative that frees the most positives"
    else:
        removal = "remove the negative with the largest dual"
    program = "anchored program" if stage.anchored else "linear program"
    return (
        f"solve the {program} for {subscripted('w', k)}",
        f"capture the new positives it accepts: {subscripted('S', k)}",
        removal,
    )


def line_word(run: Run) -> str:
    """What to call a stage's boundary."""
    return "line" if len(run.stages[0].weights) == 2 and not run.feature_map else "boundary"


def _solve(run: Run, k: int) -> str:
    line, motion = line_word(run), run.steps[k].diagnosis.motion
    gone = run.stages[k - 1].removed
    if motion is None or gone is None:
        return f"The first {line} keeps every negative out"
    twin = run.steps[k - 1].diagnosis.twin
    if twin is not None and motion in ("stays", "slides") and gone in run.stages[k - 1].duals:
        return (
            f"Negative {run.id(twin)} sits on the very spot of {run.id(gone)}, so the {line} "
            + ("stays where it was" if motion == "stays" else "hardly moves")
        )
    return f"Without negative {run.id(gone)} {_MOTIONS[motion].format(line=line)}"


def _capture(run: Run, k: int) -> tuple[str, str]:
    stage = run.stages[k]
    n = len(stage.captured)
    if not stage.n_accepted:
        return ", but", "isolates no positive: in this direction a negative comes before them all"
    if not n:
        return " and", "captures nothing new"
    if k == 0:
        positives = count(run.n_positives, "positive", "positives", k)
        return " and", f"captures {count(n, '', 'captured', k)} of the {positives}"
    return " and", f"captures {count(n, 'more positive', 'captured', k)}"


def _average(run: Run, k: int) -> str:
    """What the average accepts, where that is the model. At stage 0 it is the line itself."""
    if run.settings.combine != "average" or not k:
        return ""
    found = count(round(run.steps[k].training.recall * run.n_positives), "", "found", k)
    positives = count(run.n_positives, "positive", "positives", k)
    return f" The average of the stages, which does the ranking, accepts {found} of {positives}."


def _tied_line(run: Run, k: int) -> str:
    if (fallback := run.stages[k].fallback) is None:
        return ""
    return (
        f" It has {count(fallback.n_on_line, 'negative', 'on_line', k)} on it, all tied, so "
        "logistic regression ranks what is not accepted."
    )


def _fall(run: Run, k: int, held_out: bool = False) -> str:
    before, now = (s.held_out if held_out else s.training for s in (run.steps[k - 1], run.steps[k]))
    if not (k and before and now) or hundredths(now.mean_precision) >= hundredths(
        before.mean_precision
    ):
        return ""
    yet = " all the same" if run.sizes[k] and not held_out else ""
    if not now.n_overtaken:
        return f" Mean precision falls{yet}, as positives that were tied come apart."
    cause = f"the new {line_word(run)} lets negatives"
    if run.stages[k].fallback or run.stages[k - 1].fallback:
        cause = "negatives now"
    return (
        f" Mean precision falls{yet}: {cause} overtake "
        f"{count(now.n_overtaken, 'positive', 'overtaken', k, int(held_out))} in the ranking."
    )


def _in_all(run: Run, k: int) -> str:
    """Sum the run up, at the last of several stages."""
    if not k or k + 1 < len(run.stages):
        return ""
    moved = _moved("training", run.steps[0].training, run.steps[k].training)
    gain = run.n_captured[k] - run.n_captured[0]
    won = count(gain, "more positive", "gained", k) if gain else "no more positives"
    bought = "" if run.settings.combine == "average" else f"won {won}, and "
    return f" In all, giving up {count(k, 'negative', 'removed', k)} {bought}{moved}."


def _moved(side: str, first: Standing, last: Standing) -> str:
    start, end = (as_precision(each.mean_precision) for each in (first, last))
    if start == end:
        return f"left {side} mean precision at {end}"
    return f"took {side} mean precision from {start} to {end}"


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
            f"a {line_word(run)}, which takes a C above {short(least_C)}."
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


def _ending(run: Run, k: int, with_dual: bool = False) -> str:
    stage, diagnosis = run.steps[k].stage, run.steps[k].diagnosis
    line = line_word(run)
    if stage.removed is None:
        return _stop(run)
    # The duals of a collapsed stage are one arbitrary choice of many.
    negative, dual = run.name(stage.removed), not stage.collapsed and stage.duals.get(stage.removed)
    size = f" (dual {short(dual)})" if dual and with_dual else ""
    if stage.forced:
        idle = "" if dual or stage.collapsed else f", though the {line} does not rest on it"
        return f"You chose negative {negative}{size} to be removed next{idle}."
    if not dual:
        return f"No negative stands out, so a fixed tie rule removes negative {negative} next."
    if stage.gains:
        return by_gain(run, k, size)
    if diagnosis.tied:
        return (
            f"Negative {negative} is one of several that hold the {line} back most{size}, "
            "and the tie rule removes it next."
        )
    return (
        f"Negative {negative} {'now ' if k else ''}holds the {line} back most{size}, so it "
        "is removed next."
    )


def by_gain(run: Run, k: int, remark: str = "") -> str:
    """Say why the rule of gain chose as it did among several. `remark` follows the name."""
    stage = run.stages[k]
    assert stage.gains
    assert stage.removed is not None
    name, most = f"{run.name(stage.removed)}{remark}", max(stage.gains.values())
    holding = f"{count(len(stage.gains), 'negative', 'supports', k)} that hold the {line_word(run)}"
    by_dual = f"so the dual decides: negative {name} is removed next"
    if not most:
        return f"None of the {holding} would free a positive, {by_dual}."
    if list(stage.gains.values()).count(most) > 1:
        return f"Of the {holding}, several would free the most positives, {by_dual}."
    return f"Of the {holding}, negative {name} would free the most positives, so it goes next."


def _stop(run: Run) -> str:
    left = run.n_positives - run.n_captured[-1]
    by_a_stage = " by one stage or another" if run.settings.combine == "average" else ""
    outcome = f"with {count(left, 'positive', 'uncaptured', len(run.stages) - 1)} not captured"
    outcome += " by any one stage" * bool(by_a_stage)
    if not run.n_captured[-1]:
        other = "another kernel width" if run.feature_map else "the RBF kernel"
        outcome = f"having captured nothing: try more stages, or {other}"
    match run.stages[-1].stop_reason:
        case StopReason.ALL_CAPTURED:
            return f"Every positive is captured{by_a_stage}, so the run stops."
        case StopReason.TARGET_RECALL:
            target = f"{run.settings.target_recall:.0%}"
            return f"The target of {target} is captured{by_a_stage}, so the run stops."
        case StopReason.MAX_STAGES:
            return f"The run stops at its limit of {counted(len(run.stages), 'stage')}, {outcome}."
        case StopReason.ONE_NEGATIVE_LEFT:
            return f"Only one negative is left, so the run stops, {outcome}."
    if run.timed_out:
        return f"The next stage was not solved in {MAX_WORK_SECONDS} s, so the run ends, {outcome}."
    return f"The fit was stopped here, {outcome}."
