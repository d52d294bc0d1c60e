"""Which records the page lists, which of those it can draw, and the links that open them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from typing import Generic, NamedTuple, TypeVar

from msgspec import Struct

from ..reading.model import Record
from ..writing.account import Account, address_of

MOST_LISTED = 2000
"""Of each game."""
MOST_LEVELS = 200
Judged = TypeVar("Judged")


class Link(NamedTuple):
    name: object
    """The record's id, with its level if another record has that id."""
    address: str


class Listed(Struct, frozen=True):
    """A row in the table of records."""

    summary: Account
    result: str
    faults: Sequence[str]
    note: str | None
    difficulty: float | None = None
    tier: int | None = None


class Links:
    """Gives each record its address, and notes those that are linked to, as they must open."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._sharing = defaultdict[str, list[Record]](list)
        self._copies, self._linked = dict[int, int](), set[int]()
        for record in records:
            (sharing := self._sharing[str(record.id)]).append(record)
            self._copies[id(record)] = len(sharing)

    def address(self, record: Record) -> str:
        return address_of(record.id, self._copies[id(record)])

    def name(self, record: Record) -> object:
        is_shared = len(self._sharing[str(record.id)]) > 1 and record.level is not None
        return f"{record.id} (level {record.level})" if is_shared else record.id

    def to(self, record: Record) -> Link:
        self._linked.add(id(record))
        return Link(self.name(record), self.address(record))

    def to_repeat(self, kind: type, level: int | None, copy: object, of: object) -> "Repeat":
        """Link to a puzzle at a level and to the earlier one that it repeats, given their ids."""
        copies = [one for one in self._sharing[str(copy)] if isinstance(one.puzzle, kind)]
        later = next((one for one in reversed(copies) if one.level == level), copies[-1])
        earlier = next(one for one in self._sharing[str(of)] if isinstance(one.puzzle, kind))
        return Repeat(level, self.to(later), self.to(earlier))

    def is_linked(self, record: Record) -> bool:
        return id(record) in self._linked


class Repeat(NamedTuple):
    level: int | None
    copy: Link
    of: Link


class Ranked(NamedTuple):
    link: Link
    level: int | None
    difficulty: str


@dataclass(frozen=True)
class Choice(Generic[Judged]):
    """Picks from one game's judged records, given how to find the record and the faults of each."""

    links: Links
    record_of: Callable[[Judged], Record]
    faults_of: Callable[[Judged], Sequence[str]]

    def listed(self, judged: Sequence[Judged]) -> list[Judged]:
        """Return those for the table, in their own order but with the failing ones first."""
        wanted = set(map(id, self._most_wanted(judged, MOST_LISTED)))
        chosen = [one for one in judged if id(one) in wanted or self._is_linked(one)]
        return sorted(chosen, key=lambda one: not self.faults_of(one))

    def drawn(self, listed: Sequence[Judged], most_squares: int) -> list[Judged]:
        """Return the listed records that are most worth drawing, up to so many squares in all."""
        fitting = len(listed) * most_squares // sum(map(self._squares, listed))
        chosen, left = [], most_squares
        for one in self._most_wanted(listed, max(fitting, 1)):
            if self._squares(one) <= left:
                chosen.append(one)
                left -= self._squares(one)
        return chosen

    def _most_wanted(self, judged: Sequence[Judged], most: int) -> list[Judged]:
        """Return so many in order of need: the failing, those linked to, and an even sample.

        The kinds of fault take turns, so that none is crowded out.
        """
        by_fault = defaultdict[str, list[Judged]](list)
        linked, others = list[Judged](), list[Judged]()
        for one in judged:
            if faults := self.faults_of(one):
                by_fault[faults[0]].append(one)
            else:
                (linked if self._is_linked(one) else others).append(one)
        in_turn = (one for one in chain(*zip_longest(*by_fault.values())) if one is not None)
        chosen = list(islice(chain(in_turn, linked), most))
        room = min(most - len(chosen), len(others))
        return chosen + [others[index * len(others) // room] for index in range(room)]

    def _is_linked(self, one: Judged) -> bool:
        return self.links.is_linked(self.record_of(one))

    def _squares(self, one: Judged) -> int:
        puzzle = self.record_of(one).puzzle
        return max(len(puzzle.cells) if puzzle else 0, 1)
