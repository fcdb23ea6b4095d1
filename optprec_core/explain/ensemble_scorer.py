"""Our ensemble, to set beside a run or to take its place."""

from collections.abc import Callable

from ..arrays import Floats
from ..dataset import Dataset
from ..ensemble import OptPrecEnsemble
from ..taming import Taming


def ensemble_scorer(training: Dataset) -> Callable[[Floats], Floats]:
    """Fit it with its defaults. It gives no warning of wild cells, since the run has one."""
    tamed = Taming.of(training.X, training.y)
    model = OptPrecEnsemble(random_state=0).fit(tamed(training.X), training.y)
    return lambda X: model.decision_function(tamed(X))
