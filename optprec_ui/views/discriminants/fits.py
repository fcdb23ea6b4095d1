"""The page's long work."""

from optprec_core.data.bundled import load_bundled
from optprec_core.discriminants.experiment import Experiment, experiment_fits
from optprec_core.discriminants.lineup import Lineup, Options
from optprec_core.discriminants.reconstruction import Figure, layout
from optprec_ui.scene.model import Points
from optprec_ui.session.work import Progress, Work


def fit_lineup(source: Points | Figure, options: Options) -> Work[Lineup]:
    """Fit the four settings to the training points, or to one of the text's figures as drawn."""
    yield Progress(0, "Fitting the four lines")
    if isinstance(source, Points):
        return Lineup.of(source.training, options)
    return Lineup.of(layout(source), options, standardise=False)


def fit_experiment(source: Points | str, alpha: float) -> Work[Experiment]:
    """Cross-validate on all the points, or on the bundled dataset of this name."""
    yield Progress(0, "Cross-validating")
    data = source.data if isinstance(source, Points) else load_bundled(source)
    for share, experiment in experiment_fits(data, alpha):
        yield Progress(share, "Cross-validating", experiment)
    assert experiment
    return experiment
