"""Played games, and where each was lost."""

from collections.abc import Sequence
from functools import partial
from textwrap import fill

from msgspec import UnsetType
from msgspec.structs import replace

import pairs_logic as pairs
from pairs_logic.game.moves import squares_of

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import counted, plain
from ..writing.keys import csv_columns
from ..writing.results import RecordResult, heading, stated_columns
from ..writing.rows import Layout, Row
from .replays import ReplayResult, ending_text, replay_result
from .wording import adds_left_text, board_lines, play_in_words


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


@public_call(GameName.PAIRS, lacks=["plays"])
def review(call: Call) -> Results[ReviewResult]:
    """Say of each played game whether it could be won, which move lost it, and what would have won.

    Returns a ReviewResult for each. Only a game with an illegal move fails.
    """

    def work(record: Record) -> Row:
        game, setup = (
            replay_result(record, *pairs.replay(record.position, record.moves)),
            call.setup,
        )
        if game.reason:
            return Row(
                review_result(record, game, None), Status.FAILED, partial(ending_text, record, game)
            )
        if not record.moves:
            call.messages.warn("a record has no moves, so only its deal is judged")
        found = pairs.review(
            record.position, record.moves, budget=setup.pairs_budget, seed=setup.seed
        )
        result = review_result(record, game, found)
        return Row(result, detail=partial(_post_mortem, record, result, found))

    results = call.output.collect(Layout(csv_columns(ReviewResult)), call.rows_by_record(work, 1))
    results.sum_up("game", "reviewed", "with an illegal move")
    return results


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


def _post_mortem(record: Record, result: ReviewResult, found: pairs.Review) -> str:
    title = plain(f"{heading(record)}  {result.status}  {result.reason}")
    if not found.instead:
        return title
    made = found.winnable_after or 0
    played, game = record.moves[made], pairs.Game(found.position)
    return "\n".join(
        [
            title,
            plain(f"Before move {made + 1} ({played}), with {adds_left_text(result.adds_left)}:"),
            *board_lines(game.rows, squares_of(played)),
            f"{found.instead[0]} would have won: {play_in_words(game, found.instead[0])}.",
            fill(f"Then: {' '.join(found.instead[1:]) or 'nothing'}", 100, break_on_hyphens=False),
        ]
    )
