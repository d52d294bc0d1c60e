"""The game in plain Python: the reference that compiled code is held to.

Two numbers match when they are equal or add up to ten. They connect when they follow one another
in reading order, or lie on one column or diagonal with no live number between them. An emptied
row goes at once. An add appends a copy of the live numbers.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from enum import StrEnum
from operator import index
from random import Random

from .drawing import as_svg
from .moves import Connection, IllegalMove, Pair, Square, square_name, squares_of
from .position import Position, cell_rows
from .rules import AddWhen, CopiesStart, HintShows, require


class Status(StrEnum):
    CLEARED = "cleared"
    OPEN = "open"
    LOST = "lost"


class Game:
    def __init__(self, position: Position) -> None:
        check_position(position)
        self.rules = position.rules
        self.cells = bytearray(position.cells)
        self.adds_left = position.adds_left
        self.hints_left = position.hints_left
        self.score = 0
        self._columns = self.rules.columns
        self._slants = (-1, 0, 1) if self.rules.diagonals else (0,)

    @property
    def position(self) -> Position:
        return Position(bytes(self.cells), self.adds_left, self.hints_left, self.rules)

    @property
    def rows(self) -> list[str]:
        return cell_rows(self.cells, self._columns)

    @property
    def status(self) -> Status:
        if not self.cells:
            return Status.CLEARED
        return Status.LOST if self._why_no_add() and not self.pairs() else Status.OPEN

    def number(self, square: Square) -> int:
        _check_square("square", square)
        return self.cells[self._index(square)]

    def pairs(self) -> list[Pair]:
        """Every legal pair, in reading order."""
        cells = self.cells
        found = {
            (index, other)
            for index, number in enumerate(cells)
            if number
            for other in self._in_sight(index)
            if cells[other] in (number, 10 - number)
        }
        return [self._pair(index, other) for index, other in sorted(found)]

    def pair(self, first: Square, second: Square) -> Pair:
        """How two squares would connect."""
        _check_square("first", first)
        _check_square("second", second)
        return self._pair(self._index(first), self._index(second))

    def play(self, move: str | Pair) -> None:
        """Make a move, or raise IllegalMove and change nothing."""
        if isinstance(move, str):
            squares = squares_of(move)
        elif isinstance(move, Pair):
            squares = move.first, move.second
            for square in squares:
                _check_square("a square of move", square)
        else:
            raise require.refusal("move", "a Pair, or text such as 'r1c9-r2c1' or 'add'", move)
        if not self.cells:
            raise IllegalMove("the board is already cleared")
        if squares:
            self._take(*squares)
        else:
            self._add()

    def hinted(self, random: Random | None = None) -> Pair | None:
        """The pair that a hint would show; None if there is none, when it points to the add key."""
        if not (pairs := self.pairs()):
            return None
        match self.rules.hint_shows:
            case HintShows.FIRST:
                return pairs[0]
            case HintShows.MOST_PAIRS:
                return max(pairs, key=lambda pair: len(self.after(pair).pairs()))
            case HintShows.RANDOM:
                return (random or Random()).choice(pairs)

    def hint(self, random: Random | None = None) -> Pair | None:
        """Spend a hint, or raise IllegalMove if none is left."""
        if not self.hints_left:
            raise IllegalMove("no hints are left")
        shown = self.hinted(random)
        self.hints_left -= bool(shown or self.rules.idle_hint_spent)
        return shown

    def after(self, move: str | Pair) -> "Game":
        """A copy in which the move is made."""
        game = copy(self)
        game.cells = self.cells.copy()
        game.play(move)
        return game

    @property
    def next_hints(self) -> int | None:
        """Once the game has ended: the hints with which the run goes on; None if it doesn't."""
        if self.status is Status.CLEARED:
            return self.rules.hints_after_clearing(self.hints_left)
        is_retried = self.status is Status.LOST and self.rules.retry_lost_level
        return self.hints_left if is_retried else None

    def _in_sight(self, index: int) -> Iterator[int]:
        """The first live square after this one in reading order, and on each line below it."""
        cells, columns = self.cells, self._columns
        for other in range(index + 1, len(cells)):
            if cells[other]:
                yield other
                break
        for slant in self._slants:
            other, column = index + columns + slant, index % columns + slant
            while other < len(cells) and 0 <= column < columns:
                if cells[other]:
                    yield other
                    break
                other, column = other + columns + slant, column + slant

    def _pair(self, index: int, other: int) -> Pair:
        first = (index // self._columns + 1, index % self._columns + 1)
        second = (other // self._columns + 1, other % self._columns + 1)
        down, across = second[0] - first[0], abs(second[1] - first[1])
        if not (down and across):
            connection = Connection.ADJACENT if down + across == 1 else Connection.GAP
        elif down == across and self.rules.diagonals:
            connection = Connection.DIAGONAL
        else:
            connection = Connection.WRAP
        return Pair(first, second, connection)

    def _index(self, square: Square) -> int:
        row, column = square
        index = (row - 1) * self._columns + column - 1
        if not (1 <= column <= self._columns and 0 <= index < len(self.cells)):
            raise IllegalMove(f"{square_name(square)} is not on the board")
        return index

    def _take(self, first: Square, second: Square) -> None:
        cells, index, other = self.cells, self._index(first), self._index(second)
        if index == other:
            raise IllegalMove("a pair takes two different squares")
        if not (cells[index] and cells[other]):
            raise IllegalMove(
                f"{square_name(second if cells[index] else first)} is already cleared"
            )
        if cells[other] not in (cells[index], 10 - cells[index]):
            raise IllegalMove(
                f"{cells[index]} and {cells[other]} are not equal and don't add up to ten"
            )
        if other not in self._in_sight(index):
            raise IllegalMove(
                f"{square_name(first)} and {square_name(second)} don't connect: "
                "they share no line that is free of live numbers"
            )
        rules = self.rules
        cells[index] = cells[other] = 0
        connection = self._pair(index, other).connection if rules.has_bonuses else None
        self.score += rules.points_for(connection) if connection else rules.pair_points
        for row in (second[0],) if first[0] == second[0] else (second[0], first[0]):
            span = slice((row - 1) * self._columns, row * self._columns)
            if not any(cells[span]):
                if len(cells[span]) == self._columns or rules.short_row_pays:
                    self.score += rules.row_points
                if not rules.emptied_rows_stay:
                    del cells[span]
        if not any(cells):
            cells.clear()
            self.score += rules.points_for_clearing(self.adds_left)

    def _add(self) -> None:
        if why := self._why_no_add():
            raise IllegalMove(why)
        if self.rules.add_when is AddWhen.NO_PAIR and (pairs := self.pairs()):
            raise IllegalMove(f"an add is allowed only when no pair is left, and {pairs[0]} is one")
        self.cells = self._with_copies()
        self.adds_left -= not self.rules.unlimited_adds

    def _why_no_add(self) -> str | None:
        if not (self.adds_left or self.rules.unlimited_adds):
            return "no adds are left"
        if (cap := self.rules.max_rows) and len(self._with_copies()) > cap * self._columns:
            return f"the copies wouldn't fit in {cap} rows"
        return None

    def _with_copies(self) -> bytearray:
        kept = self.cells
        if self.rules.copies_start is CopiesStart.AFTER_LAST_NUMBER:
            kept = kept.rstrip(b"\0")
        elif self.rules.copies_start is CopiesStart.NEW_ROW:
            kept = kept + bytes(-len(kept) % self._columns)
        return kept + self.cells.replace(b"\0", b"")


def check_position(position: object) -> None:
    """For calls that only read a position's fields, which a game in progress has too."""
    if not isinstance(position, Game):
        require.instance("position", position, Position)


def svg(position: Position) -> str:
    """A page can recolour it with the CSS variables paper, ink and rule."""
    check_position(position)
    return as_svg(position.cells, position.rules.columns)


def _check_square(name: str, square: Square) -> None:
    try:
        _row, _column = map(index, square)
    except (TypeError, ValueError):
        raise require.refusal(name, "a row and a column, such as (1, 9)", square) from None


def replay(position: Position, moves: Iterable[str]) -> tuple[Game, str | None]:
    """The game after the moves; or before the first illegal one, with the reason."""
    game = Game(position)
    if not isinstance(moves, Iterable) or (isinstance(moves, str) and moves):
        raise require.refusal("moves", "a list of moves", moves)
    for number, move in enumerate(moves, 1):
        try:
            game.play(move)
        except IllegalMove as error:
            return game, f"move {number} ({move!s:.40}) is illegal: {error}"
    return game, None
