"""From matplotlib's artists to SVG that is small, quick to swap, and safe beside other figures."""

import io
import re
from typing import Any

import numpy as np
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, IdentityTransform

POINTS_PER_INCH = 72
CROWD = 4  # markers; fewer are left as matplotlib writes them

# Stands in for a prefix that is unique to the place where the drawing is shown.
ID = "\ue000"

_INSIDE_TAG = r"(?=[^<>]*>)"
_GEOMETRY = re.compile(r' (?:d|x|y|width|height)="[^"]*"' + _INSIDE_TAG)
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
_ID_OR_REFERENCE = re.compile(r'( id="|url\(#|href="#)' + _INSIDE_TAG)
_UNUSED = re.compile(r'<!--.*?-->|(?<=<g) id="[^"]*"', re.DOTALL)
_LINE_BREAKS = re.compile(r" ?\n *")


def to_svg(figure: Figure, artists: list[Any]) -> str:
    """The inside of an <svg> element that shows these artists of the figure."""
    out, (width, height) = io.StringIO(), figure.get_size_inches()
    across, down = (round(inches * POINTS_PER_INCH, 2) for inches in (width, height))
    no_metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    vector = _Renderer(across, down, out, image_dpi=144, metadata=no_metadata)
    renderer = MixedModeRenderer(figure, width, height, 144, vector)
    for artist in artists:
        artist.draw(renderer)
    vector.finalize()
    document = out.getvalue()
    # The first <defs> holds a <style> that would restyle the whole page.
    svg = document[document.index("</defs>") + 7 : document.rindex("</svg>")]
    svg = _LINE_BREAKS.sub(" ", _UNUSED.sub("", svg))
    svg = _GEOMETRY.sub(lambda attribute: _SPARE_DIGITS.sub("", attribute[0]), svg)
    return _ID_OR_REFERENCE.sub(rf"\1{ID}", svg).strip()


class _Renderer(RendererSVG):
    """Draws a crowd of markers as one unseen line with a marker on every corner.

    matplotlib writes a <use> element for each, and a browser takes long to replace hundreds.
    """

    crowds = 0

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        points = points[np.all((points >= 0) & (points <= (self.width, self.height)), axis=1)]
        if len(points) < CROWD:
            return super().draw_markers(gc, marker_path, marker_trans, path, trans, rgbFace)
        self.crowds += 1
        name, middle = f"crowd{self.crowds}", min(self.width, self.height) // 2
        # The one marker is drawn well inside the figure, whose edge would cut it.
        place = {"refX": f"{middle:g}", "refY": f"{self.height - middle:g}", "overflow": "visible"}
        unclipped = self.new_gc()
        unclipped.copy_properties(gc)
        unclipped.set_clip_rectangle(None)
        unclipped.set_clip_path(None)
        self.writer.start("marker", id=name, markerUnits="userSpaceOnUse", **place)
        self.draw_path(
            unclipped, marker_path, marker_trans + Affine2D().translate(middle, middle), rgbFace
        )
        self.writer.end("marker")

        line, unseen = Path(points), self.new_gc()
        line.should_simplify = False
        unseen.copy_properties(gc)
        unseen.set_linewidth(0)
        unseen.set_alpha(1)
        self.writer.start("g", style=f"marker: url(#{name})")
        self.draw_path(unseen, line, IdentityTransform())
        self.writer.end("g")
