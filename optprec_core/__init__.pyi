from .cascade.certificate import certify as certify
from .cascade.loop import run_cascade as run_cascade
from .cascade.orders.result import BestRemovals as BestRemovals
from .cascade.orders.search import best_removals as best_removals
from .cascade.orders.search import search_removals as search_removals
from .cascade.scoring import guaranteed_precision as guaranteed_precision
from .cascade.stage import Stage as Stage
from .cascade.stage import StopReason as StopReason
from .data.dataset import Dataset as Dataset
from .discriminants.estimator import LinearDiscriminant as LinearDiscriminant
from .discriminants.estimator import NoLineWarning as NoLineWarning
from .estimators.base import CascadeWarning as CascadeWarning
from .estimators.classifier import OptPrecClassifier as OptPrecClassifier
from .estimators.ensemble import OptPrecEnsemble as OptPrecEnsemble
from .population import population_mean_precision as population_mean_precision
from .ranking.cut import Cut as Cut
from .ranking.cut import counts_at as counts_at
from .ranking.paired import compare_rankings as compare_rankings
from .ranking.precision import Ranking as Ranking
from .ranking.precision import decompose as decompose
from .ranking.precision import mean_precision as mean_precision
from .ranking.precision import precision_recall_curve as precision_recall_curve
from .reading import AmbiguousFileError as AmbiguousFileError
from .reading import read_dataset as read_dataset
from .solver.highs import SolverError as SolverError
from .sweep import best_direction as best_direction

__version__: str
