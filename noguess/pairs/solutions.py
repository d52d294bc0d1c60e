"""A deal's best line: for the fewest adds, or for the highest score."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial

from msgspec import UnsetType

import pairs_logic as pairs
from pairs_logic.game.moves import ADD

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, heading, stated_columns
from ..writing.rows import Layout, Row
from .wording import LINE_WORDS, adds_needed_text, board_lines, line_row, play_in_words

MOST_MOVES_DRAWN = 150


class Goal(StrEnum):
    ADDS = "adds"
    SCORE = "score"


class SolveResult(RecordResult, frozen=True):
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


@public_call(GameName.PAIRS, lacks=["plays"])
def solve(call: Call, *, for_: Goal = Goal.ADDS) -> Results[SolveResult | BestScoreResult]:
    """Find each deal's clearing line with the fewest adds, and return it as `replay` takes it.

    With `for_="score"`, find the line with the highest score instead.
    """
    if for_ is Goal.SCORE:
        results = call.output.collect(
            Layout(csv_columns(BestScoreResult)), call.rows_by_record(partial(_best_row, call), 1)
        )
        results.sum_up("deal", "with a best line that clears", "with one that doesn't")
        return results

    def work(records: list[Record]) -> list[Row]:
        positions = [call.input.as_dealt(record).position for record in records]
        lines = pairs.solve_many(positions, budget=call.setup.pairs_budget, seed=call.setup.seed)
        return [
            line_row(solve_result(record, line), line, partial(_solved, record, line))
            for record, line in zip(records, lines, strict=True)
        ]

    results = call.output.collect(Layout(csv_columns(SolveResult)), call.rows_by_chunk(work, 256))
    results.sum_up("deal", *LINE_WORDS)
    return results


def _best_row(call: Call, record: Record) -> Row:
    position, setup = call.input.as_dealt(record).position, call.setup
    result = best_score_result(
        record, pairs.best_score(position, budget=setup.pairs_budget, seed=setup.seed)
    )

    def detail() -> str:
        title = f"{heading(record)}  score {result.score:,} ({result.reason})"
        if len(result.moves) > MOST_MOVES_DRAWN:
            moves = counted(len(result.moves), "move")
            adds = counted(result.moves.count(ADD), "add")
            return f"{title}\nThe line has {moves}, with {adds}; --format jsonl lists them."
        return _walkthrough(title, position, result.moves)

    return Row(result, Status.of(result.clears), detail)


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


def _solved(record: Record, line: pairs.Solution) -> str:
    score = "" if line.score is None else f", score {line.score:,}"
    return _walkthrough(
        f"{heading(record)}  {adds_needed_text(line)}{score}", record.position, line.moves
    )


def _walkthrough(title: str, position: pairs.Position, moves: Sequence[str]) -> str:
    """The board is shown afresh whenever a row goes or comes, since that renames the squares."""
    game = pairs.Game(position)
    lines = [title, *board_lines(game.rows)]
    for number, move in enumerate(moves, 1):
        squares = len(game.cells)
        lines.append(f"{number:>4}. {move:<12} {play_in_words(game, move)}")
        if len(game.cells) != squares:
            lines += board_lines(game.rows)
    return "\n".join(lines)
