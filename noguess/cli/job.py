"""What every command does: read records, work on them in chunks, write the results."""

import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from threading import Semaphore
from typing import Any, TypeVar

from tatami_logic import Gate

from ..config import Config
from ..errors import Exit, UserError
from ..output import terminal
from ..output.clean import clean_record, drawn_record
from ..output.formats import Format, writer_for
from ..output.results import invalid
from ..output.rows import Layout, Row
from ..output.sink import Sink
from ..reading.model import GameName, Reading, Record
from ..reading.reader import Reader, expected_records
from ..reading.sources import STDIN, Source, find_sources
from ..tally import Tally
from .batches import chunks, ordered_map
from .invocation import Invocation


@dataclass(frozen=True)
class Setup:
    """All that a result depends on, beside its record."""

    config: Config
    seed: int
    tatami_budget: int
    pairs_budget: int


Item = TypeVar("Item")
Output = TypeVar("Output")


@dataclass
class Job:
    """One call of one command, with the options that commands share."""

    setup: Setup
    reading: Reading
    paths: list[str]
    format: Format
    out: Path | None
    jobs: int
    other_inputs: list[Path] = field(default_factory=list)
    strict: bool = False
    sources: list[Source] = field(default_factory=list)
    records_read: int = 0
    only_id: str | None = None
    only_game: GameName | None = None
    only_levels: Collection[int | None] | None = None
    at_other_levels: int = 0
    is_baseline: bool = False
    """Such records may be in another form than --columns declares for the new ones."""
    invocation: Invocation = field(default_factory=Invocation)
    statuses: Counter[Exit] = field(default_factory=Counter)
    tallies: Counter[str] = field(default_factory=Counter)
    status: Exit = Exit.OK
    fell_short: bool = False
    """The results are incomplete, so they mustn't replace an earlier file."""

    def __post_init__(self) -> None:
        self._places = Semaphore(self.jobs)  # shared by maps that go on side by side

    @property
    def config(self) -> Config:
        return self.setup.config

    @property
    def gate(self) -> Gate:
        return self.config.gate

    def find_sources(self) -> None:
        if not self.paths and (sys.stdin is None or sys.stdin.isatty()):
            raise UserError("name the files or folders to read, or - for standard input")
        self.sources = find_sources(
            self.paths or [STDIN], lambda path, why: terminal.warn(f"skipped {path}: {why}")
        )
        self.fell_short |= not all(source.can_be_opened for source in self.sources)

    def records(self) -> Iterator[Record]:
        return chain.from_iterable(self._batches())

    def _batches(self) -> Iterator[list[Record]]:
        reader, has_puzzles = Reader(self.reading, terminal.warn, terminal.note_once), False
        for batch in reader.batches(self.sources):
            has_puzzles = has_puzzles or any(record.puzzle for record in batch)
            is_chosen = self.only_id is not None or self.only_game or self.only_levels
            records = list(filter(self._is_wanted, batch)) if is_chosen else batch
            self.records_read += len(records)
            yield records
        if has_puzzles and not self.is_baseline and reader.unmet:
            raise UserError(f"--columns: no record has {reader.unmet[0]!r}")
        if not (self.records_read or self.at_other_levels):
            wanted = "" if self.only_id is None else f" with the id {self.only_id!r}"
            raise UserError(f"there are no records{wanted}")

    def _is_wanted(self, record: Record) -> bool:
        if self.only_game and record.puzzle and record.game_of_puzzle is not self.only_game:
            terminal.note_once(f"{record.game_of_puzzle.capitalize()} records are passed over")
            return False
        if self.only_levels and record.puzzle and record.level not in self.only_levels:
            self.at_other_levels += 1
            return False
        is_wanted = self.only_id in (None, str(record.id))
        if record.problem and not is_wanted:
            terminal.warn(record.problem)  # it may be why the id isn't found
        return is_wanted

    def records_by_id(self) -> dict[str, Record]:
        """For a log to refer to."""
        found: dict[str, Record] = {}
        for record in self.valid_records():
            if found.setdefault(str(record.id), record).puzzle != record.puzzle:
                raise UserError(f"two different records have the id {str(record.id)!r}")
        return found

    def valid_records(self) -> Iterator[Record]:
        """For a command whose output has no place for an invalid one."""
        faults = Tally()
        for record in self.records():
            if record.problem:
                faults.add(record.place, record.cause)
                self.status = Exit.BAD_INPUT
            else:
                yield record
        for message in faults.messages():
            terminal.say(f"invalid: {message}")

    def map(self, work: Callable[[Item], Output], items: Iterable[Item]) -> Iterator[Output]:
        return ordered_map(work, items, self.jobs)

    def tracked_map(
        self, label: str, work: Callable[[Item], Output], items: Sequence[Item]
    ) -> list[Output]:
        """As `map`, with a progress bar."""

        def in_turn(item: Item) -> Output:
            with self._places:
                return work(item)

        done = []
        with terminal.progress(label, lambda: len(items)) as advance:
            for result in self.map(in_turn, items):
                done.append(result)
                advance(1)
        return done

    def tracked(self, label: str, results: Iterable[Output]) -> Iterator[Output]:
        """Pass on a result for each record, with a progress bar."""
        with terminal.progress(label, lambda: expected_records(self.sources)) as advance:
            for result in results:
                yield result
                advance(1)

    def as_dealt(self, record: Record) -> Record:
        """For a command that doesn't play a record's moves."""
        if record.moves:
            terminal.warn_once(
                "a record's moves are ignored here; only replay, hint and review play them"
            )
        return record

    def in_chunks(
        self, work: Callable[[list[Record]], list[Output]], size: int
    ) -> Iterator[list[tuple[Record, Output | None]]]:
        """Each record with its result, in order. `work` sees only the records with no problem."""

        def on_chunk(chunk: list[Record]) -> list[tuple[Record, Output | None]]:
            return list(zip(chunk, _results_of(chunk, work, lambda _record: None), strict=True))

        return self._on_chunks(on_chunk, size)

    def rows_by_chunk(
        self, work: Callable[[list[Record]], list[Row]], size: int
    ) -> Iterator[list[Row]]:
        """A row for each record, the invalid ones too."""
        return self._on_chunks(lambda chunk: _results_of(chunk, work, invalid_row), size)

    def _on_chunks(
        self, work: Callable[[list[Record]], list[Output]], size: int
    ) -> Iterator[list[Output]]:
        with terminal.progress("records", lambda: expected_records(self.sources)) as advance:
            for done in self.map(work, chunks(self.records(), size)):
                yield done
                advance(len(done))

    def rows_by_record(self, work: Callable[[Record], Row], size: int) -> Iterator[list[Row]]:
        return self.rows_by_chunk(lambda chunk: list(map(work, chunk)), size)

    def open_sink(self) -> Sink:
        for source in [*self.sources, *(Source(str(path)) for path in self.other_inputs)]:
            if self.out and source.is_file(self.out):
                raise UserError(f"--out {self.out} would overwrite an input; choose another file")
        sink = Sink(self.out)
        sink.complete = not self.fell_short
        return sink

    def write(self, layout: Layout[Any], batches: Iterable[list[Row]]) -> None:
        with self.open_sink() as sink:
            writer = writer_for(self.format, sink, layout)
            for rows in batches:
                failed = [row for row in rows if row.status]
                self.statuses[Exit.OK] += len(rows) - len(failed)
                self.statuses.update(row.status for row in failed)
                self.tallies.update(row.tally for row in failed if row.tally)
                writer.add(rows)
            writer.finish()
            self.status = max([self.status, *self.statuses])
            is_all_invalid = self.statuses[Exit.BAD_INPUT] == self.statuses.total()
            sink.complete = not (self.fell_short or is_all_invalid)
        named = self.out.suffix[1:].lower() if self.out and sink.complete else ""
        if named in ("csv", "json", "jsonl") and self.format != named:
            terminal.note(f"{self.out} is written as --format {self.format}, whatever its name")

    def expect_count(self, expected: int | None) -> None:
        """Fail the command unless it has read just so many records."""
        if expected is not None and self.records_read != expected:
            wanted = terminal.counted(expected, "record")
            self.fail(f"expected {wanted}, but read {self.records_read:,}")

    def fail(self, message: str) -> None:
        terminal.say(message)
        self.status = max(self.status, Exit.FAILED)

    def say_caveat(self, caveat: str) -> None:
        """A table on standard output has it as a footnote."""
        if self.format is not Format.TABLE or self.out:
            for line in caveat.splitlines():
                terminal.say(line)

    def say_notes(self, notes: Iterable[str]) -> None:
        """For notes that the output has too, and that shouldn't be on a terminal twice."""
        if self.out or not (sys.stdout and sys.stdout.isatty()):
            for note in notes:
                terminal.say(note)

    def sum_up(self, noun: str, passed: str, failed: str = "failed") -> None:
        """The closing line on standard error."""
        words = {Exit.OK: passed, Exit.FAILED: failed, Exit.BAD_INPUT: "invalid"}
        counts = Counter({words[status]: self.statuses[status] for status in Exit})
        counts[failed] -= self.tallies.total()
        told = [f"{count:,} {outcome}" for outcome, count in (counts + self.tallies).items()]
        terminal.say(f"{terminal.counted(self.records_read, noun)}: {', '.join(told)}")


def _results_of(
    records: list[Record],
    work: Callable[[list[Record]], Sequence[Output]],
    if_invalid: Callable[[Record], Output],
) -> list[Output]:
    good = [record for record in records if record.problem is None]
    results = iter(work(good) if good else ())
    if len(good) == len(records):
        return list(results)
    return [if_invalid(record) if record.problem else next(results) for record in records]


def invalid_row(record: Record, problem: str | None = None) -> Row:
    result = invalid(record, problem)
    cause = result.reason.removeprefix(f"{record.place}: ")
    return Row(result, Exit.BAD_INPUT, fault=(record.place, cause))


def record_row(record: Record) -> Row:
    return Row(clean_record(record), detail=partial(drawn_record, record))


def heading(record: Record) -> str:
    level = "" if record.level is None else f" (level {record.level})"
    return terminal.plain(f"{record.id}{level}")
