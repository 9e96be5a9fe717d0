"""The report as a form in JupyterLab. Without a kernel it shows its opening report."""

import base64
import os
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from importlib.resources import files
from pathlib import PurePath
from typing import Any

import ipywidgets as widgets
from IPython.display import display

from ...reader import open_table
from ..explorer import markup
from ..explorer.still import still
from ..frontend import PUBLISHING, WIDGET_VIEW
from .fields import OPTIONAL, REQUIRED, ColumnFields, GoalFields, row
from .figures import overview
from .goals import Goal, MinRecall
from .report import Report, make_report

# An upload is one websocket message. The server drops a larger one before the kernel hears of it,
# so the form can only warn in advance. A launcher that raises the server's limit sets the variable.
UPLOAD_MB = os.environ.get("METRICS_COURSE_UPLOAD_MB", "10")
READY = "Check the columns and the goal, then press Make the report."
FILE_OPTIONS = "sheet", "encoding"


class ReportForm:
    """Opens on `source`, a path or a data frame, with `make_report`'s options filled in.

    It writes no file. `report` is the one on show, or None.
    """

    def __init__(self, source: Any, *, goal: Goal | None = None, **options: Any) -> None:
        self.report: Report | None = None
        self.problem = ""
        self._origin: tuple[Any, bytes | None] | None = None  # a source, and an upload's bytes
        self.columns, self.goals = ColumnFields(), GoalFields(goal or MinRecall(0.8))
        if unknown := options.keys() - self.columns.inputs.keys():
            raise TypeError(f"ReportForm has no option {', '.join(sorted(unknown))}.")
        self.upload = widgets.FileUpload(description="Upload a file")
        self.path = widgets.Text(description="or type its path", continuous_update=False)
        self.open = widgets.Button(description="Open")
        self.button = widgets.Button(description="Make the report")
        self.opened, self.result = widgets.HTML(), widgets.HTML()
        self.box = self._laid_out()
        self._fill_in(source, options)

        self.upload.observe(self._uploaded, "value")
        self.path.observe(self._typed, "value")
        self.open.on_click(self._typed)
        self.button.on_click(self.make)
        for widget in (*self.columns.inputs.values(), *self.goals.inputs):
            widget.observe(self._changed, "value")
        for name in FILE_OPTIONS:
            self.columns.inputs[name].observe(self._reopen, "value")

    def _laid_out(self) -> widgets.VBox:
        def step(title: str, hint: str = "") -> widgets.HTML:
            return widgets.HTML(f'<p class="form-step">{title} <span>{hint}</span></p>')

        css = files(__package__).joinpath("form.css").read_text(encoding="utf-8")
        heading = f"<style>{markup.asset('explorer.css')}{css}</style>"
        limit = (
            f"For a file over {UPLOAD_MB} MB, type its path. Its upload would never arrive, and "
            "would jam the upload button until you run this cell again."
        )
        rows = [
            widgets.HTML(f'{heading}<p class="xp-title">From a file to a report</p>'),
            step("1. The file.", f"CSV, TSV, Excel or Parquet. {escape(limit)}"),
            row(self.upload, self.path.add_class("form-path"), self.open),
            self.opened,
            step("2. The columns.", "The second line is optional."),
            self.columns.row("label", "pos_label", "score"),
            self.columns.row(*OPTIONAL),
            step("3. The goal."),
            row(self.goals.kind),
            self.goals.box,
            step("Rarely needed.", "A message will tell you when."),
            self.columns.row("day_first", "decimal", *FILE_OPTIONS, "probabilities", "seed"),
            row(self.button).add_class("form-go"),
            self.result,
        ]
        return (
            widgets.VBox(rows).add_class("xp").add_class("report-form").add_class("mathjax_ignore")
        )

    def _fill_in(self, source: Any, options: dict[str, Any]) -> None:
        inputs = self.columns.inputs
        for name in options.keys() & FILE_OPTIONS:
            inputs[name].value = str(options[name])
        self._open(source)
        if self.columns.table is None:
            return
        with self._showing_errors():
            for name in (name for name in inputs if name in options and name not in FILE_OPTIONS):
                inputs[name].value = _offered(inputs[name], options[name])
            self.make()

    def _uploaded(self, change: dict[str, Any]) -> None:
        if change["new"]:
            file = change["new"][0]
            self.upload.value, self.path.value = (), ""  # so the same file can be given again
            self._open_new(file["name"], bytes(file["content"]))

    def _typed(self, _: object) -> None:
        if path := self.path.value.strip().strip("\"'"):  # Windows quotes a copied path
            self._open_new(path)

    def _open_new(self, source: Any, content: bytes | None = None) -> None:
        self._origin = None
        for name in FILE_OPTIONS:
            self.columns.inputs[name].value = ""
        for name in ("day_first", "decimal"):
            self.columns.inputs[name].index = 0
        self._open(source, content)

    def _reopen(self, _: object) -> None:
        if self._origin:
            self._open(*self._origin)

    def _open(self, source: Any, content: bytes | None = None) -> None:
        self._origin = source, content
        self.columns.offer(None)
        self.opened.value = '<p class="form-hint">No file is open.</p>'
        with self._showing_errors():
            self._say("Reading…")
            options = {name: self.columns.options()[name] for name in FILE_OPTIONS}
            table = open_table(source, content=content, **options)
            self.columns.offer(table)
            self.opened.value = f"<p>Open now: <b>{escape(table.source)}</b></p>"
            self._say(READY)
        self.button.disabled = self.columns.table is None

    def _changed(self, _: object) -> None:
        """A report never stays on show beside settings that did not make it."""
        if self.columns.table is not None:
            self._say(READY)

    def make(self, _: object = None) -> None:
        """Make the report from the fields as they stand."""
        with self._showing_errors():
            options = self.columns.options()
            for role, label in REQUIRED.items():
                if options[role] is None:
                    raise ValueError(f"Choose the {label.lower()}.")
            self._say("Working…")
            options = {name: value for name, value in options.items() if name not in FILE_OPTIONS}
            report = make_report(self.columns.table, goal=self.goals.goal(), **options)
            self.result.value = _download(report) + _framed(report, 'sandbox="allow-scripts"')
            self.report = report

    def _say(self, message: str, kind: str = "status") -> None:
        self.report, self.problem = None, message if kind == "alert" else ""
        look = "form-error" if kind == "alert" else "form-hint"
        self.result.value = f'<p class="{look}" role="{kind}">{escape(message)}</p>'

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """JupyterLab would hide a callback's error in its log."""
        try:
            yield
        except (ValueError, OSError) as error:
            message = str(error)
            fields = [
                w.description for key, w in self.columns.inputs.items() if f"{key}=" in message
            ]
            where = f"\nIn this form, that is “{'” and “'.join(fields)}”." if fields else ""
            self._say(message + where, "alert")
        except Exception as error:
            self._say(f"Something unexpected went wrong: {error!r}", "alert")
            raise

    def _settings(self) -> dict[str, str]:
        assert self.report
        a = self.report.analysis
        columns = {(REQUIRED | OPTIONAL)[role]: name for role, name in a.columns.items()}
        return {"File": a.source, **columns, "Positive class": a.pos_label, "Goal": str(a.goal)}

    def __repr__(self) -> str:
        if self.report is None:
            return self.problem or READY
        return "\n".join([*(f"{k}: {v}" for k, v in self._settings().items()), repr(self.report)])

    def _ipython_display_(self) -> None:
        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if not os.environ.get(PUBLISHING):
            bundle[WIDGET_VIEW] = self.box._repr_mimebundle_()[WIDGET_VIEW]
            if self.report:
                bundle["image/png"] = base64.b64encode(_picture(self.report)).decode()
        elif self.report:
            bundle["text/html"] = _published(self._settings(), self.report)
        display(bundle, metadata={"explorer": True}, raw=True)


def _offered(widget: widgets.Widget, value: Any) -> Any:
    """The menu's entry for a value given in code: 1 finds "1", and "Score" finds "score"."""
    if not isinstance(widget, widgets.Dropdown):
        return value
    for same in (str, lambda item: str(item).strip().casefold()):
        for _, entry in widget.options:
            if same(entry) == same(value):
                return entry
    raise ValueError(f"{value!r} is not on offer for “{widget.description}”. Choose it there.")


def _framed(report: Report, rules: str = "") -> str:
    """The very page that is saved. The frame keeps the notebook's styles and maths out of it."""
    look = "width:100%;height:720px;margin-top:0.6em;border:1px solid #c9ced4;box-sizing:border-box"
    page = escape(report.html)
    return (
        "<p>Scroll inside the frame for the counts and the charts.</p>"
        f'<iframe title="The report" style="{look}" srcdoc="{page}" {rules}></iframe>'
    )


def _download(report: Report) -> str:
    name = escape(f"{PurePath(report.analysis.source).stem}-report.html")
    address = f"data:text/html;base64,{base64.b64encode(report.html.encode()).decode()}"
    return f'<p><a class="form-save" download="{name}" href="{address}">Save the report</a></p>'


def _published(settings: dict[str, str], report: Report) -> str:
    cards = "".join(f"<div><dt>{k}</dt><dd>{escape(v)}</dd></div>" for k, v in settings.items())
    return (
        '<div class="xp mathjax_ignore"><p class="xp-title">From a file to a report</p>'
        "<p>The form needs JupyterLab. Filled in like this, it makes the report below.</p>"
        f"<dl>{cards}</dl>{_framed(report)}</div>"
    )


def _picture(report: Report) -> bytes:
    picture = overview(report.analysis)
    picture.title = f"The report on {report.analysis.source}. Run this cell for the form."
    picture.readout(lambda: tuple(map(str, report.findings)))
    return still(picture)
