"""The page's long work."""

from optprec_core.data.bundled import load_bundled
from optprec_core.discriminants.experiment import Experiment, experiment_fits
from optprec_core.discriminants.lineup import Budget, Lineup, Options
from optprec_core.discriminants.reconstruction import Figure, layout
from optprec_ui.limits import MAX_DRAGGED_FIT
from optprec_ui.scene.model import Points
from optprec_ui.session.work import Progress, Work

_BUDGET = Budget(**MAX_DRAGGED_FIT)


def fit_lineup(source: Points | Figure, options: Options) -> Work[Lineup]:
    """Fit the four settings to the training points, or to one of the text's figures as drawn."""
    yield Progress(0, "Fitting the four lines")
    if isinstance(source, Points):
        return Lineup.of(source.training, options, budget=_BUDGET)
    return Lineup.of(layout(source), options, standardise=False)


def fit_experiment(source: Points | str, alpha: float) -> Work[Experiment]:
    """Cross-validate on all the points, or on the bundled dataset of this name."""
    data = source.data if isinstance(source, Points) else load_bundled(source)
    fits, share = experiment_fits(data, alpha, _BUDGET), 0.0
    while True:
        yield Progress(share, "Cross-validating")
        try:
            share = next(fits)
        except StopIteration as end:
            experiment: Experiment = end.value
            return experiment
