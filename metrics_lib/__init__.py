"""The course's calculations, on NumPy. Start reading at `counts.py`."""

from typing import TYPE_CHECKING, Any

from ._checks.undefined import UndefinedMetricWarning
from .agreement import (
    accuracy_score,
    balanced_accuracy_score,
    cohen_kappa_score,
    hamming_loss,
    matthews_corrcoef,
)
from .areas import average_precision_score, interpolated_pr_auc, roc_auc_score
from .calibration import brier_score_loss, expected_calibration_error, log_loss, reliability_curve
from .classification import f1_score, fbeta_score, jaccard_score, precision_score, recall_score
from .clustering import (
    calinski_harabasz_score,
    davies_bouldin_score,
    silhouette_samples,
    silhouette_score,
)
from .counting import binary_counts, confusion_matrix
from .counts import Counts
from .curves import Sweep, precision_recall_curve, roc_curve, sweep
from .fairness import (
    demographic_parity_difference,
    equal_opportunity_difference,
    equalized_odds_difference,
    group_counts,
    predictive_parity_difference,
)
from .ranking import (
    dcg_score,
    hit_rate,
    mean_average_precision,
    mean_reciprocal_rank,
    ndcg_score,
    precision_at_k,
    recall_at_k,
)
from .regression import (
    adjusted_r2,
    mean_absolute_error,
    mean_absolute_percentage_error,
    mean_squared_error,
    r2_score,
    root_mean_squared_error,
)
from .summary import classification_report
from .targets import threshold_for_precision, threshold_for_recall
from .thresholds import (
    OperatingPoint,
    net_benefit,
    threshold_for_capacity,
    threshold_for_cost,
    threshold_for_fbeta,
)
from .uncertainty.bootstrap import bootstrap_difference, bootstrap_interval
from .uncertainty.delong import delong_interval, delong_test
from .uncertainty.intervals import Interval, IntervalWarning, wilson_interval
from .uncertainty.means import mean_interval

if TYPE_CHECKING:
    from .reader import read_predictions

# Every function and class imported above, and the one below.
__all__ = [
    name for name, thing in vars().items() if getattr(thing, "__module__", "").startswith(__name__)
]
__all__ += ["read_predictions"]


def __getattr__(name: str) -> Any:
    """The file reader is slow to import, so it loads on first use."""
    if name != "read_predictions":
        raise AttributeError(f"module 'metrics_lib' has no attribute {name!r}")
    from .reader import read_predictions

    return read_predictions
