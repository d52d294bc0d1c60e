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
from ...output.figures import change_text, percent
from ...output.keys import csv_columns
from ...output.rows import Column, Layout, Row
from ...tatami.options import (
    PlayerOption,
    Skill,
    WholeSetOption,
)
from .changes import DiffResult, Standard, diffs
from .findings import on_changes
from .sets import read_set

ToleranceOption = Annotated[
    str, Option(help="A change of difficulty that doesn't matter: 0.1 or 10%.", metavar="SHARE")
]


def _both(old: object, new: object) -> str:
    return " > ".join("none" if count is None else str(count) for count in (old, new))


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
    Column("ok"),
    Column("records", lambda row: _both(row.records_old, row.records_new), numeric=True),
    Column("failures", lambda row: _both(row.failures_old, row.failures_new), numeric=True),
    Column("difficulty", _difficulties, numeric=True),
    Column("its change", lambda row: change_text(row.difficulty_change), numeric=True),
    Column("chance", lambda row: _both(percent(row.chance_old), percent(row.chance_new)), True),
    Column("its change", lambda row: change_text(row.chance_change), numeric=True),
    Column("reason"),
)
NOTE = """Each pair is old > new. Difficulty is the geometric mean; the chance is an estimate, of
finishing a board in time or of the simulated regular player's winning a deal.
Intervals are 95%, each on its own; `ok` allows for how many are compared."""


@command(Paths.OLD_AND_NEW)
def diff(
    job: Job,
    tolerance: ToleranceOption = "10%",
    whole_set: WholeSetOption = False,
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Compare OLD with NEW: each a file or folder of boards or deals, or a report's results.json.

    The exit status is 1 if failures rose, or difficulty moved beyond both chance and the tolerance.
    """
    if len(job.paths) != 2:
        raise UserError("name two things to compare, OLD and NEW; a folder can hold several files")
    with errors_name("--tolerance"):
        standard = Standard(ranges.share(tolerance), whole_set)
    job.other_inputs += map(Path, job.paths)
    gate = job.gate
    (old, _), (new, invalid) = (read_set(job, path, gate, player) for path in job.paths)
    if not {observation.game for observation in old} & {observation.game for observation in new}:
        raise UserError("one set has only boards and the other only deals")
    results = diffs(old, new, standard)
    rows = [Row(result, Exit.of(result.ok)) for result in results]
    job.write(Layout(csv_columns(DiffResult)[:-2], COLUMNS, footnote=NOTE), [rows])
    for finding in on_changes(results, standard):
        terminal.say(
            finding.text if finding.tone != "warns" else f"{finding.text} {finding.action}"
        )
    job.status = Exit.BAD_INPUT if invalid else job.status
