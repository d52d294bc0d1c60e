"""Where results go: standard output, or the file named by --out."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import PipeClosed, UserError
from . import terminal
from .staging import StagedFile, publish

_STYLES = {
    r"\[[1-9/ ]+\]": "bold black on yellow",
    r"(?<=  )(logic|ok|cleared)(?=  |\n)": "green",
    r"(?<=  )(stuck|ambiguous|unsolvable|unknown|invalid|FAIL|illegal|lost)(?=  |\n)": "bold red",
}


class Sink:
    """Use it in a `with` block. An earlier file stays as it was if the block fails."""

    def __init__(self, out: Path | None) -> None:
        self._name = str(out or "standard output")
        out = None if out and _is_standard_output(out) else out
        self._staged: StagedFile | None = None
        self._owned = out is not None
        self.complete = True
        """Set it to False to keep an earlier file, when the results fall short."""
        self._file: BinaryIO
        with self._errors():
            if out is None:
                if sys.stdout is None:
                    raise PipeClosed
                self._file = sys.stdout.buffer
            elif out.exists() and not out.is_file():  # a device or a pipe can't be replaced
                self._file = out.open("wb")
            elif out.exists() and not os.access(out, os.W_OK):
                raise UserError(f"can't write to {out}: it is read-only")
            else:
                self._staged = StagedFile(out)
                self._file = self._staged.file
        self._on_terminal = self._file.isatty()

    def write(self, data: bytes | str) -> None:
        if self._on_terminal:
            text = terminal.plain_lines(data if isinstance(data, str) else data.decode())
            data = text.encode(sys.stdout.encoding if sys.stdout else "utf-8", "replace")
        with self._errors(), terminal.bar_hidden() if self._on_terminal else nullcontext():
            unsent = memoryview(data.encode() if isinstance(data, str) else data)
            while unsent:  # an unbuffered stream may take only a part
                unsent = unsent[self._file.write(unsent) :]
            self._file.flush()

    def write_styled(self, text: str) -> None:
        """As `write`, with verdicts and marked squares in colour on a terminal."""
        if not (self._on_terminal and not self._owned):
            self.write(text)
            return
        from rich.console import Console
        from rich.text import Text

        styled = Text(terminal.plain_lines(text))
        for pattern, style in _STYLES.items():
            styled.highlight_regex(pattern, style)
        with self._errors(), terminal.bar_hidden():
            Console(soft_wrap=True).print(styled, end="")

    def abandon(self) -> None:
        """Write no file, and keep any earlier one."""
        if self._staged:
            self._staged.discard()
            self._staged = None

    def __enter__(self) -> "Sink":
        return self

    def __exit__(self, failure: object, *_details: object) -> None:
        try:
            if self._staged and not failure:
                if self.complete or not self._staged.target.exists():
                    with self._errors():
                        publish([self._staged])
                else:
                    terminal.say(f"{self._name} is left as it was")
        finally:
            if self._staged:
                self._staged.discard()
            elif self._owned:
                with suppress(OSError):
                    self._file.close()

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise PipeClosed from None
        except OSError as error:
            if os.name == "nt" and error.errno == errno.EINVAL and not self._owned:
                raise PipeClosed from None  # as Windows reports it
            raise UserError(f"can't write to {self._name}: {error.strerror}") from None


def _is_standard_output(path: Path) -> bool:
    """Such as /dev/stdout, which may lead to a file that is being appended to."""
    try:
        return os.path.samestat(path.stat(), os.fstat(1)) and path.is_file()
    except OSError:
        return False
