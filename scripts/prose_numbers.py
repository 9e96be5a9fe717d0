"""Find numbers in a notebook's prose that its checked outputs do not support.

nbval checks outputs and never reads Markdown. So each number in the prose must equal one in the
output or visible code of the code cell just above or just below. Any other number needs an entry in
the Markdown cell's metadata. So does a lone digit, since nearly every cell holds one.

    "quoted": ["AUC 0.912"]              text in one code cell, which the prose may round
    "derived": {"15": ["TP 8", "FP 7"]}  the texts that it is worked out from, each in one code cell
    "tested": ["0.716"]                  a result that no cell prints, and a test recomputes
    "cited": ["44.85%", "1", "1"]        a figure that is given, or comes from elsewhere

The last two list a number as often as the cell uses it. An entry that is not used is stale too.

`python -m scripts.prose_numbers [NN ...]` prints what is stale, and how strict the check is.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from nbformat import NotebookNode

from scripts import chapters

KEYS = ("quoted", "derived", "tested", "cited")
NUMBER = re.compile(r"(?<![\w.])(\d+(?:[,_]\d{3}(?!\d))*(?:\.\d+)?)(?!\.?\d)(%?)")
LONE_DIGIT = r"(?<![\w.])\d(?![.,]?\d|%)"
# For each reason: where to look, and what is exempt there.
EXEMPT = {
    "in code blocks": (r"(?s)```.*?```", ".+"),
    "chapter, exercise and report numbers": (
        r"(?i:chapter|exercise|report)s? \d+((,| and| to) \d+)*|(^# |\[)\d+\. |\[\d+(?=\])",
        ".+",
    ),
    "in link targets": (r"\]\([^)]*\)", ".+"),
    "list markers": (r"(?m)^\d+\. ", ".+"),
    "years of publication": (r"(\(|[a-z], )(19|20)\d\d\)", ".+"),
    "reading times": (r"[Aa]bout \d+ minutes", ".+"),
    "lone digits in formulas and inline code": (
        r"(?s:\$\$.*?\$\$)|(?<!\\)\$[^$\n]*\$|`[^`\n]*`",
        LONE_DIGIT,
    ),
}


@dataclass(frozen=True)
class Number:
    digits: Decimal
    percent: str  # "%" or ""

    def __str__(self) -> str:
        return f"{self.digits:f}{self.percent}"

    @property
    def step(self) -> Decimal:
        """One unit of the last digit."""
        return Decimal(1).scaleb(int(self.digits.as_tuple().exponent))

    @property
    def is_count(self) -> bool:
        return self.step == 1 and not self.percent

    @property
    def value(self) -> Decimal:
        return self.digits / 100 if self.percent else self.digits

    def shows(self, other: "Number") -> bool:
        """Whether this is `other`, rounded. One significant digit is too coarse to round to."""
        digits = other.value * 100 if self.percent else other.value
        slack = self.step / 2 if len(self.digits.as_tuple().digits) > 1 else 0
        return abs(self.digits - digits) <= slack


def numbers(*texts: str) -> list[Number]:
    found = NUMBER.findall("\n".join(texts))
    return [Number(Decimal(digits.replace(",", "")), percent) for digits, percent in found]


def _read(markdown: str) -> tuple[list[Number], Counter[str]]:
    """The numbers to check, and how many others are exempt for each reason."""
    text, exempt = markdown.replace(r"\%", "%").replace("{,}", ","), Counter[str]()
    for reason, (where, what) in EXEMPT.items():
        before = len(numbers(text))
        for span in reversed(list(re.finditer(where, text))):
            text = text[: span.start()] + re.sub(what, " ", span[0]) + text[span.end() :]
        exempt[reason] = before - len(numbers(text))
    return numbers(text), exempt


def _text(cell: NotebookNode, *, with_hidden: bool) -> str:
    shown = with_hidden or not cell.metadata.get("jupyter", {}).get("source_hidden")
    outputs = (out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs)
    return "\n".join([cell.source if shown else "", *outputs])


def _vouches(key: str, entry: str, number: Number) -> bool:
    if key == "quoted":
        return any(map(number.shows, numbers(entry)))
    return str(number) == entry.replace(",", "")


@dataclass(frozen=True)
class Passage:
    """A Markdown cell's numbers, and what may vouch for them."""

    cell: NotebookNode
    claims: list[Number]
    exempt: Counter[str]
    nearby: set[Decimal]

    def support(self, number: Number) -> str | None:
        """The key of the metadata that vouches for the number, or "nearby", or None."""
        for key in KEYS:
            if any(_vouches(key, entry, number) for entry in self.cell.metadata.get(key, [])):
                return key
        lone = number.is_count and number.digits < 10
        return "nearby" if not lone and number.value in self.nearby else None

    def unmatched(self, claims: list[Number]) -> Iterator[str]:
        """The entries that the claims do not use, or do not use as often as they are listed."""
        for key in KEYS:
            for entry, listed in Counter(list(self.cell.metadata.get(key, []))).items():
                used = sum(_vouches(key, entry, number) for number in claims)
                if not used or (key in ("tested", "cited") and used != listed):
                    yield f"{key} {entry!r}: {listed} listed, {used} in the prose"

    def problems(self, code: list[str]) -> Iterator[str]:
        yield from (f"{n} has no support" for n in self.claims if not self.support(n))
        yield from self.unmatched(self.claims)
        metadata = self.cell.metadata
        for quotes in (metadata.get("quoted", []), *metadata.get("derived", {}).values()):
            for quote in quotes:
                # Whole numbers only, or "TP 8" would outlive a change to "TP 80".
                whole = re.compile(rf"(?<!\d)(?<!\d[.,]){re.escape(quote)}(?![.,]?\d)")
                if (found := sum(bool(whole.search(text)) for text in code)) != 1:
                    yield f"{quote!r} is in {found} code cells, not in one"


def passages(notebook: NotebookNode) -> Iterator[Passage]:
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            above = [c for c in notebook.cells[:i] if c.cell_type == "code"][-1:]
            below = [c for c in notebook.cells[i:] if c.cell_type == "code"][:1]
            # Hidden code is full of coordinates, which would vouch for almost any number.
            nearby = numbers(*(_text(c, with_hidden=False) for c in above + below))
            yield Passage(cell, *_read(cell.source), {n.value for n in nearby})


def unsupported(notebook: NotebookNode) -> list[str]:
    """A line for each stale number or stale entry, which names its cell."""
    code = [_text(c, with_hidden=True) for c in notebook.cells if c.cell_type == "code"]
    return [
        f"cell {passage.cell.id} ({passage.cell.source[:30]!r}): {problem}"
        for passage in passages(notebook)
        for problem in passage.problems(code)
    ]


def mutations(prose: list[Passage]) -> Iterator[tuple[Number, str | None, bool]]:
    """Move each last digit up and down by one: (the number, its support, whether that passes)."""
    for passage in prose:
        for i, number in enumerate(passage.claims):
            for change in (number.step, -number.step):
                claims = passage.claims.copy()
                # Signs are not read, so 0 less one is read as 1.
                claims[i] = replace(number, digits=abs(number.digits + change))
                passes = bool(passage.support(claims[i])) and not any(passage.unmatched(claims))
                yield number, passage.support(number), passes


def main(prefixes: list[str]) -> int:
    notebooks = {path.name: chapters.read(path) for path in chapters.select(prefixes)}
    stale = [f"{name}, {line}" for name, book in notebooks.items() for line in unsupported(book)]
    print("\n".join(stale) or "Nothing is stale.")
    prose = [passage for notebook in notebooks.values() for passage in passages(notebook)]
    checked = Counter(p.support(n) or "stale" for p in prose for n in p.claims)
    exempt = sum((passage.exempt for passage in prose), Counter[str]())
    for title, counts in (("checked", checked), ("exempt", exempt)):
        print(f"\n{counts.total()} numbers {title}")
        for reason, count in counts.most_common():
            print(f"{count:6}  {reason}")
    tried = list(mutations(prose))
    print("\nChanges of one in the last digit that pass")
    for title, passed in {
        "all numbers": [ok for _, _, ok in tried],
        "decimals and percentages": [ok for n, _, ok in tried if not n.is_count],
        "counts": [ok for n, _, ok in tried if n.is_count],
        "all but cited and tested": [ok for _, by, ok in tried if by not in ("tested", "cited")],
        "numbers with no entry": [ok for _, by, ok in tried if by == "nearby"],
    }.items():
        print(f"{sum(passed) / max(len(passed), 1):6.1%}  {title}: {sum(passed)} of {len(passed)}")
    return bool(stale)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
