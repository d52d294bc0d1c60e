"""noguess pairs replay."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from msgspec import UnsetType
from msgspec.structs import replace
from typer import Option

import pairs_logic as pairs

from ..cli.command import command
from ..cli.job import Job, heading, invalid_row
from ..errors import Exit
from ..output import terminal
from ..output.keys import csv_columns
from ..output.results import RecordResult, stated_columns
from ..output.rows import Layout, Row
from ..output.terminal import plain
from ..reading.logs.games import logged_game
from ..reading.model import Record
from .found_rules import write_found_rules
from .wording import adds_left_text, board_lines


class ReplayResult(RecordResult, frozen=True):
    status: str
    score: int
    rows: Sequence[str]
    adds_left: int | None
    reason: str | None
    columns: int | UnsetType


@command(lacks=["budget", "plays"])
def replay(
    job: Job,
    find_rules: Annotated[
        bool,
        Option("--find-rules", help="Print a config with the assumed rules that fit these games."),
    ] = False,
) -> None:
    """Play each record's moves, and give the status, score and board.

    A game fails if a move is illegal, or if it ends otherwise than its record says.
    """
    if find_rules:
        write_found_rules(job)
        return

    def work(record: Record) -> Row:
        game, illegal = pairs.replay(record.position, record.moves)
        result = replay_result(record, game, illegal)
        tally = None
        if record.states_moves and not illegal:
            try:
                difference = logged_game(record, job.reading.mapping).disagreement(game)
            except ValueError as error:
                return invalid_row(record, str(error))
            if difference:
                result, tally = replace(result, reason=difference), "not ending as logged"
        return Row(result, Exit.of(not result.reason), partial(ending_text, record, result), tally)

    job.write(Layout(csv_columns(ReplayResult)), job.rows_by_record(work, 64))
    job.sum_up("game", "legal", "with an illegal move")
    if job.statuses[Exit.FAILED]:
        finding = job.invocation.command("pairs replay", "--find-rules")
        terminal.note(f"if your game has other rules than we assume, this may find them: {finding}")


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
