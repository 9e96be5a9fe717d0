import os

import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell

from metrics_lib import datasets
from scripts.chapters import ONE_THREAD, ROOT

FROM_THE_CHECKOUT = f"""
assert __import__("metrics_lib").__path__ == [{str(ROOT / "metrics_lib")!r}], "another copy"
"""


@pytest.fixture
def folder(tmp_path):
    """A reader's folder, with the files that the manual's examples open."""
    n = 1000
    label, score = datasets.Population(auc=0.9, prevalence=0.3).calibrated_sample(n, seed=0)
    rng = np.random.default_rng(0)
    rows = pd.DataFrame(
        {
            "label": label,
            "score": score,
            "amount": rng.integers(10, 1000, n),
            "region": rng.choice(["north", "south"], n),
            "date": pd.date_range("2020-01-01", periods=n),
        }
    )
    for name in ("predictions.csv", "scores.csv"):
        rows.to_csv(tmp_path / name, index=False)
    return tmp_path


@pytest.fixture
def run(folder):
    """Run a notebook in a fresh kernel in `folder`, on this checkout's library."""

    def run(notebook):
        notebook.cells.insert(0, new_code_cell(FROM_THE_CHECKOUT))
        NotebookClient(
            notebook,
            timeout=300,
            kernel_name="python3",
            extra_arguments=["--log-level=ERROR"],
            store_widget_state=False,
        ).execute(cwd=folder, env=os.environ | ONE_THREAD | {"PYTHONPATH": str(ROOT)})

    return run
