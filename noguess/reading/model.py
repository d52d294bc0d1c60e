"""What the readers share: their options, and what they hand on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import msgspec

from pairs_logic import Position, Rules
from tatami_logic import Board, Entry
from tatami_logic.model.terms import Mark

Fields = dict[str, Any]
CANT_OPEN = "can't be read:"
"""How the problem starts when the system refuses a file."""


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
    KEYWORDS = "keywords"
    XML = "xml"


class TrailingBlanks(StrEnum):
    CLEARED = "cleared"
    ABSENT = "absent"


class Unreadable(ValueError):
    """A file, or the rest of one, that can't be read."""

    def __init__(self, cause: str, line: int = 0) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(frozen=True)
class Reading:
    """How to read."""

    game: GameName | None = None
    input_format: InputFormat | None = None
    rules: Rules = field(default_factory=Rules)
    width_is_set: bool = False
    """Whether the user chose the rules' columns, so that no record may have another width."""
    mapping: Mapping[str, str] = field(default_factory=dict)
    """Our key → the file's header or JSON key; or → nothing, if the file has no such key."""
    own_names: frozenset[str] = frozenset()
    """The keys that the user has declared their own, `squeezed`."""
    trailing_blanks: TrailingBlanks | None = None
    cleared_marks: frozenset[str] = frozenset()
    absent_marks: frozenset[str] = frozenset()
    proofs: bool = False
    encoding: str | None = None
    needs_givens: bool = True
    adds_by_level: Mapping[int, int] = field(default_factory=dict)
    """What the levels give that don't give the rules' adds."""

    @property
    def shortest_whole_deal(self) -> int:
        """A line or a list with so many squares is a whole deal, rather than one of its rows."""
        return 3 * self.rules.columns


class Notice(msgspec.Struct):
    """A warning, or a note that --strict lets pass. With line 0, it is about the whole file."""

    line: int
    text: str
    is_note: bool = False
    sheet: str = ""


class Record(msgspec.Struct, gc=False, repr_omit_defaults=True):
    """A board, a position or a saved proof; or else a problem."""

    id: str | int
    level: int | None
    puzzle: Board | Position | None = None
    solution: list[str] | None = None
    entries: tuple[Mark, ...] = ()
    moves: tuple[str, ...] = ()
    own: Fields | None = None
    """The user's own keys."""
    proof: Fields | None = None
    place: str = ""
    """The file and line; kept only for a saved proof or a problem."""
    problem: str | None = None
    game: GameName | None = None
    """For a record with a problem: what it seems meant to be."""
    solve: tuple[Entry, ...] | None = None
    """Every entry, removals too, if they were listed in order."""
    clock: float | None = None
    """A board's own, in seconds."""
    clock_fault: str | None = None
    """Why its `clock` isn't one. Only a command that uses the clock minds that."""
    states_moves: bool = False
    states_adds: bool = False
    states_hints: bool = False

    @property
    def cause(self) -> str:
        """The problem, without its place."""
        return (self.problem or "").removeprefix(f"{self.place}: ")

    @property
    def game_of_puzzle(self) -> GameName:
        return GameName.TATAMI if isinstance(self.puzzle, Board) else GameName.PAIRS

    @property
    def board(self) -> Board:
        assert isinstance(self.puzzle, Board)
        return self.puzzle

    @property
    def position(self) -> Position:
        assert isinstance(self.puzzle, Position)
        return self.puzzle
