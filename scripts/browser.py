"""Driving Chromium against the built site and a real JupyterLab, for tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Route, sync_playwright

CANDIDATES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(
        rf"{os.environ.get(place)}\Google\Chrome\Application\chrome.exe"
        for place in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ),
]
NO_BROWSER = "Chromium or Chrome was not found. Install one, or set CHROME to its path."
OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
SUB_PATH = "/some/course"


def find_chromium() -> str | None:
    names = [os.environ["CHROME"]] if "CHROME" in os.environ else CANDIDATES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    if (path := find_chromium()) is None:
        raise RuntimeError(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@contextmanager
def offline_page(browser: Browser, **options: Any) -> Iterator[tuple[Page, list[str]]]:
    """A page that can reach only this machine, and the list of its errors and outside requests."""
    options.setdefault("viewport", {"width": 1400, "height": 1000})
    context = browser.new_context(**options)
    page, problems = context.new_page(), list[str]()

    def block(route: Route) -> None:
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    context.route(OUTSIDE, block)
    page.on("pageerror", lambda error: problems.append(f"error: {error}"))
    page.on(
        "console",
        lambda m: (
            problems.append(f"console: {m.text} {m.location['url']}") if m.type == "error" else None
        ),
    )
    try:
        yield page, problems
    finally:
        context.close()


@contextmanager
def served(site: Path) -> Iterator[str]:
    """The site's address on loopback, under a sub-path as GitHub Pages would serve it."""

    class Handler(SimpleHTTPRequestHandler):
        def translate_path(self, path: str) -> str:
            self.directory = str(site)
            inside = path.startswith(f"{SUB_PATH}/")
            return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/absent")

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


@contextmanager
def jupyterlab(folder: Path) -> Iterator[str]:
    """Run `metrics-course start` in `folder`, and give the address it prints, with its token."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    folder.mkdir(parents=True, exist_ok=True)
    log = folder / ".lab.log"
    private = ("JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR")
    environment = os.environ | {name: str(folder / f".{name.lower()}") for name in private}
    command = [sys.executable, "-m", "metrics_lib.launcher", "start", str(folder)]
    with log.open("w") as out:
        server = subprocess.Popen(
            [*command, "--no-browser", f"--port={port}"], stdout=out, stderr=out, env=environment
        )
    try:
        deadline = time.monotonic() + 120
        while not (found := re.search(r"http://127\.0\.0\.1:\S+token=\w+", log.read_text())):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)


def open_notebook(page: Page, address: str, name: str) -> None:
    """Open a notebook alone, and wait for its kernel."""
    parts = urlsplit(address)
    page.goto(f"http://{parts.netloc}/lab/tree/{name}?reset&{parts.query}")
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=120_000)


def run_all(page: Page) -> None:
    """Choose Run All Cells from the menu, and wait until the last cell has run."""
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    busy = (
        "[...document.querySelectorAll('.jp-InputPrompt')].some(p => p.textContent.includes('*'))"
    )
    page.wait_for_function(busy, timeout=30_000)
    page.wait_for_function(f"!{busy}", timeout=180_000, polling=100)
    page.locator("#jp-main-statusbar").get_by_text("| Idle").wait_for(timeout=120_000)
