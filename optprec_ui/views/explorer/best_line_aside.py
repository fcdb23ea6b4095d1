"""The sentence that holds a stage against the best single line."""

from optprec_core.explain.best_line import BestLine
from optprec_core.explain.run import Run
from optprec_ui.notation import counted, subscripted

from .narration import count


def against_best_line(run: Run, k: int, best: BestLine) -> str:
    """Hold stage k against the best that one line can do."""
    if not best.whole:
        return _in_subsample(run, k, best)
    most = best.most_accepted(k)
    inside = count(run.stages[k].n_accepted, "", "inside", k)
    told = (
        f"The best possible line past {counted(k, 'negative')} accepts "
        f"{counted(most, 'positive')}; {subscripted('w', k)} accepts {inside}."
    )
    # An average of the stages does not accept what they capture.
    if run.settings.combine == "cascade" and run.n_captured[k] > most:
        captured = count(run.n_captured[k], "", "found", k)
        told += f" The cascade has captured {captured}, more than any such line."
    return told + _higher_precision(run, k, best.direction.mean_precision)


def against_found_line(run: Run, k: int, figure: float) -> str:
    """Hold stage k against a line that has this mean precision in training."""
    return (
        f"The best line found has mean precision {figure:.3f}, and the run so far "
        f"{run.steps[k].training.mean_precision:.3f}. That line is not proven best."
    )


def _in_subsample(run: Run, k: int, best: BestLine) -> str:
    n_positives = int(best.data.y.sum())
    share = (len(best.data) - n_positives) / (len(run.training) - run.n_positives)
    scaled = round(k * share)
    return (
        f"In a subsample of {len(best.data):,} points, the best possible line past "
        f"{counted(scaled, 'negative')}{f' ({k:,} scaled to its size)' if scaled != k else ''} "
        f"accepts {best.most_accepted(scaled) / n_positives:.0%} of the positives; "
        f"{subscripted('w', k)} accepts {run.stages[k].n_accepted / run.n_positives:.0%} of all."
    )


def _higher_precision(run: Run, k: int, untied: float) -> str:
    ours = run.steps[k].training.mean_precision
    if round(ours, 3) <= round(untied, 3):
        return ""
    n_lines = sum(not stage.collapsed for stage in run.stages[: k + 1])
    ranks_as_a_line = not run.feature_map and (n_lines <= 1 or run.settings.combine == "average")
    return (
        f" Mean precision is {ours:.3f}, above the {untied:.3f} of the best line that ties no "
        f"points{', because points tie here' if ranks_as_a_line else ''}."
    )
