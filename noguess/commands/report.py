"""noguess report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import Exit
from ..job import Job
from ..output import terminal
from .tatami_grade import PlayerOption, Skill


def report(
    job: Job,
    out: Annotated[Path, Option(help="The folder for the report's five files.", metavar="DIR")],
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Write a report on any mix of boards and deals. With no path, it is on a generated sample."""
    from ..report import files
    from ..report.analysis import analyse
    from ..report.findings import findings
    from ..report.sample import sample_records

    job.sources = files.claim(out, job.sources)
    records = list(job.records()) if job.paths else sample_records(job)
    analysis = analyse(job, records, player)
    files.write(out, analysis)
    for finding in findings(analysis):
        terminal.say(f"{finding.kind}: {finding.text}")
    terminal.say(f"wrote {out / 'index.html'}{' on a generated sample' if analysis.sample else ''}")
    if analysis.invalid:
        job.status = Exit.BAD_INPUT
