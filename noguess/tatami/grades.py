"""A board's grade, and its time against a clock."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import compress
from typing import Annotated, cast

from msgspec import Meta, Struct

import tatami_logic as tatami
from noguess_core.faults import Fault, reason_for
from noguess_core.statistics.estimate import Estimate
from tatami_logic import Beyond, BeyondTechnique, Ruling, Technique, Verdict
from tatami_logic.beyond.terms import allowed_by
from tatami_logic.model.terms import TECHNIQUES, square_name
from tatami_logic.verdicts.grading import band_of

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..configuration import Config
from ..errors import Status, UserError
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.figures import percent, seconds_text
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, as_chance
from ..writing.rows import Column, Layout, Row
from .clocks import clock_of
from .judging import CHUNK, rulings
from .options import Skill

GAMES_ROOMS = {level.shape for level in tatami.SCHEDULE.values()}
_TECHNIQUE_NAMES = cast(
    "list[Technique]", list(map(str, TECHNIQUES))
)  # plain text is quicker to write
ON_STARS = (
    "A figure with a * is extrapolated: the log had no boards of that difficulty or that size."
)
_AS_WRITTEN = (
    "As written is the difficulty without mat-place and mat-supply, which the game only implies."
)
_BOTTLENECKS = (
    "A bottleneck is a round that writes one number. For the rounds that cost most, use explain."
)


class ClockFault(StrEnum):
    """What --min-finish-chance adds to the gate's faults."""

    NO_CLOCK = "no-clock"
    TOO_SLOW = "too-slow"


class BottleneckResult(Struct, frozen=True, gc=False):
    round: int
    tier: int
    square: str


class GradeResult(RecordResult, frozen=True, kw_only=True, gc=False):
    """Its figures are rounded as it is made, so that it can be written as it is."""

    ok: bool
    verdict: Verdict
    tier: int | None
    difficulty: int | None
    band: str | None
    rounds: int | None
    techniques: Mapping[Technique, int] | None
    bottlenecks: tuple[BottleneckResult, ...] | None
    seconds: float | None
    seconds_interval: tuple[float, float] | None
    clock: float | None
    finish_chance: float | None
    player: str
    time_model: str
    faults: tuple[str, ...]
    reason: str | None
    scaled_difficulty: int | None
    scaled_band: str | None
    shape: tuple[int, int, int]
    beyond: Beyond | None
    passes: Mapping[BeyondTechnique, int] | None
    leans_on_assumed: bool | None
    difficulty_as_written: int | None
    extrapolated: bool
    """Whether the time is from a model that was fitted only to easier, or to harder, boards."""

    @property
    def band_text(self) -> str | None:
        return band_cell(
            self.band, self.scaled_difficulty, self.scaled_band, self.shape in GAMES_ROOMS
        )


def band_cell(
    band: str | None, scaled: float | None, scaled_band: str | None, are_games_rooms: bool
) -> str | None:
    if band is None or are_games_rooms:
        return band
    return f"{band}; scaled {scaled:.0f}, {scaled_band}"


def marked(time: str | None, is_extrapolated: bool) -> str | None:
    """Put a star after a time for boards that are outside the range of the model's log."""
    return f"{time}*" if time and is_extrapolated else time


def _as_written_cell(result: GradeResult) -> int | str | None:
    is_stalled = result.leans_on_assumed and result.difficulty_as_written is None
    return "stalls" if is_stalled else result.difficulty_as_written


def seconds_cell(result: GradeResult) -> str | None:
    interval = result.seconds_interval
    return marked(
        seconds_text(interval and Estimate(result.seconds or 0, *interval)), result.extrapolated
    )


def _bottlenecks_cell(result: GradeResult) -> str | None:
    if not result.bottlenecks:
        return None
    hardest = max(result.bottlenecks, key=lambda bottleneck: bottleneck.tier)
    return f"{len(result.bottlenecks)}, worst {hardest.square}"


COLUMNS: tuple[Column[GradeResult], ...] = (
    Column("id"),
    Column("level", numeric=True),
    Column("ok"),
    Column("verdict"),
    Column("tier", lambda result: result.tier or result.beyond, numeric=True),
    Column("difficulty", numeric=True),
    Column("band", lambda result: result.band_text),
    Column("as written", _as_written_cell, numeric=True),
    Column("rounds", numeric=True),
    Column("bottlenecks", _bottlenecks_cell),
    Column("seconds", seconds_cell, numeric=True),
    Column("clock", numeric=True),
    Column("finish", lambda result: percent(result.finish_chance), numeric=True),
    Column("reason"),
)


@public_call(GameName.TATAMI)
def grade(
    call: Call,
    *,
    id: str | int | None = None,
    level: int | None = None,
    min_finish_chance: Annotated[float, Meta(ge=0, le=1)] | None = None,
    player: Skill = Skill.REGULAR,
) -> Results[GradeResult]:
    """Grade each board's difficulty, and estimate its time for `player` against its clock.

    `id` picks one board. With `level`, every board gets that level's clock. A board also fails if
    its chance of being finished in time is below `min_finish_chance`. Returns a GradeResult for
    each board.
    """
    call.input.only_id = id
    schedule = call.config.schedule
    if level is not None and level not in schedule:
        raise UserError(f"--level: the schedule runs from 1 to {len(schedule)}, not to {level}")
    grader = Grader(call.setup, player.value, level, min_finish_chance)

    def work(records: list[Record]) -> list[Row]:
        results = map(grader.result, records, rulings(call.setup, records))
        return [Row(result) if result.ok else Row(result, Status.FAILED) for result in results]

    caveat = time_caveat(call.config, player)
    note = (
        f"Seconds, with the range of 95% of plays, and the chance to finish are for one {player} "
        f"player drawn at random.\n{_AS_WRITTEN}\n{_BOTTLENECKS}\n{caveat}"
    )
    results = call.output.collect(
        Layout(csv_columns(GradeResult), COLUMNS, footnote=note), call.rows_by_chunk(work, CHUNK)
    )
    results.sum_up("board", "ok")
    call.output.say_footnote(caveat)
    return results


def model_words(config: Config, player: str) -> str:
    model = config.time_models[player]
    if not model.fitted_to:
        return "an assumed model"
    assumed = list(compress(allowed_by(config.gate.allow), model.assumes_pass_costs))
    but = f", with an assumed cost for {' and '.join(assumed)}" if assumed else ""
    people = model.evidence.players if model.evidence else 0
    by = f" by {counted(people, 'player')}" if people else ""
    return f"a model fitted to {model.fitted_to:,} plays{by}{but}"


def time_caveat(config: Config, player: str) -> str:
    model = config.time_models[player]
    untimed = "" if model.fitted_to else ": nobody has timed a Tatami player"
    caveat = f"Times and chances are estimates from {model_words(config, player)}{untimed}."
    return f"{caveat}\n{ON_STARS}" if model.evidence else caveat


def seconds_of(time: tatami.TimeEstimate | None) -> Estimate | None:
    return None if time is None else Estimate(time.seconds, *time.interval)


class Grader(Struct, frozen=True):
    setup: Setup
    player: str
    level: int | None = None
    """Whose clock every board gets, if not its own level's."""
    least_chance: float | None = None

    def result(self, record: Record, ruling: Ruling) -> GradeResult:
        check, grade, config = ruling.check, ruling.grade, self.setup.config
        if self.level is None:
            level, clock = record.level, clock_of(self.setup, record)
        else:
            level, clock = self.level, config.schedule[self.level].clock
        model = config.time_models[self.player]
        time = model.estimate(grade) if grade else None
        low, high = time.interval if time else (0, 0)
        chance = as_chance(time.finish_chance(clock)) if time and clock is not None else None
        faults: tuple[Fault[StrEnum], ...] = ruling.faults
        if self.least_chance is not None and time:
            faults += _clock_faults(chance, self.least_chance)
        on_8x8 = grade.scaled_difficulty if grade else 0
        return GradeResult(
            id=record.id,
            level=level,
            ok=not faults,
            verdict=check.verdict,
            tier=check.tier,
            difficulty=grade.difficulty if grade else None,
            band=band_of(grade.difficulty) if grade else None,
            rounds=grade.rounds if grade else None,
            techniques=dict(zip(_TECHNIQUE_NAMES, grade.techniques.values(), strict=False))
            if grade
            else None,
            bottlenecks=tuple(map(_bottleneck, grade.bottlenecks)) if grade else None,
            seconds=round(time.seconds, 1) if time else None,
            seconds_interval=(round(low, 1), round(high, 1)) if time else None,
            clock=clock,
            finish_chance=chance,
            player=self.player,
            time_model=model.basis_for(grade) if grade and check.beyond else model.basis,
            faults=tuple(fault.kind for fault in faults) if faults else (),
            reason=reason_for(faults),
            scaled_difficulty=on_8x8 if grade else None,
            scaled_band=band_of(on_8x8) if grade else None,
            shape=check.board.room.shape,
            beyond=check.beyond,
            passes=dict(zip(BeyondTechnique, grade.passes, strict=True))
            if grade and check.beyond
            else None,
            leans_on_assumed=grade.difficulty_as_written != grade.difficulty if grade else None,
            difficulty_as_written=grade.difficulty_as_written if grade else None,
            extrapolated=bool(grade and model.extrapolates(grade)),
        )


def _clock_faults(chance: float | None, least: float) -> tuple[Fault[ClockFault], ...]:
    if chance is None:
        sentence = "it has no clock to compare with; give it a level or a clock, or use --level"
        return (Fault(ClockFault.NO_CLOCK, sentence),)
    if chance >= least:
        return ()
    sentence = f"its estimated finish chance, {chance:.3g}, is below {least:g}"
    return (Fault(ClockFault.TOO_SLOW, sentence, chance, least),)


@lru_cache(maxsize=1 << 16)
def _bottleneck(found: tatami.Bottleneck) -> BottleneckResult:
    return BottleneckResult(found.round, found.tier, square_name(found.square))
