"""A report on any mix of boards and deals."""

import os
from pathlib import Path
from typing import Any

from ..calls.arguments import Count, FilePath, user_path
from ..calls.call import Call
from ..calls.public import Reads, public_call
from ..calls.results import Outcome, as_dicts
from ..errors import Status, UserError
from ..tatami.options import Skill
from ..writing.finding import FindingResult
from ..writing.keys import Result
from .analysis import Analysis, Asked, analyse
from .diff.changes import Standard
from .diff.diffs import own_flags, standard_of
from .diff.gates import RecordSet, require_same_techniques
from .diff.sets import read_set
from .sample import sample_records


class Report(Outcome):
    """All that a report says. It describes failing puzzles, so those alone leave it `ok`."""

    def __init__(self, call: Call, analysis: Analysis) -> None:
        super().__init__(call.messages)
        self._call, self._analysis = call, analysis

    @property
    def all_pass(self) -> bool:
        """Whether every puzzle was read and passes the gate."""
        return not self._analysis.headline.fails

    @property
    def findings(self) -> list[FindingResult]:
        """The headline, and then the findings, the most important first."""
        return self._analysis.finding_results

    def to_dicts(self) -> list[dict[str, Any]]:
        """Return the result of each board, deal and invalid record, as results.json has them."""
        tatami, pairs = self._analysis.tatami, self._analysis.pairs
        results: list[Result] = [
            *(tatami.boards if tatami else ()),
            *(pairs.deals if pairs else ()),
        ]
        return as_dicts([*results, *(unread.result for unread in self._analysis.invalid)])

    def write(self, folder: str | os.PathLike[str]) -> Path:
        """Write the report's five files into a folder, and return the path of its page.

        Raises a UserError if they would replace any file that isn't an earlier report's.
        """
        from .page import files  # its charts take long to load

        out = user_path(folder)
        files.claim(out, self._call.input.sources)
        files.write(out, self._analysis, self._call.workers)
        return out / "index.html"


@public_call(None, Reads.OPTIONAL_SOURCE, lacks=["format", "out"])
def report(
    call: Call,
    *,
    out: FilePath | None = None,
    player: Skill = Skill.REGULAR,
    expect_count: Count | None = None,
    whole_set: bool = False,
    baseline: object = None,
    tolerance: str | float = "10%",
) -> Report:
    """Return a Report on any mix of boards and deals, or with no source on a generated sample.

    With `out`, it is also written to that folder. `baseline` is an earlier source or report to
    compare with, as `diff` does under `tolerance` and `whole_set`. Times are for `player`.
    """
    standard, folder = standard_of(tolerance, whole_set), user_path(out) if out else None
    is_sample = not call.input.has_source
    if baseline is None and standard.tolerance != Standard().tolerance:
        call.messages.warn("--tolerance does nothing without --baseline")
    if folder:
        _leave_out_earlier_report(call, folder)
    old = None if baseline is None else read_set(call, baseline, player, True)
    if old:
        require_same_techniques(old, "this command", call.config)
    records = (
        sample_records(call.setup, call.workers.map) if is_sample else list(call.input.records())
    )
    problems = [record.problem for record in records if record.problem]
    is_unread = call.output.is_incomplete or len(problems) == len(records)
    if folder and is_unread and (folder / "index.html").exists():
        problem = problems[0] if problems else "an input is unreadable"
        raise UserError(f"{problem}; the report in {folder} is left as it was")
    as_whole_set = None
    if old and folder and isinstance(baseline, str | os.PathLike) and not _replaces(folder, old):
        flags = [*own_flags(tolerance, player), "--baseline", baseline, "--whole-set", "--out", out]
        as_whole_set = call.invocation.command("report", *flags)
    asked = Asked(
        player,
        standard,
        expect_count,
        old,
        sample=is_sample,
        strict=call.is_strict,
        invocation=call.invocation,
        as_whole_set=as_whole_set,
    )
    as_dealt = list(map(call.input.as_dealt, records))
    analysis = analyse(call.setup, call.workers.tracked_map, as_dealt, asked, call.workers.map)
    made = Report(call, analysis)
    page = made.write(folder) if folder else None
    _sum_up(call, analysis, page, expect_count)
    return made


def _leave_out_earlier_report(call: Call, folder: Path) -> None:
    from .page import files

    earlier = files.claim(folder, call.input.sources)
    for source in earlier:
        call.messages.warn(f"skipped {source.name}: it is part of the report")
    call.input.leave_out(earlier)


def _replaces(folder: Path, old: RecordSet) -> bool:
    replaced = folder.resolve(), (folder / "results.json").resolve()
    return old.is_saved and Path(old.name).resolve() in replaced


def _sum_up(call: Call, analysis: Analysis, page: Path | None, expect_count: int | None) -> None:
    call.messages.say(analysis.headline.text)
    for finding in analysis.first:
        call.messages.say(f"{finding.kind}: {finding.text}")
    if page:
        call.messages.say(f"wrote {page}{' on a generated sample' if analysis.sample else ''}")
    if expect_count not in (None, analysis.records):
        call.messages.worsen(Status.FAILED)
    if analysis.invalid:
        call.messages.worsen(Status.BAD_INPUT)
