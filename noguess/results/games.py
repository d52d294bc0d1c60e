"""A Pairs game replayed, advised on, or solved."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic.game.moves import square_name, squares_of

from ..output.keys import Inline, Result
from ..output.terminal import counted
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
    adds_left: int | None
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
    adds_left: int | None
    moves: Sequence[str]
    score: int | None
    min_adds: int | None
    proven: bool
    reason: str
    columns: int | UnsetType


class BestScoreResult(RecordResult, frozen=True):
    rows: Sequence[str]
    adds_left: int | None
    moves: Sequence[str]
    score: int
    score_bound: int | None
    clears: bool
    proven: bool
    reason: str
    columns: int | UnsetType


class ReviewResult(RecordResult, frozen=True, kw_only=True):
    """`rows` and `adds_left` are of the last position that is known to be winnable."""

    status: str
    winnable: bool | None = None
    fatal_move: int | None = None
    lost_between: tuple[int, int] | None = None
    instead: Sequence[str] | None = None
    proven: bool = False
    reason: str
    rows: Sequence[str]
    adds_left: int | None
    columns: int | UnsetType


def replay_result(record: Record, game: pairs.Game, fault: str | None) -> ReplayResult:
    status = "illegal" if fault else game.status
    return ReplayResult(
        record.id,
        record.level,
        status,
        game.score,
        game.rows,
        game.position.add_limit,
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
    dealt = record.id, record.level, record.position.rows, record.position.add_limit
    return SolveResult(
        *dealt,
        line.moves,
        line.score,
        line.min_adds,
        line.proven,
        line.reason,
        stated_columns(record.position),
    )


def best_score_result(record: Record, best: pairs.BestScore) -> BestScoreResult:
    position = record.position
    if best.proven:
        reason = "no line scores more"
    elif best.bound is None:
        reason = "the best line found; with unlimited adds, no bound is known"
    else:
        reason = f"the best line found; none scores more than {best.bound:,}"
    return BestScoreResult(
        record.id,
        record.level,
        position.rows,
        position.add_limit,
        best.moves,
        best.score,
        best.bound,
        best.clears,
        best.proven,
        reason,
        stated_columns(position),
    )


def review_result(record: Record, game: ReplayResult, review: pairs.Review | None) -> ReviewResult:
    """A game with an illegal move has no review."""
    position = review.position if review else record.position
    result = ReviewResult(
        record.id,
        record.level,
        status=game.status,
        reason=_verdict_on(review, record.moves) if review else str(game.reason),
        rows=position.rows,
        adds_left=position.add_limit,
        columns=stated_columns(position),
    )
    keys = ("winnable", "fatal_move", "lost_between", "instead", "proven")
    return replace(result, **{key: getattr(review, key) for key in keys}) if review else result


def _verdict_on(review: pairs.Review, moves: Sequence[str]) -> str:
    won, lost = review.winnable_after, review.lost_after
    if won is None:
        if lost == 0:
            return "the deal could never be cleared"
        since = f"; it was lost by move {lost}" if lost else ""
        return f"the search gave up, so it isn't known whether the deal could be cleared{since}"
    if won == review.played:
        return "no move lost it: it can still be cleared" if review.line else "it was won"
    if review.fatal_move:
        return f"move {lost} ({moves[won]}) lost it"
    if lost:
        return f"one of moves {won + 1} to {lost} lost it; the search gave up between them"
    return f"it could be won after {counted(won, 'move')}; the search gave up on what followed"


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
    is_stacked = pair.connection is pairs.Connection.ADJACENT and pair.first[0] != pair.second[0]
    how = "one above the other" if is_stacked else _HOW[pair.connection]
    return f"{game.number(pair.first)} and {game.number(pair.second)}, {how}"
