"""Read a user's own labels and scores from CSV, TSV, Excel, Parquet or a data frame."""

from .predictions import Predictions, read_predictions
from .table import RawTable, open_table

__all__ = ["Predictions", "RawTable", "open_table", "read_predictions"]
