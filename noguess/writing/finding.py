"""A finding: what was seen, how surely, what to do, and where the evidence is."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..text import short_id
from .keys import Result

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
    **dict.fromkeys((Weight.CHANGE, Weight.DOUBTFUL_CHANGE, Weight.WARNING), "warns"),
    Weight.FAILURE: "fails",
}
_LABELS = {
    Weight.CHANGE: "Changed",
    Weight.DOUBTFUL_CHANGE: "Can't tell",
    Weight.FAILURE: "Fails",
    Weight.WARNING: "Look",
}


class Advice(NamedTuple):
    text: str
    """It ends with a colon if a command follows."""
    command: str | None = None

    def __str__(self) -> str:
        return f"{self.text} {self.command}" if self.command else self.text


class FindingResult(Result, frozen=True):
    kind: Kind
    text: str
    tone: str
    action: str | None
    evidence: str | None
    """An anchor in index.html."""
    commands: Sequence[str] = ()


class Finding(Struct, frozen=True):
    weight: Weight
    kind: Kind
    lead: str
    """With none of the user's text, and no full stop."""
    evidence: str
    """An anchor, which starts with its section's."""
    advice: Sequence[Advice] = ()
    ids: Sequence[object] = ()
    anchors: Sequence[str] = ()
    """The addresses that open the first `ids` in the report."""
    is_good: bool = False

    @property
    def tone(self) -> str:
        return "good" if self.is_good else _TONES.get(self.weight, "note")

    @property
    def label(self) -> str:
        return "Fine" if self.is_good else _LABELS.get(self.weight, "Note")

    @property
    def named(self) -> Sequence[object]:
        return self.ids[:NAMED]

    @property
    def more(self) -> str:
        return f"and {len(self.ids) - NAMED:,} more" if len(self.ids) > NAMED else ""

    @property
    def text(self) -> str:
        names = f": {', '.join(map(short_id, self.named))}" if self.ids else ""
        return f"{self.lead}{names} {self.more}".rstrip() + "."

    def result(self) -> FindingResult:
        action = " ".join(map(str, self.advice)) or None
        commands = [advice.command for advice in self.advice if advice.command]
        return FindingResult(self.kind, self.text, self.tone, action, self.evidence, commands)


def advised_once(findings: Iterable[Finding]) -> Iterator[Finding]:
    """For a list that is read from the top."""
    given = set[Advice]()
    for finding in findings:
        yield replace(finding, advice=[advice for advice in finding.advice if advice not in given])
        given.update(finding.advice)
