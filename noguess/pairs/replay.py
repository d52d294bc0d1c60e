"""noguess pairs replay."""

from collections.abc import Sequence
from functools import partial

from msgspec import UnsetType

import pairs_logic as pairs

from ..cli.command import command
from ..cli.job import Job, heading
from ..errors import Exit
from ..output.keys import csv_columns
from ..output.results import RecordResult, stated_columns
from ..output.rows import Layout, Row
from ..output.terminal import plain
from ..reading.model import Record
from .wording import adds_left_text, board_lines


class ReplayResult(RecordResult, frozen=True):
    CSV_FIRST = "id level status score rows adds_left reason verdict"

    status: str
    score: int
    rows: Sequence[str]
    adds_left: int | None
    reason: str | None
    columns: int | UnsetType


@command(lacks=["budget", "plays"])
def replay(job: Job) -> None:
    """Play each record's moves, and give the status, score and board, or the illegal move."""

    def work(record: Record) -> Row:
        result = replay_result(record, *pairs.replay(record.position, record.moves))
        return Row(result, Exit.of(not result.reason), partial(ending_text, record, result))

    job.write(Layout(csv_columns(ReplayResult)), job.rows_by_record(work, 64))
    job.sum_up("game", "legal", "with an illegal move")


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


def ending_text(record: Record, game: ReplayResult) -> str:
    title = (
        f"{heading(record)}  {game.status}  score {game.score:,}, {adds_left_text(game.adds_left)}"
    )
    return "\n".join(filter(None, [title, plain(game.reason or ""), *board_lines(game.rows)]))
