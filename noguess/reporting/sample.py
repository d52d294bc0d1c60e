"""A little of both games, for a report with no input."""

from dataclasses import replace

from noguess_core.arguments import Mapper

from ..calls.generating import GAVE_UP
from ..calls.setup import Setup
from ..errors import UserError
from ..pairs.new_deals import DealMaker
from ..reading.model import Record
from ..tatami.new_boards import BoardMaker

BOARDS_PER_LEVEL, TATAMI_LEVELS = 6, 40
CARELESS_LEVELS = range(5, 41, 5)
"""These levels also get a board dug for uniqueness alone, to show what the gate catches."""
DEALS_PER_LEVEL, PAIRS_LEVELS = 2, 8


def sample_records(setup: Setup, mapper: Mapper) -> list[Record]:
    board_maker, deal_maker = BoardMaker(setup, mapper), DealMaker(setup, mapper)
    records: list[Record] = []
    try:
        for number, level in list(setup.config.schedule.items())[:TATAMI_LEVELS]:
            records += board_maker.boards(number, level, BOARDS_PER_LEVEL)
            if number in CARELESS_LEVELS:
                records += board_maker.boards(
                    number, replace(level, needs=None), 1, unique_only=True
                )
        for number in range(1, PAIRS_LEVELS + 1):
            records += deal_maker.deals(number, DEALS_PER_LEVEL)
    except (ValueError, *GAVE_UP) as error:
        raise UserError(f"no sample can be made with this config: {error}") from None
    return records
