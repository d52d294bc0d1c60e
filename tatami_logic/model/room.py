"""A room: a grid divided into straight mats of one length."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import eq
from string import ascii_letters

from noguess_core.arguments import is_integer

from .terms import BoardError, Square, square_name

MAX_SIDE = 30
MIN_MAT, MAX_MAT = 2, 9
UPRIGHT = 16
"""In a layout, a square's byte is its place within its mat, plus this if the mat is upright."""

_LABELS = ascii_letters[26:] + ascii_letters[:26]
_CACHED_ROOMS = 2048

Labels = Sequence[Sequence[Hashable]]


@dataclass(frozen=True)
class Line:
    """A row or a column."""

    name: str
    squares: tuple[Square, ...]
    quota: int


@dataclass(frozen=True)
class Room:
    """Build one with `Room.of(labels)`. Rooms are equal when their mats lie alike."""

    height: int
    width: int
    mat_length: int
    layout: bytes = field(repr=False)
    given_labels: tuple[str, ...] | None = field(default=None, compare=False, repr=False)

    @staticmethod
    def of(labels: Labels) -> "Room":
        """The room whose mats are the connected groups of equal labels."""
        if isinstance(labels, str):
            raise BoardError("mats: expected a list of rows, not one string")
        try:
            return _from_labels(tuple(labels))
        except TypeError:  # rows that are lists can't be a cache key
            pass
        try:
            return _from_labels(tuple(map(tuple, labels)))
        except TypeError:
            raise BoardError("mats: expected rows of labels, each a text or a number") from None

    @cached_property
    def packed(self) -> bytes:
        """The room as compiled code reads it. Compiled code checks no bounds, so this does."""
        check_shape(self.height, self.width, self.mat_length)
        if len(self.layout) != self.height * self.width or sorted(
            square for mat in self.mats for square in mat
        ) != list(self.squares):
            raise BoardError("mats: the layout doesn't cover the room")
        if self.layout != _layout(self.mats, self.height, self.width):
            raise BoardError("mats: the layout doesn't match its mats")
        return bytes((self.height, self.width, self.mat_length)) + self.layout

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        return _squares(self.height, self.width)

    @cached_property
    def mats(self) -> tuple[tuple[Square, ...], ...]:
        along = range(self.mat_length)
        return tuple(
            tuple((row + step, column) if code else (row, column + step) for step in along)
            for (row, column), code in zip(self.squares, self.layout, strict=True)
            if code in (0, UPRIGHT)
        )

    @cached_property
    def mat_of(self) -> dict[Square, tuple[Square, ...]]:
        return {square: mat for mat in self.mats for square in mat}

    @property
    def lines(self) -> tuple[Line, ...]:
        """The rows, then the columns."""
        return _lines(self.height, self.width, self.mat_length)

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """One character a square: the labels given, else letters, reused where mats don't touch."""
        if self.given_labels:
            return self.given_labels
        label: dict[Square, str] = {}
        for index, mat in enumerate(self.mats):
            taken = {label.get(other) for square in mat for other in self.neighbours(square)}
            start = index % len(_LABELS)
            free = next(label for label in _LABELS[start:] + _LABELS if label not in taken)
            label.update(dict.fromkeys(mat, free))
        rows = self.lines[: self.height]
        return tuple("".join(label[square] for square in row.squares) for row in rows)

    def rest_of(self, line: Line) -> tuple[Square, ...]:
        """A line's squares outside the mats that lie along it."""
        in_line = set(line.squares)
        return tuple(
            square for square in line.squares if not in_line.issuperset(self.mat_of[square])
        )

    def neighbours(self, square: Square) -> list[Square]:
        row, column = square
        around = ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
        return [(r, c) for r, c in around if 1 <= r <= self.height and 1 <= c <= self.width]

    @cached_property
    def shape(self) -> tuple[int, int, int]:
        return self.height, self.width, self.mat_length


def shape_name(height: int, width: int, mat_length: int) -> str:
    return f"{height}×{width} with mats of {mat_length}"


def check_shape(height: int, width: int, mat_length: int) -> None:
    """Raise a BoardError unless rooms of this shape exist and are within the limits."""
    for name, value in (("height", height), ("width", width), ("mat_length", mat_length)):
        if not is_integer(value):
            raise BoardError(f"{name} must be an integer, not {value!r}")
    _check_sides(height, width)
    if not MIN_MAT <= mat_length <= MAX_MAT:
        raise BoardError(f"a mat must be {MIN_MAT} to {MAX_MAT} squares long, not {mat_length}")
    if height % mat_length or width % mat_length:
        raise BoardError(
            f"the room is {height}×{width}, but both sides must be multiples "
            f"of the mat length, {mat_length}"
        )


def _check_sides(height: int, width: int) -> None:
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        raise BoardError(f"the room is {height}×{width}, but a side must be 2 to {MAX_SIDE} long")


@lru_cache(maxsize=_CACHED_ROOMS)
def _from_labels(rows: tuple[Sequence[Hashable], ...]) -> Room:
    if not rows:
        raise BoardError("mats: there are no rows")
    width = Counter(map(len, rows)).most_common(1)[0][0]
    _check_sides(len(rows), width)
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise BoardError(f"mats: row {number} has {len(row)} squares, not {width}")
    flat = [label for row in rows for label in row]
    # Keyed by its walls, a tiling is worked out once however its mats are labelled.
    room = _from_walls(
        len(rows), width, bytes(map(eq, flat, flat[1:])), bytes(map(eq, flat, flat[width:]))
    )
    texts = tuple(row for row in rows if isinstance(row, str) and row.isalnum() and row.isascii())
    if len(texts) < len(rows):
        return room
    labelled = Room(*room.shape, room.layout, texts)
    vars(labelled)["packed"] = room.packed
    return labelled


@lru_cache(maxsize=_CACHED_ROOMS)
def _from_walls(height: int, width: int, joins_right: bytes, joins_below: bytes) -> Room:
    group_of = {square: [square] for square in _squares(height, width)}
    for index, (row, column) in enumerate(_squares(height, width)):
        joined = [(row, column + 1)] if column < width and joins_right[index] else []
        joined += [(row + 1, column)] if row < height and joins_below[index] else []
        for other in joined:
            group, absorbed = group_of[row, column], group_of[other]
            if group is not absorbed:
                group.extend(absorbed)
                group_of.update(dict.fromkeys(absorbed, group))
    mats = [sorted(group) for group in {id(group): group for group in group_of.values()}.values()]
    length = Counter(map(len, mats)).most_common(1)[0][0]
    for mat in mats:
        if len({row for row, _ in mat}) > 1 and len({column for _, column in mat}) > 1:
            raise BoardError(
                f"mats: the mat at {square_name(mat[0])} is bent; a mat is straight, "
                "and mats that touch need different labels"
            )
    for mat in mats:
        if len(mat) != length:
            raise BoardError(
                f"mats: the mat at {square_name(mat[0])} has length {len(mat)}, "
                f"but most have length {length}"
            )
    try:
        check_shape(height, width, length)
    except BoardError as error:
        raise BoardError(f"mats: {error} (the mat at r1c1)") from None
    return Room(height, width, length, _layout(mats, height, width))


def _layout(mats: Sequence[Sequence[Square]], height: int, width: int) -> bytes:
    layout = bytearray(height * width)
    for mat in mats:
        upright = UPRIGHT if mat[0][1] == mat[1][1] else 0
        for place, (row, column) in enumerate(mat):
            layout[(row - 1) * width + column - 1] = upright + place
    return bytes(layout)


@lru_cache(maxsize=64)
def _squares(height: int, width: int) -> tuple[Square, ...]:
    return tuple((row + 1, column + 1) for row in range(height) for column in range(width))


@lru_cache(maxsize=64)
def _lines(height: int, width: int, mat_length: int) -> tuple[Line, ...]:
    squares = _squares(height, width)
    rows = [
        Line(f"row {row + 1}", squares[row * width : (row + 1) * width], width // mat_length)
        for row in range(height)
    ]
    columns = [
        Line(f"column {column + 1}", squares[column::width], height // mat_length)
        for column in range(width)
    ]
    return (*rows, *columns)
