"""Our ensemble, to set beside a run or to take its place."""

from collections.abc import Callable

from ..arrays import Floats
from ..data.dataset import Dataset
from ..data.wild_cells import WildCellGuard
from ..estimators.ensemble import OptPrecEnsemble


def ensemble_scorer(training: Dataset) -> Callable[[Floats], Floats]:
    """Fit it with its defaults. It gives no warning of wild cells, since the run has one."""
    guarded = WildCellGuard.of(training.X, training.y)
    model = OptPrecEnsemble(random_state=0).fit(guarded(training.X), training.y)
    return lambda X: model.decision_function(guarded(X))
