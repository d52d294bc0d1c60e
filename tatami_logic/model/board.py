"""A board: a room and its givens."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from html import escape
from operator import attrgetter, itemgetter
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, cast

from noguess_core.arguments import is_integer, require

from .drawing import Shown, as_svg, as_text
from .room import MAX_MAT, Labels, Room
from .terms import BoardError, Mark, Square

Numbers = Sequence[str] | Iterable[Iterable[int | None]]
BLANK = "."
_NOT_A_NUMBER = 255
_NUMBERS = [bytes(range(length + 1)) for length in range(MAX_MAT + 1)]
_TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")
_FROM_TEXT = {
    length: bytes(max(f".{'123456789'[:length]}".find(chr(code)), -1) % 256 for code in range(256))
    for length in range(MAX_MAT + 1)
}


class Board:
    """A room and its givens, as rows of text: `Board(["AB", "AB"], ["1.", ".."])`.

    Either grid may also be nested lists or a numpy array of integers, with 0 or None for a blank.
    `cells` holds the givens in reading order, one byte each, 0 for an empty square.
    """

    __slots__ = ("_cells", "_room")

    def __init__(self, mats: Labels | Room, givens: Numbers | None = None) -> None:
        room = self._room = mats if isinstance(mats, Room) else Room.of(mats)
        self._cells = (
            bytes(len(room.layout)) if givens is None else read_numbers(room, givens, "givens")
        )

    @classmethod
    def from_cells(cls, room: Room, cells: bytes) -> "Board":
        if not isinstance(room, Room):
            raise BoardError(f"room: expected a Room, not {brief(room)}")
        try:  # bytes() alone would copy the memory of an array of wider numbers
            cells = cells if type(cells) is bytes else bytes(iter(cells))
        except (TypeError, ValueError):
            raise BoardError(
                f"cells: expected a number for each square, not {brief(cells)}"
            ) from None
        if len(cells) != len(room.layout) or cells.translate(None, _NUMBERS[room.mat_length]):
            raise BoardError("givens: the cells don't fit the room")
        board = object.__new__(cls)
        board._room, board._cells = room, cells
        return board

    if TYPE_CHECKING:
        room: Room
        cells: bytes
    else:  # several times quicker to read than properties written in Python
        room, cells = property(attrgetter("_room")), property(attrgetter("_cells"))

    @property
    def mats(self) -> list[str]:
        return list(self._room.labels)

    @property
    def givens(self) -> list[str]:
        return number_rows(self._cells, self._room.width)

    @property
    def numbers(self) -> dict[Square, int]:
        """The given number of each square that has one."""
        pairs = zip(self._room.squares, self._cells, strict=True)
        return {square: number for square, number in pairs if number}

    @property
    def blanks(self) -> int:
        return self._cells.count(0)

    def with_numbers(self, marks: Iterable[Mark]) -> "Board":
        """A copy with these numbers written in; the number 0 empties a square."""
        room, cells = self._room, bytearray(self._cells)
        for row, column, number in read_marks(marks, "marks"):
            on_board = 1 <= row <= room.height and 1 <= column <= room.width
            if not (on_board and 0 <= number <= room.mat_length):
                raise BoardError(f"this board has no place for {number} in r{row}c{column}")
            cells[(row - 1) * room.width + column - 1] = number
        return Board.from_cells(room, bytes(cells))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and (self.room, self.cells) == (other.room, other.cells)

    def __hash__(self) -> int:
        return hash((self._room, self._cells))

    def __repr__(self) -> str:
        return f"Board({self.mats!r}, {self.givens!r})"

    def __str__(self) -> str:
        return draw(self)

    def _repr_svg_(self) -> str:
        return svg(self)


def draw(
    board: Board, shown: Shown = None, marked: Collection[Square] = (), *, stars: bool = False
) -> str:
    """The board with its mats outlined. `shown` fills squares; `marked` ones get [brackets].

    With `stars`, a * after each given tells it from the numbers that are shown.
    """
    check_board(board)
    return as_text(board.room, board.numbers, shown, marked, require.flag("stars", stars))


def svg(
    board: Board, shown: Shown = None, marked: Collection[Square] = (), lit: Collection[Square] = ()
) -> str:
    """As `draw`, with `lit` squares shaded more faintly.

    A page can recolour it with CSS variables: paper, ink, rule, pencil, marked, focus and muted.
    """
    check_board(board)
    return as_svg(board.room, board.numbers, shown, marked, lit)


def captioned(drawing: str, text: str) -> str:
    """An SVG drawing with a text below it, as HTML for a notebook."""
    return f'{drawing}<pre style="white-space:pre-wrap">{escape(text, quote=False)}</pre>'


def check_board(board: object, name: str = "board") -> None:
    if not isinstance(board, Board):
        raise BoardError(f"{name}: expected a Board, not {brief(board)}")


def read_marks(marks: Iterable[Mark], what: str) -> list[Mark]:
    """Marks of plain ints. `what` names them in an error."""
    read = []
    for mark in require.items(what, marks, "(row, column, number)"):
        try:
            row, column, number = mark
            whole = is_integer(row) and is_integer(column) and is_integer(number)
        except (TypeError, ValueError):
            whole = False
        if not whole:
            raise BoardError(
                f"{what}: expected (row, column, number) as integers, not {brief(mark)}"
            )
        read.append((int(row), int(column), int(number)))
    return read


def packed(boards: Sequence[Board]) -> tuple[list[bytes], list[bytes]]:
    """The rooms and the givens, as compiled code takes them."""
    try:
        return [board._room.packed for board in boards], [board._cells for board in boards]
    except AttributeError:  # looked into only now, so that good boards pay nothing
        for board in boards:
            check_board(board, "boards")
        raise


def number_rows(cells: bytes, width: int) -> list[str]:
    return list(_row_cutter(len(cells), width)(cells.translate(_TO_TEXT).decode()))


@cache
def _row_cutter(squares: int, width: int) -> Callable[[str], tuple[str, ...]]:
    return itemgetter(*(slice(start, start + width) for start in range(0, squares, width)))


def read_numbers(room: Room, grid: Numbers, what: str) -> bytes:
    """Return rows of text or of numbers as cells. `what` names the grid in an error."""
    try:
        text = "/".join(cast("Sequence[str]", grid)).encode("ascii", "replace")
    except TypeError:
        return read_numbers(room, _as_text(grid, what), what)
    rows = cast("Sequence[str]", grid)
    cells = text.translate(_FROM_TEXT[room.mat_length], b"/")
    # The rows are all as wide as the room just when every slash falls where it should.
    breaks = room.height - 1
    if (
        len(cells) == len(room.layout) == len(text) - breaks
        and text[room.width :: room.width + 1] == b"/" * breaks
        and _NOT_A_NUMBER not in cells
        and len(rows) == room.height
    ):
        return cells
    raise BoardError(f"{what}: {_fault(room, rows)}")


def _as_text(grid: Any, what: str) -> list[str]:
    def mark(number: object) -> str:
        if number is not None and not (is_integer(number) and number in range(MAX_MAT + 1)):
            raise BoardError(f"{what}: expected numbers from 0 to {MAX_MAT}, not {brief(number)}")
        return str(number or BLANK)

    try:
        return ["".join(map(mark, row)) for row in grid]
    except TypeError:
        raise BoardError(
            f"{what}: expected rows of text, such as '..3.2...', or of numbers"
        ) from None


def _fault(room: Room, rows: Sequence[str]) -> str:
    if isinstance(rows, str):
        return "expected a list of rows, not one string"
    if len(rows) != room.height:
        return f"there are {len(rows)} rows, but the mats have {room.height}"
    for row, text in enumerate(rows, 1):
        if len(text) != room.width:
            return f"row {row} has {len(text)} squares, not {room.width}"
        for column, mark in enumerate(text, 1):
            if mark not in ".123456789":
                return f"r{row}c{column} holds {mark!r}, which is neither a number nor a blank"
            if mark != BLANK and int(mark) > room.mat_length:
                return f"r{row}c{column} holds {mark}, above the mat length, {room.mat_length}"
    return "the rows don't fit the room"
