"""noguess pairs pack."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

import pairs_logic as pairs
from pairs_logic.game.moves import squares_of

from ..cli.command import command
from ..cli.job import Job
from ..cli.options import ExpectCountOption
from ..cli.packing import PackFormatOption, PackLevelsOption, chosen_levels, passing, write_pack
from ..output.packs import code_of, filled_module
from ..output.results import RecordResult
from ..reading.model import Record
from .judging import judged_records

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
def pack(
    job: Job,
    form: PackFormatOption = None,
    level: PackLevelsOption = None,
    expect_count: ExpectCountOption = None,
) -> None:
    """Gate the deals, and write them as one small ES module with its types, or as JSON."""
    job.only_levels = chosen_levels(level)
    write_pack(job, form, partial(_gated, job, expect_count), module_text, FILES / "pack.d.mts")


def _gated(job: Job, expect_count: int | None) -> list[PackedDeal]:
    def asked_for(levels: Collection[int | None]) -> range:
        """A game starts at level 1, and goes on to the last that has a deal or a target."""
        known = [*filter(None, levels), *job.config.targeted_deal_levels]
        return range(1, max(known, default=0) + 1)

    outcomes = ((record, _packed(record, found)) for record, found in judged_records(job))
    deals = passing(job, outcomes, asked_for)
    job.expect_count(expect_count)
    return deals


def _packed(record: Record, found: pairs.Check | None) -> PackedDeal | str | None:
    if found is None or not found.ok:
        return found.reason if found else None
    position = record.position
    return PackedDeal(
        record.id,
        record.level,
        position.rows,
        position.rules.columns,
        position.add_limit,
        position.hints_left,
        found.line.moves,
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
