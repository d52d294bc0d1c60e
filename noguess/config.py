"""The config file: its schema, and errors that name the key."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from enum import Enum
from math import ceil, floor
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

import pairs_logic as pairs
import tatami_logic as tatami
from tatami_logic.terms import switched_off
from tatami_logic.timing import MOST_SECONDS

from . import limits, ranges
from .errors import UserError

Section = TypeVar("Section")
MOST_LEVELS = 10_000


@dataclass(frozen=True)
class Config:
    without: tuple[tatami.Technique, ...] = ()
    schedule: dict[int, tatami.Level] = field(default_factory=tatami.SCHEDULE.copy)
    time_models: dict[str, tatami.TimeModel] = field(default_factory=tatami.PLAYERS.copy)
    rules: pairs.Rules = field(default_factory=pairs.Rules)
    players: dict[str, pairs.Player] = field(default_factory=pairs.PLAYERS.copy)
    plays: int = pairs.simulating.DEFAULT_PLAYS
    bands: dict[int, tuple[float, float]] = field(default_factory=dict)


Toml = dict[str, Any]


@dataclass
class _File:
    tatami: Toml = field(default_factory=dict)
    pairs: Toml = field(default_factory=dict)


@dataclass
class _Tatami:
    without: list[str] = field(default_factory=list)
    last_level: Annotated[int, Meta(ge=1, le=MOST_LEVELS)] = len(tatami.SCHEDULE)
    levels: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)


@dataclass
class _TatamiLevel:
    size: int | str | None = None
    mat: int | None = None
    clock: Annotated[float, Meta(gt=0, le=MOST_SECONDS)] | None = None
    extra_givens: Annotated[int, Meta(ge=0, le=tatami.room.MAX_SIDE**2)] | None = None
    tier: Annotated[int, Meta(ge=1, le=3)] | None = None
    difficulty: str | None = None


@dataclass
class _Pairs:
    plays: Annotated[int, Meta(ge=pairs.scoring.MIN_PLAYS, le=pairs.simulating.MAX_PLAYS)] = (
        pairs.simulating.DEFAULT_PLAYS
    )
    rules: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)
    levels: Toml = field(default_factory=dict)


@dataclass
class _PairsLevel:
    difficulty: str | None = None


class SettingError(ValueError):
    """Its message starts with the setting's full name."""


def load(paths: Iterable[Path]) -> Config:
    """Each file changes what those before it set."""
    from .reading.sources import Source

    config = Config()
    for path in paths:
        try:
            config = parse(tomllib.loads(Source(str(path)).whole_text(limits.CONFIG_FILE)), config)
        except (ValueError, RecursionError) as error:
            raise UserError(f"{path}: {error}") from None
    return config


def parse(document: Toml, before: Config | None = None) -> Config:
    before, file = before or Config(), changed(_File(), document, "")
    first = changed(
        _Tatami(list(map(str, before.without)), len(before.schedule)), file.tatami, "tatami"
    )
    second = changed(_Pairs(before.plays), file.pairs, "pairs")
    with named("tatami.without"):
        without = switched_off(first.without)
    rules = changed(before.rules, second.rules, "pairs.rules")
    with named("pairs.rules"):
        pairs.deal(0, rules)  # refuses rules under which a deal could outgrow the limit
    if "random" in second.players:
        raise SettingError("pairs.players.random: this player is fixed by its definition")
    bands = dict(before.bands)
    for where, numbers, level in _by_level(second.levels, _PairsLevel(), "pairs.levels"):
        if level.difficulty is not None:
            with named(f"{where}.difficulty"):
                bands |= dict.fromkeys(numbers, ranges.band(level.difficulty, pairs.scoring.BANDS))
    return Config(
        without,
        _schedule(first, before.schedule),
        _time_models(before.time_models, first.players),
        rules,
        _players(before.players, second.players, "pairs.players"),
        second.plays,
        bands,
    )


def tatami_band(text: str) -> tuple[int, int]:
    low, high = ranges.band(text, tatami.grading.BANDS)
    if ceil(low) > high:
        raise ValueError(f"a board's difficulty is a whole number, and {text} holds none")
    return ceil(low), floor(high)


def changed(defaults: Section, changes: object, where: str) -> Section:
    """A data class with some fields changed, each checked against its type."""
    if not isinstance(changes, dict):
        raise SettingError(f"{where}: expected a table of settings")
    values = dict(vars(defaults))
    _check_keys(changes, values, where)
    for key, value in changes.items():
        kind = type(values[key])
        if issubclass(kind, Enum) and value not in [choice.value for choice in kind]:
            choices = ", ".join(choice.value for choice in kind)
            raise SettingError(
                f"{where}.{key}: expected one of {choices}; not {value!r}".lstrip(".")
            )
    try:
        return msgspec.convert(values | changes, type(defaults))
    except msgspec.ValidationError as error:
        cause, _, path = str(error).replace("`", "").partition(" - at $")
        cause = cause.replace(" | null", "").replace("Expected", "expected")
        raise SettingError(f"{where}{path}: {cause}".lstrip(".: ")) from None


@contextmanager
def named(where: str) -> Iterator[None]:
    try:
        yield
    except SettingError:
        raise
    except ValueError as error:
        raise SettingError(f"{where}: {error}") from None


def _check_keys(keys: Iterable[str], known: Mapping[str, object], where: str) -> None:
    for key in keys:
        if key not in known:
            close = get_close_matches(key.lower(), known, 1)
            advice = f"did you mean {close[0]}?" if close else f"the keys are {', '.join(known)}"
            raise SettingError(f"{f'{where}.{key}'.lstrip('.')}: unknown key; {advice}")


def _players(defaults: dict[str, Section], changes: Toml, where: str) -> dict[str, Section]:
    _check_keys(changes, defaults, where)
    return {
        name: changed(player, changes.get(name, {}), f"{where}.{name}")
        for name, player in defaults.items()
    }


def _time_models(before: dict[str, tatami.TimeModel], changes: Toml) -> dict[str, tatami.TimeModel]:
    models = _players(before, changes, "tatami.players")
    for name, said in changes.items():
        # A `fixed` with no `empty_square` is from when the one stood for both.
        is_stock = before[name].empty_square == tatami.PLAYERS[name].empty_square
        if "fixed" in said and "empty_square" not in said and is_stock:
            models[name] = replace(models[name], empty_square=0)
        if "fitted_to" not in said and models[name] != before[name]:
            models[name] = replace(models[name], fitted_to=0)
    return models


def _by_level(table: Toml, blank: Section, where: str) -> Iterator[tuple[str, list[int], Section]]:
    for key, changes in table.items():
        with named(f"{where}.{key}"):
            numbers = ranges.level_numbers(key)
        yield f"{where}.{key}", numbers, changed(blank, changes, f"{where}.{key}")


def _schedule(section: _Tatami, before: dict[int, tatami.Level]) -> dict[int, tatami.Level]:
    later = replace(tatami.SCHEDULE[len(tatami.SCHEDULE)], clock=None)
    known = range(1, max(section.last_level, len(tatami.SCHEDULE)) + 1)
    schedule = {number: tatami.SCHEDULE.get(number, later) for number in known} | before
    for where, numbers, level in _by_level(section.levels, _TatamiLevel(), "tatami.levels"):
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
