"""Where a call's results go: into what it returns, and to `out` as they come."""

import io
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import Status
from ..messages import Messages
from ..reading.sources import Source
from ..writing.formats import Format, Writer, writer_for
from ..writing.rows import Layout, Row
from ..writing.sink import FileSink, Sink
from ..writing.viewer import PageWriter
from .results import Results, refuse_input


@dataclass
class Output:
    """Writes a call's results, and never over an input."""

    messages: Messages
    out: Path | Sink | None
    format: Format | None
    """None if the results are written nowhere, or have a form of their own."""
    keeps_results: bool
    inputs: list[Source] = field(default_factory=list)
    is_incomplete: bool = False
    """Then the results mustn't replace an earlier file."""
    is_page: bool = False

    @property
    def path(self) -> Path | None:
        return self.out if isinstance(self.out, Path) else None

    def protect(self, sources: Iterable[Source]) -> None:
        """Note files that the call reads."""
        for source in sources:
            self.inputs.append(source)
            self.is_incomplete |= not source.can_be_opened

    def sink(self) -> Sink:
        """Open what is to be written to. Use it in a `with` block."""
        if not isinstance(self.out, Path):
            return self.out or Sink(io.BytesIO())
        refuse_input(self.out, self.inputs)
        sink = FileSink(self.out, self.messages.say)
        sink.may_replace = not self.is_incomplete
        return sink

    def collect(self, layout: Layout[Any], batches: Iterable[list[Row]]) -> Results[Any]:
        """Work through the rows, and write each batch as it comes."""
        results = Results[Any](self.messages, layout, self.keeps_results, self.inputs)
        with self.sink() as sink:
            writer = self._writer(sink, layout)
            for rows in batches:
                results.add(rows)
                if writer:
                    writer.add(rows)
            if writer:
                writer.finish()
            is_all_invalid = results.counts[Status.BAD_INPUT] == len(results)
            sink.may_replace = not (self.is_incomplete or is_all_invalid)
        named = self.path.suffix[1:].lower() if self.path and sink.may_replace else ""
        if named in ("csv", "json", "jsonl") and self.format != named:
            self.messages.note(
                f"{self.out} is written as --format {self.format}, whatever its name"
            )
        return results

    def _writer(self, sink: Sink, layout: Layout[Any]) -> Writer | None:
        if self.is_page:
            return PageWriter(sink)
        return writer_for(self.format, sink, layout) if self.out and self.format else None

    def say_footnote(self, footnote: str) -> None:
        """Add a table's footnote to the summary, unless the table is there to be seen."""
        if not (self.format is Format.TABLE and isinstance(self.out, Sink)):
            for line in footnote.splitlines():
                self.messages.say(line)

    def say_comments(self, comments: Iterable[str]) -> None:
        """Add a written config's comments to the summary, unless the config is there to be seen."""
        if not (isinstance(self.out, Sink) and self.out.is_on_screen):
            for comment in comments:
                self.messages.say(comment)
