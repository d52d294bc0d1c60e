"""The gate's answer over all records, the invalid ones too."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...configuration import Config
from ...text import counted
from ...writing.finding import FindingResult


class Count(NamedTuple):
    total: int
    failing: int


class Sentence(NamedTuple):
    text: str
    fails: bool


class Headline(NamedTuple):
    sentences: Sequence[Sentence]
    meaning: str
    """What was proved of the records that pass, for a reader who knows no term of ours."""

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def fails(self) -> bool:
        return any(sentence.fails for sentence in self.sentences)

    def result(self) -> FindingResult:
        return FindingResult("proved", self.text, "fails" if self.fails else "good", None, None)


def headline(
    boards: Count, deals: Count, config: Config, expected: int | None, strict_warnings: int = 0
) -> Headline:
    faults, read = [], boards.total + deals.total
    if strict_warnings:
        faults.append(f"Under --strict, it fails on {counted(strict_warnings, 'warning')}.")
    if expected is not None and expected != read:
        faults.append(f"Expected {counted(expected, 'record')}, but read {read:,}.")
    games = [_sentence(*game) for game in ((boards, "board"), (deals, "deal")) if game[0].total]
    sentences = [*(Sentence(fault, True) for fault in faults), *games]
    return Headline(sentences, " ".join(_meanings(boards, deals, config)))


def _sentence(count: Count, noun: str) -> Sentence:
    if count.failing:
        verb = "fails" if count.failing == 1 else "fail"
        return Sentence(f"{count.failing:,} of {counted(count.total, noun)} {verb}.", True)
    text = f"The 1 {noun} passes." if count.total == 1 else f"All {count.total:,} {noun}s pass."
    return Sentence(text, False)


def _meanings(boards: Count, deals: Count, config: Config) -> Iterator[str]:
    if boards.failing < boards.total:
        allowed = config.gate.allowed
        more = f", and by {' and '.join(allowed)}, which this gate allows" if allowed else ""
        yield (
            "Each board that passes has one solution, reached with no guessing by the techniques "
            f"that the game teaches or implies{more}."
        )
    if deals.failing < deals.total:
        aimed = (
            ", and none is shown to miss a target of its level"
            if config.targeted_deal_levels
            else ""
        )
        yield f"Each deal that passes can be cleared by a player who makes the right moves{aimed}."
