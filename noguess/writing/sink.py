"""What results are written to: a stream, or a file that is replaced only once it is complete."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from ..errors import UserError
from ..text import plain_lines
from .staging import StagedFile, publish


class Sink:
    """A stream to write to, in a `with` block."""

    def __init__(self, file: BinaryIO, name: str = "the output") -> None:
        self._file, self._name = file, name
        self.is_on_screen = file.isatty()
        self.may_replace = True
        """Set it to False to keep an earlier file, when the results fall short."""

    def write(self, data: bytes | str) -> None:
        if self.is_on_screen:
            data = plain_lines(data if isinstance(data, str) else data.decode())
        self._send(data.encode() if isinstance(data, str) else data)

    def write_table(self, text: str) -> None:
        """Write a table or a drawing, which a subclass may colour."""
        self.write(text)

    def _send(self, data: bytes) -> None:
        with self._errors():
            unsent = memoryview(data)
            while unsent:  # an unbuffered stream may take only a part
                unsent = unsent[self._file.write(unsent) :]
            self._file.flush()

    def abandon(self) -> None:
        """Write no file, and keep any earlier one."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_details: object) -> None:
        """The stream is its owner's to close."""

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except OSError as error:
            raise UserError(f"can't write to {self._name}: {error.strerror}") from None


class FileSink(Sink):
    """A file. An earlier one stays as it was if the block fails, and `say` may be told so."""

    def __init__(self, path: Path, say: Callable[[str], None] = lambda _text: None) -> None:
        self._name, self._say = str(path), say
        self._staged: StagedFile | None = None
        with self._errors():
            if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
                super().__init__(path.open("wb"), self._name)
            elif path.exists() and not os.access(path, os.W_OK):
                raise UserError(f"can't write to {path}: it is read-only")
            else:
                self._staged = StagedFile(path)
                super().__init__(self._staged.file, self._name)

    def abandon(self) -> None:
        if self._staged:
            self._staged.discard()
            self._staged = None

    def __exit__(self, failure: object, *_details: object) -> None:
        try:
            if self._staged and not failure:
                if self.may_replace or not self._staged.target.exists():
                    with self._errors():
                        publish([self._staged])
                else:
                    self._say(f"{self._name} is left as it was")
        finally:
            self.abandon()
            with suppress(OSError):
                self._file.close()
