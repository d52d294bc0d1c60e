"""The config's [tatami] tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import tatami_logic as tatami
from noguess_core.arguments import Range, require
from noguess_core.settings import check_settings, setting
from tatami_logic.difficulty.timing import MOST_SECONDS
from tatami_logic.model.room import MAX_SIDE
from tatami_logic.model.terms import TIERS

from .. import ranges
from .bands import BoardDifficulty
from .tables import SettingError, Toml, by_level, changed, check_keys, named, ramped

MOST_LEVELS = 10_000
_CLOCKS = Range(0, MOST_SECONDS, "a number of seconds", excludes_least=True)


class Allow(StrEnum):
    NONE = "none"
    LINE_FILL = "line-fill"
    WHAT_IF = "what-if"


@dataclass(frozen=True)
class FitCheck:
    """How a fitted time model did on plays that were left out of the fit."""

    rank_correlations: dict[str, float] = setting({}, "on plays left out; for the report")
    reach: Sequence[tuple[int, float, float]] = setting((), "level, predicted, observed")


@dataclass
class TatamiSection:
    without: Sequence[str] = setting(
        (), "techniques switched off; the game only implies mat-place and mat-supply"
    )
    last_level: int = setting(
        len(tatami.SCHEDULE), "a level past 40 needs a clock below", Range(1, MOST_LEVELS)
    )
    levels: Toml = field(default_factory=dict)
    players: Toml = field(default_factory=dict)
    fit_checks: Toml = field(default_factory=dict)
    max_tier: int = setting(3, "a board that needs a higher tier fails", Range(1, max(TIERS)))
    allow: Allow = setting(Allow.NONE, "or line-fill, what-if: stuck boards that need no more pass")

    def __post_init__(self) -> None:
        check_settings(self, require)


@dataclass
class LevelSettings:
    """A `Level` as it is typed."""

    size: int | str | None = None
    mat: int | None = None
    clock: float | None = setting(None, allowed=_CLOCKS)
    extra_givens: int | None = setting(None, allowed=Range(0, MAX_SIDE**2))
    tier: int | None = setting(None, allowed=Range(min(TIERS), max(TIERS)))
    difficulty: BoardDifficulty | None = None
    needs: tatami.BeyondTechnique | None = None

    def __post_init__(self) -> None:
        check_settings(self, require)

    @staticmethod
    def of(level: tatami.Level) -> "LevelSettings":
        clock = int(level.clock) if level.clock and level.clock % 1 == 0 else level.clock
        band = BoardDifficulty(level.difficulty) if level.difficulty else None
        needs = tatami.BeyondTechnique(level.needs) if level.needs else None
        size = f"{level.height}x{level.width}"
        return LevelSettings(
            size, level.mat_length, clock, level.extra_givens, level.tier, band, needs
        )

    def as_changes(self, where: str) -> Toml:
        """To a `Level`, under its names."""
        changes = {key: value for key, value in vars(self).items() if value is not None}
        if self.clock and self.clock % 1 == 0:
            changes["clock"] = int(self.clock)
        if self.mat is not None:
            changes["mat_length"] = changes.pop("mat")
        if self.size is not None:
            with named(f"{where}.size"):
                changes["height"], changes["width"] = ranges.room_size(changes.pop("size"))
        return changes


def time_models_from(
    before: dict[str, tatami.TimeModel], changes: Toml
) -> dict[str, tatami.TimeModel]:
    check_keys(changes, before, "tatami.players")
    return {name: _time_model(name, model, changes.get(name, {})) for name, model in before.items()}


def _time_model(name: str, before: tatami.TimeModel, said: Toml) -> tatami.TimeModel:
    model = changed(before, said, f"tatami.players.{name}")
    if _is_from_first_release(said, model, tatami.PLAYERS[name]):
        model = replace(model, empty_square=0, skill_spread=0)
    if model.sweep != before.sweep:  # the costs of passes follow it, unless they are set beside it
        model = replace(model, line_fill=said.get("line_fill"), what_if=said.get("what_if"))
    if all(model.assumes_pass_costs):
        model = replace(model, line_fill=None, what_if=None)
    if "fitted_to" not in said and model != before:
        model = replace(model, fitted_to=0)
    if not model.fitted_to or ("evidence" not in said and model != before):
        model = replace(model, evidence=None)
    return model


def _is_from_first_release(said: Toml, model: tatami.TimeModel, stock: tatami.TimeModel) -> bool:
    """That release wrote whole tables of just these keys. It had no other costs or spreads."""
    is_whole_table = said.keys() - {"fitted_to"} == {"fixed", "sweep", "tap", "spread"}
    return is_whole_table and model.fixed != stock.fixed


def clocked_levels(section: TatamiSection) -> set[int]:
    """Return the levels that the section gives a clock."""
    return {number for _, number, level in _level_settings(section) if level.clock}


def _level_settings(section: TatamiSection) -> Iterator[tuple[str, int, LevelSettings]]:
    """Yield each entry's name, and each of its levels with what the entry sets there."""
    for where, numbers, entry in by_level(section.levels, "tatami.levels"):
        clocks = {}
        if isinstance(ramp := entry.get("clock"), dict):
            clocks = ramped(ramp, numbers, f"{where}.clock", MOST_SECONDS)
            entry = {key: value for key, value in entry.items() if key != "clock"}
        level = changed(LevelSettings(), entry, where)
        for number in numbers:
            with named(where):
                at_level = replace(level, clock=round(clocks[number], 1)) if clocks else level
            yield where, number, at_level


def schedule_from(
    section: TatamiSection, before: dict[int, tatami.Level]
) -> dict[int, tatami.Level]:
    later = replace(tatami.SCHEDULE[len(tatami.SCHEDULE)], clock=None)
    known = range(1, max(section.last_level, len(tatami.SCHEDULE)) + 1)
    schedule = {number: tatami.SCHEDULE.get(number, later) for number in known} | before
    for where, number, level in _level_settings(section):
        if number not in schedule:
            raise SettingError(f"{where}: past tatami.last_level, which is {section.last_level}")
        changes = level.as_changes(where)
        with named(where):
            schedule[number] = replace(schedule[number], **changes)
    if unclocked := [number for number, level in schedule.items() if level.clock is None]:
        raise SettingError(f"tatami.levels.{unclocked[0]}.clock: a new level needs a clock")
    return {number: level for number, level in schedule.items() if number <= section.last_level}
