"""The options that commands share, declared once."""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from typer import Argument, Option
from typer.core import TyperCommand, TyperGroup

from pairs_logic.game.rules import STANDARD
from pairs_logic.players.scoring import MIN_PLAYS
from pairs_logic.players.simulating import MAX_PLAYS
from pairs_logic.search.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic import BeyondTechnique, Gate
from tatami_logic.model.terms import DEFAULT_BUDGET as TATAMI_BUDGET
from tatami_logic.model.terms import TIERS, switched_off

from . import compiling
from . import config as configs
from .config.bands import Band
from .errors import Exit, Finished, UserError
from .job import Job
from .output import terminal
from .output.formats import Format
from .reading import options as reading_options
from .reading.model import GameName, InputFormat, Reading, TrailingBlanks
from .results.base import Setup

MOST_JOBS = 256
AnyBand = TypeVar("AnyBand", bound=Band)


class Skill(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


PlayerOption = Annotated[Skill, Option(help="The player that the estimates are for.")]

PlayersOption = Annotated[
    list[str] | None,
    Option("--player", help="Only this simulated player; repeatable.", metavar="NAME"),
]
LogOption = Annotated[
    Path, Option("--log", "--times", help="A log of plays: CSV or JSON lines.", metavar="FILE")
]
LogColumnsOption = Annotated[
    list[str] | None,
    Option(help="The log's own names for its columns (player=uid).", metavar="KEY=NAME"),
]
MaxTierOption = Annotated[int, Option(help="Fail boards that need a higher tier.", min=1, max=3)]
ExpectCountOption = Annotated[
    int | None, Option(help="Fail unless there are just this many records.", min=0)
]
WholeSetOption = Annotated[
    bool,
    Option("--whole-set", help="These are all the boards that ship, not a sample: ratios count."),
]
ToleranceOption = Annotated[
    str, Option(help="A change of difficulty that doesn't matter: 0.1 or 10%.", metavar="SHARE")
]
AllowOption = Annotated[
    BeyondTechnique | None,
    Option(help="Accept this technique beyond the help page; what-if includes line-fill."),
]


def _option(text: str, panel: str | None = None, **more: Any) -> Any:
    return Option(help=text, rich_help_panel=panel, **more)


def _paths(name: str) -> Any:
    text = "Files, folders, or - for standard input."
    return Annotated[list[str] | None, Argument(metavar=name, help=text, show_default=False)]


_READING, _RUNNING = "Reading", "Running"
_SHARED: dict[str, Any] = {
    "paths": _paths("PATH"),
    "without": Annotated[
        list[str] | None, _option("Switch a Tatami technique off; repeatable.", metavar="NAME")
    ],
    "plays": Annotated[
        int | None, _option("Simulated plays per deal and player.", min=MIN_PLAYS, max=MAX_PLAYS)
    ],
    "format": Annotated[Format, _option("How to write the results.")],
    "out": Annotated[
        Path | None,
        _option("Write to this file, once it is complete.", metavar="FILE", readable=False),
    ],
    "config": Annotated[
        list[Path] | None,
        _option("A TOML file; see noguess config. A second changes the first.", metavar="FILE"),
    ],
    "game": Annotated[GameName | None, _option("The game, if it isn't detected.", _READING)],
    "input_format": Annotated[
        InputFormat | None, _option("The layout, if it isn't detected.", _READING)
    ],
    "columns": Annotated[
        list[str] | None,
        _option(
            "The width of a Pairs board (9), or your own headers or JSON keys "
            "(mats=Layout,givens=state.clues).",
            _READING,
            metavar="N|KEY=NAME",
        ),
    ],
    "marks": Annotated[
        list[str] | None,
        _option(
            "The marks for a blank square and for no square (cleared=0,absent=-1).",
            _READING,
            metavar="KIND=MARK",
        ),
    ],
    "strict": Annotated[
        bool,
        Option("--strict", help="End with status 2 after any warning.", rich_help_panel=_READING),
    ],
    "trailing_blanks": Annotated[
        TrailingBlanks | None,
        _option("What blank cells at the end of a Pairs sheet are.", _READING),
    ],
    "jobs": Annotated[
        int | None,
        _option("Threads; one for each core by default.", _RUNNING, min=1, max=MOST_JOBS),
    ],
    "seed": Annotated[int, _option("Same input and seed, same bytes.", _RUNNING)],
    "budget": Annotated[
        int | None,
        _option(
            f"Search nodes for each record; by default {TATAMI_BUDGET:,} for a board, and "
            f"{PAIRS_BUDGET:,} for a deal.",
            _RUNNING,
            min=0,
            metavar="NODES",
        ),
    ],
}
_FOR_READING = {"paths", "game", "input_format", "columns", "trailing_blanks", "marks", "strict"}


class _PlainHelp:
    """Some versions of typer show a flag as if it took a value."""

    def get_params(self, ctx: Any) -> Any:
        params = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if getattr(param, "is_flag", False):
                param.metavar = ""
        return params


class Group(_PlainHelp, TyperGroup):
    pass


class Command(_PlainHelp, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Warns of an option that takes one value and is given more."""
        terminal.warnings.clear()
        given = Counter(word.partition("=")[0] for word in takewhile("--".__ne__, args))
        for param in self.params:
            is_single = not (param.multiple or getattr(param, "is_flag", True))
            if is_single and sum(given[flag] for flag in param.opts) > 1:
                terminal.warn(f"{param.opts[0]} is given more than once, and only the last counts")
        return super().parse_args(ctx, args)


def command(
    app: typer.Typer,
    game: GameName | None,
    name: str,
    function: Callable[..., None],
    *,
    reads: bool = True,
    paths_optional: bool = False,
    compares: bool = False,
    compiled: bool = True,
    format: Format = Format.TABLE,
    lacks: tuple[str, ...] = (),
) -> None:
    """Register a function that takes a Job and then options of its own."""
    absent = {*lacks, *(() if reads else _FOR_READING - {"columns"})}
    absent |= {
        GameName.TATAMI: {"plays", "trailing_blanks"},
        GameName.PAIRS: {"without"},
        None: set(),
    }[game]
    absent |= {"columns"} if game is GameName.TATAMI and not reads else set()
    defaults = dict.fromkeys(_SHARED) | {"format": format, "seed": 0, "strict": False}

    own = list(inspect.signature(function).parameters.values())[1:]
    shared = {option: kind for option, kind in _SHARED.items() if option not in absent}
    shared |= {"paths": _paths("OLD NEW")} if compares else {}

    def run(**given: Any) -> None:
        options = defaults | {name: given.pop(name) for name in shared}
        job = _job(game, options)
        if reads and not compares and (job.paths or not paths_optional):
            job.find_sources()
        with compiling.announced() if compiled else nullcontext():
            function(job, **given)
        if job.strict and (count := terminal.warnings.total()):
            terminal.say(f"--strict: {terminal.counted(count, 'warning')}, so the exit status is 2")
            job.status = Exit.BAD_INPUT
        raise Finished(job.status)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [each.replace(kind=keyword) for each in own]
    parameters += [
        inspect.Parameter(name, keyword, default=defaults[name], annotation=kind)
        for name, kind in shared.items()
    ]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(name, cls=Command, help=inspect.getdoc(function))(run)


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


def gate_of(job: Job, max_tier: int, allow: str | None) -> Gate:
    if allow and max_tier < max(TIERS):
        terminal.warn(
            f"--allow does nothing with --max-tier {max_tier}: {allow} is above every tier"
        )
    return Gate(job.config.schedule, max_tier, allow)


def chosen_players(names: list[str] | None, known: Iterable[str]) -> list[str]:
    """In the config's order; all of them if none is named."""
    chosen, players = (
        [each.strip() for text in names or () for each in text.split(",")],
        list(known),
    )
    if unknown := [each for each in chosen if each not in players]:
        raise UserError(f"--player: {unknown[0]!r} isn't one of {', '.join(players)}")
    return [each for each in players if each in chosen or not chosen]


def _job(game: GameName | None, given: dict[str, Any]) -> Job:
    config = configs.load(given["config"] or ())
    with errors_name("--without"):
        config = replace(config, without=switched_off([*config.without, *(given["without"] or ())]))
    if game and given["game"] not in (None, game):
        raise UserError(f"--game {given['game']} doesn't go with a {game} command")
    with errors_name("--columns"):
        width, mapping = reading_options.columns(given["columns"] or ())
        if width is not None:
            config = replace(config, rules=replace(config.rules, columns=width))
    if width is not None and game is GameName.TATAMI:
        terminal.warn("--columns with a number is the width of Pairs deals, and does nothing here")
    with errors_name("--marks"):
        marks = reading_options.marks(given["marks"] or ())
    config = replace(config, plays=given["plays"] or config.plays)
    reading = Reading(
        game or given["game"],
        given["input_format"],
        config.rules,
        width is not None or config.rules.columns != STANDARD.columns,
        mapping,
        given["trailing_blanks"],
        *marks,
    )
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    budgets = (TATAMI_BUDGET, PAIRS_BUDGET) if given["budget"] is None else [given["budget"]] * 2
    return Job(
        Setup(config, given["seed"], *budgets),
        reading,
        given["paths"] or [],
        given["format"],
        given["out"],
        given["jobs"] or cores or 1,
        list(given["config"] or ()),
        given["strict"],
    )
