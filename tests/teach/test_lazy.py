import subprocess
import sys

import pytest

from metrics_lib import teach
from metrics_lib.teach import report
from scripts.chapters import ROOT

SCRIPT = """
import sys
from metrics_lib import datasets
from metrics_lib.teach.report import MinRecall, write_report

spam = datasets.load("spam").path
write_report(spam, sys.argv[1], goal=MinRecall(0.8), label="spam", score="score")
print(*sys.modules)
"""


@pytest.mark.parametrize("package", [teach, report])
def test_every_listed_name_is_there_and_a_wrong_one_is_not(package):
    for name in package.__all__:
        assert getattr(package, name).__name__.rpartition(".")[2] == name
        assert name in dir(package)
    with pytest.raises(AttributeError, match=f"'{package.__name__}' has no attribute 'Explorr'"):
        _ = package.Explorr


def test_a_script_that_writes_a_report_loads_nothing_of_jupyter(tmp_path):
    command = [sys.executable, "-c", SCRIPT, tmp_path / "report.html"]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert {"jinja2", "IPython", "ipywidgets"} & set(loaded) == {"jinja2"}
