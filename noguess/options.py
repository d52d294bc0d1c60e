"""The options that commands share, declared once."""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from pairs_logic.scoring import MIN_PLAYS
from pairs_logic.simulating import MAX_PLAYS
from pairs_logic.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic.terms import DEFAULT_BUDGET as TATAMI_BUDGET
from tatami_logic.terms import switched_off

from . import config as configs
from .errors import UserError
from .job import Job
from .output import terminal
from .output.formats import Format
from .reading.model import GameName, InputFormat, Reading, TrailingBlanks
from .reading.records import KEYS
from .results.base import Setup

MOST_JOBS = 256


class Skill(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


PlayerOption = Annotated[Skill, Option(help="The player that the estimates are for.")]


def _option(text: str, panel: str | None = None, **more: Any) -> Any:
    return Option(help=text, rich_help_panel=panel, **more)


_READING, _RUNNING = "Reading", "Running"
_PATHS = Argument(
    metavar="PATH", help="Files, folders, or - for standard input.", show_default=False
)
_SHARED: dict[str, Any] = {
    "paths": Annotated[list[str] | None, _PATHS],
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
    "config": Annotated[Path | None, _option("A TOML file; see noguess config.", metavar="FILE")],
    "game": Annotated[GameName | None, _option("The game, if it isn't detected.", _READING)],
    "input_format": Annotated[
        InputFormat | None, _option("The layout, if it isn't detected.", _READING)
    ],
    "columns": Annotated[
        str | None,
        _option(
            "The width of a Pairs board (9), or a table's headers (mats=Layout,givens=Clues).",
            _READING,
        ),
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
        int | None, _option("Search nodes for each record.", _RUNNING, min=0, metavar="NODES")
    ],
}
_FOR_READING = {"paths", "game", "input_format", "columns", "trailing_blanks"}


def command(
    app: typer.Typer,
    game: GameName | None,
    name: str,
    function: Callable[..., None],
    *,
    reads: bool = True,
    paths_optional: bool = False,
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
    absent |= (set() if compiled else {"budget", "plays"}) | (
        {"columns"} if game is GameName.TATAMI and not reads else set()
    )
    defaults = dict.fromkeys(_SHARED) | {"format": format, "seed": 0}

    own = list(inspect.signature(function).parameters.values())[1:]
    shared = [option for option in _SHARED if option not in absent]

    def run(**given: Any) -> None:
        job = _job(game, defaults | {name: given.pop(name) for name in shared})
        if reads and (job.paths or not paths_optional):
            job.find_sources()
        if compiled:
            terminal.announce_compiling()
        function(job, **given)
        raise typer.Exit(job.status)

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [each.replace(kind=keyword) for each in own]
    parameters += [
        inspect.Parameter(name, keyword, default=defaults[name], annotation=_SHARED[name])
        for name in shared
    ]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    app.command(name, help=inspect.getdoc(function))(run)


@contextmanager
def errors_name(option: str) -> Iterator[None]:
    """Turn a ValueError into an error that names the option."""
    try:
        yield
    except ValueError as error:
        raise UserError(f"{option}: {error}") from None


def _job(game: GameName | None, given: dict[str, Any]) -> Job:
    config = configs.load(given["config"])
    with errors_name("--without"):
        config = replace(config, without=switched_off([*config.without, *(given["without"] or ())]))
    if game and given["game"] not in (None, game):
        raise UserError(f"--game {given['game']} doesn't go with a {game} command")
    headers: dict[str, str] = {}
    with errors_name("--columns"):
        if (given["columns"] or "").strip().isdecimal():
            config = replace(config, rules=replace(config.rules, columns=int(given["columns"])))
        elif given["columns"] is not None:
            headers = _headers(given["columns"])
    config = replace(config, plays=given["plays"] or config.plays)
    reading = Reading(
        terminal.warn,
        game or given["game"],
        given["input_format"],
        config.rules,
        headers,
        given["trailing_blanks"],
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
        [given["config"]] if given["config"] else [],
    )


def _headers(text: str) -> dict[str, str]:
    parts = [part.partition("=") for part in text.split(",")]
    headers = {key.strip().lower(): header.strip() for key, _, header in parts}
    if not all(key in KEYS and header for key, header in headers.items()):
        raise ValueError(f"expected a width, or KEY=HEADER,... with keys from {', '.join(KEYS)}")
    return headers
