"""The parts that an operation works with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from tatami_logic import Gate

from ..configuration import Config
from ..messages import Messages
from ..reading.model import Record
from ..writing.rows import Row, invalid_row
from .inputs import Input
from .invocation import Invocation
from .outputs import Output
from .setup import Setup
from .workers import Workers, chunks

Done = TypeVar("Done")


@dataclass(frozen=True)
class Call:
    """One call's settings, records, threads and output, and the ways to map records to results."""

    setup: Setup
    input: Input
    workers: Workers
    output: Output
    invocation: Invocation
    is_strict: bool

    @property
    def config(self) -> Config:
        return self.setup.config

    @property
    def gate(self) -> Gate:
        return self.setup.config.gate

    @property
    def messages(self) -> Messages:
        return self.setup.messages

    def rows_by_record(self, work: Callable[[Record], Row], size: int) -> Iterator[list[Row]]:
        """Yield a row for each record, the invalid ones too. A thread takes `size` at a time."""
        return self.rows_by_chunk(lambda chunk: list(map(work, chunk)), size)

    def rows_by_chunk(
        self, work: Callable[[list[Record]], list[Row]], size: int
    ) -> Iterator[list[Row]]:
        """Yield a row for each record. `work` takes a chunk's valid records together."""
        return self._on_chunks(lambda chunk: _results_of(chunk, work, invalid_row), size)

    def in_chunks(
        self, work: Callable[[list[Record]], list[Done]], size: int
    ) -> Iterator[list[tuple[Record, Done | None]]]:
        """Yield each record with what `work` gives for it, or with None if it is invalid."""

        def on_chunk(chunk: list[Record]) -> list[tuple[Record, Done | None]]:
            return list(zip(chunk, _results_of(chunk, work, lambda _record: None), strict=True))

        return self._on_chunks(on_chunk, size)

    def each(self, work: Callable[[Record], Done], records: Iterable[Record]) -> Iterator[Done]:
        """Yield what `work` gives for each of the call's records, where each takes long."""
        done = self.workers.map(work, records)
        return self.workers.tracked("records", done, self.input.expected_count)

    def _on_chunks(
        self, work: Callable[[list[Record]], list[Done]], size: int
    ) -> Iterator[list[Done]]:
        with self.workers.stage("records", self.input.expected_count) as advance:
            for done in self.workers.map(work, chunks(self.input.records(), size)):
                yield done
                advance(len(done))


def _results_of(
    records: list[Record],
    work: Callable[[list[Record]], Sequence[Done]],
    if_invalid: Callable[[Record], Done],
) -> list[Done]:
    good = [record for record in records if record.problem is None]
    results = iter(work(good) if good else ())
    if len(good) == len(records):
        return list(results)
    return [if_invalid(record) if record.problem else next(results) for record in records]
