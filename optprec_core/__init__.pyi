from .cascade import run_cascade as run_cascade
from .certificate import certify as certify
from .choices import BestRemovals as BestRemovals
from .classifier import OptPrecClassifier as OptPrecClassifier
from .cut import Cut as Cut
from .cut import counts_at as counts_at
from .dataset import Dataset as Dataset
from .discriminants import LinearDiscriminant as LinearDiscriminant
from .discriminants import NoLineWarning as NoLineWarning
from .ensemble import OptPrecEnsemble as OptPrecEnsemble
from .estimator import CascadeWarning as CascadeWarning
from .paired import compare_rankings as compare_rankings
from .population import population_mean_precision as population_mean_precision
from .program import SolverError as SolverError
from .ranking import Ranking as Ranking
from .ranking import decompose as decompose
from .ranking import mean_precision as mean_precision
from .ranking import precision_recall_curve as precision_recall_curve
from .reading import AmbiguousFileError as AmbiguousFileError
from .reading import read_dataset as read_dataset
from .removals import best_removals as best_removals
from .removals import search_removals as search_removals
from .scoring import guaranteed_precision as guaranteed_precision
from .stage import Stage as Stage
from .stage import StopReason as StopReason
from .sweep import best_direction as best_direction

__version__: str
