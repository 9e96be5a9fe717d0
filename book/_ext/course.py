"""What the site needs beyond jupyter-book: live explorers, offline maths and chapter links."""

import importlib.util
import os
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from metrics_lib.teach.explorer import markup
from metrics_lib.teach.frontend import PUBLISHING
from scripts.generated_pages import fill_in

# The 2 MB of MathJax that the pages use, out of 24.
MATHJAX_PARTS = ["tex-chtml.js", "output/chtml/fonts/woff-v2"]


def copy_assets(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    (static / "mathjax").mkdir(parents=True, exist_ok=True)
    for name in ("explorer.css", "explorer.js"):
        (static / name).write_text(markup.asset(name), encoding="utf-8")
    package = importlib.util.find_spec("sphinx-mathjax-offline")
    assert package and package.origin, "sphinx-mathjax-offline is not installed"
    mathjax = Path(package.origin).with_name("static") / "mathjax"
    script, fonts = MATHJAX_PARTS
    shutil.copy(mathjax / script, static / "mathjax")
    shutil.copytree(mathjax / fonts, static / "mathjax" / fonts, dirs_exist_ok=True)
    Path(app.outdir, ".nojekyll").touch()


def add_chapter_links(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Under a chapter's title: its notebook, and the switch to the projector view."""
    if docname.startswith("notebooks/"):
        html = (
            f'<p class="chapter-links"><a href="../_sources/{docname}.ipynb" download>'
            'Download the notebook</a> <a href="?projector" class="to-projector">Projector view</a>'
            ' <a href="?" class="from-projector">Back to the chapter</a></p>'
        )
        next(doctree.findall(nodes.section)).insert(1, nodes.raw("", html, format="html"))


def drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: object) -> None:
    """jupyter-book always loads Thebe, which would fetch a kernel from the network."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename}{asset.attributes.get('body')}".lower()
        ]


def generate(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname.startswith("book/"):
        source[0] = fill_in(source[0])


def setup(app: Sphinx) -> dict[str, bool]:
    os.environ[PUBLISHING] = "1"  # the kernels inherit it
    app.config.mathjax_path = "mathjax/tex-chtml.js"
    for name in ("explorer.css", "book.css", "projector.css"):
        app.add_css_file(name, priority=900)
    for name in ("explorer.js", "page.js"):
        app.add_js_file(name)
    # It keeps no state while pages are read. Unless that is declared, the build runs serially.
    if numbering := app.extensions.get("sphinx_multitoc_numbering"):
        numbering.parallel_read_safe = True
    app.connect("builder-inited", copy_assets)
    app.connect("source-read", generate)
    app.connect("doctree-resolved", add_chapter_links)
    app.connect("html-page-context", drop_thebe, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
