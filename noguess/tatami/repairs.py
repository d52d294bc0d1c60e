"""Failing boards, mended with the fewest changes."""

from functools import partial
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

import tatami_logic as tatami
from tatami_logic.model.terms import Mark, listing, square_name

from ..calls.call import Call
from ..calls.public import public_call
from ..calls.results import Results
from ..calls.setup import Setup
from ..errors import Status
from ..reading.model import Fields, GameName, Record
from ..writing.clean import CleanBoard, clean_board, drawn_record
from ..writing.formats import Format
from ..writing.keys import Inline, OwnKeys, Result, csv_columns
from ..writing.rows import Layout, Row
from .judging import rulings

SLOW_TO_REPAIR = 18 * 18
"""Empty squares."""


class Changes(Result, frozen=True):
    was: tatami.Verdict
    added: tuple[Mark, ...]
    removed: tuple[Mark, ...]
    proven: bool
    reason: str | None


class RepairResult(Result, frozen=True):
    board: Inline[CleanBoard]
    ok: bool
    changes: Inline[Changes]
    faults: tuple[tatami.FaultKind, ...]
    """Those that the board still has."""
    own: OwnKeys


class Mended(NamedTuple):
    """A record after its repair, and the gate's ruling on it then."""

    record: Record
    repair: tatami.Repair
    ruling: tatami.Ruling


@public_call(GameName.TATAMI, format=Format.JSONL)
def repair(call: Call) -> Results[RepairResult]:
    """Make failing boards pass by changing the fewest givens. The others come out unchanged.

    Returns each board as a record that any other call takes, with what was added and removed.
    """
    unproven, empty = [], []

    def row(record: Record, ruling: tatami.Ruling) -> Row:
        if record.board.blanks > SLOW_TO_REPAIR and not ruling.ok:
            call.messages.note("on a very large board, trying every two givens can take a minute")
        found = mended(call.setup, record, ruling)
        if found.record.solution != record.solution:
            call.messages.warn(
                f"{record.id}: the repair leads to another solution, which replaces the record's"
            )
        if not record.board.numbers:
            empty.append(record.id)
        if not found.repair.proven:
            unproven.append(record.id)
        result = _result(record, found)
        drawing = partial(drawn_record, found.record, result.changes.reason)
        return Row(result, Status.of(result.ok), drawing)

    def work(records: list[Record]) -> list[Row]:
        return list(map(row, records, rulings(call.setup, records, graded=False)))

    results = call.output.collect(
        Layout(csv_columns(RepairResult), has_own_keys=True), call.rows_by_chunk(work, 4)
    )
    results.sum_up("board", "now ok", "still failing")
    if empty:
        call.messages.note("an empty tiling is filled with plain stripes; see generate --mats-from")
    if unproven:
        call.messages.say(
            f"the minimum isn't proven for {len(unproven):,}; a larger --budget may do better"
        )
    return results


def mended(setup: Setup, record: Record, ruling: tatami.Ruling) -> Mended:
    """Repair a record's board, given the gate's ruling on it.

    If its level asks for less than the gate allows, the repair aims at that first.
    """
    unchanged = Mended(record, tatami.Repair(record.board, ruling.check.verdict), ruling)
    if ruling.ok:
        return unchanged
    gate = setup.config.gate
    level = gate.schedule.get(record.level or 0)
    if level and (level.tier or level.needs in gate.allowed):
        max_tier = min(level.tier or gate.max_tier, gate.max_tier)
        on_target = _mended_within(setup, unchanged, max_tier, None if level.tier else level.needs)
        if on_target.ruling.ok:
            return on_target
    if ruling.is_solved:
        return unchanged
    return _mended_within(setup, unchanged, gate.max_tier, gate.allow)


def _mended_within(setup: Setup, before: Mended, max_tier: int, allow: str | None) -> Mended:
    record = before.record
    repair = tatami.repair(
        record.board,
        without=setup.config.without,
        budget=setup.tatami_budget,
        prefer=record.solution,
        max_tier=max_tier,
        allow=allow,
    )
    if not (repair.added or repair.removed):
        return before._replace(repair=repair)
    changed = replace(record, puzzle=repair.board, solution=None, entries=(), solve=None)
    (ruling,) = rulings(setup, [changed], graded=False)
    changed.solution = record.solution and ruling.check.solution
    return Mended(changed, repair, ruling)


def changes_of(record: Record, found: Mended) -> Changes:
    """Say what a repair did to a record, and what is still wrong with it."""
    repair = found.repair
    edits = [
        f"{verb} {listing(f'{mark[2]} in {square_name(mark)}' for mark in marks)}"
        for verb, marks in (("remove", repair.removed), ("add", repair.added))
        if marks
    ]
    told = [", then ".join(edits)] if edits else []
    if not repair.ok:
        told.append("no solution to build on was found within the budget")
    elif not repair.proven:
        told.append("the minimum isn't proven within the budget")
    if found.record.solution != record.solution:
        told.append("its solution is now another than the one on record")
    if repair.ok and not found.ruling.ok:
        told.append(f"it still fails: {found.ruling.reason}")
    return Changes(repair.was, repair.added, repair.removed, repair.proven, "; ".join(told) or None)


def _result(record: Record, found: Mended) -> RepairResult:
    board, ruling = clean_board(replace(found.record, own=None)), found.ruling
    own = _without_earlier_repair(record.own or {})
    return RepairResult(board, ruling.ok, changes_of(record, found), ruling.kinds, own or UNSET)


def _without_earlier_repair(own: Fields) -> Fields:
    """If the record is itself a result of `repair`, the new result takes the old one's place."""
    if not ({"added", "removed", "proven"} <= own.keys() and own.get("was") in [*tatami.Verdict]):
        return own
    earlier = ("ok", "faults", *Changes.__struct_fields__)
    return {key: value for key, value in own.items() if key not in earlier}
