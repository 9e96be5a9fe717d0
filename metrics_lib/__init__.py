"""The course's calculations, on NumPy. Start reading at `counts.py`."""

from typing import TYPE_CHECKING, Any

# `name as name` tells type checkers that a name is public.
from ._checks.undefined import UndefinedMetricWarning as UndefinedMetricWarning
from .agreement import accuracy_score as accuracy_score
from .agreement import balanced_accuracy_score as balanced_accuracy_score
from .agreement import cohen_kappa_score as cohen_kappa_score
from .agreement import hamming_loss as hamming_loss
from .agreement import matthews_corrcoef as matthews_corrcoef
from .areas import average_precision_score as average_precision_score
from .areas import interpolated_pr_auc as interpolated_pr_auc
from .areas import roc_auc_score as roc_auc_score
from .calibration import brier_score_loss as brier_score_loss
from .calibration import expected_calibration_error as expected_calibration_error
from .calibration import log_loss as log_loss
from .calibration import reliability_curve as reliability_curve
from .classification import f1_score as f1_score
from .classification import fbeta_score as fbeta_score
from .classification import jaccard_score as jaccard_score
from .classification import precision_score as precision_score
from .classification import recall_score as recall_score
from .clustering import calinski_harabasz_score as calinski_harabasz_score
from .clustering import davies_bouldin_score as davies_bouldin_score
from .clustering import silhouette_samples as silhouette_samples
from .clustering import silhouette_score as silhouette_score
from .counting import binary_counts as binary_counts
from .counting import confusion_matrix as confusion_matrix
from .counts import Counts as Counts
from .curves import Sweep as Sweep
from .curves import precision_recall_curve as precision_recall_curve
from .curves import roc_curve as roc_curve
from .curves import sweep as sweep
from .fairness import demographic_parity_difference as demographic_parity_difference
from .fairness import equal_opportunity_difference as equal_opportunity_difference
from .fairness import equalized_odds_difference as equalized_odds_difference
from .fairness import group_counts as group_counts
from .fairness import predictive_parity_difference as predictive_parity_difference
from .ranking import dcg_score as dcg_score
from .ranking import hit_rate as hit_rate
from .ranking import mean_average_precision as mean_average_precision
from .ranking import mean_reciprocal_rank as mean_reciprocal_rank
from .ranking import ndcg_score as ndcg_score
from .ranking import precision_at_k as precision_at_k
from .ranking import recall_at_k as recall_at_k
from .regression import adjusted_r2 as adjusted_r2
from .regression import mean_absolute_error as mean_absolute_error
from .regression import mean_absolute_percentage_error as mean_absolute_percentage_error
from .regression import mean_squared_error as mean_squared_error
from .regression import r2_score as r2_score
from .regression import root_mean_squared_error as root_mean_squared_error
from .summary import classification_report as classification_report
from .targets import threshold_for_precision as threshold_for_precision
from .targets import threshold_for_recall as threshold_for_recall
from .thresholds import OperatingPoint as OperatingPoint
from .thresholds import net_benefit as net_benefit
from .thresholds import threshold_for_capacity as threshold_for_capacity
from .thresholds import threshold_for_cost as threshold_for_cost
from .thresholds import threshold_for_fbeta as threshold_for_fbeta
from .uncertainty.bootstrap import bootstrap_difference as bootstrap_difference
from .uncertainty.bootstrap import bootstrap_interval as bootstrap_interval
from .uncertainty.delong import delong_interval as delong_interval
from .uncertainty.delong import delong_test as delong_test
from .uncertainty.intervals import Interval as Interval
from .uncertainty.intervals import IntervalWarning as IntervalWarning
from .uncertainty.intervals import wilson_interval as wilson_interval
from .uncertainty.means import mean_interval as mean_interval

if TYPE_CHECKING:
    from .reader import read_predictions as read_predictions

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
