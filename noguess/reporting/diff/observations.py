"""What a comparison of two sets needs to know of each record.

Fresh results are first put in the form that a report saves, so both kinds of set count alike.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from noguess_core.statistics.numerics import Z_95

from ...pairs.scores import ScoreResult
from ...reading.model import GameName, Record
from ...reading.saved_report import (
    SavedBoard,
    SavedDeal,
    SavedInvalid,
    SavedReport,
)
from ...writing.keys import keyed
from ..graded import Graded


class Figure(NamedTuple):
    value: float
    error: float = 0.0
    """The standard error, if it was simulated."""

    @staticmethod
    def simulated(value: float, interval: tuple[float, float]) -> "Figure":
        return Figure(value, (interval[1] - interval[0]) / (2 * Z_95))


class Observation(NamedTuple):
    game: GameName
    level: int | None
    ok: bool
    difficulty: Figure | None = None
    chance: Figure | None = None
    """Of finishing in time; or of the regular player's winning."""
    puzzle: Hashable = None
    """By which one that is in both sets is known."""
    is_unreadable: bool = False


def game_of(seems: GameName | None, has_boards: bool, has_deals: bool) -> GameName:
    """The game that an invalid record counts against."""
    if has_boards == has_deals:
        return seems or GameName.TATAMI
    return GameName.TATAMI if has_boards else GameName.PAIRS


def observations(report: SavedReport) -> Iterator[Observation]:
    """A failing record is counted, but has no part in the figures, as in `levels`."""
    for board in report.tatami:
        difficulty, chance = (
            Figure(figure) if board.ok and figure is not None else None
            for figure in (board.difficulty, board.finish_chance)
        )
        puzzle = board.mats, board.givens
        yield Observation(GameName.TATAMI, board.level, board.ok, difficulty, chance, puzzle)
    for deal in report.pairs:
        ok = deal.min_adds is not None if deal.ok is None else deal.ok
        if not ok:
            yield Observation(GameName.PAIRS, deal.level, ok, puzzle=deal.rows)
            continue
        regular = deal.players.regular
        difficulty = Figure.simulated(deal.difficulty, deal.difficulty_interval)
        chance = Figure.simulated(regular.win_rate, regular.win_rate_interval)
        yield Observation(GameName.PAIRS, deal.level, ok, difficulty, chance, deal.rows)
    for record in report.invalid:
        game = game_of(record.game, bool(report.tatami), bool(report.pairs))
        yield Observation(game, record.level, ok=False, is_unreadable=True)


def saved_board(board: Graded) -> SavedBoard:
    timed, puzzle = board.timed, board.record.board
    return SavedBoard(
        timed.level,
        board.checked.ok,
        timed.difficulty,
        timed.finish_chance,
        timed.player,
        tuple(puzzle.room.labels),
        tuple(puzzle.givens),
    )


def saved_deal(deal: ScoreResult, rows: Sequence[str]) -> SavedDeal:
    """Rounded as it is written, so that a deal is known again by its difficulty."""
    return msgspec.convert(keyed(deal) | {"rows": rows}, SavedDeal)


def saved_invalid(records: Iterable[Record]) -> list[SavedInvalid]:
    return [SavedInvalid(record.level, record.game) for record in records if record.problem]
