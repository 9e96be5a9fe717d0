"""JupyterLab as the course runs it: on loopback, with its token, and silent on the network."""

import os
from pathlib import Path
from typing import Any

from ..teach.frontend import WIDGET_VIEW

START_PAGE = "00-start.ipynb"
UPLOAD_MB = 100  # an upload is one websocket message, and the server's own limit is 10 MB


def launch(folder: Path, *, browser: bool, port: int | None) -> None:
    """Run JupyterLab until the learner stops it."""
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # this environment's kernel, not an older one
    os.environ["METRICS_COURSE_UPLOAD_MB"] = str(UPLOAD_MB)  # chapter 17's form states it
    from jupyterlab.labapp import LabApp

    limits = {"websocket_max_message_size": UPLOAD_MB * 2**20}
    print("Starting JupyterLab. To stop it, press Ctrl-C twice here.", flush=True)
    LabApp.launch_instance(
        [
            "--ip=127.0.0.1",
            "--allow-root",
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{START_PAGE}",
            f"--LabApp.app_settings_dir={Path(__file__).with_name('settings')}",
            f"--ServerApp.tornado_settings={limits}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            f"--FileContentsManager.pre_save_hook={__name__}.keep_pictures",
            *([] if browser else ["--no-browser"]),
            *([] if port is None else [f"--port={port}"]),
        ]
    )


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """Before a notebook is saved, unhook its explorers from their widgets.

    A widget dies with its kernel, and a reopened notebook would say "model not found" in its place.
    Without the hook to it, JupyterLab shows the picture that is stored beside it.
    """
    if model.get("type") == "notebook":
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", []):
                if output.get("metadata", {}).get("explorer"):
                    output["data"].pop(WIDGET_VIEW, None)
