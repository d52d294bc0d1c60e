"""noguess tatami grade: a board's grade, and its time against a clock."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct
from typer import Option

import tatami_logic as tatami
from noguess_core.statistics.estimate import Estimate
from tatami_logic import Check, Gate, Grade, Technique, Verdict
from tatami_logic.model.terms import square_name

from ..cli.command import command
from ..cli.job import Job, Setup
from ..config import Config
from ..errors import Exit, UserError
from ..output import terminal
from ..output.figures import percent, seconds_text
from ..output.keys import csv_columns
from ..output.results import AS_CHANCE, AS_SECONDS, RecordResult
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from .options import PlayerOption, Skill

CHUNK = 512
TECHNIQUES_FIRST = (
    "techniques.touch|mat-taken|last-number|mat-place|line-full|line-needs|mat-supply|run-spacing"
)


class BottleneckResult(Struct, frozen=True, gc=False):
    round: int
    tier: int
    square: str


class GradeResult(RecordResult, frozen=True, kw_only=True):
    CSV_FIRST = (
        "id level ok verdict tier difficulty band rounds seconds seconds_interval clock "
        f"finish_chance player time_model {TECHNIQUES_FIRST} bottlenecks reason"
    )

    ok: bool
    verdict: Verdict
    tier: int | None
    difficulty: int | None
    band: str | None
    rounds: int | None
    techniques: Mapping[Technique, int] | None
    bottlenecks: tuple[BottleneckResult, ...] | None
    seconds: Annotated[Estimate | None, AS_SECONDS]
    clock: float | None
    finish_chance: Annotated[float | None, AS_CHANCE]
    player: str
    time_model: str
    reason: str | None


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
    Column("tier", numeric=True),
    Column("difficulty", numeric=True),
    Column("band"),
    Column("rounds", numeric=True),
    Column("bottlenecks", _bottlenecks_cell),
    Column("seconds", lambda result: seconds_text(result.seconds), numeric=True),
    Column("clock", numeric=True),
    Column("finish", lambda result: percent(result.finish_chance), numeric=True),
    Column("reason"),
)


@command()
def grade(
    job: Job,
    level: Annotated[int | None, Option(help="Use this level's clock for every board.")] = None,
    min_finish_chance: Annotated[
        float | None,
        Option(help="Fail boards less likely than this to be finished in time.", min=0, max=1),
    ] = None,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Grade each board's difficulty, and estimate its time against the level's clock."""
    schedule = job.config.schedule
    if level is not None and level not in schedule:
        raise UserError(f"--level: the schedule runs from 1 to {len(schedule)}, not to {level}")
    gate, grader = Gate(schedule), Grader(job.config, player, level, min_finish_chance)

    def row(record: Record, both: tuple[Check, Grade | None]) -> Row:
        if both[1] and not gate.judge(both[0], record.level, record.solution).ok:
            terminal.warn_once("some boards that are graded here would fail tatami check")
        result = grader.result(record, *both)
        return Row(result, Exit.of(result.ok))

    def work(records: list[Record]) -> list[Row]:
        return list(map(row, records, graded(job.setup, records)))

    caveat = time_caveat(job.config.time_models[player])
    note = f"Seconds are for the {player} player, with a 95% interval.\n{caveat}"
    job.write(
        Layout(csv_columns(GradeResult), COLUMNS, footnote=note), job.rows_by_chunk(work, CHUNK)
    )
    job.sum_up("board", "ok")
    job.say_caveat(caveat)


def graded(
    setup: Setup, records: list[Record], beyond: bool = False
) -> list[tuple[Check, Grade | None]]:
    boards = [record.board for record in records]
    return tatami.grade_many(
        boards, without=setup.config.without, budget=setup.tatami_budget, beyond=beyond
    )


def model_words(model: tatami.TimeModel) -> str:
    return f"a model fitted to {model.fitted_to:,} plays" if model.fitted_to else "an assumed model"


def time_caveat(model: tatami.TimeModel) -> str:
    untimed = "" if model.fitted_to else ": nobody has timed a Tatami player"
    return f"Times and chances are estimates from {model_words(model)}{untimed}."


def seconds_of(time: tatami.Estimate | None) -> Estimate | None:
    return None if time is None else Estimate(time.seconds, *time.interval)


class Grader(Struct, frozen=True):
    config: Config
    player: str
    level: int | None = None
    """Whose clock every board gets, if not its own level's."""
    least_chance: float | None = None

    def result(self, record: Record, check: Check, grade: Grade | None) -> GradeResult:
        level = record.level if self.level is None else self.level
        scheduled = None if level is None else self.config.schedule.get(level)
        clock = scheduled.clock if scheduled else None
        model = self.config.time_models[self.player]
        time = model.estimate(grade) if grade else None
        chance = time.finish_chance(clock) if time and clock is not None else None
        fault = check.reason or self._too_slow(chance)
        return GradeResult(
            record.id,
            level,
            ok=not fault,
            verdict=check.verdict,
            tier=check.tier,
            difficulty=grade.difficulty if grade else None,
            band=grade.band if grade else None,
            rounds=grade.rounds if grade else None,
            techniques=grade.techniques if grade else None,
            bottlenecks=tuple(map(_bottleneck, grade.bottlenecks)) if grade else None,
            seconds=seconds_of(time),
            clock=clock,
            finish_chance=chance,
            player=self.player,
            time_model=model.basis,
            reason=fault,
        )

    def _too_slow(self, chance: float | None) -> str | None:
        least = self.least_chance
        if least is None:
            return None
        if chance is None:
            return "it has no level with a clock to compare with; give one, or --level"
        if (written := AS_CHANCE.of(chance)) >= least:
            return None
        return f"its estimated finish chance, {written:.3g}, is below {least:g}"


def _bottleneck(found: tatami.Bottleneck) -> BottleneckResult:
    return BottleneckResult(found.round, found.tier, square_name(found.square))
