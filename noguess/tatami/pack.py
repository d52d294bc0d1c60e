"""noguess tatami pack."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain
from typing import Annotated

from msgspec import UNSET
from typer import Option

import tatami_logic as tatami
from tatami_logic.proofs.orders import orders_of

from ..cli.command import command
from ..cli.job import Job, Setup
from ..cli.options import ExpectCountOption
from ..cli.packing import PackFormatOption, PackLevelsOption, chosen_levels, passing, write_pack
from ..reading.model import Record
from .clocks import clock_of
from .judging import CHUNK, rulings
from .pack_format import FILES, PackedBoard, module_text
from .pack_hints import PackedHint, bare_hints, explained_hints


@command(lacks=["format"])
def pack(
    job: Job,
    form: PackFormatOption = None,
    explain_hints: Annotated[
        bool,
        Option("--explain-hints", help="Give each hint its technique, its squares and a sentence."),
    ] = False,
    level: PackLevelsOption = None,
    expect_count: ExpectCountOption = None,
) -> None:
    """Gate the boards, and write them as one small ES module with its types, or as JSON."""
    job.only_levels = chosen_levels(level)

    def asked_for(levels: Collection[int | None]) -> Collection[int]:
        """Boards with no level are a pool to draw from, unless the config describes levels."""
        is_pool = set(levels) == {None} and job.config.schedule == tatami.SCHEDULE
        return () if is_pool else job.config.schedule

    def gated() -> list[PackedBoard]:
        done = job.in_chunks(partial(packed_boards, job.setup, explain_hints), CHUNK)
        boards = passing(job, chain.from_iterable(done), asked_for)
        job.expect_count(expect_count)
        return boards

    write_pack(job, form, gated, module_text, FILES / "pack.d.mts")


def packed_boards(
    setup: Setup, explain_hints: bool, records: list[Record]
) -> list[PackedBoard | str]:
    """Return each board as it is packed, or else the reason why it fails."""
    judged = rulings(setup, records)
    hints = _hints(setup, [ruling.check for ruling in judged if ruling.ok], explain_hints)

    def packed(record: Record, ruling: tatami.Ruling) -> PackedBoard:
        board, solution, in_order = record.board, ruling.check.solution, next(hints)
        assert ruling.grade and solution
        return PackedBoard(
            id=record.id,
            level=record.level,
            mats=board.mats,
            givens=board.givens,
            solution=solution,
            clock=clock_of(setup.config, record),
            difficulty=ruling.grade.difficulty,
            hint_order=[(hint.row, hint.column) for hint in in_order],
            beyond=ruling.check.beyond or UNSET,
            hints=in_order,
        )

    return [
        ruling.reason or packed(record, ruling)
        for record, ruling in zip(records, judged, strict=True)
    ]


def _hints(setup: Setup, checks: list[tatami.Check], explain: bool) -> Iterator[list[PackedHint]]:
    without, budget = setup.config.without, setup.tatami_budget
    if explain:
        return (explained_hints(check.board, without, budget) for check in checks)
    solutions = (check.solution or () for check in checks)
    return map(bare_hints, orders_of(checks, without, budget), solutions)
