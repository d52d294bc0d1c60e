"""What the readers share: their options, and what they hand on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import msgspec

from pairs_logic import Position, Rules
from tatami_logic import Board
from tatami_logic.terms import Mark


class GameName(StrEnum):
    TATAMI = "tatami"
    PAIRS = "pairs"


class InputFormat(StrEnum):
    JSONL = "jsonl"
    JSON = "json"
    TEXT = "text"
    CSV = "csv"
    TABLE = "table"
    SHEET = "sheet"


class TrailingBlanks(StrEnum):
    CLEARED = "cleared"
    ABSENT = "absent"


class Unreadable(ValueError):
    """A file, or the rest of one, that can't be read."""


@dataclass
class Reading:
    """How to read, and where to say what was assumed."""

    warn: Callable[[str], None]
    game: GameName | None = None
    input_format: InputFormat | None = None
    rules: Rules = field(default_factory=Rules)
    headers: dict[str, str] = field(default_factory=dict)
    """For a table: our key → the header of its column."""
    trailing_blanks: TrailingBlanks | None = None
    _said: set[object] = field(default_factory=set)

    def warn_once(self, topic: object, message: str) -> None:
        if topic not in self._said:
            self._said.add(topic)
            self.warn(message)


class RawRecord(msgspec.Struct, gc=False):
    """The fields of one record as a file has them, or why there are none."""

    line: int
    fields: dict[str, Any]
    problem: str | None = None


class Record(msgspec.Struct, gc=False):
    """A board, a position or a saved proof; or else a problem."""

    id: str | int
    level: int | None
    puzzle: Board | Position | None = None
    solution: list[str] | None = None
    entries: tuple[Mark, ...] = ()
    moves: tuple[str, ...] = ()
    proof: dict[str, Any] | None = None
    place: str = ""
    """The file and line; kept only for a saved proof."""
    problem: str | None = None
    game: GameName | None = None
    """For a record with a problem: what it seems meant to be."""

    @property
    def board(self) -> Board:
        assert isinstance(self.puzzle, Board)
        return self.puzzle

    @property
    def position(self) -> Position:
        assert isinstance(self.puzzle, Position)
        return self.puzzle
