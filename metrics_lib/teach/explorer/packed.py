"""An explorer for a page with no kernel: every state of every layer, rendered in advance."""

import base64
import gzip
import itertools
import json
import math
from html import escape
from typing import Any

from ..style import book_style
from . import markup
from .controls import Answers, Control, Slider
from .drawing import ID
from .model import Layer, LayerError, Model, new_id, placed
from .panel import Panel

MAX_STATES = 5000  # per layer
MAX_BYTES = 300_000  # per explorer


def packed(model: Model) -> str:
    """The explorer as HTML that `explorer.css` and `explorer.js` bring to life."""
    for layer in model.layers:
        count = math.prod(len(model.controls[name].values) for name in layer.needs)
        if count > MAX_STATES:
            raise LayerError(
                f"Layer {layer.name!r} has {count:,} states, and the site can hold {MAX_STATES:,}. "
                f"Thin the grids of {layer.needs}, or split the layer so each part needs fewer."
            )
    prefix = new_id()
    with book_style():
        layers = [_every_state(model, layer) for layer in model.layers]
        panels = "".join(_panel(model, panel, prefix) for panel in model.panels)
        readout = _slots(model, None, prefix)
    controls = "".join(_control(name, c, prefix) for name, c in model.controls.items())
    presets = "".join(
        f'<button type="button" data-state="{escape(json.dumps(state))}">{escape(name)}</button>'
        for name, state in model.presets.items()
    )
    states = f' data-states="{_squeezed(layers)}"' if model.controls else ""
    html = (
        f'<div class="xp" id="{prefix}" role="group" aria-labelledby="{prefix}t"{states}>'
        f'<p class="xp-title" id="{prefix}t">{escape(model.title)}</p>'
        f'<div class="xp-controls">{controls}</div><div class="xp-presets">{presets}</div>'
        f'<div class="xp-panels">{panels}</div>'
        f'<div class="xp-readout" aria-live="polite">{readout}</div></div>'
    )
    if (size := len(html.encode())) > MAX_BYTES:
        weights = {f"layer {a.name!r}": len(_squeezed(b)) for a, b in zip(model.layers, layers)}
        weights |= {f"the frame of {panel.title!r}": len(panel.frame) for panel in model.panels}
        worst = max(weights, key=weights.__getitem__)
        raise LayerError(
            f"{model.title!r} weighs {size // 1000} kB, and the limit is {MAX_BYTES // 1000} kB. "
            f"Its heaviest part is {worst} ({weights[worst] // 1000} kB): "
            "draw fewer points, thin its grids, or move what never changes to the frame."
        )
    return html


def _every_state(model: Model, layer: Layer) -> dict[str, Any]:
    """A layer's distinct drawings, and which one belongs to each state, in row-major order."""
    sizes = [len(model.controls[name].values) for name in layer.needs]
    drawings: dict[str, int] = {}
    which = [
        drawings.setdefault(model.render(layer, dict(zip(layer.needs, position))), len(drawings))
        for position in itertools.product(*map(range, sizes))
    ]
    needs = list(zip(layer.needs, sizes))
    return {"needs": needs, "which": which, "drawings": list(drawings), "placeholder": ID}


def _squeezed(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


def _slots(model: Model, panel: Panel | None, prefix: str) -> str:
    """The panel's layers in the opening state, each in an element that the script refills."""
    tag, slots = "g" if panel else "div", []
    for layer in model.layers_of(panel):
        i = model.layers.index(layer)
        content = placed(model.render(layer, model.opening), f"{prefix}l{i}")
        slots.append(f'<{tag} data-layer="{i}">{content}</{tag}>')
    return "".join(slots)


def _panel(model: Model, panel: Panel, prefix: str) -> str:
    frame = placed(panel.frame, f"{prefix}f{model.panels.index(panel)}")
    flex, max_width = markup.sizing(panel, len(model.panels))
    return (
        f'<div class="xp-panel" style="flex:{flex};max-width:{max_width}">'
        f"{markup.svg(panel, frame, described=True)}"
        f"{markup.svg(panel, _slots(model, panel, prefix), described=False)}</div>"
    )


def _control(name: str, control: Control, prefix: str) -> str:
    label, now = escape(control.label), escape(control.texts[control.start])
    shared = f'name="{prefix}{name}" data-control="{name}" autocomplete="off"'
    if isinstance(control, Slider):
        return (
            f'<label class="xp-slider"><span>{label}</span><input type="range" {shared} '
            f'max="{len(control.texts) - 1}" value="{control.start}" aria-valuetext="{now}" '
            f'data-texts="{escape(json.dumps(control.texts))}">'
            f'<span class="xp-value" aria-hidden="true">{now}</span></label>'
        )
    options = "".join(
        f'<label><input type="radio" {shared} value="{i}"{" checked" * (i == control.start)}>'
        f"{escape(text)}</label>"
        for i, text in enumerate(control.texts)
    )
    kind = "xp-choice xp-answers" if isinstance(control, Answers) else "xp-choice"
    group = f'class="{kind}" role="radiogroup" aria-label="{label}"'
    return f"<div {group}><span>{label}</span>{options}</div>"
