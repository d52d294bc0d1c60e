"""Boards gated and packed for a game."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import chain

from msgspec import UNSET

import tatami_logic as tatami
from tatami_logic.proofs.orders import orders_of

from ..calls.arguments import (
    Count,
    Levels,
)
from ..calls.call import Call
from ..calls.packing import Pack, chosen_levels, packed, passing
from ..calls.public import public_call
from ..calls.setup import Setup
from ..reading.model import GameName, Record
from ..writing.packs import Packer, PackFormat
from .clocks import clock_of
from .judging import CHUNK, rulings
from .pack_format import FILES, PackedBoard, module_text
from .pack_hints import PackedHint, bare_hints, explained_hints


@public_call(GameName.TATAMI, lacks=["format"])
def pack(
    call: Call,
    *,
    format: PackFormat | None = None,
    explain_hints: bool = False,
    level: Levels | None = None,
    expect_count: Count | None = None,
) -> Pack[PackedBoard]:
    """Gate the boards, and return them as a Pack to write as an ES module or as JSON.

    The pack isn't `ok`, and can't be written, if any board fails or a level has none. `level`
    says that it is for only some levels, and `expect_count` how many records there must be.
    With `explain_hints`, each hint has a sentence.
    """
    call.input.only_levels = chosen_levels(level)

    def asked_for(levels: Collection[int | None]) -> Collection[int]:
        """Boards with no level are a pool to draw from, unless the config describes levels."""
        is_pool = set(levels) == {None} and call.config.schedule == tatami.SCHEDULE
        return () if is_pool else call.config.schedule

    def gated() -> list[PackedBoard]:
        done = call.in_chunks(partial(packed_boards, call.setup, explain_hints), CHUNK)
        boards = passing(call, chain.from_iterable(done), asked_for)
        call.input.expect_count(expect_count)
        return boards

    return packed(call, format, Packer("boards", module_text, FILES / "pack.d.mts"), gated)


def packed_boards(
    setup: Setup, explain_hints: bool, records: list[Record]
) -> list[PackedBoard | str]:
    """Return each board as it is packed, or else the reason why it fails."""
    judged = rulings(setup, records)
    hints = _hints(setup, [ruling.check for ruling in judged if ruling.ok], explain_hints)

    def as_packed(record: Record, ruling: tatami.Ruling) -> PackedBoard:
        board, solution, in_order = record.board, ruling.check.solution, next(hints)
        assert ruling.grade and solution
        return PackedBoard(
            id=record.id,
            level=record.level,
            mats=board.mats,
            givens=board.givens,
            solution=solution,
            clock=clock_of(setup, record),
            difficulty=ruling.grade.difficulty,
            hint_order=[(hint.row, hint.column) for hint in in_order],
            beyond=ruling.check.beyond or UNSET,
            hints=in_order,
        )

    return [
        ruling.reason or as_packed(record, ruling)
        for record, ruling in zip(records, judged, strict=True)
    ]


def _hints(setup: Setup, checks: list[tatami.Check], explain: bool) -> Iterator[list[PackedHint]]:
    without, budget = setup.config.without, setup.tatami_budget
    if explain:
        return (explained_hints(check.board, without, budget) for check in checks)
    solutions = (check.solution or () for check in checks)
    return map(bare_hints, orders_of(checks, without, budget), solutions)
