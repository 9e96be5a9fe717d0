"""A claim from a report, which the learner must judge before the recomputation shows."""

from .explorer import Choice, Explorer

UNDECIDED, HOLDS, FAILS = "Not decided", "It holds", "It does not hold"


class Claim(Explorer):
    """`why` is the recomputation. Neither it nor `holds` reaches a saved notebook's outputs."""

    def __init__(self, words: str, *, holds: bool, why: str) -> None:
        verdicts = Choice([UNDECIDED, HOLDS, FAILS], label="Your verdict")
        super().__init__(f"“{words}”", verdict=verdicts)
        self.holds, self.why = bool(holds), why

        @self.readout
        def reply(verdict: str) -> str | tuple[()]:
            if verdict == UNDECIDED:
                return ()
            mark = "Right" if (verdict == HOLDS) == self.holds else "Not quite"
            return f"{mark}: the claim {'holds' if self.holds else 'does not hold'}. {why}"

    def __repr__(self) -> str:
        return f"{self.title}\n  ( ) {HOLDS}  ( ) {FAILS}"
