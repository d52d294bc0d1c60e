"""A solve, judged entry by entry."""

from collections.abc import Iterator, Sequence

import tatami_logic as tatami

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..errors import Status
from ..reading.model import GameName, Record
from ..text import counted
from ..writing.keys import csv_columns
from ..writing.results import RecordResult
from ..writing.rows import Column, Layout, Row, invalid_row
from .review_totals import ReviewTotals

CHUNK = 32


class ReviewResult(RecordResult, frozen=True):
    ok: bool
    kinds: Sequence[tatami.EntryKind]
    fault: int | None
    rule: str | None
    reason: str | None
    counterexample: Sequence[str] | None
    verdict: tatami.Verdict
    left: int
    numbers: int
    hinted: int


LAYOUT = Layout[ReviewResult](
    csv_columns(ReviewResult),
    (
        Column("id"),
        Column("level", numeric=True),
        Column("ok"),
        Column("verdict"),
        Column("judged", lambda result: len(result.kinds), numeric=True),
        Column("fault", numeric=True),
        Column("kind", lambda result: result.fault and result.kinds[result.fault - 1]),
        Column("rule"),
        Column("reason"),
    ),
    only_failures_if_long=True,
)


@public_call(GameName.TATAMI)
def review(call: Call) -> Results[ReviewResult]:
    """Judge each record's entries in order: a player's moves, or your own solver's steps.

    Returns a ReviewResult for each record, with its first fault if it has one.
    """
    gate, totals = call.gate, ReviewTotals()

    def work(record: Record) -> tuple[Row, tatami.Review | None]:
        if record.solve is None:
            return invalid_row(record, _why_no_solve(record)), None
        found = tatami.review(
            record.board,
            record.solve,
            without=gate.without,
            max_tier=gate.max_tier,
            allow=gate.allow,
            budget=call.setup.tatami_budget,
        )
        return Row(review_result(record, found), Status.of(found.ok)), found

    def rows() -> Iterator[list[Row]]:
        for done in call.in_chunks(lambda records: list(map(work, records)), CHUNK):
            yield [outcome[0] if outcome else invalid_row(record) for record, outcome in done]
            for record, outcome in done:
                if outcome and outcome[1]:
                    totals.add(record, outcome[1])

    results = call.output.collect(LAYOUT, rows())
    results.sum_up("solve", "with no fault", "with a fault")
    for line in totals.summary():
        call.messages.say(line)
    if totals.faultless_but_unsolvable:
        count = counted(totals.faultless_but_unsolvable, "solve")
        call.messages.warn(
            f"the board has no solution in {count} with no fault; tatami check says why"
        )
    return results


def _why_no_solve(record: Record) -> str:
    if record.entries:
        return "its entries are a grid, which has no order; list them as [row, column, number]"
    return "it has no entries to review; if they have another key, give --columns entries=KEY"


def review_result(record: Record, found: tatami.Review) -> ReviewResult:
    return ReviewResult(
        id=record.id,
        level=record.level,
        ok=found.ok,
        kinds=found.kinds,
        fault=found.fault,
        rule=found.rule,
        reason=found.reason,
        counterexample=found.counterexample,
        verdict=found.verdict,
        left=found.position.blanks,
        numbers=found.numbers,
        hinted=found.hinted,
    )
