"""The sentence that holds a stage against the best single line."""

from optprec_core.explain.best_line import BestLine
from optprec_core.explain.run import Run

from ..notation import counted, subscripted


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
