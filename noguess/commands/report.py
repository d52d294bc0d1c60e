"""noguess report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ..errors import Exit
from ..job import Job
from ..options import PlayerOption, Skill
from ..output import terminal
from ..results.analysis import analyse
from ..results.fresh import Maker


def report(
    job: Job,
    out: Annotated[Path, Option(help="The folder for the report's five files.", metavar="DIR")],
    player: PlayerOption = Skill.REGULAR,
) -> None:
    """Write a report on any mix of boards and deals. With no path, it is on a generated sample."""
    from ..report import files  # with matplotlib, which is slow to load

    job.sources = files.claim(out, job.sources)
    records = list(job.records()) if job.paths else Maker(job.setup, job.map).sample()
    analysis = analyse(job.setup, job.run, list(map(job.as_dealt, records)), player, not job.paths)
    files.write(out, analysis)
    for finding in analysis.findings:
        terminal.say(f"{finding.kind}: {finding.text}")
    terminal.say(f"wrote {out / 'index.html'}{' on a generated sample' if analysis.sample else ''}")
    if analysis.invalid:
        job.status = Exit.BAD_INPUT
