"""Standard output, as what a call writes to."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..text import plain_lines
from ..writing.sink import Sink
from . import terminal

_STYLES = {
    r"\[[1-9/ ]+\]": "bold black on yellow",
    r"(?<=  )(logic|ok|cleared)(?=  |\n)": "green",
    r"(?<=  )(stuck|ambiguous|unsolvable|unknown|invalid|FAIL|illegal|lost)(?=  |\n)": "bold red",
}


class StandardOutput(Sink):
    """On a terminal, it keeps clear of the progress bar, and colours verdicts and squares."""

    def __init__(self) -> None:
        if sys.stdout is None:
            raise BrokenPipeError
        super().__init__(sys.stdout.buffer, "standard output")

    def _send(self, data: bytes) -> None:
        if not self.is_on_screen:
            super()._send(data)
            return
        with terminal.bar_hidden():
            super()._send(data.decode().encode(sys.stdout.encoding, "replace"))

    def write_table(self, text: str) -> None:
        if not self.is_on_screen:
            self.write(text)
            return
        from rich.console import Console
        from rich.text import Text

        styled = Text(plain_lines(text))
        for pattern, style in _STYLES.items():
            styled.highlight_regex(pattern, style)
        with self._errors(), terminal.bar_hidden():
            Console(soft_wrap=True).print(styled, end="")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        with super()._errors():
            try:
                yield
            except OSError as error:
                if os.name == "nt" and error.errno == errno.EINVAL:
                    raise BrokenPipeError from None  # as Windows reports it
                raise


def is_standard_output(path: Path) -> bool:
    """Return whether a path such as /dev/stdout leads to the file that is being appended to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1)) and path.is_file()
    except OSError:
        return False
