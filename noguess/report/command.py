"""noguess report."""

from pathlib import Path
from typing import Annotated

from typer import Option

from .. import ranges
from ..cli.command import Paths, command
from ..cli.job import Job
from ..cli.options import ExpectCountOption, errors_name
from ..errors import Exit, UserError
from ..output import terminal
from ..reading.model import GameName, Record
from ..tatami.options import (
    PlayerOption,
    Skill,
    WholeSetOption,
)
from . import compiling
from .analysis import Asked, analyse
from .diff.changes import Standard
from .diff.command import ToleranceOption, own_flags
from .diff.gates import require_same_techniques
from .diff.sets import read_set
from .sample import sample_records


@command(Paths.OPTIONAL, lacks=["format", "out"])
def report(
    job: Job,
    out: Annotated[Path, Option(help="The folder for the report's five files.", metavar="DIR")],
    player: PlayerOption = Skill.REGULAR,
    expect_count: ExpectCountOption = None,
    whole_set: WholeSetOption = False,
    baseline: Annotated[
        str | None,
        Option(help="Earlier boards, deals or results.json, to say what changed.", metavar="OLD"),
    ] = None,
    tolerance: ToleranceOption = "10%",
) -> None:
    """Write a report on any mix of boards and deals. With no path, it is on a generated sample."""
    from .page import files

    with errors_name("--tolerance"):
        standard = Standard(ranges.share(tolerance), whole_set)
    if baseline is None and standard.tolerance != Standard().tolerance:
        terminal.warn("--tolerance does nothing without --baseline")
    job.sources = files.claim(out, job.sources)
    old = None if baseline is None else read_set(job, baseline, player, True)
    if old:
        require_same_techniques(old, "this command", job.config)
    records = list(job.records()) if job.paths else []
    is_unread = job.fell_short or (records and all(record.problem for record in records))
    if is_unread and (out / "index.html").exists():
        problem = next(
            (record.problem for record in records if record.problem), "an input is unreadable"
        )
        raise UserError(f"{problem}; the report in {out} is left as it was")
    flags = [*own_flags(tolerance, player), "--baseline", baseline, "--whole-set", "--out", out]
    replaced = {out.resolve(), (out / "results.json").resolve()}
    loses_baseline = old and old.is_saved and Path(old.name).resolve() in replaced
    asked = Asked(
        player,
        standard,
        expect_count,
        old,
        sample=not job.paths,
        strict=job.strict,
        invocation=job.invocation,
        as_whole_set=None if loses_baseline else job.invocation.command("report", *flags),
    )
    with compiling.ahead(_games_in(records) if job.jobs > 1 else ()):
        records = records or sample_records(job.setup, job.map)
        analysis = analyse(
            job.setup, job.tracked_map, list(map(job.as_dealt, records)), asked, job.map
        )
    files.write(out, analysis)
    terminal.say(analysis.headline.text)
    for finding in analysis.first:
        terminal.say(f"{finding.kind}: {finding.text}")
    terminal.say(f"wrote {out / 'index.html'}{' on a generated sample' if analysis.sample else ''}")
    if expect_count not in (None, analysis.records):
        job.status = Exit.FAILED
    if analysis.invalid:
        job.status = Exit.BAD_INPUT


def _games_in(records: list[Record]) -> set[GameName]:
    """With none, the sample will have both."""
    return {record.game_of_puzzle for record in records if record.puzzle} or set(GameName)
