"""The table of records: failures first; if the others are too many, thinned out evenly."""

from typing import NamedTuple

from markupsafe import Markup

from ....writing.figures import difficulty_shown
from ...analysis import Analysis, Unread
from ...board_set import BoardResult
from ...deal_set import DealResult
from ..rendering import TABLE_BYTES, Allowance, parts, rendered

MOST_ROWS = 2000
_Record = BoardResult | DealResult | Unread


class _Row(NamedTuple):
    id: object
    game: str
    level: int | None
    result: str
    passes: bool
    note: str | None
    difficulty: float | None = None
    tier: int | None = None


def section(analysis: Analysis) -> Markup:
    boards = analysis.tatami.boards if analysis.tatami else ()
    deals = analysis.pairs.deals if analysis.pairs else ()
    failing: list[_Record] = [
        *(board for board in boards if not board.check.ok),
        *(deal for deal in deals if not deal.score.ok),
        *analysis.invalid,
    ]
    del failing[MOST_ROWS:]
    passing: list[_Record] = [
        *(board for board in boards if board.check.ok),
        *(deal for deal in deals if deal.score.ok),
    ]
    room = min(MOST_ROWS - len(failing), len(passing))
    chosen = failing + [passing[index * len(passing) // room] for index in range(room)]
    rows = (parts().record_row(_row(record), analysis.games) for record in chosen)
    return rendered(
        "records.html",
        rows=Allowance(TABLE_BYTES).fitting(rows),
        total=analysis.records,
        games=analysis.games,
    )


def _row(record: _Record) -> _Row:
    if isinstance(record, BoardResult):
        return _board_row(record)
    if isinstance(record, DealResult):
        return _deal_row(record)
    return _invalid_row(record)


def _board_row(board: BoardResult) -> _Row:
    result, note = board.check, board.check.reason or board.grade.band
    return _Row(
        result.id,
        "Tatami",
        result.level,
        result.verdict,
        result.ok,
        note,
        board.grade.difficulty,
        result.tier,
    )


def _deal_row(deal: DealResult) -> _Row:
    score, found = deal.score, deal.score.min_adds is not None
    result = "clearable" if found else "no line" if score.proven else "unknown"
    note = score.band if score.ok else score.reason
    return _Row(
        score.id,
        "Pairs",
        score.level,
        result,
        score.ok,
        note,
        difficulty_shown(score.difficulty.value),
    )


def _invalid_row(record: Unread) -> _Row:
    result = record.result
    return _Row(
        result.id, record.game.capitalize(), result.level, result.verdict, False, result.reason
    )
