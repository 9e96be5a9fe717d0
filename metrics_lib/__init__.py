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
from .thresholds import (
    OperatingPoint,
    net_benefit,
    threshold_for_capacity,
    threshold_for_cost,
    threshold_for_fbeta,
    threshold_for_precision,
    threshold_for_recall,
)
from .uncertainty.bootstrap import bootstrap_difference, bootstrap_interval
from .uncertainty.delong import delong_interval, delong_test
from .uncertainty.intervals import Interval, IntervalWarning, wilson_interval

if TYPE_CHECKING:
    from .reader import read_predictions

__all__ = [
    "Counts",
    "Interval",
    "IntervalWarning",
    "OperatingPoint",
    "Sweep",
    "UndefinedMetricWarning",
    "accuracy_score",
    "adjusted_r2",
    "average_precision_score",
    "balanced_accuracy_score",
    "binary_counts",
    "bootstrap_difference",
    "bootstrap_interval",
    "brier_score_loss",
    "calinski_harabasz_score",
    "classification_report",
    "cohen_kappa_score",
    "confusion_matrix",
    "davies_bouldin_score",
    "dcg_score",
    "delong_interval",
    "delong_test",
    "demographic_parity_difference",
    "equal_opportunity_difference",
    "equalized_odds_difference",
    "expected_calibration_error",
    "f1_score",
    "fbeta_score",
    "group_counts",
    "hamming_loss",
    "hit_rate",
    "interpolated_pr_auc",
    "jaccard_score",
    "log_loss",
    "matthews_corrcoef",
    "mean_absolute_error",
    "mean_absolute_percentage_error",
    "mean_average_precision",
    "mean_reciprocal_rank",
    "mean_squared_error",
    "ndcg_score",
    "net_benefit",
    "precision_at_k",
    "precision_recall_curve",
    "precision_score",
    "predictive_parity_difference",
    "r2_score",
    "read_predictions",
    "recall_at_k",
    "recall_score",
    "reliability_curve",
    "roc_auc_score",
    "roc_curve",
    "root_mean_squared_error",
    "silhouette_samples",
    "silhouette_score",
    "sweep",
    "threshold_for_capacity",
    "threshold_for_cost",
    "threshold_for_fbeta",
    "threshold_for_precision",
    "threshold_for_recall",
    "wilson_interval",
]


def __getattr__(name: str) -> Any:
    """The file reader is slow to import, so it loads on first use."""
    if name != "read_predictions":
        raise AttributeError(f"module 'metrics_lib' has no attribute {name!r}")
    from .reader import read_predictions

    return read_predictions
