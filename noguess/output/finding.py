"""A finding: what was seen, how surely, what to do, and where the evidence is."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from .keys import Result
from .terminal import short_id

Kind = Literal["proved", "measured", "estimated", "simulated", "unknown", "invalid"]
NAMED = 5


class Weight(IntEnum):
    """The most important first. Of two alike, the one found first."""

    CHANGE = 0
    DOUBTFUL_CHANGE = 1
    FAILURE = 2
    WARNING = 3
    NOTE = 4
    DETAIL = 5
    """Never on the first screen."""


_TONES = {
    **dict.fromkeys((Weight.CHANGE, Weight.FAILURE), "fails"),
    **dict.fromkeys((Weight.DOUBTFUL_CHANGE, Weight.WARNING), "warns"),
}


class FindingResult(Result, frozen=True):
    kind: Kind
    text: str
    tone: str
    action: str | None
    evidence: str | None
    """An anchor in index.html."""


class Finding(Struct, frozen=True):
    weight: Weight
    kind: Kind
    lead: str
    """With none of the user's text, and no full stop."""
    evidence: str
    """An anchor, which starts with its section's."""
    action: str | None = None
    ids: Sequence[object] = ()
    is_good: bool = False

    @property
    def tone(self) -> str:
        return "good" if self.is_good else _TONES.get(self.weight, "note")

    @property
    def named(self) -> Sequence[object]:
        return self.ids[:NAMED]

    @property
    def ending(self) -> str:
        return f" and {len(self.ids) - NAMED:,} more." if len(self.ids) > NAMED else "."

    @property
    def text(self) -> str:
        names = f": {', '.join(map(short_id, self.named))}" if self.ids else ""
        return f"{self.lead}{names}{self.ending}"

    def result(self) -> FindingResult:
        return FindingResult(self.kind, self.text, self.tone, self.action, self.evidence)
