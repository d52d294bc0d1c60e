"""noguess tatami tune."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import chain
from statistics import median_low
from typing import Annotated

from typer import Option

import tatami_logic as tatami
from tatami_logic.beyond.terms import allowed_by

from ..cli.batches import chunks
from ..cli.command import Paths, command
from ..cli.job import Job
from ..cli.options import errors_name
from ..config import Config
from ..config.text import as_comments, pairs_text, tatami_text
from ..errors import UserError
from ..output import terminal
from ..output.figures import percent
from ..ranges import levels_text, scheduled_levels
from .clocks import clock_of
from .grade import time_caveat
from .judging import CHUNK, rulings
from .options import PlayerOption, Skill


class Adjust(StrEnum):
    BOARDS = "boards"
    CLOCK = "clock"


@command(Paths.OPTIONAL, lacks=["format"])
def tune(
    job: Job,
    half_reach: Annotated[
        int, Option(help="The level that half of all runs should get to.", metavar="LEVEL", min=1)
    ],
    adjust: Annotated[Adjust, Option(help="What to change; the other stays as it is.")],
    player: PlayerOption = Skill.REGULAR,
    keep: Annotated[
        str | None, Option(help="Leave these levels as they are, such as 1-4.", metavar="LEVELS")
    ] = None,
) -> None:
    """Turn a goal into a config, in which the chance of finishing falls smoothly.

    With --adjust clock, PATH may hold your own boards; other levels get the generator's.
    """
    if job.sources and adjust is Adjust.BOARDS:
        raise UserError("--adjust boards sets targets for tatami generate, and reads no boards")
    config, model = job.config, job.config.time_models[player]
    with errors_name("--keep"):
        kept = [] if keep is None else scheduled_levels(keep, config.schedule)
    allowed = (None, *allowed_by(config.gate.allow))
    if failing := [
        number for number, level in config.schedule.items() if level.needs not in allowed
    ]:
        raise UserError(
            f"the config has stuck boards at {levels_text(failing)}, which fail without --allow"
        )
    tuner, schedule = tatami.tune_boards, config.schedule
    with job.open_sink() as sink:
        if adjust is Adjust.CLOCK:
            grades, clocks = _own_boards(job) if job.sources else ({}, {})
            tuner = partial(tatami.tune_clocks, grades=grades)
            schedule = _as_played(schedule, clocks, kept)
        else:
            free = {
                number: level for number, level in config.schedule.items() if number not in kept
            }
            if aimed := [number for number, level in free.items() if level.tier]:
                terminal.warn(f"the target tier of {levels_text(aimed)} gives way to a difficulty")
            if beyond := [number for number, level in free.items() if level.needs]:
                terminal.note(f"the stuck boards of {levels_text(beyond)} are kept as they are")
            kept += beyond
        try:
            tuning = tuner(
                half_reach,
                model,
                schedule,
                without=config.without,
                seed=job.setup.seed,
                mapper=job.map,
                keep=kept,
                max_tier=config.max_tier,
            )
        except ValueError as error:
            raise UserError(f"the config's targets: {error}") from None
        except (tatami.UnreachableGoal, tatami.UnreachableTarget) as error:
            job.fail(f"out of reach for the {player} player: {error}")
            sink.abandon()
            return
        notes = [*_notes(tuning, half_reach, adjust, player, kept), time_caveat(job.config, player)]
        tuned = replace(config, schedule=tuning.schedule)
        pairs = "" if pairs_text(config) == pairs_text(Config()) else f"\n{pairs_text(config)}"
        sink.write(f"{as_comments(notes)}\n{tatami_text(tuned)}{pairs}")
    job.say_notes(notes)


def _own_boards(job: Job) -> tuple[dict[int, list[tatami.Grade]], dict[int, set[float]]]:
    """Return the grades and the clocks of the boards that pass, by level."""
    grades, clocks, unused = defaultdict(list), defaultdict(set), 0
    batches = list(chunks(job.valid_records(), CHUNK))
    judged = job.tracked_map("grading", partial(rulings, job.setup), batches)
    for record, ruling in zip(chain(*batches), chain(*judged), strict=True):
        if ruling.ok and ruling.grade and record.level:
            grades[record.level].append(ruling.grade)
            clocks[record.level].add(clock_of(job.config, record) or 0)
            if record.clock:
                terminal.warn_once(
                    "these records have clocks of their own; export them again with the new ones, "
                    "or use this config with --columns clock="
                )
        else:
            unused += 1
    if unused:
        count = terminal.counted(unused, "board")
        terminal.warn(f"left out, as they fail tatami check or have no level: {count}")
    if missing := [number for number in job.config.schedule if number not in grades]:
        terminal.warn(
            f"with none of yours, the generator's boards stand in at {levels_text(missing)}"
        )
    return dict(grades), dict(clocks)


def _as_played(
    schedule: dict[int, tatami.Level], clocks: dict[int, set[float]], kept: list[int]
) -> dict[int, tatami.Level]:
    """Return the schedule with the boards' own clocks."""
    if mixed := [number for number in kept if len(clocks.get(number, ())) > 1]:
        raise UserError(f"--keep: the boards of {levels_text(mixed)} have no one clock to keep")
    return schedule | {
        number: replace(schedule[number], clock=median_low(clocks[number])) for number in clocks
    }


def _notes(
    tuning: tatami.Tuning, goal: int, adjust: Adjust, player: str, kept: list[int]
) -> Iterator[str]:
    what = "clocks" if adjust is Adjust.CLOCK else "boards"
    reach = percent(tuning.reach_chances[goal])
    yield f"With these {what}, about {reach} of the {player} player's runs get to level {goal}."
    if tuning.harder:
        first, (then, now) = next(iter(tuning.harder.items()))
        figure = "clock" if adjust is Adjust.CLOCK else "median difficulty"
        yield (
            f"Harder than they were: {levels_text(list(tuning.harder))}. Level {first}'s {figure} "
            f"goes from {then:,.0f} to {now:,.0f}. --keep leaves levels as they are."
        )
    if tuning.out_of_order:
        change = "The clock grows" if adjust is Adjust.CLOCK else "The boards get easier"
        why = "the goal or the kept levels need" if kept else "the goal needs"
        yield f"{change} at {levels_text(list(tuning.out_of_order))}, as {why} that."
    yield "level   clock  extra givens  difficulty  finish  reach"
    for number, level in tuning.schedule.items():
        band = "{}-{}".format(*level.difficulty) if level.difficulty else "any"
        finish, reach = (
            percent(tuning.finish_chances[number]),
            percent(tuning.reach_chances[number]),
        )
        settings = f"{level.clock:7g} {level.extra_givens:13} {band:>11}"
        yield f"{number:5} {settings} {finish:>7} {reach:>6}"
