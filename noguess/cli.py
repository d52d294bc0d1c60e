"""The command line: which commands there are."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from . import __version__
from .options import Group, command
from .output.formats import Format
from .reading.model import GameName

_GROUPS = {
    GameName.TATAMI: "Prove, grade, make and mend Tatami boards.",
    GameName.PAIRS: "Play, solve, score and make Pairs deals.",
}
_NO_SEARCH = ("budget", "plays")
_WRITES_CONFIG: dict[str, Any] = {"paths_optional": True, "lacks": ("format",)}
_MAKES: dict[str, Any] = {"reads": False, "format": Format.JSONL}

# Each command's words, its function in `commands`, and how it differs from most.
COMMANDS: dict[str, tuple[str, dict[str, Any]]] = {
    "tatami check": ("tatami_check.check", {}),
    "tatami explain": ("tatami_proofs.explain", {}),
    "tatami verify": ("tatami_proofs.verify", {"compiled": False}),
    "tatami grade": ("tatami_grade.grade", {}),
    "tatami levels": ("tatami_levels.levels", {}),
    "tatami generate": ("generate.boards", _MAKES),
    "tatami repair": ("tatami_repair.repair", {"format": Format.JSONL}),
    "tatami calibrate": ("tatami_calibrate.calibrate", _WRITES_CONFIG),
    "tatami tune": ("tatami_tune.tune", _WRITES_CONFIG | {"lacks": ("format", "budget")}),
    "tatami pack": ("tatami_pack.pack", {"lacks": ("format",)}),
    "pairs replay": ("pairs_play.replay", {"compiled": False, "lacks": _NO_SEARCH}),
    "pairs hint": ("pairs_play.hint", {"lacks": ("plays",)}),
    "pairs solve": ("pairs_play.solve", {"lacks": ("plays",)}),
    "pairs review": ("pairs_play.review", {"lacks": ("plays",)}),
    "pairs score": ("pairs_score.score", {}),
    "pairs levels": ("pairs_score.levels", {"lacks": ("budget",)}),
    "pairs compare": ("pairs_compare.compare", {"lacks": ("budget",)}),
    "pairs calibrate": ("pairs_calibrate.calibrate", {"lacks": ("format", "budget")}),
    "pairs generate": ("generate.deals", _MAKES),
    "report": ("report.report", {"paths_optional": True, "lacks": ("format", "out")}),
    "diff": ("diff.diff", {"compares": True}),
    "convert": (
        "convert.convert",
        {"compiled": False, "format": Format.JSONL, "lacks": ("without", *_NO_SEARCH)},
    ),
    "config": (
        "settings.config",
        {
            "reads": False,
            "compiled": False,
            "lacks": ("format", "jobs", "seed", "columns", *_NO_SEARCH),
        },
    ),
}


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """If the arguments name a command, only that one is loaded, which starts it sooner."""
    app = typer.Typer(
        cls=Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_noguess)
    groups = {
        game: typer.Typer(cls=Group, no_args_is_help=True, help=text)
        for game, text in _GROUPS.items()
    }
    for game, group in groups.items():
        app.add_typer(group, name=game.value)
    named = [
        each for each in COMMANDS if each.split() in (list(arguments[:1]), list(arguments[:2]))
    ]
    for words in named or COMMANDS:
        (path, traits), (prefix, _, name) = COMMANDS[words], words.rpartition(" ")
        module, function_name = path.split(".")
        function = getattr(import_module(f".commands.{module}", __package__), function_name)
        own_game = GameName(prefix) if prefix else None
        command(groups[own_game] if own_game else app, own_game, name, function, **traits)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"noguess {__version__}")
        raise typer.Exit


def _noguess(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Prove that Tatami boards need no guessing, and grade Tatami boards and Pairs deals.

    Exit status: 0 all is well; 1 a record fails; 2 bad usage, an invalid record, or no records.
    """
