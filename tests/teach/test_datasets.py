import numpy as np
import polars as pl
import pytest

from metrics_lib import datasets
from metrics_lib.datasets.bundled import TABLES


@pytest.mark.parametrize("name", datasets.names())
def test_each_table_loads_and_has_a_full_card(name):
    table = datasets.load(name)
    assert len(table) > 0
    for heading in ("Authors", "Source", "Licence", "What we changed"):
        assert f"**{heading}" in table.card


@pytest.mark.parametrize("name", datasets.names())
def test_each_table_has_the_values_and_types_that_polars_reads(name):
    table = datasets.load(name)
    frame = pl.read_csv(table.path.read_bytes(), infer_schema_length=None)
    assert list(table.columns) == frame.columns
    for column in frame:
        np.testing.assert_array_equal(table[column.name], column.to_numpy(), strict=True)


def test_the_tables_stay_small():
    assert sum(path.stat().st_size for path in TABLES.iterdir()) < 3_000_000


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(ValueError, match="'spam'"):
        datasets.load("ham")
    with pytest.raises(AttributeError, match="'score'"):
        _ = datasets.load("spam").scores
