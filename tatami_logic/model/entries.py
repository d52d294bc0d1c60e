"""What a player or a solver did, in order."""

from collections.abc import Iterable
from typing import NamedTuple

from noguess_core.arguments import require

from .board import Board, read_marks
from .terms import BoardError, Mark, Square


class Entry(NamedTuple):
    """A number written in a square, or with `remove` a candidate taken from it."""

    row: int
    column: int
    number: int
    rule: str | None = None
    """The solver's own name for why."""
    remove: bool = False

    @property
    def square(self) -> Square:
        return self.row, self.column

    @property
    def mark(self) -> Mark:
        return self.row, self.column, self.number


def entries_on(board: Board, entries: Iterable[Entry | Mark]) -> list[Entry]:
    """Each as an `Entry` of plain values; a BoardError if the board has no place for one."""
    given = require.items("entries", entries, "(row, column, number)")
    marks = read_marks(
        [item.mark if isinstance(item, Entry) else item for item in given], "entries"
    )
    read, room = [], board.room
    for item, (row, column, number) in zip(given, marks, strict=True):
        if (row, column) not in room.mat_of or not 1 <= number <= room.mat_length:
            raise BoardError(f"entries: this board has no place for {number} in r{row}c{column}")
        rule, remove = (item.rule, item.remove) if isinstance(item, Entry) else (None, False)
        read.append(Entry(row, column, number, rule, require.flag("remove", remove)))
    return read
