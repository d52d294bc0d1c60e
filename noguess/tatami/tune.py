"""noguess tatami tune."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from typing import Annotated

from typer import Option

import tatami_logic as tatami
from tatami_logic.beyond.terms import allowed_by
from tatami_logic.verdicts.grading import RawGrade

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
from .grade import CHUNK, graded, time_caveat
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
    tuner = tatami.tune_boards
    with job.open_sink() as sink:
        if adjust is Adjust.CLOCK:
            tuner = partial(tatami.tune_clocks, grades=_own_grades(job) if job.sources else None)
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
                config.schedule,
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


def _own_grades(job: Job) -> dict[int, list[RawGrade]]:
    grades, unused, gate = defaultdict(list), 0, job.gate
    batches = list(chunks(job.valid_records(), CHUNK))
    for records, done in zip(
        batches, job.tracked_map("grading", partial(graded, job.setup), batches), strict=True
    ):
        for record, (check, grade) in zip(records, done, strict=True):
            if grade and record.level and gate.judge(check, record.level, record.solution).ok:
                grades[record.level].append(grade)
                if gate.is_off_target(record.level, grade.difficulty):
                    terminal.warn_once("some of your boards are outside the config's difficulty")
            else:
                unused += 1
    if unused:
        count = terminal.counted(unused, "board")
        terminal.warn(f"left out, as they fail tatami check or have no level: {count}")
    if missing := [number for number in job.config.schedule if number not in grades]:
        terminal.warn(
            f"with none of yours, the generator's boards stand in at {levels_text(missing)}"
        )
    return dict(grades)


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
