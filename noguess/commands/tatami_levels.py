"""noguess tatami levels."""

from collections.abc import Iterator
from functools import partial

from tatami_logic import Curve, LevelSummary, Verdict

from .. import ranges
from ..job import Job, invalid_row
from ..output.rows import Column, Data, Layout, Row, percent, rounded, rounded_chance
from ..output.terminal import counted, plain
from .tatami_grade import (
    ASSUMED_TIMES,
    CHUNK,
    PlayerOption,
    Skill,
    graded_boards,
    say_assumed,
    seconds_cell,
)

REPEATS_NAMED = 5
KEYS = (
    "level",
    "boards",
    *(f"verdicts.{each}" for each in Verdict),
    *(f"tiers.{tier}" for tier in "123"),
    *(f"difficulty.{each}" for each in ("min", "q1", "median", "q3", "max")),
    *("clock", "seconds", "seconds_interval", "tapping_seconds", "finish_chance", "reach_chance"),
    *("end_chance", "player", "time_model", "flags", "repeats"),
)


def verdicts_cell(data: Data) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in data["verdicts"].items() if count)


def difficulty_cell(data: Data) -> str | None:
    return data["difficulty"] and "{median:.0f} ({min:.0f}–{max:.0f})".format(**data["difficulty"])


COLUMNS = (
    Column("level", lambda data: "none" if data["level"] is None else data["level"], numeric=True),
    Column("boards", verdicts_cell),
    Column("tier 1/2/3", lambda data: "/".join(map(str, data["tiers"].values())), numeric=True),
    Column("difficulty", difficulty_cell, numeric=True),
    Column("seconds", seconds_cell, numeric=True),
    Column("clock", numeric=True),
    Column("finish", lambda data: percent(data["finish_chance"]), numeric=True),
    Column("reach", lambda data: percent(data["reach_chance"]), numeric=True),
    Column("flags", lambda data: ", ".join(data["flags"])),
)


def levels(job: Job, player: PlayerOption = Skill.REGULAR) -> None:
    """Sum up the boards level by level, and point out the levels that are out of line."""
    curve = Curve(job.config.schedule, job.config.time_models[player])

    def rows() -> Iterator[list[Row]]:
        for done in job.in_chunks(partial(graded_boards, job), CHUNK):
            yield [invalid_row(record) for record, graded in done if graded is None]
            for record, graded in done:
                if graded:
                    curve.add(record.id, record.level, *graded)
                elif record.level is not None:
                    curve.add_invalid(record.level)
        summaries = curve.levels()
        found = [Row(level_data(each, player)) for each in summaries]
        if found and (notes := [*findings(summaries), *estimated_findings(summaries, player)]):
            found[0].detail = lambda: "\n".join(map(plain, notes))
        yield found

    note = (
        f"Difficulty is the median (least–most); seconds are for the {player} player.\n"
        f"{ASSUMED_TIMES}"
    )
    job.write(Layout(KEYS, COLUMNS, footnote=note), rows())
    say_assumed(job)


def level_data(summary: LevelSummary, player: str) -> Data:
    time = summary.time
    return {
        "level": summary.level,
        "boards": summary.boards,
        "verdicts": {each.value: summary.verdicts[each] for each in Verdict},
        "tiers": {str(tier): summary.tiers[tier] for tier in (1, 2, 3)},
        "difficulty": summary.difficulty,
        "change": rounded(summary.change),
        "clock": summary.clock,
        "seconds": rounded(time.seconds, 1) if time else None,
        "seconds_interval": [rounded(each, 1) for each in time.interval] if time else None,
        "tapping_seconds": rounded(time.tapping, 1) if time else None,
        "finish_chance": rounded_chance(summary.finish_chance),
        "reach_chance": rounded_chance(summary.reach_chance),
        "end_chance": rounded_chance(summary.end_chance),
        "player": player,
        "time_model": "assumed",
        "flags": summary.flags,
        "repeats": [{"id": name, "of": earlier} for name, earlier in summary.repeats],
    }


def findings(summaries: list[LevelSummary]) -> list[str]:
    """What is out of line, as far as it is exact."""
    said = []
    for flag in ("jump", "dip"):
        if where := [
            f"level {each.level} (×{each.change:.2g})" for each in summaries if flag in each.flags
        ]:
            more = f" and {len(where) - 12} more" if len(where) > 12 else ""
            said.append(f"Median difficulty {flag}s at {', '.join(where[:12])}{more}.")
    if repeats := [pair for each in summaries for pair in each.repeats]:
        named = "; ".join(f"{name} repeats {earlier}" for name, earlier in repeats[:REPEATS_NAMED])
        more = "; and more" if len(repeats) > REPEATS_NAMED else ""
        count = counted(len(repeats), "repeat")
        said.append(f"{count}, counting mirrored, transposed and renamed copies: {named}{more}.")
    return said


def estimated_findings(summaries: list[LevelSummary], player: str) -> list[str]:
    """What is out of line under the assumed time model."""
    said = [
        f"More of the {player} player's runs end at level {each.level} than at any other: "
        f"about {percent(each.end_chance)}."
        for each in summaries
        if each.ends_most_runs
    ]
    if slow := [each.level or 0 for each in summaries if "taps-outlast-clock" in each.flags]:
        said.append(f"Taps alone outlast the clock at {ranges.levels_text(slow)}.")
    graded = {each.level for each in summaries if each.level and each.finish_chance is not None}
    if missing := sorted(set(range(1, max(graded, default=0))) - graded):
        said.append(
            f"With no logic board there, runs are taken to pass {ranges.levels_text(missing)}."
        )
    return said
