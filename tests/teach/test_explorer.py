import base64
import gzip
import json
import re
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.colors import to_hex

from metrics_lib.teach import Choice, Explorer, Quiz, Slider, style, table
from metrics_lib.teach.explorer.live import LiveView
from metrics_lib.teach.explorer.model import LayerError
from metrics_lib.teach.explorer.packed import packed
from metrics_lib.teach.explorer.still import still


def explorer_with(*layers, **controls):
    explorer = Explorer("Title", **controls or {"x": Slider([0.125, 0.5, 0.75])})
    panel = explorer.panel("Panel", alt="What it shows", xlim=(0, 1), ylim=(0, 1))
    for layer in layers:
        panel.layer(layer)
    return explorer


def drawn(explorer, layer=0):
    with style.book_style():
        return explorer.render(explorer.layers[layer], explorer.opening)


def dot(ax, x):
    ax.plot(x, 1 / 3, "o")


def test_geometry_is_rounded_and_labels_are_not():
    label = '0.125 x="0.125" id="a" url(#b)'
    svg = drawn(explorer_with(lambda ax, x: (dot(ax, x), ax.text(x, x, label))))
    assert f">{label}</text>" in svg
    assert not re.search(r'<use [^>]*\b[xy]="\d+\.\d{3}', svg)


def test_a_crowd_of_markers_is_one_line_through_the_same_places():
    x = [0.1, 0.3, np.nan, 0.5, 0.5, 0.9, 7]
    together = drawn(explorer_with(lambda ax: ax.plot(x, x, "x")))
    apart = drawn(explorer_with(lambda ax: [ax.plot(each, each, "x") for each in x[:-1]]))
    line = re.search(r'marker: url[^>]*> <path d="([^"]*)"', together)[1]
    places = re.findall(r'<use [^>]* x="([\d.]+)" y="([\d.]+)"', apart)
    assert len(places) == 5 and re.findall(r"([\d.]+) ([\d.]+)", line) == places
    assert "<use" not in together


def test_the_same_state_gives_the_same_svg():
    assert drawn(explorer_with(dot)) == drawn(explorer_with(dot))


def test_ids_are_unique_to_each_display_and_every_reference_resolves():
    explorer = explorer_with(dot, lambda ax, x: ax.fill([0, x, 1], [0, 1, 0], hatch="//"))
    live = [LiveView(explorer).outputs[explorer.panels[0]].value for _ in range(2)]
    views = [packed(explorer), packed(explorer), *live]
    ids = [re.findall(r' id="([^"]+)"', view) for view in views]
    assert sum(map(len, ids)) == len(set().union(*ids))
    for view, own in zip(views, ids):
        references = set(re.findall(r'(?:url\(|href=")#([^)"]+)', view))
        assert references and references <= set(own)


def test_no_style_leaks_into_the_page_or_the_learners_matplotlib():
    before = dict(mpl.rcParams)
    explorer = explorer_with(dot)
    assert "<style" not in packed(explorer)
    assert still(explorer).startswith(b"\x89PNG")
    assert dict(mpl.rcParams) == before


def test_each_layer_starts_the_colour_cycle_afresh_and_leaves_nothing_behind():
    explorer = explorer_with(dot, dot)
    before = len(explorer.panels[0].ax.get_children())
    assert drawn(explorer, 0) == drawn(explorer, 1)
    assert to_hex(style.A) in drawn(explorer, 1)
    assert len(explorer.panels[0].ax.get_children()) == before


def test_artists_that_depend_on_each_other_are_all_drawn():
    def labelled(ax, x):
        ax.plot([0, x], label="a line")
        ax.annotate("a note", (0, 1), xycoords=ax.legend(loc="center"))
        ax.imshow([[0, x]], extent=(0, 1, 0, 1), aspect="auto")

    svg = drawn(explorer_with(labelled))
    assert "a line" in svg and "a note" in svg and "<image" in svg


@pytest.mark.parametrize(
    "change", [{"title": "new"}, {"xlim": (0, 2)}, {"xticks": [0]}, {"ylabel": "y"}]
)
def test_a_layer_may_not_change_the_frame(change):
    def meddler(ax, x):
        ax.set(**change)

    with pytest.raises(LayerError, match=r"'meddler'.*changes the frame"):
        drawn(explorer_with(meddler))


def test_what_never_changes_is_stored_once():
    explorer = explorer_with(lambda ax, x: dot(ax, round(x)))
    with explorer.panels[0] as ax:
        ax.text(0.5, 0.5, "in the frame")
    html = packed(explorer)
    (layer,) = json.loads(
        gzip.decompress(base64.b64decode(re.search('data-states="(.*?)"', html)[1]))
    )
    assert html.count("in the frame") == 1 and "in the frame" not in str(layer)
    assert layer["which"] == [0, 0, 1]


def test_too_many_states_name_the_layer():
    def greedy(ax, x, y):
        raise AssertionError("the refusal should come before any drawing")

    with pytest.raises(LayerError, match="'greedy' has 10,000 states"):
        packed(explorer_with(greedy, x=Slider(range(100)), y=Slider(range(100))))


def test_too_many_bytes_name_the_layer():
    def scribble(ax, x):
        ax.plot(*np.random.default_rng(x).random((2, 3000)))

    with pytest.raises(LayerError, match="heaviest part is layer 'scribble'"):
        packed(explorer_with(dot, scribble, x=Slider(range(20))))


def test_a_move_redraws_only_the_layers_that_need_it():
    calls = []
    explorer = explorer_with(
        lambda ax, x: calls.append("x"),
        lambda ax, y: calls.append("y"),
        lambda ax, x, y: calls.append("both"),
        x=Slider([0, 1]),
        y=Choice("ab"),
    )
    explorer.preset("Far corner", y="b")
    view = LiveView(explorer)
    calls.clear()
    view.inputs["x"].index = 1
    assert calls == ["x", "both"]
    calls.clear()
    view.go_to(explorer.presets["Far corner"])
    assert calls == ["x", "y", "both"]
    assert [widget.index for widget in view.inputs.values()] == [0, 1]


def test_a_broken_layer_shows_its_error_in_jupyterlab():
    view = LiveView(explorer_with(lambda ax, x: 1 / (x - 0.5)))
    with pytest.raises(LayerError):
        view.inputs["x"].index = 1
    assert "division by zero" in view.outputs[None].value


def test_plain_text_carries_the_opening_and_preset_readouts():
    explorer = explorer_with(dot)
    explorer.readout(lambda x: {"double": 2 * x})
    explorer.preset("High", x=0.75)
    assert "double: 0.250" in repr(explorer) and "High (X = 0.75):\n    double: 1.500" in repr(
        explorer
    )


def test_text_stays_text():
    text = "<script>$x_1$</script>"
    explorer = Explorer(text, x=Choice([text, "b"], label=text), y=Slider([text, "b"]))
    explorer.panel(text, alt=text).layer(lambda ax, x: ax.text(0, 0, x))
    explorer.readout(lambda x: (x, {x: x}, table([{x: x}])))
    explorer.preset(text)
    html = packed(explorer)
    assert "<script>" not in html
    assert text in "".join(ElementTree.fromstring(f"<g>{drawn(explorer)}</g>").itertext())


def test_a_grid_holds_the_values_its_labels_show():
    assert 0.7 in Slider(np.linspace(0, 1, 11)).values
    with pytest.raises(ValueError, match="not one of"):
        Slider([0, 1], 0.5)
    with pytest.raises(LayerError, match="'dot' names"):
        explorer_with(dot, y=Slider([0, 1]))


def test_a_quiz_hides_its_answer_until_asked_and_explains_each():
    quiz = Quiz("Why?", right={"a": "Because."}, wrong={"b": "That is recall."})
    view = LiveView(quiz)
    assert "Because" not in repr(quiz) + view.outputs[None].value
    view.inputs["answer"].value = "b"
    assert "Not quite. That is recall." in view.outputs[None].value
    view.inputs["answer"].value = "a"
    assert "Right. Because." in view.outputs[None].value
