"""noguess diff."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ... import ranges
from ...cli.command import Paths, command
from ...cli.job import Job
from ...cli.options import errors_name
from ...errors import Exit, UserError
from ...output import terminal
from ...output.figures import change_text, percent, points_text
from ...output.finding import advised_once
from ...output.keys import csv_columns
from ...output.rows import Column, Layout, Row
from ...reading.model import GameName
from ...tatami.options import (
    PlayerOption,
    Skill,
    WholeSetOption,
)
from .changes import DiffResult, Standard
from .comparison import compared
from .gates import gate_flags, require_same_techniques
from .sets import read_set

ToleranceOption = Annotated[
    str,
    Option(
        help="A change that doesn't matter: 10% of a difficulty, and 10 points of a chance.",
        metavar="SHARE",
    ),
]


def own_flags(tolerance: str, player: Skill) -> list[str]:
    """Those that `diff` and `report` share, as far as they were given."""
    flags = ["--tolerance", tolerance] * (ranges.share(tolerance) != Standard().tolerance)
    return flags + ["--player", player] * (player is not Skill.REGULAR)


def _both(old: object, new: object) -> str:
    return " → ".join("none" if count is None else str(count) for count in (old, new))


def _difficulties(row: DiffResult) -> str:
    return _both(
        *(
            difficulty and round(difficulty)
            for difficulty in (row.difficulty_old, row.difficulty_new)
        )
    )


COLUMNS: tuple[Column[DiffResult], ...] = (
    Column("game"),
    Column("level", lambda row: row.place, numeric=True),
    Column("answer"),
    Column("records", lambda row: _both(row.records_old, row.records_new), numeric=True),
    Column("failures", lambda row: _both(row.failures_old, row.failures_new), numeric=True),
    Column("difficulty", _difficulties, numeric=True),
    Column("its change", lambda row: change_text(row.difficulty_change), numeric=True),
    Column("chance", lambda row: _both(percent(row.chance_old), percent(row.chance_new)), True),
    Column("its change", lambda row: points_text(row.chance_change), numeric=True),
    Column("reason", lambda row: row.reason or row.doubt),
)
NOTE = """Each pair is old → new. Difficulty is the geometric mean; the chance is an estimate, of
finishing a board in time or of the simulated regular player's winning a deal played afresh.
Intervals are 95%, each on its own; the answer allows for how many are compared."""


@command(Paths.OLD_AND_NEW)
def diff(
    job: Job,
    tolerance: ToleranceOption = "10%",
    whole_set: WholeSetOption = False,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Compare OLD with NEW: each a file or folder of boards or deals, or a report's results.json.

    The answer is changed, unchanged or can't tell. The exit status is 1 if failures rose, a level
    has vanished, or a difficulty or a chance clearly moved by more than the tolerance.
    """
    if len(job.paths) != 2:
        raise UserError("name two things to compare, OLD and NEW; a folder can hold several files")
    with errors_name("--tolerance"):
        standard = Standard(ranges.share(tolerance), whole_set)
    job.other_inputs += map(Path, job.paths)
    old, new = read_set(job, job.paths[0], player, True), read_set(job, job.paths[1], player, False)
    games = [{record.game for record in side.observations} for side in (old, new)]
    if all(games) and not games[0] & games[1]:
        raise UserError("one set has only boards and the other only deals")
    for side in (old, new):
        if side.is_saved and (gate_flags(job.config) or not (old.is_saved and new.is_saved)):
            require_same_techniques(side, "this command", job.config)
    require_same_techniques(old, new.name, new.config)
    if player is not Skill.REGULAR and GameName.PAIRS in games[1]:
        terminal.note("--player is for boards; deals are compared by the regular player")
    as_whole_set = job.invocation.command("diff", *own_flags(tolerance, player), "--whole-set")
    results, findings = compared(old, new, standard, as_whole_set)
    rows = [Row(result, Exit.of(result.ok)) for result in results]
    columns = [key for key in csv_columns(DiffResult) if key not in ("id", "verdict")]
    job.write(Layout(columns, COLUMNS, footnote=NOTE), [rows])
    for finding in advised_once(findings):
        for line in (finding.text, *map(str, finding.advice)):
            terminal.say(line)
    if any(record.is_unreadable for record in new.observations):
        job.status = Exit.BAD_INPUT
