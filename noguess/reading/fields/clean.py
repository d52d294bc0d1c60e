"""The quick way for lines of JSON that are clean boards, and nothing more."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType

from tatami_logic import Board, Room
from tatami_logic.model.board import boards_of

from ... import limits
from ..model import Record
from .own_keys import SHORTEST_BOARD, id_holds_board

_Name = Annotated[str, Meta(max_length=limits.ID_LENGTH)]
_Number = Annotated[int, Meta(gt=-(1 << 63), le=(1 << 63) - 1)]


class CleanRecords(NamedTuple):
    lines: Sequence[int]
    records: list[Record]


class _CleanBoard(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    mats: msgspec.Raw
    givens: msgspec.Raw
    id: _Name | _Number | UnsetType = UNSET
    level: Annotated[int, Meta(ge=0, le=limits.LEVEL)] | UnsetType | None = UNSET


_decode = msgspec.json.Decoder(_CleanBoard).decode
_decode_rows = msgspec.json.Decoder(list[str]).decode
_BLANKED = bytes.maketrans(b"123456789", b".........")


def clean_boards(lines: list[str]) -> list[Record] | None:
    """None unless all are. `to_record` reads much more, and can say what is wrong."""
    try:
        found = list(map(_decode, lines))
        rooms = [_room(bytes(board.mats)) for board in found]
        boards = _boards(rooms, [board.givens for board in found])
    except (ValueError, RecursionError):
        return None
    ids, levels = [board.id for board in found], [board.level for board in found]
    names = [name for name in ids if type(name) is str]
    keys = 4 * len(found) - ids.count(UNSET) - levels.count(UNSET)
    texts = keys + len(names) + 2 * sum(room.height for room in rooms)
    if "".join(lines).count('"') != 2 * texts:  # a key comes twice, and only the last was kept
        return None
    if max(map(len, names), default=0) > SHORTEST_BOARD and any(map(id_holds_board, ids, boards)):
        return None
    return [
        Record("" if name is UNSET else name, None if level is UNSET else level, board)
        for name, level, board in zip(ids, levels, boards, strict=True)
    ]


def _boards(rooms: list[Room], givens: list[msgspec.Raw]) -> list[Board]:
    """If all givens are the same JSON as the first but for their marks, only that is decoded."""
    first, text = Board(rooms[0], _decode_rows(givens[0])), b"".join(givens)
    is_alike = text.translate(_BLANKED) == bytes(givens[0]).translate(_BLANKED) * len(givens)
    if is_alike and b"\\" not in text and {room.shape for room in rooms} == {first.room.shape}:
        return boards_of(rooms, text.translate(None, b'[]", \t'))
    return list(map(Board, rooms, map(_decode_rows, givens)))


@lru_cache(maxsize=2048)
def _room(mats: bytes) -> Room:
    return Room.of(_decode_rows(mats))
