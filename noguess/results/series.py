"""Deals as a game's levels, and what a series of them comes to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import pairs_logic as pairs

from ..output.figures import chance_text, percent
from ..ranges import levels_text
from ..reading.model import Record
from .scores import SeriesResult


def by_level(records: list[Record], warn: Callable[[str], None]) -> dict[int, list[Record]]:
    """A deal with no level is a level of its own, after the highest, in the order read."""
    deals: dict[int, list[Record]] = {}
    highest = max((record.level or 0 for record in records), default=0)
    unplaced = [record for record in records if record.level is None]
    for record in records:
        if record.level is not None:
            deals.setdefault(record.level, []).append(record)
    deals |= {highest + at: [record] for at, record in enumerate(unplaced, 1)}
    later = [each.position for level in sorted(deals)[1:] for each in deals[level]]
    if any(deal.hints_left != deal.rules.starting_hints for deal in later):
        warn("after the first level, hints are carried over, so a record's hints_left does nothing")
    if unplaced:
        warn(f"deals with no level are played in the order read, from level {highest + 1}")
    return dict(sorted(deals.items()))


def conclusions(levels: Sequence[SeriesResult], player: str) -> Iterator[str]:
    stages = {each.level: each.players[player] for each in levels}
    reach = {level: stage.arrival.reach_chance for level, stage in stages.items()}
    wins = {level: stage.played.win_rate for level, stage in stages.items() if stage.played}
    if len(wins) < 2:
        return
    first, last = min(wins), max(wins)
    ends = (f"{chance_text(wins[each])} at level {each}" for each in (first, last))
    yield f"The {player} player wins {' and '.join(ends)}."
    half = max(level for level, chance in reach.items() if chance.value >= 0.5)
    yield (
        f"The last level that half of its runs get to is {half}; "
        f"{chance_text(reach[max(reach)])} get to level {max(reach)}."
    )
    ending = {level: reach[level].value * (1 - wins[level].value) for level in wins}
    if ending[worst := max(ending, key=ending.__getitem__)]:
        share = percent(ending[worst])
        yield f"By these plays, its runs most often end at level {worst}: about {share}."
    if easier := [
        later for earlier, later in pairwise(wins) if _is_above(wins[later], wins[earlier])
    ]:
        where = levels_text(easier)
        yield f"On these deals, it wins clearly more often than a level earlier at {where}."


def _is_above(one: pairs.Estimate, other: pairs.Estimate) -> bool:
    return one.low > other.high
