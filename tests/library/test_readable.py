"""`ml.NAME??` shows a formula that fits on a screen."""

import ast
import inspect

import pytest

import metrics_lib as ml

CALCULATIONS = [
    name
    for name in ml.__all__
    if inspect.isfunction(getattr(ml, name)) and name != "read_predictions"
]


@pytest.mark.parametrize("name", CALCULATIONS)
def test_a_calculation_is_explained_and_twenty_lines_at_most(name):
    (function,) = ast.parse(inspect.getsource(getattr(ml, name))).body
    assert ast.get_docstring(function)
    assert function.end_lineno - function.body[0].end_lineno <= 20
