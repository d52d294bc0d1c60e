"""What calls return."""

import io
import os
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar, cast, overload

import msgspec

from ..configuration import Config, parse
from ..errors import Status, UserError
from ..messages import Kind, Messages
from ..reading.sources import Source
from ..text import counted
from ..writing.formats import Format, Writer, format_named_by, writer_for
from ..writing.keys import Result, encodable
from ..writing.notebook import html_table
from ..writing.results import Invalid
from ..writing.rows import Layout, Row
from ..writing.sink import FileSink, Sink
from ..writing.viewer import PageWriter, is_page
from .arguments import checked, user_path

Each = TypeVar("Each", bound=Result, covariant=True)


class Outcome:
    """How a call went, and all that it had to say."""

    def __init__(self, messages: Messages, inputs: Sequence[Source] = ()) -> None:
        self._messages, self._inputs = messages, inputs

    def _file_sink(self, path: str | os.PathLike[str]) -> FileSink:
        """Open a file to write, unless it is an input, or the call couldn't open one."""
        out = user_path(path)
        refuse_input(out, self._inputs)
        if out.exists() and not all(source.can_be_opened for source in self._inputs):
            raise UserError(f"an input couldn't be opened, so {out} is left as it was")
        return FileSink(out)

    @property
    def status(self) -> Status:
        """OK, FAILED or BAD_INPUT. As a number, it is the command's exit status."""
        return self._messages.status

    @property
    def ok(self) -> bool:
        """Whether all was read, and all is as the call requires."""
        return self.status is Status.OK

    def __bool__(self) -> bool:
        return self.ok

    @property
    def problems(self) -> list[str]:
        """The errors and failures that are in no record's result, such as a wrong count."""
        return self._messages.of_kind(Kind.ERROR, Kind.FAILURE)

    @property
    def warnings(self) -> list[str]:
        """What was read and judged rightly, but looks unintended."""
        return self._messages.of_kind(Kind.WARNING)

    @property
    def notes(self) -> list[str]:
        """What is only worth knowing."""
        return self._messages.of_kind(Kind.NOTE)

    @property
    def summary(self) -> str:
        """The lines with which the command sums up."""
        return "\n".join(self._messages.of_kind(Kind.SUMMARY))

    def __repr__(self) -> str:
        head = f"<{type(self).__name__}: {'ok' if self.ok else 'not ok'}>"
        return "\n".join([head, *map(str, self._messages.said)])


class Results(Outcome, Generic[Each]):
    """A call's results, in the order of its records. A record that can't be read has an `Invalid`.

    Iterate over them, print them as a table, or give `to_dicts()` to a DataFrame.
    """

    def __init__(
        self, messages: Messages, layout: Layout[Any], keeps_rows: bool, inputs: Sequence[Source]
    ) -> None:
        super().__init__(messages, inputs)
        self.counts = Counter[Status]()
        """How many results have each status."""
        self._layout, self._keeps_rows = layout, keeps_rows
        self._kept: list[Row] = []
        self._tallies = Counter[str]()

    def add(self, rows: list[Row]) -> None:
        failed = [row for row in rows if row.status]
        self.counts[Status.OK] += len(rows) - len(failed)
        self.counts.update(row.status for row in failed)
        self._tallies.update(row.tally for row in failed if row.tally)
        self._messages.worsen(max(self.counts))
        if self._keeps_rows:
            self._kept += rows

    def sum_up(self, noun: str, passed: str, failed: str = "failed") -> None:
        """Add a line such as "3 boards: 2 ok, 1 failed" to the summary."""
        words = {Status.OK: passed, Status.FAILED: failed, Status.BAD_INPUT: "invalid"}
        counts = Counter({words[status]: self.counts[status] for status in Status})
        counts[failed] -= self._tallies.total()
        told = [f"{count:,} {outcome}" for outcome, count in (counts + self._tallies).items()]
        self._messages.say(f"{counted(len(self), noun)}: {', '.join(told)}")

    @property
    def _rows(self) -> list[Row]:
        if not self._keeps_rows:
            raise UserError("these results were only written out, as keep_results was False")
        return self._kept

    def __len__(self) -> int:
        return self.counts.total()

    def __iter__(self) -> Iterator[Each | Invalid]:
        return (cast("Each | Invalid", row.result) for row in self._rows)

    @overload
    def __getitem__(self, index: int) -> Each | Invalid: ...
    @overload
    def __getitem__(self, index: slice) -> list[Each | Invalid]: ...
    def __getitem__(self, index: int | slice) -> Any:
        rows = self._rows[index]
        return [row.result for row in rows] if isinstance(rows, list) else rows.result

    @property
    def failing(self) -> list[Each | Invalid]:
        """The results of the records that fail, or that can't be read."""
        return [cast("Each | Invalid", row.result) for row in self._rows if row.status]

    def to_dicts(self) -> list[dict[str, Any]]:
        """Return each result as a dict, just as the command's JSON lines have it."""
        return as_dicts([row.result for row in self._rows])

    def write(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the results to a file: as "jsonl", "csv" or "table", or else as its name says."""
        if self._layout.has_viewer and is_page(user_path(path)) and not format:
            with self._file_sink(path) as sink:
                self._write_with(PageWriter(sink))
            return
        form = checked("format", format, Format | None) or format_named_by(user_path(path))
        with self._file_sink(path) as sink:
            self._write_to(sink, form or Format.JSONL)

    def _write_to(self, sink: Sink, form: Format) -> None:
        self._write_with(writer_for(form, sink, self._layout))

    def _write_with(self, writer: Writer) -> None:
        writer.add(self._rows)
        writer.finish()

    def __str__(self) -> str:
        self._write_to(Sink(text := io.BytesIO()), Format.TABLE)
        return text.getvalue().decode().rstrip()

    def _repr_html_(self) -> str:
        return html_table(self._kept, self._layout, list(map(str, self._messages.said)))


class ConfigText(Outcome):
    """A config that a call has made, with comments that say how. It is empty if the call failed."""

    def __init__(
        self,
        messages: Messages,
        text: str = "",
        before: Config | None = None,
        inputs: Sequence[Source] = (),
    ) -> None:
        super().__init__(messages, inputs)
        self.text, self._before = text, before

    @property
    def config(self) -> Config:
        """The call's own config with this one laid over it, to give to another call."""
        return parse(tomllib.loads(self._made_text()), self._before)

    def write(self, path: str | os.PathLike[str]) -> None:
        """Write the config to a TOML file."""
        with self._file_sink(path) as sink:
            sink.write(self._made_text())

    def _made_text(self) -> str:
        if not self.text:
            raise UserError(f"no config was made: {' '.join(self.problems)}")
        return self.text

    def __str__(self) -> str:
        return self.text


def refuse_input(out: Path, inputs: Sequence[Source]) -> None:
    if any(source.is_file(out) for source in inputs):
        raise UserError(f"--out {out} would overwrite an input; choose another file")


def as_dicts(results: Sequence[Result]) -> list[dict[str, Any]]:
    dicts: list[dict[str, Any]] = msgspec.json.decode(msgspec.json.encode(encodable(results)))
    return dicts
