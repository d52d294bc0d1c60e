"""noguess tatami grade."""

from typing import Annotated

from typer import Option

from tatami_logic import Check, Gate, Grade

from ..errors import Exit, UserError
from ..job import Job
from ..options import PlayerOption, Skill
from ..output import terminal
from ..output.figures import percent, seconds_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..reading.model import Record
from ..results.grades import CHUNK, Grader, GradeResult, graded, time_caveat


def _bottlenecks_cell(result: GradeResult) -> str | None:
    if not result.bottlenecks:
        return None
    hardest = max(result.bottlenecks, key=lambda each: each.tier)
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
    job.write(Layout(csv_columns(GradeResult), COLUMNS, footnote=note), job.results(work, CHUNK))
    job.sum_up("board", "ok")
    job.say_caveat(caveat)
