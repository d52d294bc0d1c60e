"""noguess tatami grade."""

from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Option

from tatami_logic import Check, Grade, Technique, grade_many
from tatami_logic.terms import square_name

from ..config import Config
from ..errors import Exit, UserError
from ..job import Job
from ..output import terminal
from ..output.rows import Column, Data, Layout, Row, percent, rounded, rounded_chance
from ..reading.model import Record
from .tatami_check import Gate

CHUNK = 512
ASSUMED_TIMES = (
    "Times and chances are estimates from an assumed model: nobody has timed a Tatami player."
)
TIME_KEYS = ("seconds", "seconds_interval", "clock", "finish_chance", "player", "time_model")
GRADE_KEYS = ("difficulty", "band", "rounds", "techniques", "bottlenecks", *TIME_KEYS)
CSV_KEYS = (
    "difficulty",
    "band",
    "rounds",
    *TIME_KEYS,
    *(f"techniques.{each}" for each in Technique),
)


class Skill(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


PlayerOption = Annotated[Skill, Option(help="The player that the estimates are for.")]


def seconds_cell(data: Data) -> str | None:
    if data["seconds"] is None:
        return None
    return "~{:.0f} ({:.0f}–{:.0f})".format(data["seconds"], *data["seconds_interval"])


def _bottlenecks_cell(data: Data) -> str | None:
    if not data["bottlenecks"]:
        return None
    hardest = max(data["bottlenecks"], key=lambda each: each["tier"])
    return f"{len(data['bottlenecks'])}, worst {hardest['square']}"


COLUMNS = (
    Column("id"),
    Column("level", numeric=True),
    Column("ok"),
    Column("verdict"),
    Column("tier", numeric=True),
    Column("difficulty", numeric=True),
    Column("band"),
    Column("rounds", numeric=True),
    Column("bottlenecks", _bottlenecks_cell),
    Column("seconds", seconds_cell, numeric=True),
    Column("clock", numeric=True),
    Column("finish", lambda data: percent(data["finish_chance"]), numeric=True),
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
    config, gate = job.config, Gate(job.config.schedule)
    if level is not None and level not in config.schedule:
        raise UserError(
            f"--level: the schedule runs from 1 to {len(config.schedule)}, not to {level}"
        )

    def row(record: Record, graded: tuple[Check, Grade | None]) -> Row:
        check, own_level = graded[0], record.level if level is None else level
        if check.tier and gate.fault(record, check):
            job.reading.warn_once(
                "gate", "some boards that are graded here would fail tatami check"
            )
        estimates = grade_data(graded[1], own_level, config, player)
        fault = check.reason or _too_slow(estimates["finish_chance"], min_finish_chance)
        data = {"id": record.id, "level": own_level, "ok": not fault, "verdict": check.verdict}
        data |= {"tier": check.tier, **estimates, "reason": fault}
        return Row(data, Exit.FAILED if fault else Exit.OK)

    def work(records: list[Record]) -> list[Row]:
        return list(map(row, records, graded_boards(job, records)))

    keys = ("id", "level", "ok", "verdict", "tier", *CSV_KEYS, "bottlenecks", "reason")
    note = f"Seconds are for the {player} player, with a 95% interval.\n{ASSUMED_TIMES}"
    job.write(Layout(keys, COLUMNS, footnote=note), job.results(work, CHUNK))
    job.sum_up("board", "ok")
    say_assumed(job)


def graded_boards(job: Job, records: list[Record]) -> list[tuple[Check, Grade | None]]:
    boards = [record.board for record in records]
    return grade_many(boards, without=job.config.without, budget=job.tatami_budget)


def say_assumed(job: Job) -> None:
    if not job.shows_table:
        terminal.say(ASSUMED_TIMES)


def grade_data(grade: Grade | None, level: int | None, config: Config, player: str) -> Data:
    clock = config.schedule[level].clock if level is not None and level in config.schedule else None
    data: Data = dict.fromkeys(GRADE_KEYS) | {
        "clock": clock,
        "player": player,
        "time_model": "assumed",
    }
    if grade is None:
        return data
    time = config.time_models[player].estimate(grade)
    return data | {
        "difficulty": grade.difficulty,
        "band": grade.band,
        "rounds": grade.rounds,
        "techniques": {name.value: uses for name, uses in grade.techniques.items()},
        "bottlenecks": [
            {"round": each.round, "tier": each.tier, "square": square_name(each.square)}
            for each in grade.bottlenecks
        ],
        "seconds": rounded(time.seconds, 1),
        "seconds_interval": list(map(partial(rounded, places=1), time.interval)),
        "finish_chance": None if clock is None else rounded_chance(time.finish_chance(clock)),
    }


def _too_slow(chance: float | None, least: float | None) -> str | None:
    if least is None:
        return None
    if chance is None:
        return "it has no level with a clock to compare with; give one, or --level"
    return (
        None
        if chance >= least
        else f"its estimated finish chance, {chance:.3g}, is below {least:g}"
    )
