"""What the two games' packs share: a module's bits and helpers, and the JSON form."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from msgspec.json import encode

from .keys import Result

FORMAT_VERSION = 1
ALPHABET = f"{ascii_uppercase}{ascii_lowercase}{digits}-_"
_CHARACTER_BITS = 6


def code_of(fields: Iterable[tuple[int, int]]) -> str:
    """Values, each with its number of bits, as a module's `reader` takes them."""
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


def json_text(key: str, records: Sequence[Result]) -> str:
    lines = ",\n".join(encode(record).decode() for record in records)
    return f'{{"format_version":{FORMAT_VERSION},"{key}":[\n{lines}\n]}}\n'
