"""Deals gated and packed for a game."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from pathlib import Path

from msgspec import UNSET, UnsetType

import pairs_logic as pairs
from pairs_logic.game.moves import squares_of

from ..calls.arguments import (
    Count,
    Levels,
)
from ..calls.call import Call
from ..calls.packing import Pack, chosen_levels, packed, passing
from ..calls.public import public_call
from ..reading.model import GameName, Record
from ..writing.packs import Packer, PackFormat, code_of, filled_module
from ..writing.results import RecordResult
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
    unlimited_adds: bool | UnsetType = UNSET
    """JSON leaves `adds_left` out then, which an engine could take for none."""


@public_call(GameName.PAIRS, lacks=["format"])
def pack(
    call: Call,
    *,
    format: PackFormat | None = None,
    level: Levels | None = None,
    expect_count: Count | None = None,
) -> Pack[PackedDeal]:
    """Gate the deals, and return them as a Pack to write as an ES module or as JSON.

    The pack isn't `ok`, and can't be written, if any deal fails or a level has none. `level`
    says that it is for only some levels, and `expect_count` how many records there must be.
    """
    call.input.only_levels = chosen_levels(level)
    packer = Packer("deals", module_text, FILES / "pack.d.mts")
    return packed(call, format, packer, partial(_gated, call, expect_count))


def _gated(call: Call, expect_count: int | None) -> list[PackedDeal]:
    def asked_for(levels: Collection[int | None]) -> range:
        """A game starts at level 1, and goes on to the last that has a deal or a target."""
        known = [*filter(None, levels), *call.config.targeted_deal_levels]
        return range(1, max(known, default=0) + 1)

    outcomes = ((record, _packed(record, found)) for record, found in judged_records(call))
    deals = passing(call, outcomes, asked_for)
    call.input.expect_count(expect_count)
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
        position.add_limit is None or UNSET,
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
