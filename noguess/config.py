"""The config file: its schema, and errors that name the key."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from enum import Enum
from math import ceil, floor
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.audience import FIGURES, Formula, checksum
from tatami_logic.terms import switched_off
from tatami_logic.timing import MOST_SECONDS

from . import limits, ranges
from .errors import UserError

Section = TypeVar("Section")
MOST_LEVELS = 10_000


AUDIENCE = "audience"


@dataclass(frozen=True)
class DealTarget:
    """What `pairs generate` aims at on one level."""

    difficulty: tuple[float, float] | None = None
    squares: int | None = None
    opening_pairs: tuple[int, int] | None = None
    win_rate: tuple[float, float] | None = None
    adds: int | None = None

    def rules(self, usual: pairs.Rules) -> pairs.Rules:
        return usual if self.adds is None else replace(usual, adds=self.adds)

    def with_(self, other: "DealTarget") -> "DealTarget":
        return replace(self, **{key: own for key, own in vars(other).items() if own is not None})


@dataclass(frozen=True)
class FitCheck:
    """How a fitted time model did on plays that were left out of the fit."""

    rank_correlations: dict[str, float] = field(default_factory=dict)
    reach: list[tuple[int, float, float]] = field(default_factory=list)
    """Level, predicted and observed."""


@dataclass(frozen=True)
class Config:
    without: tuple[tatami.Technique, ...] = ()
    schedule: dict[int, tatami.Level] = field(default_factory=tatami.SCHEDULE.copy)
    time_models: dict[str, tatami.TimeModel] = field(default_factory=tatami.PLAYERS.copy)
    rules: pairs.Rules = field(default_factory=pairs.Rules)
    players: dict[str, pairs.Player] = field(default_factory=pairs.PLAYERS.copy)
    plays: int = pairs.simulating.DEFAULT_PLAYS
    deal_targets: dict[int, DealTarget] = field(default_factory=dict)
    audience: pairs.Audience | None = None
    fit_checks: dict[str, FitCheck] = field(default_factory=dict)

    def checksum_for(self, audience: pairs.Audience) -> str:
        return checksum(self.rules, (self.players[name] for name in audience.players))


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
    fit_checks: Toml = field(default_factory=dict)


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
    audience: Toml = field(default_factory=dict)


@dataclass
class _PairsLevel:
    difficulty: str | None = None
    squares: Annotated[int, Meta(ge=1, le=pairs.rules.MAX_SQUARES)] | None = None
    opening_pairs: str | int | None = None
    win_rate: str | None = None
    adds: Annotated[int, Meta(ge=0, le=pairs.rules.MAX_ADDS)] | None = None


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
    players, targets = _pairs_players(before.players, second.players), dict(before.deal_targets)
    for where, numbers, level in _by_level(second.levels, _PairsLevel(), "pairs.levels"):
        said = deal_target(f"{where}.{{}}".format, **vars(level))
        targets |= {number: targets.get(number, DealTarget()).with_(said) for number in numbers}
    models = _time_models(before.time_models, first.players)
    _check_keys(first.fit_checks, models, "tatami.fit_checks")
    checks = {
        name: own
        for name, own in before.fit_checks.items()
        if models[name] == before.time_models[name]
    }
    for name, said in first.fit_checks.items():
        checks[name] = changed(FitCheck(), said, f"tatami.fit_checks.{name}")
    return Config(
        without,
        _schedule(first, before.schedule),
        models,
        rules,
        players,
        second.plays,
        targets,
        _audience(second.audience, players) if second.audience else before.audience,
        checks,
    )


def deal_target(
    place: Callable[[str], str],
    difficulty: str | None,
    squares: int | None,
    opening_pairs: str | int | None,
    win_rate: str | None,
    adds: int | None = None,
) -> DealTarget:
    """From the settings as they are typed. `place` names one for an error."""
    with named(place("difficulty")):
        band = None if difficulty is None else ranges.band(difficulty, pairs.scoring.BANDS)
    with named(place("opening_pairs")):
        counts = None if opening_pairs is None else ranges.counts(str(opening_pairs))
    with named(place("win_rate")):
        rates = None if win_rate is None else ranges.chances(win_rate)
    return DealTarget(band, squares, counts, rates, adds)


def _pairs_players(before: dict[str, pairs.Player], changes: Toml) -> dict[str, pairs.Player]:
    players = dict(before)
    for name, habits in changes.items():
        where = f"pairs.players.{name}"
        like = habits.get("like") if isinstance(habits, dict) else None
        if name == "random":
            raise SettingError(f"{where}: this player is fixed by its definition")
        if name == AUDIENCE or not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,29}", name):
            raise SettingError(
                f"{where}: a name has letters, digits, _ and -, and isn't {AUDIENCE}"
            )
        if like is not None:
            _check_keys([str(like)], players, f"{where}.like")
            habits = {key: value for key, value in habits.items() if key != "like"}
        elif name not in players and (meant := _slip_for(name, players)):
            raise SettingError(f"{where}: did you mean {meant}? For a new player, set `like`")
        players[name] = changed(players.get(like or name, pairs.Player()), habits, where)
    return players


def _slip_for(name: str, known: Iterable[str]) -> str | None:
    near = [each for each in known if abs(len(each) - len(name)) <= 1 and each not in name]
    return next(iter(get_close_matches(name.lower(), near, 1, 0.8)), None)


def _audience(settings: Toml, players: Mapping[str, pairs.Player]) -> pairs.Audience:
    _check_keys(
        settings, dict.fromkeys(each.name for each in fields(pairs.Audience)), "pairs.audience"
    )
    for figure in (each for each in FIGURES if isinstance(settings.get(each), dict)):
        known = dict.fromkeys(each.name for each in fields(Formula))
        _check_keys(settings[figure], known, f"pairs.audience.{figure}")
    audience = _converted(settings, pairs.Audience, "pairs.audience")
    _check_keys(audience.players, players, "pairs.audience.weights")
    return audience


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
    return _converted(values | changes, type(defaults), where)


def _converted(values: Toml, kind: type[Section], where: str) -> Section:
    try:
        return msgspec.convert(values, kind)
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


def _time_models(before: dict[str, tatami.TimeModel], changes: Toml) -> dict[str, tatami.TimeModel]:
    _check_keys(changes, before, "tatami.players")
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
