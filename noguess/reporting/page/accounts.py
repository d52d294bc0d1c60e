"""The viewer's data, of which the page holds as much as fits."""

from collections.abc import Collection, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

from markupsafe import Markup

from ...calls.workers import chunks
from ...writing.viewer import packed
from ..analysis import Analysis
from .rendering import ACCOUNT_BYTES, Allowance

_PACKED_TOGETHER = 20
"""Accounts have many words in common, so they shrink far more in company."""


class Accounts(NamedTuple):
    elements: Sequence[Markup]
    drawn: Collection[str]
    """The addresses of the records that open with their drawings."""


def page_accounts(analysis: Analysis) -> Accounts:
    room = Allowance(ACCOUNT_BYTES)
    summaries = chunks([row.summary for row in analysis.listed], 10 * _PACKED_TOGETHER)
    elements = room.fitting(map(packed, summaries))
    games = (game.accounts for game in (analysis.tatami, analysis.pairs) if game)
    in_turn = filter(None, chain(*zip_longest(*games)))
    batches = list(chunks(sorted(in_turn, key=lambda one: not one.faults), _PACKED_TOGETHER))
    whole = room.fitting(map(packed, batches))
    return Accounts([*elements, *whole], {one.address for one in chain(*batches[: len(whole)])})
