"""The command line: which commands there are."""

from typing import Annotated

import typer

from . import __version__
from .commands import (
    convert,
    pairs_compare,
    pairs_make,
    pairs_play,
    pairs_score,
    pairs_series,
    report,
    settings,
    tatami_calibrate,
    tatami_check,
    tatami_grade,
    tatami_levels,
    tatami_make,
    tatami_proofs,
)
from .options import command
from .output.formats import Format
from .reading.model import Game

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
tatami = typer.Typer(no_args_is_help=True, help="Prove, grade, make and mend Tatami boards.")
pairs = typer.Typer(no_args_is_help=True, help="Play, solve, score and make Pairs deals.")
app.add_typer(tatami, name="tatami")
app.add_typer(pairs, name="pairs")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"noguess {__version__}")
        raise typer.Exit


@app.callback()
def noguess(
    version: Annotated[
        bool,
        typer.Option(
            "--version", help="Print the version.", callback=_print_version, is_eager=True
        ),
    ] = False,
) -> None:
    """Prove that Tatami boards need no guessing, and grade Tatami boards and Pairs deals.

    Exit status: 0 all is well; 1 a record fails the check; 2 bad usage, an invalid record, or none.
    """


command(tatami, Game.TATAMI)(tatami_check.check)
command(tatami, Game.TATAMI)(tatami_proofs.explain)
command(tatami, Game.TATAMI, compiled=False)(tatami_proofs.verify)
command(tatami, Game.TATAMI)(tatami_grade.grade)
command(tatami, Game.TATAMI)(tatami_levels.levels)
command(tatami, Game.TATAMI, reads=False, format=Format.JSONL)(tatami_make.generate)
command(tatami, Game.TATAMI, format=Format.JSONL)(tatami_make.repair)
command(tatami, Game.TATAMI, lacks=("format",))(tatami_calibrate.calibrate)

command(pairs, Game.PAIRS, compiled=False)(pairs_play.replay)
command(pairs, Game.PAIRS, lacks=("plays",))(pairs_play.hint)
command(pairs, Game.PAIRS, lacks=("plays",))(pairs_play.solve)
command(pairs, Game.PAIRS)(pairs_score.score)
command(pairs, Game.PAIRS, lacks=("budget",))(pairs_series.levels)
command(pairs, Game.PAIRS, lacks=("budget",))(pairs_compare.compare)
command(pairs, Game.PAIRS, reads=False, format=Format.JSONL)(pairs_make.generate)

command(app, None, paths_optional=True, lacks=("format", "out"))(report.report)
command(app, None, compiled=False, format=Format.JSONL, lacks=("without",))(convert.convert)
command(app, None, reads=False, compiled=False, lacks=("format", "jobs", "seed", "columns"))(
    settings.config
)
