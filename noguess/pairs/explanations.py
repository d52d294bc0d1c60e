"""Why a deal is as hard as it is."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from textwrap import fill

from pairs_logic.game.moves import square_name
from pairs_logic.players.scoring import GRADER
from pairs_logic.players.typical import TypicalPlays

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..errors import Status
from ..reading.model import GameName, Record
from ..writing.account import account_lines
from ..writing.keys import csv_columns
from ..writing.results import Mean, RecordResult, heading
from ..writing.rows import Layout, Row
from .accounts import MOST_STRANDED, deal_account, plays_of
from .agreement import SCANNER
from .scores import Scored, scored
from .wording import board_lines

_WIDTH = 100


class ExplanationResult(RecordResult, frozen=True, kw_only=True):
    ok: bool
    faults: Sequence[str]
    reason: str
    difficulty: Mean
    moves: Sequence[str] | None
    won_play: Sequence[str] | None
    lost_play: Sequence[str] | None
    stranded: Sequence[Mapping[str, str | float]]
    simulated: bool = True


@public_call(GameName.PAIRS, has_viewer=True)
def explain(call: Call, *, id: str | int | None = None) -> Results[ExplanationResult]:
    """Tell why each deal is as hard as it is: a clearing line, typical plays, and what is stranded.

    `id` picks one deal. If `out` ends in .html, it is a page on which to step through the plays.
    Returns an ExplanationResult for each deal.
    """
    call.input.only_id, setup = id, call.setup

    def work(record: Record) -> Row:
        deal = scored(setup, 1, [GRADER, SCANNER], call.input.as_dealt(record))
        plays = plays_of(setup, deal)
        return Row(
            _result(deal, plays),
            Status.of(deal.check.ok),
            lambda: "\n".join(_lines(setup, deal, plays)),
            account=partial(deal_account, setup, deal, plays),
        )

    layout = Layout[ExplanationResult](csv_columns(ExplanationResult), has_viewer=True)
    results = call.output.collect(layout, call.rows_by_record(work, 1))
    results.sum_up("deal", "ok")
    return results


def _result(deal: Scored, plays: TypicalPlays) -> ExplanationResult:
    result, line = deal.result, deal.check.line
    return ExplanationResult(
        result.id,
        result.level,
        ok=result.ok,
        faults=result.faults,
        reason=result.reason,
        difficulty=result.difficulty,
        moves=line.moves if line.found else None,
        won_play=plays.won,
        lost_play=plays.lost,
        stranded=[
            {"square": square_name(square), "share": round(count / plays.traced, 3)}
            for square, count in plays.stranded.items()
        ],
    )


def _lines(setup: Setup, deal: Scored, plays: TypicalPlays) -> Iterator[str]:
    account = deal_account(setup, deal, plays)
    yield heading(deal.record)
    yield from board_lines(account.rows, tuple(plays.stranded)[:MOST_STRANDED])
    if plays.traced:
        yield "[brackets] mark the numbers that were most often stranded"
    yield from (fill(line, _WIDTH) for line in account_lines(account))
    for view in account.views:
        if view.moves:
            told = f"{view.name}: {' '.join(view.moves)}. {view.frames[-1].text}"
            yield fill(told, _WIDTH, subsequent_indent="  ", break_on_hyphens=False)
