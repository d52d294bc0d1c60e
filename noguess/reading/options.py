"""The values of --columns, --marks and --encoding. Each raises a ValueError that shows the form."""

import io
from collections.abc import Iterable, Iterator

from .names import NAMES, OUTCOME_KEYS, SQUARE_KEYS, squeezed
from .values.cells import cell_text

_KEYS = {squeezed(name): key for key, names in NAMES.items() for name in names}
_KEYS |= {key: key for key in (*SQUARE_KEYS, *OUTCOME_KEYS)}


def _parts(values: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    for value in values:
        for part in value.split(","):
            key, equals, name = part.partition("=")
            yield key.strip(), equals, name.strip()


def columns(values: Iterable[str]) -> tuple[int | None, dict[str, str], frozenset[str]]:
    """Return a width, our keys with the file's names for them, and the names of the user's own."""
    said, own = dict[str, str](), set[str]()
    for word, equals, name in _parts(values):
        key = _KEYS.get(squeezed(word))
        if word.isdecimal() and not equals:
            key, name = "", word
        elif word == "own" and name:
            own.add(squeezed(name))
            continue
        elif key is None or not equals:
            keys = ", ".join([*NAMES, *SQUARE_KEYS, *OUTCOME_KEYS])
            raise ValueError(f"expected a width, own=NAME, or KEY=NAME,... with keys from {keys}")
        if said.setdefault(key, name) != name:
            raise ValueError(f"{key or 'the width'} is given as both {said[key]!r} and {name!r}")
    width = said.pop("", None)
    return None if width is None else int(width), said, frozenset(own)


def encoding(name: str | None) -> str | None:
    try:
        io.TextIOWrapper(io.BytesIO(), name or "utf-8")
    except (LookupError, ValueError):
        raise ValueError(f"expected a name such as cp1251 or shift_jis, not {name!r}") from None
    return name


def marks(values: Iterable[str]) -> tuple[frozenset[str], frozenset[str]]:
    """Those for a cleared square, and those for no square."""
    named: dict[str, set[str]] = {"cleared": set(), "absent": set()}
    for word, equals, name in _parts(values):
        mark = "" if name.lower() == "null" else cell_text(name, "a mark")
        if word.lower() not in named or not equals or mark in set("123456789"):
            raise ValueError(
                "expected cleared=MARK,absent=MARK, where a mark is no digit from 1 to 9"
            )
        named[word.lower()].add(mark)
    if both := named["cleared"] & named["absent"]:
        raise ValueError(f"{min(both)!r} can't mark both a cleared square and no square")
    return frozenset(named["cleared"]), frozenset(named["absent"])
