"""The options that commands share, declared once."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from typer import Argument, Option

from pairs_logic.game.rules import STANDARD
from pairs_logic.players.scoring import MIN_PLAYS
from pairs_logic.players.simulating import MAX_PLAYS
from pairs_logic.search.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic.model.terms import DEFAULT_BUDGET as TATAMI_BUDGET
from tatami_logic.model.terms import TIERS, switched_off

from .. import config as configs
from ..config.bands import Band
from ..config.tatami_section import Allow
from ..errors import UserError
from ..output import terminal
from ..output.formats import Format
from ..reading import options as reading_options
from ..reading.model import GameName, InputFormat, Reading, TrailingBlanks
from ..reading.sources import STDIN
from .invocation import Invocation
from .job import Job, Setup

MOST_JOBS = 256
AnyBand = TypeVar("AnyBand", bound=Band)
LogOption = Annotated[Path, Option(help="A log of plays: CSV or JSON lines.", metavar="FILE")]
LogColumnsOption = Annotated[
    list[str] | None,
    Option(help="The log's own names for its columns (player=uid).", metavar="KEY=NAME"),
]
LogOutcomesOption = Annotated[
    list[str] | None,
    Option(
        help="The log's own words for how a play ended (timeout=too_slow).", metavar="KIND=WORD"
    ),
]
SkipBadRowsOption = Annotated[
    bool,
    Option("--skip-bad-rows", help="Fit the rest of a log that has rows which can't be used."),
]
ExpectCountOption = Annotated[
    int | None, Option(help="Fail unless there are just this many records.", min=0)
]

SharedOption = Literal["without", "plays", "format", "out", "columns", "jobs", "seed", "budget"]
"""Those that a command may lack."""
READING_OPTIONS = (
    "paths",
    "game",
    "input_format",
    "trailing_blanks",
    "marks",
    "strict",
    "encoding",
    "skip_other_game",
)
_NOT_ADVISED = ("paths", "format", "out", "jobs", "strict", "skip_other_game")
_PATHS_HELP = "Files, folders, or - for standard input."


def paths_argument(name: str) -> Any:
    return Annotated[list[str] | None, Argument(metavar=name, help=_PATHS_HELP, show_default=False)]


def format_parameter(usual: Format) -> Any:
    summary = f"How to write the results; by default as the name of --out says, or else {usual}."
    return Annotated[Format | None, Option(help=summary, show_default=False)]


def _on_reading(summary: str, *flags: str, **more: Any) -> Any:
    return Option(*flags, help=summary, rich_help_panel="Reading", **more)


def _on_running(summary: str, **more: Any) -> Any:
    return Option(help=summary, rich_help_panel="Running", **more)


@dataclass(frozen=True)
class SharedOptions:
    paths: Annotated[
        list[str] | None, Argument(metavar="PATH", help=_PATHS_HELP, show_default=False)
    ] = None
    without: Annotated[
        list[str] | None, Option(help="Switch a Tatami technique off; repeatable.", metavar="NAME")
    ] = None
    max_tier: Annotated[
        int | None, Option(help="Fail boards that need a higher tier (3).", min=1, max=3)
    ] = None
    allow: Annotated[
        Allow | None,
        Option(help="Accept this technique beyond the help page; what-if includes line-fill."),
    ] = None
    plays: Annotated[
        int | None,
        Option(help="Simulated plays per deal and player.", min=MIN_PLAYS, max=MAX_PLAYS),
    ] = None
    format: Format | None = None
    out: Annotated[
        Path | None,
        Option(help="Write to this file, once it is complete.", metavar="FILE", readable=False),
    ] = None
    config: Annotated[
        list[Path] | None,
        Option(help="A TOML file; see noguess config. A second changes the first.", metavar="FILE"),
    ] = None
    game: Annotated[GameName | None, _on_reading("The game, if it isn't detected.")] = None
    input_format: Annotated[
        InputFormat | None, _on_reading("The layout, if it isn't detected.")
    ] = None
    columns: Annotated[
        list[str] | None,
        _on_reading(
            "The width of a Pairs board (9), or your own headers or JSON keys "
            "(mats=Layout,givens=state.clues). level= says that there is no such key, and "
            "own=NAME that a key is yours.",
            metavar="N|KEY=NAME",
        ),
    ] = None
    marks: Annotated[
        list[str] | None,
        _on_reading(
            "The marks for a blank square and for no square (cleared=0,absent=-1).",
            metavar="KIND=MARK",
        ),
    ] = None
    encoding: Annotated[
        str | None, _on_reading("The encoding, if not a UTF or Windows-1252.", metavar="NAME")
    ] = None
    strict: Annotated[bool, _on_reading("End with status 2 after any warning.", "--strict")] = False
    skip_other_game: Annotated[
        bool, _on_reading("Pass over the other game's records.", "--skip-other-game")
    ] = False
    trailing_blanks: Annotated[
        TrailingBlanks | None, _on_reading("What empty cells at the end of a Pairs deal are.")
    ] = None
    jobs: Annotated[
        int | None, _on_running("Threads; one for each core by default.", min=1, max=MOST_JOBS)
    ] = None
    seed: Annotated[int, _on_running("Same input and seed, same bytes.")] = 0
    budget: Annotated[
        int | None,
        _on_running(
            f"Search nodes for each record; by default {TATAMI_BUDGET:,} for a board, and "
            f"{PAIRS_BUDGET:,} for a deal.",
            min=0,
            metavar="NODES",
        ),
    ] = None

    def job(self, game: GameName | None, form: Format) -> Job:
        """`game` is the command's, if it is for one alone."""
        config = configs.load(self.config or ())
        with errors_name("--without"):
            config = replace(config, without=switched_off([*config.without, *(self.without or ())]))
        config = replace(
            config, max_tier=self.max_tier or config.max_tier, allow=self.allow or config.allow
        )
        if config.gate.allow and config.max_tier < max(TIERS) and game is not GameName.PAIRS:
            terminal.warn(
                f"--allow does nothing with --max-tier {config.max_tier}: "
                f"{config.allow} is above every tier"
            )
        if game and self.game not in (None, game):
            raise UserError(f"--game {self.game} doesn't go with a {game} command")
        with errors_name("--columns"):
            width, mapping, own_names = reading_options.columns(self.columns or ())
            if width is not None:
                config = replace(config, rules=replace(config.rules, columns=width))
        if width is not None and game is GameName.TATAMI:
            terminal.warn(
                "--columns with a number is the width of Pairs deals, and does nothing here"
            )
        with errors_name("--marks"):
            marks = reading_options.marks(self.marks or ())
        with errors_name("--encoding"):
            encoding = reading_options.encoding(self.encoding)
        config = replace(config, plays=self.plays or config.plays)
        reading = Reading(
            self.game if self.skip_other_game else game or self.game,
            self.input_format,
            config.rules,
            width is not None or config.rules.columns != STANDARD.columns,
            mapping,
            own_names,
            self.trailing_blanks,
            *marks,
            encoding=encoding,
            adds_by_level=config.adds_by_level,
        )
        budgets = (TATAMI_BUDGET, PAIRS_BUDGET) if self.budget is None else [self.budget] * 2
        return Job(
            setup=Setup(config, self.seed, *budgets),
            reading=reading,
            paths=self.paths or [],
            format=form,
            out=self.out,
            jobs=self.jobs or _cores(),
            other_inputs=list(self.config or ()),
            strict=self.strict,
            invocation=self._invocation(),
            only_game=game if self.skip_other_game else None,
        )

    def _invocation(self) -> Invocation:
        given = {
            name: value if isinstance(value, list) else [value]
            for name, value in vars(self).items()
            if name not in _NOT_ADVISED and value is not None and (name, value) != ("seed", 0)
        }
        return Invocation(self.paths or [STDIN], given)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def errors_name(option: str) -> Iterator[None]:
    """Turn a ValueError into an error that names the option."""
    try:
        yield
    except ValueError as error:
        raise UserError(f"{option}: {error}") from None


def band_option(option: str, kind: type[AnyBand], text: str | None) -> AnyBand | None:
    with errors_name(option):
        return None if text is None else kind.read(text)
