"""Which commands there are. Each is declared in its own module, with `@command`."""

from collections.abc import Sequence
from typing import Annotated

from typer import Exit, Option, Typer

from . import __version__
from .cli.command import Command, CommandGroup
from .reading.model import GameName


def _tatami() -> list[Command]:
    from .tatami import (
        calibrate,
        check,
        explain,
        generate,
        grade,
        levels,
        pack,
        repair,
        review,
        tune,
        verify,
    )

    return [
        check.check,
        explain.explain,
        verify.verify,
        review.review,
        grade.grade,
        levels.levels,
        generate.generate,
        repair.repair,
        calibrate.calibrate,
        tune.tune,
        pack.pack,
    ]


def _pairs() -> list[Command]:
    from .pairs import (
        calibrate,
        check,
        compare,
        generate,
        hint,
        levels,
        pack,
        replay,
        review,
        score,
        solve,
    )

    return [
        check.check,
        replay.replay,
        hint.hint,
        solve.solve,
        review.review,
        score.score,
        levels.levels,
        compare.compare,
        calibrate.calibrate,
        generate.generate,
        pack.pack,
    ]


def _for_both_games() -> list[Command]:
    from .convert import convert
    from .print_config import config
    from .report.command import report
    from .report.diff.command import diff

    return [report, diff, convert, config]


_GROUPS = {
    GameName.TATAMI: ("Prove, grade, make and mend Tatami boards.", _tatami),
    GameName.PAIRS: ("Play, solve, score, make and gate Pairs deals.", _pairs),
}


def command_line(arguments: Sequence[str] = ()) -> Typer:
    """Only the game or the command that the arguments name is set up, so that it starts sooner."""
    app = Typer(
        cls=CommandGroup, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_noguess)
    named_games = [game for game in GameName if game in arguments[:1]]
    for game in named_games or GameName:
        summary, commands = _GROUPS[game]
        group = Typer(cls=CommandGroup, no_args_is_help=True, help=summary)
        app.add_typer(group, name=game.value)
        named = [command for command in commands() if command.function.__name__ in arguments[1:2]]
        for command in named or commands():
            command.add_to(group, game)
    for command in () if named_games else _for_both_games():
        command.add_to(app, None)
    return app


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
