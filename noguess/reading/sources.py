"""From paths to the bytes of files."""

import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from glob import glob
from itertools import chain
from pathlib import Path
from typing import Any

from .model import CANT_OPEN, Unreadable
from .syntax.compression import unpacked_stream
from .syntax.decoding import joined, text_blocks

STDIN = "-"
SUFFIXES = (".jsonl", ".ndjson", ".json", ".txt", ".csv", ".tsv", ".xlsx", ".xml")
_LEFT_BY_SYSTEMS = re.compile(
    r"(\.|~\$).*|.*(~|\.(meta|md|lock)|:Zone\.Identifier)|Thumbs\.db|desktop\.ini|__MACOSX|Icon\r",
    re.I | re.S,
)
"""Hidden files, and what macOS, Windows, editors, Office and Unity put in a folder."""


@dataclass(frozen=True)
class Source:
    path: str
    in_folder: bool = False

    @property
    def name(self) -> str:
        """The path as ids and messages have it, with the same slashes on every system."""
        if self.path == STDIN:
            return "stdin"
        return os.fsencode(self.path).decode(errors="replace").replace(os.sep, "/")

    @property
    def suffix(self) -> str:
        return _suffix(Path(self.path))

    @property
    def can_be_opened(self) -> bool:
        return self.path == STDIN or os.access(self.path, os.R_OK)

    @contextmanager
    def opened(self) -> Iterator[io.BufferedReader]:
        """Its bytes, unpacked if they are compressed. A fault while reading is `Unreadable`."""
        try:
            with ExitStack() as stack:
                stream: Any
                if self.path != STDIN:
                    stream = stack.enter_context(Path(self.path).open("rb"))
                elif sys.stdin:
                    stream = stack.enter_context(open(sys.stdin.fileno(), "rb", closefd=False))
                else:
                    stream = io.BytesIO()
                yield unpacked_stream(stream)
        except (EOFError, zlib.error) as error:
            raise Unreadable(f"the compressed file is damaged or cut short ({error})") from None
        except OSError as error:
            raise Unreadable(f"{CANT_OPEN} {error.strerror or error}") from None

    def whole_text(self, limit: int) -> str:
        with self.opened() as stream:
            return joined(text_blocks(stream), limit, "such a file")

    def is_file(self, other: Path) -> bool:
        try:
            mine = os.fstat(0) if self.path == STDIN else Path(self.path).stat()
            return other.is_file() and os.path.samestat(mine, other.stat())
        except OSError:
            return False


def _suffix(path: Path) -> str:
    """That of what is inside, for a compressed file."""
    return (Path(path.stem) if path.suffix.lower() in (".gz", ".bz2") else path).suffix.lower()


def find_sources(paths: Iterable[str], skipped: Callable[[str, str], None]) -> list[Source]:
    """The files to read. A folder's come in sorted order; `skipped` hears of each that doesn't."""
    found: list[Source] = []
    for path in chain.from_iterable(map(_matches, paths)):
        if path != STDIN and os.path.isdir(path):  # noqa: PTH112  (Path.is_dir can raise)
            found += _in_folder(Path(path), skipped, ())
        else:
            found.append(Source(path))
    return found


def _matches(path: str) -> list[str]:
    """Expand wildcards and a leading ~, which Windows' shells leave to the program."""
    path = path if os.path.lexists(path) else os.path.expanduser(path)  # noqa: PTH111
    is_pattern = bool(set(path) & set("*?")) and not os.path.lexists(path)
    return (sorted(glob(path.replace("[", "[[]"))) if is_pattern else []) or [path]  # noqa: PTH207


def _in_folder(
    folder: Path, skipped: Callable[[str, str], None], above: tuple[Path, ...]
) -> Iterator[Source]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield Source(str(folder))  # reading it reports the error as a record of its own
        return
    above = (*above, folder.resolve())
    for entry in entries:
        path = Path(entry.path)
        if _LEFT_BY_SYSTEMS.fullmatch(entry.name):
            continue
        if os.path.isdir(path):  # noqa: PTH112
            if path.resolve() in above:
                skipped(str(path), "it links to a folder that is being read")
            else:
                yield from _in_folder(path, skipped, above)
        elif _suffix(path) not in SUFFIXES:
            skipped(str(path), f"in a folder, only {', '.join(SUFFIXES)} files are read")
        elif os.path.exists(path) and not entry.is_file():  # noqa: PTH110
            skipped(str(path), "it is not a regular file")
        else:
            yield Source(str(path), in_folder=True)
