"""Played games, played again."""

from collections.abc import Sequence
from functools import partial

from msgspec import UnsetType
from msgspec.structs import replace

import pairs_logic as pairs

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import ConfigText, Results
from ..errors import Status
from ..reading.logs.games import logged_game
from ..reading.model import GameName, Record
from ..text import plain
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, heading, stated_columns
from ..writing.rows import Layout, Row, invalid_row
from .found_rules import found_rules
from .wording import adds_left_text, board_lines


class ReplayResult(RecordResult, frozen=True):
    status: str
    score: int
    rows: Sequence[str]
    adds_left: int | None
    reason: str | None
    columns: int | UnsetType


@public_call(GameName.PAIRS, lacks=["budget", "plays"])
def replay(call: Call, *, find_rules: bool = False) -> Results[ReplayResult] | ConfigText:
    """Play each record's moves, and return a ReplayResult with the status, score and board.

    A game fails if a move is illegal, or if it ends otherwise than its record says. With
    `find_rules`, this returns a config with the rules that fit these games instead.
    """
    if find_rules:
        return found_rules(call)

    def work(record: Record) -> Row:
        game, illegal = pairs.replay(record.position, record.moves)
        result = replay_result(record, game, illegal)
        tally = None
        if record.states_moves and not illegal:
            try:
                difference = logged_game(record, call.input.reading.mapping).disagreement(game)
            except ValueError as error:
                return invalid_row(record, str(error))
            if difference:
                result, tally = replace(result, reason=difference), "not ending as logged"
        return Row(
            result, Status.of(not result.reason), partial(ending_text, record, result), tally
        )

    results = call.output.collect(Layout(csv_columns(ReplayResult)), call.rows_by_record(work, 64))
    results.sum_up("game", "legal", "with an illegal move")
    if results.counts[Status.FAILED]:
        finding = call.invocation.command("pairs replay", "--find-rules")
        call.messages.note(
            f"if your game has other rules than we assume, this may find them: {finding}"
        )
    return results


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
