"""The things that notebooks display: explorers, still pictures and quiz questions."""

import base64
import os
import zlib
from collections.abc import Mapping
from typing import Any

from ..frontend import PUBLISHING, WIDGET_VIEW
from .controls import Answers
from .model import Model
from .packed import packed
from .still import still


class Explorer(Model):
    """An interactive figure: `Explorer("title", name=Slider(...), ...)`, then panels and layers."""

    def __repr__(self) -> str:
        """The opening state and every preset, in words. This is what nbval checks."""
        lines = [self.title, *(f"[{panel.title}] {panel.alt}" for panel in self.panels)]
        for name, state in {"At the start": self.opening, **self.presets}.items():
            lines += [f"{name} ({self.settings(state)}):"] if self.controls else []
            lines += [f"    {line}" for line in self.words(state).splitlines()]
        return "\n".join(lines)

    def _ipython_display_(self) -> None:
        # A script that writes a report builds explorers too, and has no use for Jupyter.
        from IPython.display import display

        from .live import LiveView

        bundle: dict[str, Any] = {"text/plain": repr(self)}
        if os.environ.get(PUBLISHING):
            bundle["text/html"] = packed(self)
        else:
            if self.controls:
                bundle[WIDGET_VIEW] = LiveView(self).box._repr_mimebundle_()[WIDGET_VIEW]
            if self.panels:
                bundle["image/png"] = base64.b64encode(still(self)).decode()
        display(bundle, metadata={"explorer": True}, raw=True)


class Picture(Explorer):
    """A figure with no controls. Its panels wrap on a phone and have text alternatives too."""

    def __init__(self, title: str) -> None:
        super().__init__(title)


class Quiz(Explorer):
    """A question with one right answer. `right` and `wrong` map each answer to its explanation."""

    def __init__(
        self, question: str, *, right: Mapping[str, str], wrong: Mapping[str, str]
    ) -> None:
        if len(right) != 1 or not wrong or not all({**right, **wrong}.values()):
            raise ValueError(
                "A quiz needs one right answer, some wrong ones, and a reason for each."
            )
        replies = {answer: f"Right. {why}" for answer, why in right.items()}
        replies |= {answer: f"Not quite. {why}" for answer, why in wrong.items()}
        # Shuffled, the same way every time, so that position gives nothing away.
        self.answers = sorted(replies, key=lambda answer: zlib.crc32((answer + question).encode()))
        super().__init__(
            question, answer=Answers(["No answer yet", *self.answers], label="Your answer")
        )

        @self.readout
        def reply(answer: str) -> str:
            return replies.get(answer, "Pick an answer to see why it is right or wrong.")

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  ( ) {answer}" for answer in self.answers)])
