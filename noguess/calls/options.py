"""The options that calls share, and the config and the reading that they come to."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass, fields, replace
from typing import Annotated, Any

from msgspec import Meta

from pairs_logic.game.rules import STANDARD
from pairs_logic.players.scoring import MIN_PLAYS
from pairs_logic.players.simulating import MAX_PLAYS
from pairs_logic.search.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic.model.terms import DEFAULT_BUDGET as TATAMI_BUDGET
from tatami_logic.model.terms import TIERS, switched_off

from ..configuration import Config, load_config
from ..configuration.tatami_section import Allow
from ..errors import UserError, errors_name
from ..messages import Message, Messages
from ..reading import options as reading_options
from ..reading.model import GameName, InputFormat, Reading, TrailingBlanks
from ..writing.formats import Format
from ..writing.sink import Sink
from .arguments import Count, Declared, FilePath, Names, Tier, as_flag_values, checked
from .results import ConfigText
from .setup import Setup
from .workers import Progress

MOST_JOBS = 256
OF_TATAMI_ALONE = ("without", "max_tier", "allow")
OF_PAIRS_ALONE = ("plays", "trailing_blanks")
OF_READING = (
    "game",
    "input_format",
    "trailing_blanks",
    "marks",
    "strict",
    "encoding",
    "skip_other_game",
)
_OBJECTS = ("out", "progress", "on_message")
_NOT_ADVISED = (*_OBJECTS, "format", "jobs", "strict", "skip_other_game", "keep_results")


@dataclass(frozen=True)
class Options:
    """Each is as the flag of its name, but for the last three, which only Python has."""

    without: Names | None = None
    max_tier: Tier | None = None
    allow: Allow | None = None
    plays: Annotated[int, Meta(ge=MIN_PLAYS, le=MAX_PLAYS)] | None = None
    format: Format | None = None
    out: FilePath | os.PathLike[str] | Sink | None = None
    config: Config | FilePath | list[FilePath] | None = None
    game: GameName | None = None
    input_format: InputFormat | None = None
    columns: Declared | None = None
    marks: Declared | None = None
    encoding: str | None = None
    strict: bool = False
    skip_other_game: bool = False
    trailing_blanks: TrailingBlanks | None = None
    jobs: Annotated[int, Meta(ge=1, le=MOST_JOBS)] | None = None
    seed: int = 0
    budget: Count | None = None
    progress: Callable[[Progress], object] | None = None
    on_message: Callable[[Message], object] | None = None
    keep_results: bool = True

    @classmethod
    def of(cls, given: dict[str, Any]) -> "Options":
        """Return these options, or raise a UserError that names one with a bad value."""
        kinds = {option.name: option.type for option in fields(cls)} | {"config": Names | None}
        values = dict(given)
        if isinstance(made := given.get("config"), ConfigText):
            values["config"] = made.config
        if not (given.get("keep_results", True) or given.get("out")):
            raise UserError("keep_results=False needs out, or the results would be lost")
        for name, value in values.items():
            if name not in _OBJECTS and not isinstance(value, Config):
                values[name] = checked(name, value, kinds[name])
        if not isinstance(given.get("out"), str | os.PathLike | Sink | None):
            raise UserError(f"--out: expected a path, not {given['out']!r:.60}")
        return cls(**values)

    def setup(self, game: GameName | None, messages: Messages) -> Setup:
        """Return the config with the options laid over it. `game` is the call's, if it has one."""
        config = self.config
        if not isinstance(config, Config):
            config = load_config(*as_flag_values(config))
        with errors_name("--without"):
            without = switched_off([*config.without, *as_flag_values(self.without)])
        config = replace(
            config,
            without=without,
            max_tier=self.max_tier or config.max_tier,
            allow=self.allow or config.allow,
            plays=self.plays or config.plays,
        )
        if config.gate.allow and config.max_tier < max(TIERS) and game is not GameName.PAIRS:
            messages.warn(
                f"--allow does nothing with --max-tier {config.max_tier}: "
                f"{config.allow} is above every tier"
            )
        with errors_name("--columns"):
            width, _, _ = reading_options.columns(as_flag_values(self.columns))
            if width is not None:
                config = replace(config, rules=replace(config.rules, columns=width))
        if width is not None and game is GameName.TATAMI:
            messages.warn(
                "--columns with a number is the width of Pairs deals, and does nothing here"
            )
        budgets = (TATAMI_BUDGET, PAIRS_BUDGET) if self.budget is None else [self.budget] * 2
        return Setup(config, self.seed, budgets[0], budgets[1], messages)

    def reading(self, game: GameName | None, config: Config) -> Reading:
        if game and self.game not in (None, game):
            raise UserError(f"--game {self.game} doesn't go with a {game} command")
        width, mapping, own_names = reading_options.columns(as_flag_values(self.columns))
        with errors_name("--marks"):
            cleared, absent = reading_options.marks(as_flag_values(self.marks))
        with errors_name("--encoding"):
            encoding = reading_options.encoding(self.encoding)
        return Reading(
            game=self.game if self.skip_other_game else game or self.game,
            input_format=self.input_format,
            rules=config.rules,
            width_is_set=width is not None or config.rules.columns != STANDARD.columns,
            mapping=mapping,
            own_names=own_names,
            trailing_blanks=self.trailing_blanks,
            cleared_marks=cleared,
            absent_marks=absent,
            encoding=encoding,
            adds_by_level=config.adds_by_level,
        )

    def as_flags(self, config: Config) -> dict[str, list[str]]:
        """Return the options that were given and that results depend on, with their values."""
        given = vars(self) | {"config": config.files, "seed": self.seed or None}
        return {
            name: as_flag_values(value)
            for name, value in given.items()
            if name not in _NOT_ADVISED and value is not None
        }


def options_of(game: GameName | None, reads: bool, lacks: Collection[str]) -> list[str]:
    """Return the shared options that a call takes. `lacks` are those that would do nothing."""
    absent = set(lacks)
    if not reads:
        absent.update(OF_READING)
    if game is None:
        absent.add("skip_other_game")
    if game is GameName.TATAMI:
        absent.update(OF_PAIRS_ALONE)
    if game is GameName.PAIRS or "without" in absent:
        absent.update(OF_TATAMI_ALONE)
    if "format" in absent:
        absent.add("keep_results")
    return [option.name for option in fields(Options) if option.name not in absent]
