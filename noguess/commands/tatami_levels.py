"""noguess tatami levels."""

from collections.abc import Iterator
from functools import partial

from tatami_logic import Curve

from ..job import Job, invalid_row
from ..options import PlayerOption, Skill, WholeSetOption
from ..output.figures import percent, seconds_text
from ..output.keys import csv_columns
from ..output.rows import Column, Layout, Row
from ..output.terminal import plain
from ..results.findings.boards import on_levels
from ..results.grades import CHUNK, graded, time_caveat
from ..results.levels import LevelResult, level_result


def _finish_cell(level: LevelResult) -> str | None:
    chance = percent(level.finish_chance)
    return f"{chance} of logic" if chance and level.left_out else chance


COLUMNS: tuple[Column[LevelResult], ...] = (
    Column("level", lambda each: "none" if each.level is None else each.level, numeric=True),
    Column("boards", lambda each: each.verdicts_text),
    Column("tier 1/2/3", lambda each: "/".join(map(str, each.tiers.values())), numeric=True),
    Column("difficulty", numeric=True),
    Column("seconds", lambda each: seconds_text(each.seconds), numeric=True),
    Column("clock", numeric=True),
    Column("finish", _finish_cell, numeric=True),
    Column("reach", lambda each: percent(each.reach_chance), numeric=True),
    Column("flags", lambda each: ", ".join(each.flags)),
)


def levels(
    job: Job, player: PlayerOption = Skill.REGULAR, whole_set: WholeSetOption = False
) -> None:
    """Sum up the boards level by level, and point out the levels that are out of line."""
    model = job.config.time_models[player]
    curve, caveat = Curve(job.config.schedule, model, whole_set), time_caveat(model)

    def rows() -> Iterator[list[Row]]:
        for done in job.in_chunks(partial(graded, job.setup), CHUNK):
            yield [invalid_row(record) for record, both in done if both is None]
            for record, both in done:
                if both:
                    curve.add(record.id, record.level, *both)
                elif record.level is not None:
                    curve.add_invalid(record.level)
        results = [level_result(each, player, model) for each in curve.levels()]
        found = [Row(each) for each in results]
        if notes := [each.text for each in on_levels(results, whole_set)]:
            found[0].detail = lambda: "\n".join(map(plain, notes))
        yield found

    note = f"Difficulty is the median (least–most); seconds are for the {player} player.\n{caveat}"
    job.write(Layout(csv_columns(LevelResult), COLUMNS, footnote=note), rows())
    job.say_caveat(caveat)
