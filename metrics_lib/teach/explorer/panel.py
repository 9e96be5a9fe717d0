"""One set of axes: a frame drawn once, and layers drawn for each state of the controls."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from PIL import Image

from ..style import book_style
from .drawing import POINTS_PER_INCH, to_svg

PICTURE_DPI = 110
MAX_WIDTH = 4.0  # inches; any wider and the text is too small on a phone


class Panel:
    """A titled plot. What never changes is drawn in `with panel as ax:`, the rest in layers."""

    def __init__(
        self,
        title: str,
        alt: str,
        size: tuple[float, float],
        axes: bool,
        settings: dict[str, Any],
        add_layer: Callable[["Panel", Callable[..., Any]], None],
    ) -> None:
        if size[0] > MAX_WIDTH:
            raise ValueError(f"Panel {title!r} is over {MAX_WIDTH} inches wide. Use two panels.")
        self.title, self.alt, self._add_layer = title, alt, add_layer
        self.width, self.height = (round(inches * POINTS_PER_INCH, 2) for inches in size)
        self._style = ExitStack()
        with book_style():
            self.figure = Figure(figsize=size, dpi=POINTS_PER_INCH, layout="constrained")
            FigureCanvasSVG(self.figure)
            self.ax = self.figure.add_subplot()
            # Ticks must be set before their labels, and would widen limits that were set already.
            order = sorted(settings, key=lambda name: name.endswith(("ticklabels", "lim")))
            self.ax.set(title=title, **{name: settings[name] for name in order})
            if not axes:
                self.ax.set_axis_off()

    def __enter__(self) -> Axes:
        self._style.enter_context(book_style())
        return self.ax

    def __exit__(self, *_: object) -> None:
        self._style.close()

    def layer(self, draw: Callable[..., Any]) -> Callable[..., Any]:
        """Add `draw(ax, control, …)`. It is redrawn when a control that it names moves."""
        self._add_layer(self, draw)
        return draw

    @cached_property
    def frame(self) -> str:
        """The SVG of all that never changes. Drawing it fixes the layout and the limits."""
        with book_style():
            svg = to_svg(self.figure, [self.figure])
        self.figure.set_layout_engine("none")
        self.ax.set_autoscale_on(False)
        return svg

    def render(self, draw: Callable[..., Any], values: dict[str, Any]) -> str:
        """The SVG of one layer in one state. Call it in the book's style."""
        with self._added(draw, values) as artists:
            return to_svg(self.figure, artists)

    def picture(self, layers: list[tuple[Callable[..., Any], dict[str, Any]]]) -> Image.Image:
        """The frame and the given layers as a bitmap. Call it in the book's style."""
        self.frame  # noqa: B018
        self.figure.set_dpi(PICTURE_DPI)
        try:
            width, height = self.figure.canvas.get_width_height()
            renderer = RendererAgg(width, height, PICTURE_DPI)
            self.figure.draw(renderer)
            for draw, values in layers:
                with self._added(draw, values) as artists:
                    for artist in artists:
                        artist.draw(renderer)
        finally:
            self.figure.set_dpi(POINTS_PER_INCH)
        return Image.frombytes("RGBA", (width, height), bytes(renderer.buffer_rgba()))

    @contextmanager
    def _added(self, draw: Callable[..., Any], values: dict[str, Any]) -> Iterator[list[Artist]]:
        """Run a layer, lend out the artists it added, then take them off the axes again."""
        self.frame  # noqa: B018
        ax = self.ax
        before, fixed = set(ax.get_children()), self._fixed_parts()
        ax.set_prop_cycle(None)
        try:
            draw(ax, **values)
            if self._fixed_parts() != fixed:
                raise ValueError(
                    "it changes the frame (the title, labels, ticks, scale or limits), "
                    "which is drawn only once; set those in explorer.panel(...)"
                )
            added = (artist for artist in ax.get_children() if artist not in before)
            yield sorted(added, key=Artist.get_zorder)
        finally:
            for artist in set(ax.get_children()) - before:
                artist.remove()
            ax.containers.clear()

    def _fixed_parts(self) -> list[object]:
        ax = self.ax
        parts: list[object] = [ax.get_title(), ax.viewLim.bounds, ax.get_aspect(), ax.axison]
        for axis in (ax.xaxis, ax.yaxis):
            parts += [axis.get_label_text(), axis.get_scale(), axis.get_major_locator()]
        return [*parts, len(self.figure.axes)]
