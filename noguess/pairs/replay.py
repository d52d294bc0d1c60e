"""noguess pairs replay."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated

from msgspec import UnsetType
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
from ..tally import Tally
from .found_rules import write_found_rules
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
def replay(
    job: Job,
    find_rules: Annotated[
        bool,
        Option("--find-rules", help="Print a config with the assumed rules that fit these games."),
    ] = False,
) -> None:
    """Play each record's moves, and give the status, score and board, or the illegal move."""
    if find_rules:
        write_found_rules(job)
        return
    differing = Tally()

    def work(records: list[Record]) -> list[tuple[ReplayResult, str | None]]:
        return list(map(_replayed, records))

    def rows() -> Iterator[list[Row]]:
        for done in job.in_chunks(work, 64):
            yield [
                row(record, *played) if played else invalid_row(record) for record, played in done
            ]

    def row(record: Record, result: ReplayResult, difference: str | None) -> Row:
        if difference:
            differing.add(f"{heading(record)}: {difference}", "")
        return Row(result, Exit.of(not result.reason), partial(ending_text, record, result))

    job.write(Layout(csv_columns(ReplayResult)), rows())
    job.sum_up("game", "legal", "with an illegal move")
    if count := differing.counts.total():
        games = terminal.counted(count, "legal game ends", "legal games end")
        terminal.note(f"{games} otherwise than the log says, such as game {differing.first('')}")
    if count or job.statuses[Exit.FAILED]:
        finding = job.invocation.command("pairs replay", "--find-rules")
        terminal.note(f"if your game has other rules than we assume, this may find them: {finding}")


def _replayed(record: Record) -> tuple[ReplayResult, str | None]:
    """Also how a legal game differs from what was logged of it."""
    game, fault = pairs.replay(record.position, record.moves)
    is_compared = record.beside_moves and not fault
    difference = logged_game(record, terminal.note_once).disagreement(game) if is_compared else None
    return replay_result(record, game, fault), difference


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
