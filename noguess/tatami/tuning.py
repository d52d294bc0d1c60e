"""A goal turned into a config."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from functools import partial
from itertools import chain
from statistics import median_low

import tatami_logic as tatami
from noguess_core.statistics.estimate import Estimate
from tatami_logic.beyond.terms import allowed_by
from tatami_logic.difficulty.doubts import players_to_halve, reach_intervals

from ..calls.arguments import (
    Levels,
    Positive,
    levels_as_typed,
)
from ..calls.call import Call
from ..calls.public import Reads, public_call
from ..calls.results import ConfigText
from ..calls.workers import chunks
from ..configuration import Config
from ..configuration.text import as_comments, pairs_text, tatami_text
from ..errors import UserError, errors_name
from ..ranges import levels_text, scheduled_levels
from ..reading.model import GameName
from ..text import counted
from ..writing.figures import chance_text, percent
from .clocks import clock_of
from .grades import marked, time_caveat
from .judging import CHUNK, rulings
from .options import Skill


class Adjust(StrEnum):
    BOARDS = "boards"
    CLOCK = "clock"


@public_call(GameName.TATAMI, Reads.OPTIONAL_SOURCE, lacks=["format"])
def tune(
    call: Call,
    *,
    half_reach: Positive,
    adjust: Adjust,
    player: Skill = Skill.REGULAR,
    keep: Levels | None = None,
    linear: bool = False,
) -> ConfigText:
    """Return a config under which half of `player`'s runs get to the level `half_reach`.

    `adjust` is "boards" or "clock", and the levels in `keep` stay as they are. For clocks, the
    source may hold your own boards; other levels get the generator's. With `linear`, the clocks
    fall by the same whole number of seconds each level.
    """
    if call.input.items and adjust is Adjust.BOARDS:
        raise UserError("--adjust boards sets targets for tatami generate, and reads no boards")
    if linear and adjust is Adjust.BOARDS:
        raise UserError("--linear is a rule for clocks, so it needs --adjust clock")
    config, model = call.config, call.config.time_models[player]
    with errors_name("--keep"):
        kept = [] if keep is None else scheduled_levels(levels_as_typed(keep), config.schedule)
    allowed = (None, *allowed_by(config.gate.allow))
    if failing := [
        number for number, level in config.schedule.items() if level.needs not in allowed
    ]:
        raise UserError(
            f"the config has stuck boards at {levels_text(failing)}, which fail without --allow"
        )
    tuner, schedule = tatami.tune_boards, config.schedule
    with call.output.sink() as sink:
        if adjust is Adjust.CLOCK:
            grades, clocks = _own_boards(call) if call.input.items else ({}, {})
            tuner = partial(tatami.tune_clocks, grades=grades, linear=linear)
            schedule = _as_played(schedule, clocks, kept)
        else:
            free = {
                number: level for number, level in config.schedule.items() if number not in kept
            }
            if aimed := [number for number, level in free.items() if level.tier]:
                call.messages.warn(
                    f"the target tier of {levels_text(aimed)} gives way to a difficulty"
                )
            if beyond := [number for number, level in free.items() if level.needs]:
                call.messages.note(
                    f"the stuck boards of {levels_text(beyond)} are kept as they are"
                )
            kept += beyond
        try:
            tuning = tuner(
                half_reach,
                model,
                schedule,
                without=config.without,
                seed=call.setup.seed,
                mapper=call.workers.map,
                keep=kept,
                max_tier=config.max_tier,
            )
        except ValueError as error:
            raise UserError(f"the config's targets: {error}") from None
        except (tatami.UnreachableGoal, tatami.UnreachableTarget) as error:
            call.messages.fail(f"out of reach for the {player} player: {error}")
            sink.abandon()
            return ConfigText(call.messages)
        notes = [
            *_notes(tuning, model, half_reach, adjust, player, kept),
            *time_caveat(config, player).splitlines(),
        ]
        tuned = replace(config, schedule=tuning.schedule)
        pairs = "" if pairs_text(config) == pairs_text(Config()) else f"\n{pairs_text(config)}"
        text = f"{as_comments(notes)}\n{tatami_text(tuned)}{pairs}"
        sink.write(text)
    call.output.say_comments(notes)
    return ConfigText(call.messages, text, config, call.output.inputs)


def _own_boards(call: Call) -> tuple[dict[int, list[tatami.Grade]], dict[int, set[float]]]:
    """Return the grades and the clocks of the boards that pass, by level."""
    grades, clocks, unused = defaultdict(list), defaultdict(set), 0
    batches = list(chunks(call.input.valid_records(), CHUNK))
    judged = call.workers.tracked_map("grading", partial(rulings, call.setup), batches)
    for record, ruling in zip(chain(*batches), chain(*judged), strict=True):
        if ruling.ok and ruling.grade and record.level:
            grades[record.level].append(ruling.grade)
            clocks[record.level].add(clock_of(call.setup, record) or 0)
            if record.clock:
                call.messages.warn(
                    "these records have clocks of their own; export them again with the new ones, "
                    "or use this config with --columns clock="
                )
        else:
            unused += 1
    if unused:
        count = counted(unused, "board")
        call.messages.warn(f"left out, as they fail tatami check or have no level: {count}")
    if missing := [number for number in call.config.schedule if number not in grades]:
        call.messages.warn(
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
    tuning: tatami.Tuning,
    model: tatami.TimeModel,
    goal: int,
    adjust: Adjust,
    player: str,
    kept: list[int],
) -> Iterator[str]:
    what = "clocks" if adjust is Adjust.CLOCK else "boards"
    reach = percent(tuning.reach_chances[goal])
    yield f"With these {what}, about {reach} of the {player} player's runs get to level {goal}."
    intervals = reach_intervals(tuning.boards, model, tuning.reach_chances)
    if intervals:
        yield from _on_doubt(tuning, model, goal, intervals[goal])
    if rule := tuning.rule:
        falling = (
            f"and {rule.step:,} s less at each level after it" if rule.step else "and after it"
        )
        but = f", except at {levels_text(sorted(kept))}" if kept and max(kept) > rule.first else ""
        yield f"The rule: {rule.start:,} s at level {rule.first}, {falling}{but}."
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
    yield f"level   clock  extra givens  difficulty  finish  {'reach':>14}"
    for number, level in tuning.schedule.items():
        band = "{}-{}".format(*level.difficulty) if level.difficulty else "any"
        outside = [model.extrapolates(grade) for grade, _ in tuning.boards[number]]
        finish = marked(percent(tuning.finish_chances[number]), 2 * sum(outside) >= len(outside))
        chance = tuning.reach_chances[number]
        reach = chance_text(Estimate(chance, *intervals.get(number, (chance, chance))))
        settings = f"{level.clock:7g} {level.extra_givens:13} {band:>11}"
        yield f"{number:5} {settings} {finish:>7} {reach:>15}"


def _on_doubt(
    tuning: tatami.Tuning, model: tatami.TimeModel, goal: int, interval: tuple[float, float]
) -> Iterator[str]:
    low, high = map(percent, interval)
    yield f"As the log is only a sample of your players, the true share may be {low} to {high}."
    if more := players_to_halve(tuning.boards, model, goal, tuning.reach_chances[goal]):
        yield f"About {counted(more, 'more player')}, who play as much, would halve that range."
    elif model.evidence and model.evidence.players:
        yield "More players on the same boards wouldn't halve that range; log other boards too."
