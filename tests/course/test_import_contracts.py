import sys
import tomllib

import grimp

from scripts.chapters import ROOT


def test_the_contract_knows_every_third_party_package():
    """import-linter forbids only what it is told of, so a new dependency would slip past it."""
    linter = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
    (contract,) = (c for c in linter["contracts"] if c.get("id") == "third-party")
    graph = grimp.build_graph("metrics_lib", include_external_packages=True, cache_dir=None)
    imported = {module.partition(".")[0] for module in graph.modules} - sys.stdlib_module_names
    assert imported - set(contract["forbidden_modules"]) == {"metrics_lib", "numpy"}
