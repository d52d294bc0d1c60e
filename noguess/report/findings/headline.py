"""The gate's answer over all records, the invalid ones too."""

from typing import NamedTuple

from ...output.finding import FindingResult
from ...output.terminal import counted


class Count(NamedTuple):
    total: int
    failing: int


class Headline(NamedTuple):
    text: str
    fails: bool

    def result(self) -> FindingResult:
        return FindingResult("proved", self.text, "fails" if self.fails else "good", None, None)


def headline(
    boards: Count, deals: Count, expected: int | None, strict_warnings: int = 0
) -> Headline:
    sentences = [
        _sentence(*puzzles) for puzzles in ((boards, "board"), (deals, "deal")) if puzzles[0].total
    ]
    read = boards.total + deals.total
    if is_short := expected not in (None, read):
        sentences.insert(0, f"Expected {counted(expected or 0, 'record')}, but read {read:,}.")
    if strict_warnings:
        sentences.insert(0, f"Reading gave {counted(strict_warnings, 'warning')}, under --strict.")
    fails = boards.failing or deals.failing or is_short or strict_warnings
    return Headline(" ".join(sentences), bool(fails))


def _sentence(count: Count, noun: str) -> str:
    if count.failing:
        return (
            f"{count.failing:,} of {counted(count.total, noun)} fail{'s' * (count.failing == 1)}."
        )
    return f"The 1 {noun} passes." if count.total == 1 else f"All {count.total:,} {noun}s pass."
