"""The one place where deals meet the gate. Every command reads the checks that it gives."""

from collections.abc import Iterable, Iterator

import pairs_logic as pairs

from ..calls.call import Call
from ..calls.setup import Setup
from ..reading.model import Record
from .targets import gate_at, require_sound_fit


def judged(setup: Setup, deals: int, record: Record) -> pairs.Check:
    """Judge a record's deal against its level's targets. `deals` is how many are judged in all."""
    config = setup.config
    require_sound_fit(config, record.level, config.target_at(record.level))
    return pairs.check(
        record.position,
        gate_at(config, record.level),
        deals=deals,
        plays=config.plays,
        seed=setup.seed,
        budget=setup.pairs_budget,
        lacks_level=record.level is None and bool(config.targeted_deal_levels),
    )


def counted_records(call: Call) -> tuple[Iterable[Record], int]:
    """Return the call's records, and the number of deals that the gate must allow for.

    That number matters only to simulated targets, so without those the records still stream.
    """
    if not any(aim.is_simulated for aim in call.config.deal_targets.values()):
        return call.input.records(), 1
    records = list(call.input.records())
    return records, max(sum(not record.problem for record in records), 1)


def judged_records(call: Call) -> Iterator[tuple[Record, pairs.Check | None]]:
    """Give each of the call's records with its check. An invalid one has none."""
    records, deals = counted_records(call)

    def work(record: Record) -> tuple[Record, pairs.Check | None]:
        if record.problem:
            return record, None
        if record.moves and pairs.replay(record.position, record.moves)[0].cells:
            call.input.as_dealt(
                record
            )  # moves that clear it, as a pack's do, are no game in progress
        return record, judged(call.setup, deals, record)

    return call.each(work, records)
