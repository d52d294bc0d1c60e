"""The one place where records meet the gate. Every command reads the rulings that it gives."""

from collections.abc import Sequence
from typing import cast

from tatami_logic import Board, Ruling

from ..calls.setup import Setup
from ..reading.model import Record

CHUNK = 1024
"""Boards that are graded at a time."""


def rulings(
    setup: Setup, records: Sequence[Record], graded: bool = True, beyond: bool = False
) -> list[Ruling]:
    """Judge each record's board, at its level and with its stated solution."""
    return setup.config.gate.judge_many(
        cast("list[Board]", [record.puzzle for record in records]),
        [record.level for record in records],
        [record.solution for record in records],
        budget=setup.tatami_budget,
        graded=graded,
        beyond=beyond,
    )
