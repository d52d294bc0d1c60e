"""What a comparison of two sets needs to know of each record.

Fresh results are first put in the form that a report saves, so both kinds of set count alike.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pairs_logic.players.scoring import GRADER

from ...pairs.score import ScoreResult
from ...reading.model import GameName, Record
from ...reading.saved_report import (
    SavedBoard,
    SavedDeal,
    SavedInvalid,
    SavedPlayer,
    SavedPlayers,
    SavedReport,
)
from ..graded import Graded


class Observation(NamedTuple):
    game: GameName
    level: int | None
    ok: bool
    difficulty: float | None = None
    chance: float | None = None
    """Of finishing in time; or of the regular player's winning."""


def game_of(seems: GameName | None, has_boards: bool, has_deals: bool) -> GameName:
    """The game that an invalid record counts against."""
    if has_boards == has_deals:
        return seems or GameName.TATAMI
    return GameName.TATAMI if has_boards else GameName.PAIRS


def observations(report: SavedReport) -> Iterator[Observation]:
    for board in report.tatami:
        yield Observation(
            GameName.TATAMI, board.level, board.ok, board.difficulty, board.finish_chance
        )
    for deal in report.pairs:
        ok = deal.min_adds is not None if deal.ok is None else deal.ok
        yield Observation(
            GameName.PAIRS, deal.level, ok, deal.difficulty, deal.players.regular.win_rate
        )
    for record in report.invalid:
        game = game_of(record.game, bool(report.tatami), bool(report.pairs))
        yield Observation(game, record.level, ok=False)


def saved_board(board: Graded) -> SavedBoard:
    timed = board.timed
    return SavedBoard(
        timed.level, board.checked.ok, timed.difficulty, timed.finish_chance, timed.player
    )


def saved_deal(deal: ScoreResult, ok: bool) -> SavedDeal:
    players = SavedPlayers(SavedPlayer(deal.players[GRADER].win_rate.value))
    return SavedDeal(deal.level, deal.min_adds, deal.difficulty.value, players, ok)


def saved_invalid(records: Iterable[Record]) -> list[SavedInvalid]:
    return [SavedInvalid(record.level, record.game) for record in records if record.problem]
