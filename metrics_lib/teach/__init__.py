"""What the notebooks draw and check with. Not a public API, the report call aside."""

from typing import TYPE_CHECKING

from ._lazy import on_first_use

if TYPE_CHECKING:
    from . import plots, style
    from .explorer import Choice, Explorer, Picture, Quiz, Slider
    from .text import number, percent, rates, table
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "explorer": ["Choice", "Explorer", "Picture", "Quiz", "Slider"],
            "plots": [],
            "style": [],
            "text": ["number", "percent", "rates", "table"],
        },
    )

__all__ = [
    "Choice",
    "Explorer",
    "Picture",
    "Quiz",
    "Slider",
    "number",
    "percent",
    "plots",
    "rates",
    "style",
    "table",
]
