"""What a text or a sheet is made of, and which grid each heading belongs to."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..fields.names import SIZE_KEYS, key_of
from ..model import Fields, Item, Notice, RawRecord
from .blocks import Block
from .headings import Heading, is_setting, role_in

_ONLY_ONCE = ("id", "solution", "entries", "moves")
"""A second of these with no grid between would lose the first."""


class Gap(NamedTuple):
    """A blank line or a ruler."""


class SizeLine(NamedTuple):
    line: int
    sides: tuple[int, int]
    mat_length: str | None


Part = Block | Heading | SizeLine | Gap | Item


def with_headings(parts: Iterable[Part]) -> Iterator[Block | Item]:
    """Each block with what the lines around it say, and a fault for what goes with none."""
    last: Block | None = None
    between: list[Heading | SizeLine | Gap] = []
    for part in (*parts, None):
        if isinstance(part, RawRecord | Notice):
            yield part
        elif isinstance(part, Heading | SizeLine | Gap):
            between.append(part)
        else:
            if last:
                between = _without_footer(last, between, is_last=part is None)
                yield last
            yield from _apply(between, part)
            last, between = part, []


def _without_footer(
    block: Block, below: list[Heading | SizeLine | Gap], is_last: bool
) -> list[Heading | SizeLine | Gap]:
    """Settings belong to the grid above if they hang from it, or if no other follows."""
    headings = [*takewhile(lambda part: isinstance(part, Heading), below)]
    hangs = below[len(headings) : len(headings) + 1] == [Gap()]
    # The counts of a deal hang from it too if the next title follows at once.
    counts = [*takewhile(lambda part: isinstance(part, Heading) and _is_count(part), below)]
    is_titled = any(isinstance(part, Heading) and not is_setting(part.text) for part in headings)
    near = len(below if is_last else headings if hangs else counts if is_titled else ())
    rest = []
    for index, part in enumerate(below):
        is_footer = index < near and isinstance(part, Heading) and is_setting(part.text)
        if isinstance(part, Heading) and is_footer and part.fields.keys().isdisjoint(block.fields):
            block.fields = block.fields | part.fields
        else:
            rest.append(part)
    return rest


def _is_count(heading: Heading) -> bool:
    return is_setting(heading.text) and heading.fields.keys() <= {
        "adds_left",
        "hints_left",
        "moves",
    }


def _apply(above: list[Heading | SizeLine | Gap], block: Block | None) -> Iterator[Item]:
    fields: Fields = {}
    size_line, role, size_in_title = None, None, None
    for part in above:
        if isinstance(part, SizeLine):
            if size_line:
                yield _no_grid(size_line.line, "size line")
            size_line = part
        elif isinstance(part, Heading):
            yield from part.leftovers()
            said = part.fields
            if lost := [key for key in _ONLY_ONCE if key in said and (key in fields or not block)]:
                yield _no_grid(
                    part.line,
                    lost[0] if not block else f"line repeats the {lost[0]}, so the one before",
                )
            yield from said_twice(part.line, fields, said)
            fields |= said
            role, size_in_title = role_in(part.text) or role, part.size or size_in_title
    if block is None:
        yield from [_no_grid(size_line.line, "size line")] if size_line else ()
        return
    if size_line:
        block.size = size_line.sides
        fields |= {"mat_length": size_line.mat_length} if size_line.mat_length else {}
    block.fields, block.role, block.size_in_title = (
        fields | block.fields,
        role or block.role,
        size_in_title,
    )


def said_twice(line: int, before: Fields, said: Fields) -> Iterator[RawRecord]:
    for key, value in said.items():
        if key_of(key) in SIZE_KEYS and before.get(key, value) != value:
            yield RawRecord(line, {}, f"the {key} is given twice, as {before[key]} and as {value}")


def _no_grid(line: int, what: str) -> RawRecord:
    return RawRecord(line, {}, f"this {what} has no grid that goes with it")
