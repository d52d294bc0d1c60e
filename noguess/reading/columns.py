"""Records that have the same keys, kept by column, so that a field is read for all at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import repeat
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.json import decode

from .model import Fields, Item, RawRecord


class Columns:
    """A column may hold `Raw` JSON, which `rows` decodes."""

    def __init__(self, by_key: Mapping[str, Sequence[Any]], size: int) -> None:
        self.by_key, self.size = by_key, size

    @classmethod
    def of(cls, rows: Sequence[Fields]) -> "Columns":
        keys = list(rows[0])
        if any(list(row) != keys for row in rows[1:]):
            raise ValueError("these records differ in their keys")
        columns = cls({key: [row[key] for row in rows] for key in keys}, len(rows))
        columns.rows = rows
        return columns

    def __getitem__(self, key: str) -> Sequence[Any]:
        return self.by_key.get(key) or [None] * self.size

    def only(self, keys: Iterable[str]) -> "Columns":
        return Columns({key: self.by_key[key] for key in keys}, self.size)

    @cached_property
    def rows(self) -> Sequence[Fields]:
        values = zip(*map(_decoded, self.by_key.values()), strict=True)
        rows = list(map(dict, map(zip, repeat(self.by_key), values)))
        return rows or [{} for _ in range(self.size)]

    @property
    def first(self) -> Fields:
        return {key: _decoded(values[:1])[0] for key, values in self.by_key.items()}


def _decoded(values: Sequence[Any]) -> Sequence[Any]:
    return list(map(decode, values)) if type(values[0]) is Raw else values


class Run(NamedTuple):
    """Records that follow one another, and have the same surroundings as the first."""

    first: RawRecord
    lines: Sequence[int]
    parts: Sequence[tuple[Sequence[int], Columns]]
    """Those that have the same keys, after their places in the run."""
    apart: Callable[[], Iterable[Item]]
    """For when one of them has to be told of with its place."""


def in_runs(items: Iterable[Item | Run], longest: int) -> Iterator[Item | Run]:
    held: list[RawRecord] = []
    for item in items:
        if held and (len(held) >= longest or not _go_together(held[0], item)):
            yield _run_of(held)
            held = []
        if isinstance(item, RawRecord) and not item.problem:
            held.append(item)
        else:
            yield item
    if held:
        yield _run_of(held)


def _go_together(raw: RawRecord, other: Item | Run) -> bool:
    return (
        isinstance(other, RawRecord)
        and other.around is raw.around
        and (other.problem, other.in_table, other.sheet) == (None, raw.in_table, raw.sheet)
    )


def _run_of(raws: list[RawRecord]) -> Item | Run:
    if len(raws) == 1:
        return raws[0]
    by_keys = defaultdict(list)
    for at, raw in enumerate(raws):
        by_keys[tuple(raw.members)].append(at)
    parts = [(some, Columns.of([raws[at].members for at in some])) for some in by_keys.values()]
    return Run(raws[0], [raw.line for raw in raws], parts, partial(iter, raws))
