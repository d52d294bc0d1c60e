"""A Pairs game replayed, advised on, or solved."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic.moves import square_name, squares_of

from ..output.keys import Inline, Result
from ..reading.model import Record
from .base import RecordResult, stated_columns

_HOW = {
    pairs.Connection.ADJACENT: "side by side",
    pairs.Connection.GAP: "across cleared squares",
    pairs.Connection.DIAGONAL: "on a diagonal",
    pairs.Connection.WRAP: "on the wrap",
}


class ReplayResult(RecordResult, frozen=True):
    CSV_FIRST = "id level status score rows adds_left reason verdict"

    status: str
    score: int
    rows: Sequence[str]
    adds_left: int
    reason: str | None
    columns: int | UnsetType


class HintResult(Result, frozen=True, kw_only=True):
    """After an illegal move, there is no advice."""

    CSV_FIRST = (
        "id level status score rows adds_left pairs connections at_once alone best min_adds "
        "proven reason verdict"
    )

    game: Inline[ReplayResult]
    pairs: Sequence[str] = ()
    connections: Mapping[str, str] | UnsetType = UNSET
    at_once: int | UnsetType = UNSET
    alone: Sequence[str] | UnsetType = UNSET
    best: str | None = None
    min_adds: int | UnsetType | None = UNSET
    proven: bool | UnsetType = UNSET


class SolveResult(RecordResult, frozen=True):
    CSV_FIRST = "id level rows adds_left moves score min_adds proven reason verdict"

    rows: Sequence[str]
    adds_left: int
    moves: Sequence[str]
    score: int | None
    min_adds: int | None
    proven: bool
    reason: str
    columns: int | UnsetType


def replay_result(record: Record, game: pairs.Game, fault: str | None) -> ReplayResult:
    status = "illegal" if fault else game.status
    return ReplayResult(
        record.id,
        record.level,
        status,
        game.score,
        game.rows,
        game.adds_left,
        fault,
        stated_columns(record.position),
    )


def hint_result(
    record: Record, game: pairs.Game, sight: pairs.Sight, line: pairs.Solution
) -> HintResult:
    return HintResult(
        game=replace(replay_result(record, game, None), reason=line.reason),
        pairs=list(map(str, sight.pairs)),
        connections={str(pair): pair.connection for pair in sight.pairs},
        at_once=sight.at_once,
        alone=list(map(square_name, sight.alone)),
        best=line.moves[0] if line.moves else None,
        min_adds=line.min_adds,
        proven=line.proven,
    )


def solve_result(record: Record, line: pairs.Solution) -> SolveResult:
    dealt = record.id, record.level, record.position.rows, record.position.adds_left
    return SolveResult(
        *dealt,
        line.moves,
        line.score,
        line.min_adds,
        line.proven,
        line.reason,
        stated_columns(record.position),
    )


def play_in_words(game: pairs.Game, move: str) -> str:
    """Make a legal move, and say what it did."""
    squares, rows = squares_of(move), len(game.rows)
    words = pair_words(game, game.pair(*squares)) if squares else ""
    game.play(move)
    if not squares:
        return "the live numbers are copied to the end"
    gone = rows - len(game.rows)
    result = (
        "; the board is cleared" if not game.cells else ("", "; a row goes", "; two rows go")[gone]
    )
    return words + result


def pair_words(game: pairs.Game, pair: pairs.Pair) -> str:
    return f"{game.number(pair.first)} and {game.number(pair.second)}, {_HOW[pair.connection]}"
