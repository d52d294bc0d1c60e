"""The rows of a game's log, from CSV, JSON lines or a JSON array, under the log's own key names."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tatami_logic import Outcome

from .. import limits
from ..errors import UserError
from .cells import shown
from .layouts.json_syntax import decode
from .layouts.table import Header, RowList, csv_table, first_row, is_note, row_fault, unguarded
from .model import Fields, Unreadable
from .names import squeezed
from .sources import Source, joined, text_lines

Entry = TypeVar("Entry")
_BAD_ROWS_NAMED = 10
PLAYER_NAMES = (
    "player playerid user userid uid username device deviceid session sessionid run runid"
)
_WORDS = {
    Outcome.FINISHED: "finished finish solved solve won win complete completed cleared clear "
    "success done passed pass ok",
    Outcome.TIMEOUT: "timeout timedout timeup timesup outoftime expired lost lose loss failed fail "
    "gameover",
    Outcome.QUIT: "quit abandoned abandon gaveup giveup aborted abort exit exited left resigned "
    "skipped skip cancelled canceled",
}
ENDINGS = {word: outcome for outcome, words in _WORDS.items() for word in words.split()}
_NOBODY = {"null", "none", "nil", "undefined", "nan", "n/a", "-", "anonymous", "guest", "unknown"}
_TRUTHS = dict.fromkeys(("true", "yes", "y", "1", "t"), True)
_TRUTHS |= dict.fromkeys(("false", "no", "n", "0", "f"), False)


class LogRow(NamedTuple):
    place: str
    fields: Fields
    """Under our keys. An empty cell is None."""
    spelt: Mapping[str, str]
    """Our key → the log's name for it."""


@dataclass(frozen=True)
class LogForm:
    names: Mapping[str, str]
    """Each key, and the names that logs give it, the best first."""
    needs: tuple[str, ...]
    """Keys that every row has; `a|b` if either will do."""
    chosen: tuple[str, ...] = ()
    """Keys that the user has named."""

    def renamed(self, choices: Iterable[str]) -> "LogForm":
        """With the user's KEY=NAME,... in place of the usual names."""
        names, chosen = dict(self.names), []
        for part in chain.from_iterable(each.split(",") for each in choices):
            key, _, name = map(str.strip, part.partition("="))
            if key not in names or not squeezed(name):
                raise ValueError(f"expected KEY=NAME,... with keys from {', '.join(names)}")
            names[key] = squeezed(name)
            chosen.append(key)
        return LogForm(names, self.needs, tuple(chosen))

    def spelling(self, keys: Iterable[str]) -> dict[str, str]:
        found = {squeezed(key): key for key in reversed(list(keys))}
        spelt = {}
        for key in dict.fromkeys([*self.chosen, *self.names]):
            if name := next((each for each in self.names[key].split() if each in found), None):
                spelt[key] = found.pop(name)
        return spelt

    def lacks(self, spelt: Mapping[str, str]) -> str | None:
        missing = (
            each for each in (*self.needs, *self.chosen) if not spelt.keys() & each.split("|")
        )
        return next((each.replace("|", " or ") for each in missing), None)


def read_log(
    path: Path, form: LogForm, read: Callable[[LogRow], Entry], warn: Callable[[str], None]
) -> Iterator[Entry]:
    """A row that is broken, or that `read` refuses with a ValueError, is named and skipped."""
    source, bad = Source(str(path)), 0
    spelling = cache(lambda keys: (spelt := form.spelling(keys), form.lacks(spelt)))
    try:
        for line, members in _members(source, form):
            place = f"{source.name}:{line}"
            try:
                if isinstance(members, str):
                    raise ValueError(members)
                spelt, lacking = spelling(tuple(members))
                if lacking:
                    raise ValueError(_lacking(lacking, members))
                yield read(LogRow(place, {key: members[own] for key, own in spelt.items()}, spelt))
            except ValueError as error:
                if (bad := bad + 1) <= _BAD_ROWS_NAMED:
                    warn(f"{place}: {error}; the row is skipped")
    except Unreadable as error:
        raise UserError(f"{path}: {error}") from None
    if bad > _BAD_ROWS_NAMED:
        warn(f"{path}: {bad:,} rows in all are skipped")


def _lacking(key: str, found: Iterable[str]) -> str:
    names = ", ".join(name[:30] for name in list(found)[:12]) or "nothing"
    return f"expected {key}, but found {names}; --log-columns KEY=NAME names a column"


def _members(source: Source, form: LogForm) -> Iterator[tuple[int, Fields | str]]:
    """Each row's members, or what is wrong with it. In an array, rows are counted, not lines."""
    with source.opened() as stream:
        lines, head = text_lines(stream), []
        for line in lines:
            head.append(line)
            if line.strip():
                break
        start, everything = "".join(head).lstrip(), chain(head, lines)
        if start.startswith("{"):
            yield from (
                (at, _decoded(line)) for at, line in enumerate(everything, 1) if line.strip()
            )
            return
        text = joined(everything, limits.WHOLE_FILE, "a table or a JSON array")
    if re.match(r"\s*\[\s*[{\]]", text):
        try:
            yield from enumerate(map(_object, decode(text)), 1)
        except (ValueError, RecursionError) as error:
            raise Unreadable(f"not valid JSON: {error}") from None
    else:
        yield from _table(text, form)


def _decoded(line: str) -> Fields | str:
    try:
        return _object(decode(line))
    except (ValueError, RecursionError) as error:
        return f"not valid JSON: {error}"


def _object(value: Any) -> Fields | str:
    return value if isinstance(value, dict) else f"expected a JSON object, not {shown(value)}"


def _table(text: str, form: LogForm) -> Iterator[tuple[int, Fields | str]]:
    def find(head: RowList) -> Header | None:
        for line, cells in head:
            if not form.lacks(spelt := form.spelling(cells)):
                keys = {name: key for key, name in spelt.items()}
                return Header(line, cells, list(map(keys.get, cells)))
        return None

    if (found := csv_table(text, find)) is None:
        cells = first_row(text)
        raise Unreadable(_lacking(form.lacks(form.spelling(cells)) or "a header", cells))
    header, rows = found
    for line, cells in rows:
        if line > header.line and any(cells) and cells != header.cells and not is_note(cells):
            values = chain((unguarded(cell) or None for cell in cells), [None] * len(header.cells))
            yield line, row_fault(header, cells) or dict(zip(header.cells, values, strict=False))


def truth(value: Any) -> bool | None:
    return value if isinstance(value, bool) else _TRUTHS.get(str(value).lower().removesuffix(".0"))


def name_in(row: LogRow, key: str) -> str | None:
    value = row.fields.get(key)
    if isinstance(value, list | dict):
        raise ValueError(f"{key}: expected a text or a number, not {shown(value)}")
    return None if value in (None, "") else str(value)


def player_in(row: LogRow) -> str | None:
    name = name_in(row, "player")
    return None if name is None or name.lower() in _NOBODY else name
