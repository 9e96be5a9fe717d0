"""`metrics-course check`: does this machine run the course, and if not, what mends it?"""

import os
import sys
from collections.abc import Callable
from subprocess import DEVNULL

from .. import datasets
from .copies import shipped_notebooks

PIP = f'"{sys.executable}" -m pip install --force-reinstall'

IN_THE_KERNEL = """
from metrics_lib.teach import Explorer, Slider
from metrics_lib.teach.explorer.live import LiveView
explorer = Explorer("check", x=Slider([0, 1]))
panel = explorer.panel("check", alt="a point")
panel.layer(lambda ax, x: ax.plot(x, x, "o"))
view = LiveView(explorer)
before = view.outputs[panel].value
view.inputs["x"].index = 1
assert view.outputs[panel].value != before, "a slider moved and its figure did not"
"""


def _kernel() -> str:
    from jupyter_client.manager import start_new_kernel

    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    manager, client = start_new_kernel(startup_timeout=30, kernel_name="python3", stderr=DEVNULL)
    try:
        reply = client.execute(IN_THE_KERNEL, reply=True, timeout=60)["content"]
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    if reply["status"] != "ok":
        raise RuntimeError(f"{reply['ename']}: {reply['evalue']}")
    return "it starts, and redraws an explorer when a slider moves"


def _widgets() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_info
    from jupyterlab_server.config import get_federated_extensions

    name = "@jupyter-widgets/jupyterlab-manager"
    if name not in get_federated_extensions(jupyter_path("labextensions")):
        raise RuntimeError("JupyterLab lacks the extension that shows widgets")
    if name in get_app_info()["disabled"]:
        raise RuntimeError(
            f"the extension is switched off; run: jupyter labextension enable {name}"
        )
    return "JupyterLab has the extension that shows them"


def _data() -> str:
    rows = sum(len(datasets.load(name)) for name in datasets.names())
    notebooks = len(list(shipped_notebooks().glob("*.ipynb")))
    if not rows or not notebooks:
        raise RuntimeError("the tables or the notebooks are missing")
    return f"{len(datasets.names())} tables ({rows:,} rows) and {notebooks} notebooks"


CHECKS: list[tuple[str, Callable[[], str], str]] = [
    ("kernel", _kernel, f'Run: "{sys.executable}" -m ipykernel install --sys-prefix'),
    ("widgets", _widgets, f"Run: {PIP} ipywidgets jupyterlab_widgets"),
    ("data", _data, "Install the course again, the way you first did."),
]


def check() -> int:
    """Print a line per check, and a remedy under each that fails."""
    failed = 0
    for name, run, remedy in CHECKS:
        try:
            print(f"ok      {name}: {run()}", flush=True)
        except Exception as error:
            failed += 1
            print(f"FAILED  {name}: {error or type(error).__name__}\n        {remedy}", flush=True)
    print("Mend the above, then check again." if failed else "Ready. Run: metrics-course start")
    return 1 if failed else 0
