"""The sentence of the mode Why?: who pushes, who bears the load, and so which negative goes."""

import math

from optprec_core.explain.reasons import Reason
from optprec_core.explain.run import Run
from optprec_ui.notation import percent, short

from .narration import by_gain, count, line_word


def why_sentence(run: Run, k: int, reason: Reason, starred: bool) -> str:
    """Say why stage k ends as it does. `starred` tells whether the centre is drawn."""
    if run.stages[k].collapsed:
        return f"{_no_line(run, k, starred)} {_without_a_load(run, k)}"
    line = line_word(run)
    if not reason.balance.shares:
        return (
            f"Every positive has cleared the margin, so nothing pushes: the anchor alone holds the "
            f"{line}. {_without_a_load(run, k)}"
        )
    pushing = reason.balance.pushes.keys()
    on_edge = len(pushing & set(run.stages[k].solution.on_margin.tolist()))
    push = f"{_who(len(pushing) - on_edge, on_edge, k)} the {line} towards the negatives."
    anchor = " The anchor keeps the margin from growing wider." * _anchor_binds(run, k)
    return f"{push}{anchor} {_load(run, k, reason, starred)}"


def is_lopsided(run: Run, k: int, reason: Reason) -> bool:
    """Whether two supports balance so far from the centre that the nearer does not bear more."""
    strongest = run.stages[k].solution.strongest
    return (
        len(reason.balance.shares) == 2 and len(strongest) == 1 and reason.nearest != strongest[0]
    )


def _who(n_short: int, n_on_edge: int, k: int) -> str:
    """Those on the margin's edge push too, but have no slack line to show for it."""
    pushing = "It pushes" if n_short + n_on_edge == 1 else "They push"
    edge = f"{'is' if n_on_edge == 1 else 'are'} on"
    if not n_short:
        return (
            f"{count(n_on_edge, 'positive', 'on_edge', k)} {edge} the edge of the margin. {pushing}"
        )
    more = f", and {count(n_on_edge, '', 'on_edge', k)} {edge} its edge" * bool(n_on_edge)
    verb = "has" if n_short == 1 else "have"
    return (
        f"{count(n_short, 'positive', 'short', k)} {verb} not cleared the margin{more}. {pushing}"
    )


def _load(run: Run, k: int, reason: Reason, starred: bool) -> str:
    stage, shares = run.stages[k], reason.balance.shares
    strongest = stage.solution.strongest.tolist()
    row = max(strongest, key=lambda each: each == stage.removed)
    name, share = run.name(row), percent(shares[row])
    if len(shares) == 1:
        told = f"The {line_word(run)} rests on negative {name} alone, which bears the whole load"
    elif len(strongest) > 1:
        several = count(len(strongest), "", "strongest", k)
        told = f"Negative {name} is one of {several} that bear the most, {share} each"
    elif len(shares) > 2 or not starred:
        told = (
            f"The {line_word(run)} rests on {count(len(shares), 'negative', 'supports', k)}. "
            f"Negative {name} bears the most, {share}"
        )
    elif is_lopsided(run, k, reason):
        pull = "the anchor" if _anchor_binds(run, k) else "the cost of the margin"
        told = (
            f"Their push is centred at ★, but {pull} moves the balance to ■. Negative {name} is "
            f"nearer to ■, so it bears more, {share}"
        )
    else:
        told = (
            f"Their push is centred at ★. Negative {name} is nearer to ★, so it bears more, {share}"
        )
    if stage.removed is None:
        return f"{told}, but the run ends here."
    if stage.gains:
        return f"{told}. The rule here is gain. {by_gain(run, k)}"
    if stage.removed != row:
        own = percent(shares.get(stage.removed, 0))
        return f"{told}. But this order removes {run.name(stage.removed)}, which bears {own}."
    by_rule = ", by the tie rule" * (len(strongest) > 1 and not stage.forced)
    return f"{told}, and is removed next{by_rule}."


def _anchor_binds(run: Run, k: int) -> bool:
    return run.stages[k].solution.anchor_dual > 1e-9 * min(run.settings.C, 1)


def _no_line(run: Run, k: int, starred: bool) -> str:
    line, least_C = line_word(run), run.steps[k].diagnosis.least_C or math.inf
    if math.isfinite(least_C):
        return (
            f"At C = {short(run.settings.C)} the positives push too weakly to pay for a margin, so "
            f"no {line} at all is cheapest."
        )
    return (
        f"Every positive pushes, but their centre{' ★' * starred} lies among the negatives, where "
        f"no {line} can reach it. So no {line} at all is cheapest."
    )


def _without_a_load(run: Run, k: int) -> str:
    stage = run.stages[k]
    if stage.removed is None:
        return "The run ends here."
    who = "this order" if stage.forced else "a fixed tie rule"
    return f"No negative stands out, and {who} removes {run.name(stage.removed)} next."
