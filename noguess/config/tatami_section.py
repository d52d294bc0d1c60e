"""The config's [tatami] tables."""

from dataclasses import dataclass, field, replace
from math import ceil, floor
from typing import Annotated

from msgspec import Meta

import tatami_logic as tatami
from tatami_logic.difficulty.grading import BANDS
from tatami_logic.difficulty.timing import MOST_SECONDS
from tatami_logic.model.room import MAX_SIDE

from .. import ranges
from .settings import SettingError, Toml, by_level, changed, check_keys, named

MOST_LEVELS = 10_000


@dataclass(frozen=True)
class FitCheck:
    """How a fitted time model did on plays that were left out of the fit."""

    rank_correlations: dict[str, float] = field(default_factory=dict)
    reach: list[tuple[int, float, float]] = field(default_factory=list)
    """Level, predicted and observed."""


@dataclass
class TatamiSection:
    without: list[str] = field(default_factory=list)
    last_level: Annotated[int, Meta(ge=1, le=MOST_LEVELS)] = len(tatami.SCHEDULE)
    levels: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)
    fit_checks: Toml = field(default_factory=dict)


@dataclass
class TatamiLevel:
    size: int | str | None = None
    mat: int | None = None
    clock: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = None
    extra_givens: Annotated[int, Meta(ge=0, le=MAX_SIDE**2)] | None = None
    tier: Annotated[int, Meta(ge=1, le=3)] | None = None
    difficulty: str | None = None


def tatami_band(text: str) -> tuple[int, int]:
    low, high = ranges.band(text, BANDS)
    if ceil(low) > high:
        raise ValueError(f"a board's difficulty is a whole number, and {text} holds none")
    return ceil(low), floor(high)


def time_models_from(
    before: dict[str, tatami.TimeModel], changes: Toml
) -> dict[str, tatami.TimeModel]:
    check_keys(changes, before, "tatami.players")
    models = {
        name: changed(model, changes.get(name, {}), f"tatami.players.{name}")
        for name, model in before.items()
    }
    for name, said in changes.items():
        # A `fixed` with no `empty_square` is from when the one stood for both.
        is_stock = before[name].empty_square == tatami.PLAYERS[name].empty_square
        if "fixed" in said and "empty_square" not in said and is_stock:
            models[name] = replace(models[name], empty_square=0)
        if "fitted_to" not in said and models[name] != before[name]:
            models[name] = replace(models[name], fitted_to=0)
    return models


def schedule_from(
    section: TatamiSection, before: dict[int, tatami.Level]
) -> dict[int, tatami.Level]:
    later = replace(tatami.SCHEDULE[len(tatami.SCHEDULE)], clock=None)
    known = range(1, max(section.last_level, len(tatami.SCHEDULE)) + 1)
    schedule = {number: tatami.SCHEDULE.get(number, later) for number in known} | before
    for where, numbers, level in by_level(section.levels, TatamiLevel(), "tatami.levels"):
        if max(numbers) not in schedule:
            raise SettingError(f"{where}: past tatami.last_level, which is {section.last_level}")
        changes: Toml = {"mat_length": level.mat, "clock": level.clock, "tier": level.tier}
        changes["extra_givens"] = level.extra_givens
        if level.size is not None:
            with named(f"{where}.size"):
                changes["height"], changes["width"] = ranges.sides(level.size)
        if level.difficulty is not None:
            with named(f"{where}.difficulty"):
                changes["difficulty"] = tatami_band(level.difficulty)
        changes = {key: value for key, value in changes.items() if value is not None}
        with named(where):
            schedule |= {number: replace(schedule[number], **changes) for number in numbers}
    if unclocked := [number for number, level in schedule.items() if level.clock is None]:
        raise SettingError(f"tatami.levels.{unclocked[0]}.clock: a new level needs a clock")
    return {number: level for number, level in schedule.items() if number <= section.last_level}
