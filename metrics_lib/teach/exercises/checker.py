"""The two kinds of exercise: write a function, or build an input."""

import copy
import math
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

from ..._checks.undefined import UndefinedMetricWarning
from .. import style

Function = Callable[..., Any]
NOT_ATTEMPTED, NOT_YET, CORRECT = "Not attempted yet", "Not yet", "Correct"


@dataclass(frozen=True, repr=False)
class Verdict:
    """What a checker says."""

    status: str
    message: str

    def __repr__(self) -> str:
        return textwrap.fill(f"{self.status}. {self.message}", 88)

    def _repr_html_(self) -> str:
        colour = {CORRECT: style.A, NOT_YET: style.FP}.get(self.status, style.MUTED)
        look = f"border-left:4px solid {colour};padding:0.3em 0.8em;margin:0"
        text = f"<b>{self.status}.</b> {escape(self.message)}"
        return f'<p class="mathjax_ignore" style="{look}">{text}</p>'


UNTOUCHED = Verdict(NOT_ATTEMPTED, "Replace the ... with your answer and run this cell again.")


@dataclass(frozen=True)
class WriteFunction:
    """The learner's function must agree with `reference` on every case.

    A case is a dictionary of arguments, passed in order. `mistakes` maps a message to a function
    that makes that mistake; a learner whose answers match it gets the message.
    """

    reference: Function
    cases: Sequence[Mapping[str, Any]]
    mistakes: Mapping[str, Function]
    praise: str

    def __call__(self, attempt: Function) -> Verdict:
        if not callable(attempt):
            return Verdict(NOT_YET, "Pass the function itself, with no brackets after its name.")
        got = self._answers(attempt)
        if all(answer is ... for answer in got):
            return UNTOUCHED
        if all(answer is None for answer in got):
            return Verdict(NOT_YET, "Your function gives nothing back. It needs a return.")
        wanted = self._answers(self.reference)
        wrong = [i for i in range(len(got)) if not _same(got[i], wanted[i])]
        if not wrong:
            return Verdict(CORRECT, self.praise)
        first = wrong[0]
        case = ", ".join(f"{name}={_written(value)}" for name, value in self.cases[first].items())
        example = f"For {case} I expected {_written(wanted[first])} and got {_written(got[first])}."
        for message, mistake in self.mistakes.items():
            if all(map(_same, got, self._answers(mistake))):
                return Verdict(NOT_YET, f"{message} {example}")
        return Verdict(NOT_YET, example)

    def _answers(self, function: Function) -> list[Any]:
        return [_outcome(function, *copy.deepcopy(list(case.values()))) for case in self.cases]


@dataclass(frozen=True)
class Rule:
    """A condition on the learner's input, what to say if it fails, and an input that fails it."""

    holds: Callable[..., Any]
    message: str
    broken_by: tuple[Any, ...]


@dataclass(frozen=True)
class BuildInput:
    """The learner's values must pass every rule, in order. `describe` says what they achieve.

    The first rule checks their form, so values that fail it are not described.
    """

    rules: Sequence[Rule]
    describe: Callable[..., str]
    praise: str

    def __call__(self, *values: Any) -> Verdict:
        if any(map(_has_blank, values)):
            return UNTOUCHED
        description = _outcome(self.describe, *values)
        for rule in self.rules:
            holds = _outcome(rule.holds, *values)
            if isinstance(holds, Exception):
                return Verdict(NOT_YET, f"I could not use that: {holds}")
            if not holds:
                unusable = isinstance(description, Exception) or rule is self.rules[0]
                known = "" if unusable else f" {description}"
                return Verdict(NOT_YET, rule.message + known)
        return Verdict(CORRECT, f"{description} {self.praise}")


def _has_blank(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value
    return value is ... or (isinstance(value, list | tuple | dict) and any(map(_has_blank, items)))


def _outcome(function: Function, *arguments: Any) -> Any:
    """The result, or the exception: a learner's error must not stop Run All."""
    with warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore", UndefinedMetricWarning)
        try:
            return function(*arguments)
        except Exception as error:
            return error


def _same(a: Any, b: Any) -> bool:
    if isinstance(a, Exception) or isinstance(b, Exception):
        return type(a) is type(b)
    if isinstance(a, str) or isinstance(b, str) or a is None or b is None:
        return type(a) is type(b) and a == b
    try:
        x, y = np.asarray(a, dtype=float), np.asarray(b, dtype=float)
    except (TypeError, ValueError):
        return False
    return x.shape == y.shape and np.allclose(x, y, rtol=1e-6, atol=1e-9, equal_nan=True)


def _written(value: Any) -> str:
    if isinstance(value, Exception):
        return f"a {type(value).__name__} ({value})"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value[:12]))}{', …' * (len(value) > 12)}]"
    if isinstance(value, float):
        return "NaN" if math.isnan(value) else f"{value:.6g}"
    return repr(value)
