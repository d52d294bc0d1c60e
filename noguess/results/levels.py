"""A Tatami level's boards, summed up."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Struct

from pairs_logic import Estimate
from tatami_logic import LevelSummary, TimeModel, Verdict

from ..output.keys import Result, Rounded
from .base import AS_CHANCE, AS_SECONDS
from .grades import seconds_of


class Quartiles(Result, frozen=True):
    min: float
    q1: float
    median: float
    q3: float
    max: float

    def __str__(self) -> str:
        return f"{self.median:.0f} ({self.min:.0f}–{self.max:.0f})"


class Repeat(Struct, frozen=True):
    id: object
    of: object


class LevelResult(Result, frozen=True, kw_only=True):
    CSV_FIRST = (
        "level boards verdicts.logic|stuck|ambiguous|unsolvable|unknown|invalid tiers.1|2|3 "
        "difficulty.min|q1|median|q3|max clock seconds seconds_interval tapping_seconds "
        "finish_chance reach_chance end_chance player time_model flags repeats id verdict reason"
    )

    level: int | None
    boards: int
    verdicts: Mapping[Verdict, int]
    tiers: Mapping[Literal["1", "2", "3"], int]
    difficulty: Quartiles | None
    change: Annotated[float | None, Rounded(".2f")]
    clock: float | None
    seconds: Annotated[Estimate | None, AS_SECONDS]
    tapping_seconds: Annotated[float | None, AS_SECONDS]
    finish_chance: Annotated[float | None, AS_CHANCE]
    reach_chance: Annotated[float | None, AS_CHANCE]
    end_chance: Annotated[float | None, AS_CHANCE]
    player: str
    time_model: str
    flags: tuple[str, ...]
    repeats: tuple[Repeat, ...]
    left_out: int
    """The boards with no grade, which the times and chances leave out."""

    @property
    def verdicts_text(self) -> str:
        return ", ".join(f"{count:,} {name}" for name, count in self.verdicts.items() if count)


def level_result(summary: LevelSummary, player: str, model: TimeModel) -> LevelResult:
    return LevelResult(
        level=summary.level,
        boards=summary.boards,
        verdicts={each: summary.verdicts[each] for each in Verdict},
        tiers={"1": summary.tiers[1], "2": summary.tiers[2], "3": summary.tiers[3]},
        difficulty=Quartiles(**summary.difficulty) if summary.difficulty else None,
        change=summary.change,
        clock=summary.clock,
        seconds=seconds_of(summary.time),
        tapping_seconds=summary.time.tapping if summary.time else None,
        finish_chance=summary.finish_chance,
        reach_chance=summary.reach_chance,
        end_chance=summary.end_chance,
        player=player,
        time_model=model.basis,
        flags=tuple(summary.flags),
        repeats=tuple(Repeat(*pair) for pair in summary.repeats),
        left_out=summary.left_out,
    )
