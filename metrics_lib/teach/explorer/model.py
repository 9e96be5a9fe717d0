"""What an explorer is: controls, panels, layers, a readout and presets."""

import inspect
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from ..text import Table, number
from .controls import Control
from .drawing import ID
from .panel import Panel

# For each control, the position of its value on its grid.
State = dict[str, int]


class LayerError(RuntimeError):
    """A layer cannot be drawn or published. The message names it."""


@dataclass(frozen=True, eq=False)
class Layer:
    """A function of some of the controls. It draws on `panel`; without one it is a readout."""

    function: Callable[..., Any]
    needs: tuple[str, ...]
    panel: Panel | None

    @property
    def name(self) -> str:
        return self.function.__name__


class Model:
    """The declaration of an explorer, and its content in any state."""

    def __init__(self, title: str = "", /, **controls: Control) -> None:
        self.title, self.controls = title, controls
        self.panels: list[Panel] = []
        self.layers: list[Layer] = []
        self.presets: dict[str, State] = {}
        self.opening: State = {name: control.start for name, control in controls.items()}
        for name, control in controls.items():
            control.label = control.label or name.replace("_", " ").capitalize()

    def panel(
        self,
        title: str,
        *,
        alt: str,
        size: tuple[float, float] = (3.3, 2.9),
        axes: bool = True,
        **settings: Any,
    ) -> Panel:
        """Add a plot. `alt` says what it shows; `settings` go to matplotlib's `Axes.set`."""
        self.panels.append(Panel(title, alt, size, axes, settings, self._add))
        return self.panels[-1]

    def readout(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Add words under the plots: a sentence, a dictionary of numbers, a table, or a tuple."""
        self._add(None, function)
        return function

    def preset(self, name: str, /, **values: Any) -> None:
        """Add a button that sets these controls, and puts the others back where they began."""
        self._require_controls(f"Preset {name!r}", tuple(values))
        chosen = {key: self.controls[key].index(value) for key, value in values.items()}
        self.presets[name] = self.opening | chosen

    def _add(self, panel: Panel | None, function: Callable[..., Any]) -> None:
        parameters = list(inspect.signature(function).parameters.values())[
            0 if panel is None else 1 :
        ]
        needs = tuple(p.name for p in parameters if p.default is p.empty or p.name in self.controls)
        self._require_controls(f"Layer {function.__name__!r}", needs)
        self.layers.append(Layer(function, needs, panel))

    def _require_controls(self, who: str, names: tuple[str, ...]) -> None:
        if unknown := [name for name in names if name not in self.controls]:
            raise LayerError(f"{who} names {unknown}, but the controls are {list(self.controls)}.")

    def layers_of(self, panel: Panel | None) -> list[Layer]:
        return [layer for layer in self.layers if layer.panel is panel]

    def values(self, layer: Layer, state: State) -> dict[str, Any]:
        return {name: self.controls[name].values[state[name]] for name in layer.needs}

    def render(self, layer: Layer, state: State) -> str:
        """A layer's SVG, or a readout's HTML. Call it in the book's style."""
        values = self.values(layer, state)
        try:
            if layer.panel is None:
                return "".join(map(_as_html, _parts(layer.function(**values))))
            return layer.panel.render(layer.function, values)
        except Exception as error:
            raise LayerError(f"Layer {layer.name!r} fails at {values}: {error}") from error

    def words(self, state: State) -> str:
        """The readouts as plain text."""
        results = (layer.function(**self.values(layer, state)) for layer in self.layers_of(None))
        return "\n".join(_as_text(part) for result in results for part in _parts(result))

    def settings(self, state: State) -> str:
        """The controls' positions as plain text."""
        return ", ".join(f"{c.label} = {c.texts[state[name]]}" for name, c in self.controls.items())


def new_id() -> str:
    """A prefix that no other explorer on the page has."""
    return f"x{uuid.uuid4().hex[:8]}"


def placed(markup: str, prefix: str) -> str:
    """Give a drawing's ids the prefix of the place where it is shown."""
    return markup.replace(ID, prefix)


def _parts(result: object) -> tuple[object, ...]:
    return result if isinstance(result, tuple) else (result,)


def _is_notes(part: Mapping[str, object]) -> bool:
    """Whether a readout holds sentences under headings, and not named numbers."""
    return all(isinstance(value, str) and value.endswith(".") for value in part.values())


def _as_text(part: object) -> str:
    if isinstance(part, Mapping):
        between = "\n" if _is_notes(part) else "; "
        return between.join(f"{name}: {number(value)}" for name, value in part.items())
    return str(part)


def _as_html(part: object) -> str:
    if isinstance(part, Table):
        return f'<div class="xp-table" tabindex="0">{part._repr_html_()}</div>'
    if isinstance(part, Mapping):
        items = (
            f"<div><dt>{escape(k)}</dt><dd>{escape(number(v))}</dd></div>" for k, v in part.items()
        )
        kind = ' class="xp-notes"' if _is_notes(part) else ""
        return f"<dl{kind}>{''.join(items)}</dl>"
    return f"<p>{escape(str(part))}</p>"
