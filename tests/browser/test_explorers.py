"""Every explorer of every chapter: in a kernel, served from a sub-path, and opened as a file."""

from functools import cache

import pytest

from scripts import chapters
from scripts.probe import behaviour, probe

# One worker takes all of a chapter's tests, so that the chapter runs once.
pytestmark = pytest.mark.parametrize(
    "path",
    [pytest.param(p, id=p.stem, marks=pytest.mark.xdist_group(p.stem)) for p in chapters.CHAPTERS],
)

VIEW = "root => [...root.querySelectorAll('[data-layer]')].map(slot => slot.innerHTML).join()"
SET_STATE = """(root, state) => {
  for (const input of root.querySelectorAll('[data-control]')) {
    const index = state[input.dataset.control];
    if (input.type === 'range') input.value = index; else input.checked = +input.value === index;
  }
  root.dispatchEvent(new Event('input'));
}"""
RESET = """root => {
  for (const input of root.querySelectorAll('[data-control]')) {
    if (input.type === 'range') input.value = input.defaultValue;
    else input.checked = input.defaultChecked;
  }
  root.dispatchEvent(new Event('input'));
}"""
DIFFERENCES = """(root, layers) => layers.flatMap((markup, i) => {
  const slot = root.querySelector(`[data-layer="${i}"]`), twin = slot.cloneNode();
  twin.innerHTML = markup;
  return slot.innerHTML.replaceAll(`${root.id}l${i}`, 'ID') === twin.innerHTML ? [] : [i];
})"""


@cache
def in_the_kernel(path):
    return probe(chapters.read(path), behaviour)


def live_explorers(page, address):
    page.goto(address)
    page.add_style_tag(content="html { scroll-behavior: auto !important }")
    for explorer in page.query_selector_all(".xp[data-states]"):
        explorer.evaluate("root => root.scrollIntoView()")
        page.wait_for_function("root => 'ready' in root.dataset", arg=explorer)
        yield explorer


def test_every_control_moves_its_explorer_in_a_kernel(path):
    explorers = in_the_kernel(path)
    assert explorers
    assert {x["title"]: x["dead"] for x in explorers if x["dead"]} == {}


def test_the_page_shows_what_python_computes(path, page, site_address):
    shown = live_explorers(page, f"{site_address}/notebooks/{path.stem}.html")
    for explorer, python in zip(shown, in_the_kernel(path), strict=True):
        buttons = explorer.query_selector_all(".xp-presets button")
        assert [button.inner_text() for button in buttons] == python["presets"]
        for sample, button in zip(python["samples"], [None] * 3 + buttons, strict=True):
            if button:
                button.press("Enter")
            else:
                explorer.evaluate(SET_STATE, sample["state"])
            assert explorer.evaluate(DIFFERENCES, sample["layers"]) == [], python["title"]
    ids = page.evaluate("[...document.querySelectorAll('.xp [id]')].map(node => node.id)")
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("origin", ["sub-path", "file"])
def test_every_control_works_by_keyboard_and_maths_renders(path, origin, page, site, site_address):
    root = site_address if origin == "sub-path" else site.as_uri()
    tried = 0
    for explorer in live_explorers(page, f"{root}/notebooks/{path.stem}.html"):
        for control in explorer.query_selector_all("[type=range], [type=radio]:checked"):
            before = explorer.evaluate(VIEW)
            control.focus()
            keys = iter([*["ArrowRight"] * 6, "Home", "End"])
            while explorer.evaluate(VIEW) == before:
                key = next(keys, None)
                assert key, f"{control.get_attribute('data-control')} changes nothing"
                page.keyboard.press(key)
            tried += 1
            explorer.evaluate(RESET)
        if origin == "file":
            break  # the explorers of a page share one script, so the origin treats them alike
    assert tried
    page.wait_for_function(
        "[...document.querySelectorAll('.math')].every(m => m.querySelector('mjx-math'))"
    )
    assert page.locator("mjx-merror").count() == 0
