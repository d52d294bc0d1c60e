"""The rows of a game's log, from a table or any JSON, under the log's own key names."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tatami_logic import Outcome

from ... import limits
from ...errors import UserError
from ...messages import SharedMessages
from ..detection import text_of, whole
from ..layouts.table import Header, csv_table, first_row, is_note, row_fault, unguarded
from ..model import Fields, InputFormat, Unreadable
from ..names import squeezed
from ..sources import Source
from ..syntax.csv_rows import RowList, stripped
from ..syntax.json_text import Node, documents, numbered_lines, object_on, too_deep
from ..values.cells import shown

Entry = TypeVar("Entry")
_FAULTS_NAMED = 10
_OF_EVERY_PLAY = ("player", "level", "id")
"""What an object around the plays may say of them."""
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
    endings: Mapping[str, Outcome]

    def ending(self, word: object) -> Outcome:
        """Return the outcome that a word stands for.

        An unknown word refuses the whole log, as skipping all such plays would skew the fit.
        """
        if (outcome := self.endings.get(squeezed(str(word)))) is None:
            raise UserError(
                f"{self.place}: the outcome {shown(word)} isn't known; say if it means finished, "
                f"timeout (or lost) or quit, such as with --log-outcomes timeout={str(word)[:30]}"
            )
        return outcome


@dataclass(frozen=True)
class LogForm:
    names: Mapping[str, str]
    """Each key, and the names that logs give it, the best first."""
    needs: tuple[str, ...]
    """Keys that every row has; `a|b` if either will do."""
    chosen: tuple[str, ...] = ()
    """Keys that the user has named."""
    endings: Mapping[str, Outcome] = field(default_factory=ENDINGS.copy)

    def with_outcomes(self, choices: Iterable[str]) -> "LogForm":
        """Add the user's words for outcomes, given as KIND=WORD,..."""
        endings = dict(self.endings)
        for part in chain.from_iterable(choice.split(",") for choice in choices):
            kind, _, word = map(squeezed, part.partition("="))
            if kind not in ENDINGS or not word:
                raise ValueError(
                    "expected KIND=WORD, where KIND is finished, timeout, lost or quit"
                )
            endings[word] = ENDINGS[kind]
        return replace(self, endings=endings)

    def renamed(self, choices: Iterable[str]) -> "LogForm":
        """With the user's KEY=NAME,... in place of the usual names."""
        names, chosen = dict(self.names), []
        for part in chain.from_iterable(choice.split(",") for choice in choices):
            key, _, name = map(str.strip, part.partition("="))
            if key not in names or not squeezed(name):
                raise ValueError(f"expected KEY=NAME,... with keys from {', '.join(names)}")
            names[key] = squeezed(name)
            chosen.append(key)
        return replace(self, names=names, chosen=tuple(chosen))

    def spelling(self, keys: Iterable[str]) -> dict[str, str]:
        found = {squeezed(key): key for key in reversed(list(keys))}
        spelt = {}
        for key in dict.fromkeys([*self.chosen, *self.names]):
            if name := next((usual for usual in self.names[key].split() if usual in found), None):
                spelt[key] = found.pop(name)
        return spelt

    def lacks(self, spelt: Mapping[str, str]) -> str | None:
        missing = (
            needed for needed in (*self.needs, *self.chosen) if not spelt.keys() & needed.split("|")
        )
        return next((needed.replace("|", " or ") for needed in missing), None)


class BadRows:
    """The rows of a log that can't be used. Each cause is told once, with a count."""

    def __init__(self) -> None:
        self._causes, self._count = SharedMessages(), 0

    def add(self, place: str, cause: str) -> None:
        self._count += 1
        if cause in self._causes.counts or len(self._causes.counts) < _FAULTS_NAMED:
            self._causes.add(place, cause)

    def settle(self, may_skip: bool, say: Callable[[str], None]) -> None:
        """Name the rows, and refuse the log unless the user has said that they may be skipped."""
        for message in self._causes.messages():
            say(message)
        rows = "1 row" if self._count == 1 else f"{self._count:,} rows"
        if self._count and not may_skip:
            raise UserError(
                f"{rows} of the log can't be used; mend that, or fit the rest with --skip-bad-rows"
            )
        if self._count:
            say(f"skipped {rows} of the log, as --skip-bad-rows allows")


def read_log(
    path: Path,
    form: LogForm,
    encoding: str | None,
    read: Callable[[LogRow], Entry],
    bad_rows: BadRows,
) -> Iterator[Entry]:
    """A row that is broken, or that `read` refuses with a ValueError, goes to `bad_rows`."""
    source = Source(str(path))
    spelling = lru_cache(lambda keys: (spelt := form.spelling(keys), form.lacks(spelt)))
    try:
        for count, (line, members) in enumerate(_rows(source, form, encoding)):
            if count == limits.ROWS:
                raise Unreadable(f"over {limits.ROWS:,} rows, the limit for a log")
            place = f"{source.name}:{line}"
            try:
                if isinstance(members, str):
                    raise ValueError(members)
                spelt, lacking = spelling(tuple(members))
                if lacking:
                    raise ValueError(_lacking(lacking, members))
                fields = {key: members[spelt[key]] for key in spelt}
                yield read(LogRow(place, fields, spelt, form.endings))
            except ValueError as error:
                bad_rows.add(place, str(error))
    except Unreadable as error:
        raise UserError(f"{path}{f':{error.line}' if error.line else ''}: {error}") from None


def _lacking(key: str, found: Iterable[str]) -> str:
    names = ", ".join(name[:30] for name in list(found)[:12]) or "nothing"
    return f"expected {key}, but found {names}; --log-columns KEY=NAME names a column"


def _rows(
    source: Source, form: LogForm, encoding: str | None
) -> Iterator[tuple[int, Fields | str]]:
    """Each row's line, and its members or what is wrong with it."""
    with source.opened() as stream:
        layout, blocks = text_of(stream, source, encoding)
        if layout is InputFormat.JSON:
            yield from _in_json(whole(blocks), 1, form)
        elif layout is None:
            yield from _table(whole(blocks), form)
        else:
            for first, lines in numbered_lines(blocks):
                if first > 2 * limits.ROWS:
                    raise Unreadable(f"over {2 * limits.ROWS:,} lines, the limit for a log")
                for line, text in filter(itemgetter(1), enumerate(lines, first)):
                    members = object_on(text)
                    try:
                        yield from (
                            [(line, members)]
                            if members and text.count("{") == 1
                            else _in_json(text, line, form)
                        )
                    except Unreadable as error:
                        yield line, str(error)


def _in_json(text: str, first_line: int, form: LogForm) -> Iterator[tuple[int, Fields | str]]:
    for node in documents(text, first_line):
        yield from _plays(node, form, {}, 0)


def _plays(
    node: Node, form: LogForm, shared: Fields, depth: int
) -> Iterator[tuple[int, Fields | str]]:
    """An object that isn't a play may have arrays of them, at any depth."""
    if depth > limits.NESTING:
        raise too_deep(node.line)
    if node.is_array:
        for item in node.items():
            yield from _plays(item, form, shared, depth + 1)
        return
    if not node.is_object:
        yield node.line, f"expected a JSON object, not {shown(node.value())}"
        return
    members = node.members()
    spelt = form.spelling(members)
    around = {key: shared[key] for key in shared if key not in spelt}
    holders = [
        inner
        for inner in members.values()
        if (inner.is_array or inner.is_object) and inner.contains(b"{")
    ]
    if not (holders and form.lacks(spelt)):
        yield node.line, dict(around.values()) | node.value()
        return
    for key in _OF_EVERY_PLAY:
        if key in spelt and not (members[spelt[key]].is_array or members[spelt[key]].is_object):
            around[key] = spelt[key], members[spelt[key]].value()
    for holder in holders:
        yield from _plays(holder, form, around, depth + 1)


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
    for line, cells in stripped(rows):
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


def id_in(row: LogRow, known: Container[str]) -> str | None:
    """A program that keeps numbers as floats writes the id 3 as 3.0, in the log or the records."""
    if (name := name_in(row, "id")) is None or name in known:
        return name
    other = name.removesuffix(".0") if name.endswith(".0") else f"{name}.0"
    return other if other in known and re.fullmatch(r"-?[0-9]+(\.0)?", name) else name


def player_in(row: LogRow) -> str | None:
    name = name_in(row, "player")
    return None if name is None or name.lower() in _NOBODY else name
