"""Re-execute notebooks and save them as they are committed.

`python -m scripts.refresh_notebooks` does them all; `... 03 04` does those two.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from metrics_lib.teach.frontend import WIDGET_VIEW
from scripts import chapters, prose_numbers

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: nbformat.NotebookNode) -> None:
    """Run every cell in a fresh kernel, and raise at the first error."""
    NotebookClient(
        notebook,
        timeout=300,
        kernel_name="python3",
        extra_arguments=["--log-level=ERROR"],
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()


def refresh(path: Path) -> str:
    notebook, started = chapters.read(path), time.perf_counter()
    execute(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = nbformat.from_dict(
            {k: v for k, v in cell.metadata.items() if k in ("tags", *prose_numbers.KEYS)}
        )
        if {"hide-input", "remove-input"} & set(chapters.tags(cell)):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    nbformat.write(notebook, path)
    return f"{path.name}: {time.perf_counter() - started:.1f} s"


if __name__ == "__main__":
    os.environ.update(chapters.ONE_THREAD)
    with ProcessPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for line in pool.map(refresh, chapters.select(sys.argv[1:])):
            print(line, flush=True)
