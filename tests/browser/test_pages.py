"""Every page of the site: accessible in both themes, and readable on a phone and a projector."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from scripts import chapters

BOOK = sorted(f"book/{path.stem}" for path in (chapters.ROOT / "book").glob("*.md"))
CHAPTERS = [f"notebooks/{path.stem}" for path in chapters.CHAPTERS]

SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll('main *')]
  .filter(e => !e.closest('table, pre, .highlight, .xp-table, .pst-scrollable-table-container'))
  .filter(e => e === document.documentElement || /auto|scroll/.test(getComputedStyle(e).overflowX))
  .filter(e => e.scrollWidth > e.clientWidth + 1 && !e.querySelector('table, pre'))
  .concat(document.documentElement.scrollWidth > innerWidth ? [document.body] : [])
  .map(e => e.outerHTML.slice(0, 80) + e.textContent.slice(0, 60))"""
SMALL_FIGURE_TEXT = """() => [...document.querySelectorAll('.xp svg text')]
  .filter(t => { const m = t.getScreenCTM();
    return parseFloat(getComputedStyle(t).fontSize) * Math.hypot(m.a, m.b) < 9.5; })
  .map(t => t.textContent)"""
# axe spends most of its time on the contrast of thousands of tokens of code that look alike.
ONE_TOKEN_OF_EACH_COLOUR = """() => {
  const seen = new Set();
  for (const token of document.querySelectorAll('pre > span')) {
    const short = token.textContent.length < 2;  // axe gives these the benefit of the doubt
    const look = [short, token.className, !token.closest('.cell_input'),
      !token.closest('.cell_output'), !token.closest('details:not([open])')].join();
    if (seen.has(look)) token.replaceWith(token.textContent); else seen.add(look);
  }
  document.body.normalize();
}"""


def open_page(page, address):
    page.goto(address)
    page.evaluate("window.MathJax?.startup?.promise")


@pytest.mark.parametrize("name", [*BOOK, *CHAPTERS, "search", "genindex"])
def test_axe_finds_nothing_serious_and_a_phone_need_not_scroll_sideways(name, page, site_address):
    open_page(page, f"{site_address}/{name}.html")
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate("document.querySelectorAll('section > details').forEach(d => d.open = true)")
    page.evaluate(ONE_TOKEN_OF_EACH_COLOUR)
    for theme, rules in (("light", {}), ("dark", {"runOnly": ["cat.color"]})):
        # Only colours differ between the themes.
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        options = {
            "resultTypes": ["violations"],
            "preload": False,  # axe would fetch imported style sheets from the wrong folder
            "rules": {"color-contrast-enhanced": {"enabled": False}},
        }
        violations = Axe().run(page, options=options | rules).response["violations"]
        serious = [v for v in violations if v["impact"] in ("serious", "critical")]
        assert [(theme, v["id"], [n["html"][:150] for n in v["nodes"][:3]]) for v in serious] == []
    page.set_viewport_size({"width": 390, "height": 800})
    assert page.evaluate(SCROLLS_SIDEWAYS) == []
    assert page.evaluate(SMALL_FIGURE_TEXT) == []


@pytest.mark.parametrize("name", CHAPTERS)
def test_the_projector_view_goes_a_screen_at_a_time(name, page, site):
    page.set_viewport_size({"width": 1280, "height": 720})
    open_page(page, f"{site.as_uri()}/{name}.html?projector")
    assert page.locator(".xp:visible").count() == page.locator(".xp").count() > 0
    assert page.locator(".cell_input:visible").count() == 0
    too_tall = (
        "[...document.querySelectorAll('.screen')].filter(s => s.offsetHeight > innerHeight + 1)"
    )
    assert page.evaluate(f"{too_tall}.map(s => [s.offsetHeight, s.innerText.slice(0, 50)])") == []
    page.keyboard.press("PageDown")
    assert abs(page.locator(".screen").nth(1).bounding_box()["y"]) < 6


def test_the_welcome_page_opens_on_a_live_explorer(page, site_address):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{site_address}/")
    explorer = page.locator(".xp[data-ready]").first
    box = explorer.locator(".xp-panels").bounding_box()
    assert box["y"] + box["height"] <= 768
    before = explorer.locator(".xp-readout").inner_text()
    explorer.get_by_role("slider").first.press("End")
    assert explorer.locator(".xp-readout").inner_text() != before


@pytest.mark.parametrize("path", chapters.CHAPTERS, ids=lambda path: path.stem)
def test_each_chapter_offers_its_notebook(path, site):
    link = f"../_sources/notebooks/{path.name}"
    assert f'href="{link}" download' in (site / f"notebooks/{path.stem}.html").read_text("utf-8")
    assert (site / "notebooks" / link).read_bytes() == path.read_bytes()
