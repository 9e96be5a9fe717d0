"""From a file of predictions to a decision, and a page that defends it.

`write_report` is the call for scripts, and `ReportForm` is the same thing in JupyterLab.
"""

from typing import TYPE_CHECKING

from .._lazy import on_first_use

if TYPE_CHECKING:
    from .form import ReportForm
    from .goals import Capacity, Costs, MinPrecision, MinRecall
    from .report import Report, make_report, write_report
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "form": ["ReportForm"],
            "goals": ["Capacity", "Costs", "MinPrecision", "MinRecall"],
            "report": ["Report", "make_report", "write_report"],
        },
    )

__all__ = [
    "Capacity",
    "Costs",
    "MinPrecision",
    "MinRecall",
    "Report",
    "ReportForm",
    "make_report",
    "write_report",
]
