"""The form's fields. A user's words go in options and values, as JupyterLab typesets labels."""

from typing import Any

import ipywidgets as widgets

from ...reader import RawTable
from .goals import Capacity, Costs, Goal, MinPrecision, MinRecall

REQUIRED = {"label": "Label column", "score": "Score column"}
OPTIONAL = {"amount": "Amount", "group": "Group", "time": "Time", "second_score": "Second model"}
GOALS = {
    "a recall target": MinRecall,
    "a precision target": MinPrecision,
    "the lowest cost": Costs,
    "a review capacity": Capacity,
}


def row(*children: widgets.Widget) -> widgets.Box:
    return widgets.Box(children).add_class("form-row")


def _menu(label: str, options: Any = ()) -> widgets.Dropdown:
    return widgets.Dropdown(description=label, options=options)


def _text(label: str, placeholder: str) -> widgets.Text:
    return widgets.Text(description=label, placeholder=placeholder, continuous_update=False)


class ColumnFields:
    """Which column is which. The keys of `inputs` are options of `make_report`."""

    def __init__(self) -> None:
        self.table: RawTable | None = None
        self.inputs = {
            **{role: _menu(label) for role, label in (REQUIRED | OPTIONAL).items()},
            "pos_label": _menu("Positive class"),
            "day_first": _menu(
                "Dates", {"as found": None, "day first": True, "month first": False}.items()
            ),
            "decimal": _menu(
                "Decimal mark", {"as found": None, "point": ".", "comma": ","}.items()
            ),
            "sheet": _text("Excel sheet", "its name"),
            "encoding": _text("Text encoding", "such as cp1250"),
            "probabilities": _menu(
                "Scores from 0 to 1 are", {"probabilities": True, "only an order": False}.items()
            ),
            "seed": widgets.IntText(0, description="Seed"),
        }
        self.inputs["label"].observe(self._offer_labels, "value")

    def row(self, *names: str) -> widgets.Box:
        return row(*(self.inputs[name] for name in names))

    def offer(self, table: RawTable | None) -> None:
        """List a table's columns, and forget the choices made for the last one."""
        self.table = None
        columns = [(name, name) for name in table.columns] if table else []
        for role in REQUIRED | OPTIONAL:
            self.inputs[role].options = [
                ("choose…" if role in REQUIRED else "none", None),
                *columns,
            ]
            self.inputs[role].index = 0
        self._offer_labels()
        self.table = table
        for role in REQUIRED:
            self.inputs[role].value = table.guess(role) if table else None

    def _offer_labels(self, _: object = None) -> None:
        column, menu = self.inputs["label"].value, self.inputs["pos_label"]
        labels = self.table.labels(column) if self.table and column else []
        menu.options = [("1, true or yes", None), *((each, each) for each in labels)]
        menu.index = 0

    def options(self) -> dict[str, Any]:
        return {name: None if w.value == "" else w.value for name, w in self.inputs.items()}


class GoalFields:
    """The kind of goal, and only that kind's numbers."""

    def __init__(self, goal: Goal) -> None:
        self.kind = _menu("Goal", GOALS.items())
        floor = {"target": widgets.FloatText(0.8, description="At least", step=0.05)}
        self.numbers: dict[type, dict[str, widgets.Widget]] = {
            MinRecall: floor,
            MinPrecision: floor,
            Costs: {
                "fp": widgets.FloatText(1, description="A false alarm costs"),
                "fp_per_amount": widgets.FloatText(0, description="plus its amount times"),
                "fn": widgets.FloatText(10, description="A miss costs"),
                "fn_per_amount": widgets.FloatText(0, description="plus its amount times"),
            },
            Capacity: {
                "flags": widgets.IntText(50, description="Flags we can review"),
                "per": widgets.IntText(1000, description="for every so many rows"),
            },
        }
        self.inputs = {self.kind, *(w for each in self.numbers.values() for w in each.values())}
        self.box = row()
        self.kind.observe(self._show, "value")
        self.kind.value = type(goal)
        for name, widget in self.numbers[type(goal)].items():
            widget.value = getattr(goal, name)
        self._show()

    def _show(self, _: object = None) -> None:
        self.box.children = list(self.numbers[self.kind.value].values())

    def goal(self) -> Goal:
        numbers = self.numbers[self.kind.value]
        return self.kind.value(**{name: widget.value for name, widget in numbers.items()})
