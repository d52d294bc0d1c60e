"""Which clock a board is played against: its own, or else its level's."""

from ..calls.setup import Setup
from ..errors import UserError
from ..reading.model import Record

_WAY_OUT = "To use the levels' clocks and not the records', give --columns clock="


def clock_of(setup: Setup, record: Record) -> float | None:
    """Return a board's clock in seconds, or None if it has none.

    Raises a UserError if the record's clock can't be read, or the config sets another.
    """
    if record.clock_fault:
        raise UserError(f"{record.id}: clock: {record.clock_fault}. {_WAY_OUT}")
    config, number = setup.config, record.level or 0
    of_level = config.schedule[number].clock if number in config.schedule else None
    if record.clock is None or of_level is None or record.clock == of_level:
        return record.clock or of_level
    if number in config.clocks_set:
        raise UserError(
            f"{record.id} has a clock of {record.clock:g} s, but the config gives level {number} "
            f"one of {of_level:g} s. {_WAY_OUT}"
        )
    setup.messages.note("a record's own clock counts in place of its level's")
    return record.clock
