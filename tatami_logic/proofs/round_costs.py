"""The rounds behind a board's difficulty, one by one."""

from collections.abc import Iterable, Iterator
from heapq import nlargest
from operator import mul
from typing import NamedTuple

from ..beyond.terms import PASS_WEIGHTS
from ..model.board import Board
from ..model.terms import TIER_WEIGHTS, Mark, allowed_bits, switched_off
from .next_round import NextRound
from .pending import pending_writing, plainest_use
from .proof import Step

DEAREST = 3


class Round(NamedTuple):
    """One sweep of the eye over the empty squares; or, at a stall, all the passes that end it."""

    number: int
    """Counted from 1. Each pass counts as a round, and this is the first one's number."""
    tier: int | None
    passes: tuple[int, int]
    """Of line-fill and of what-if, if it has no tier."""
    empty: int
    writes: tuple[Mark, ...]
    is_dear: bool = False
    """Whether it is one of the three that cost the most."""
    example: Step | None = None
    """For a dear round with a tier: how one of its numbers is found."""

    @property
    def weight(self) -> int:
        if self.tier:
            return TIER_WEIGHTS[self.tier - 1]
        return sum(map(mul, PASS_WEIGHTS, self.passes))

    @property
    def cost(self) -> int:
        return self.empty * self.weight


def round_costs(board: Board, without: Iterable[str] = ()) -> list[Round]:
    """Return the rounds of a board that has a grade. Their costs add up to its difficulty."""
    allowed = allowed_bits(switched_off(without))
    rounds = list(_rounds(NextRound(board, allowed)))
    dearest = nlargest(DEAREST, range(len(rounds)), key=lambda index: rounds[index].cost)
    ahead, done = NextRound(board, allowed), 0
    for index in sorted(dearest):
        ahead.write(mark for earlier in rounds[done:index] for mark in earlier.writes)
        rounds[index], done = rounds[index]._replace(is_dear=True, example=_example(ahead)), index
    return rounds


def _rounds(ahead: NextRound) -> Iterator[Round]:
    number = 1
    while empty := len(ahead.room.squares) - len(ahead.numbers):
        passes = (0, 0) if ahead.tier else ahead.pass_on()
        writes = tuple(sorted({mark for use in ahead.openings() for mark in use.marks}))
        if not writes:
            raise ValueError("the board has no grade, as the techniques don't finish it")
        yield Round(number, ahead.tier or None, passes, empty, writes)
        number += sum(passes) or 1
        ahead.write(writes)


def _example(ahead: NextRound) -> Step | None:
    if not ahead.tier:
        return None
    mark = ahead.easiest(None)
    return pending_writing(ahead, plainest_use(ahead, mark), ahead.tier, (mark,)).step(())
