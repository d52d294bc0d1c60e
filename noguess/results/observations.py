"""What a comparison of two sets needs to know of each record."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

import pairs_logic as pairs
import tatami_logic as tatami
from pairs_logic.players.scoring import GRADER

from ..batches import Runner, chunks
from ..reading.model import GameName, Record
from ..reading.saved_report import SavedReport
from .base import Setup
from .grades import CHUNK, Grader, graded
from .scores import as_dealt_score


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


def from_report(report: SavedReport) -> Iterator[Observation]:
    for board in report.tatami:
        yield Observation(
            GameName.TATAMI, board.level, board.ok, board.difficulty, board.finish_chance
        )
    for deal in report.pairs:
        wins = deal.players.regular.win_rate
        yield Observation(
            GameName.PAIRS, deal.level, deal.min_adds is not None, deal.difficulty, wins
        )
    game = game_of(None, bool(report.tatami), bool(report.pairs))
    yield from (Observation(game, each.level, False) for each in report.invalid)


def observed(
    setup: Setup, run: Runner, gate: tatami.Gate, player: str, records: Sequence[Record]
) -> Iterator[Observation]:
    boards = [each for each in records if isinstance(each.puzzle, tatami.Board)]
    deals = [each for each in records if isinstance(each.puzzle, pairs.Position)]
    on_boards = partial(_on_boards, setup, gate, Grader(setup.config, player))
    yield from chain.from_iterable(run("grading boards", on_boards, list(chunks(boards, CHUNK))))
    yield from run("playing deals", partial(_on_deal, setup), deals)
    for record in (each for each in records if each.problem):
        yield Observation(game_of(record.game, bool(boards), bool(deals)), record.level, False)


def _on_boards(
    setup: Setup, gate: tatami.Gate, grader: Grader, records: list[Record]
) -> list[Observation]:
    found = []
    for record, (check, grade) in zip(
        records, graded(setup, records, bool(gate.allow)), strict=True
    ):
        ok, timed = (
            gate.judge(check, record.level, record.solution).ok,
            grader.result(record, check, grade),
        )
        found.append(
            Observation(GameName.TATAMI, record.level, ok, timed.difficulty, timed.finish_chance)
        )
    return found


def _on_deal(setup: Setup, record: Record) -> Observation:
    line = pairs.solve(record.position, budget=setup.pairs_budget, seed=setup.seed)
    played = as_dealt_score(setup, record.position, ()).players[GRADER]
    return Observation(
        GameName.PAIRS, record.level, line.found, played.difficulty.value, played.win_rate.value
    )
