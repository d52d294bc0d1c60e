"""The command line as a whole."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

from typer import Exit, Option, Typer

from ..version import __version__
from .command import Command, CommandGroup

_GAMES = {
    "tatami": "Prove, grade, make and mend Tatami boards.",
    "pairs": "Play, solve, score, make and gate Pairs deals.",
}


def command_line(arguments: Sequence[str] = ()) -> Typer:
    """Set up only the game or the command that the arguments name, so that it starts sooner."""
    app = Typer(
        cls=CommandGroup, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_noguess)
    named_games = [game for game in _GAMES if game in arguments[:1]]
    for game in named_games or _GAMES:
        group = Typer(cls=CommandGroup, no_args_is_help=True, help=_GAMES[game])
        app.add_typer(group, name=game)
        named = [command for command in commands_of(game) if command.name in arguments[1:2]]
        for command in named or commands_of(game):
            command.add_to(group)
    for command in () if named_games else commands_of("both_games"):
        command.add_to(app)
    return app


def commands_of(module: str) -> list[Command]:
    commands: list[Command] = import_module(f".{module}", __package__).COMMANDS
    return commands


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"noguess {__version__}")
        raise Exit


def _noguess(
    version: Annotated[
        bool, Option("--version", help="Print the version.", callback=_print_version, is_eager=True)
    ] = False,
) -> None:
    """Prove that Tatami boards need no guessing, and grade Tatami boards and Pairs deals.

    Exit status: 0 all is well; 1 a record fails; 2 bad usage, an invalid record, or no records.
    """
