"""What the two games' packs share: a module's bits and helpers, and the JSON form."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any, NamedTuple

from msgspec.json import decode, encode

from ..errors import UserError
from .keys import Result
from .sink import FileSink, Sink

FORMAT_VERSION = 1
ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"
_CHARACTER_BITS = 6
_DECLARATIONS = {".mjs": ".d.mts", ".js": ".d.ts"}
_OUR_MARK = b"// Made by noguess"
_UNMARKED_TYPES = ("ee42dc1a045de8b4", "8784830ca87d08ff", "76ed956e797f2afe")
"""The checksums of the files of types that version 0.1.0 wrote, which have no such mark."""


class PackFormat(StrEnum):
    MODULE = "module"
    JSON = "json"

    @classmethod
    def of(cls, out: Path | None, given: str | None) -> "PackFormat":
        """Return the format that is given, or else the one that the file's name stands for."""
        if given:
            return cls(given)
        return cls.JSON if out and out.suffix.lower() == ".json" else cls.MODULE


def code_of(fields: Iterable[tuple[int, int]]) -> str:
    """Return values, each with its number of bits, as a text for a module's `reader`."""
    bits = "".join(f"{value:0{width}b}" for value, width in fields)
    starts = range(0, len(bits), _CHARACTER_BITS)
    sixes = (bits[start : start + _CHARACTER_BITS].ljust(_CHARACTER_BITS, "0") for start in starts)
    return "".join(ALPHABET[int(six, 2)] for six in sixes)


def filled_module(template: Path, by_level: Mapping[int | None, Any]) -> str:
    in_order = sorted(by_level.items(), key=lambda level: (level[0] is None, level[0]))
    levels = "".join(f"  {encode(level).decode()},\n" for level in in_order)
    shared = (Path(__file__).parent / "pack_files" / "shared.mjs").read_text("utf-8")
    module = template.read_text("utf-8").replace("/* shared */\n", shared)
    return module.replace("/* levels */", f"[\n{levels}]")


def json_records(puzzles: Sequence[Result]) -> list[dict[str, Any]]:
    """Return the puzzles as a JSON pack has them. Unity's JsonUtility can't load a null."""
    records = decode(encode(puzzles))
    return [
        {key: value for key, value in record.items() if value is not None} for record in records
    ]


class Packer(NamedTuple):
    """How one game's puzzles are written."""

    key: str
    """What they are listed under in JSON."""
    module_text: Callable[[Sequence[Any]], str]
    declarations: Path

    def types_file(self, out: Path | None, form: PackFormat) -> Path | None:
        """Return where a module's types go. Raises a UserError if someone else's file is there."""
        if not (out and form is PackFormat.MODULE and out.suffix.lower() in _DECLARATIONS):
            return None
        path = out.with_suffix(_DECLARATIONS[out.suffix.lower()])
        if path.is_file() and not _is_ours(path.read_bytes()):
            raise UserError(
                f"the pack's types would overwrite {path}, which noguess didn't write; "
                "move it, or choose another --out"
            )
        return path

    def write(
        self, sink: Sink, form: PackFormat, types_file: Path | None, puzzles: Sequence[Result]
    ) -> int:
        """Write a pack, and return its size in bytes."""
        text = self.module_text(puzzles) if form is PackFormat.MODULE else self._json(puzzles)
        sink.write(text)
        if types_file:
            with FileSink(types_file) as types:
                types.write(self.declarations.read_text("utf-8"))
        return len(text.encode())

    def _json(self, puzzles: Sequence[Result]) -> str:
        lines = ",\n".join(encode(record).decode() for record in json_records(puzzles))
        return f'{{"format_version":{FORMAT_VERSION},"{self.key}":[\n{lines}\n]}}\n'


def _is_ours(types: bytes) -> bool:
    types = types.replace(b"\r\n", b"\n")  # as git may check it out
    return types.startswith(_OUR_MARK) or sha256(types).hexdigest()[:16] in _UNMARKED_TYPES
