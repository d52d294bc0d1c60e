"""noguess pairs pack."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pairs_logic.game.moves import squares_of

from ..cli.command import command
from ..cli.job import Job
from ..cli.packing import PackFormatOption, passing, write_pack
from ..output import terminal
from ..output.packs import code_of, filled_module
from ..output.results import RecordResult
from ..ranges import levels_text
from ..reading.model import Record
from .check import Checked, checked_deals

FILES = Path(__file__).parent / "pack_files"
_HEAD_BITS = (7, 17, 1, 5, 14, 17, 23)
"""Enough for the most that the rules allow of each figure in `_fields`."""
_DIGIT_BITS = 4


class PackedDeal(RecordResult, frozen=True):
    rows: Sequence[str]
    columns: int
    adds_left: int | None
    hints_left: int
    moves: Sequence[str]


@command(lacks=["format"])
def pack(job: Job, form: PackFormatOption = None) -> None:
    """Gate the deals, and write them as one small ES module with its types, or as JSON."""
    write_pack(job, form, partial(_gated, job), module_text, FILES / "pack.d.mts")


def _gated(job: Job) -> list[PackedDeal]:
    deals = passing(job, ((record, _packed(record, deal)) for record, deal in checked_deals(job)))
    levels = {deal.level for deal in deals}
    between = range(1, max(filter(None, levels), default=0))
    gaps = sorted(level for level in {*between, *job.config.deal_targets} if level not in levels)
    if gaps and not job.status:
        terminal.warn(f"the pack has no deal for {levels_text(gaps)}; asking for one is an error")
    if None in levels:
        terminal.note("deal(null) draws the deals that have no level")
    return deals


def _packed(record: Record, deal: Checked | None) -> PackedDeal | str | None:
    if not (deal and deal.result.ok):
        return deal.result.reason if deal else None
    position = record.position
    return PackedDeal(
        record.id,
        record.level,
        position.rows,
        position.rules.columns,
        position.add_limit,
        position.hints_left,
        deal.check.line.moves,
    )


def module_text(deals: Sequence[PackedDeal]) -> str:
    by_level: dict[int | None, list[str]] = {}
    for deal in deals:
        by_level.setdefault(deal.level, []).append(code_of(_fields(deal)))
    return filled_module(FILES / "pack.mjs", by_level)


def _fields(deal: PackedDeal) -> Iterator[tuple[int, int]]:
    """Each value that the module's `decode` reads, and its bits."""
    digits, moves = "".join(deal.rows).replace(".", "0"), list(map(squares_of, deal.moves))
    last_row = max((row for squares in moves for row, _ in squares), default=1)
    adds = deal.adds_left is None, deal.adds_left or 0
    head = deal.columns, len(digits), *adds, deal.hints_left, last_row, len(moves)
    yield from zip(head, _HEAD_BITS, strict=True)
    yield from ((int(digit), _DIGIT_BITS) for digit in digits)
    for squares in moves:
        yield bool(squares), 1
        for row, column in squares:
            yield from ((row, last_row.bit_length()), (column, deal.columns.bit_length()))
