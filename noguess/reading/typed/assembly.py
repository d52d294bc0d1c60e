"""How blocks and titles make boards and deals. Every block goes into a record, good or invalid."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..model import Fields, GameName
from ..names import Item, Names, RawRecord, unreadable
from ..values.cells import split_cells
from .grids import Block, Cells, grids_in
from .titles import Title


class Gap(NamedTuple):
    """A blank line or a ruler."""


Part = Block | Title | Gap


def records_in(parts: Iterable[Part], names: Names) -> list[Item]:
    """Return the records that the parts make up, in the order of their lines."""
    blocks, faults = _with_titles(list(parts), names)
    reading = names.reading
    expects_boards = reading.game is GameName.TATAMI
    grids = deque(
        grid
        for block in blocks
        for grid in (
            [block]
            if reading.game is GameName.PAIRS or block.drawn_mats is not None
            else grids_in(block, expects_boards)
        )
    )
    records: list[Item] = [*faults]
    while grids:
        records += _next_records(grids, names)
    return sorted(records, key=lambda record: record.line)


def _with_titles(parts: list[Part], names: Names) -> tuple[list[Block], list[RawRecord]]:
    """Give each block what the titles over it and the settings under it say."""
    blocks: list[Block] = []
    faults = [
        unreadable(part.line, part.problem)
        for part in parts
        if isinstance(part, Title) and part.problem
    ]
    between: list[Title | Gap] = []
    for part in (*parts, None):
        if isinstance(part, Title | Gap):
            between.append(part)
            continue
        footer = _footer(between, blocks[-1], names, is_last=part is None) if blocks else []
        for title in between:
            if isinstance(title, Title) and title.fields:
                owner = blocks[-1] if title in footer else part
                if (problem := _apply(title, owner, names)) and (blocks or part):
                    faults.append(unreadable(title.line, problem))
        between = []
        if part:
            blocks.append(part)
    return blocks, faults


def _footer(below: list[Title | Gap], block: Block, names: Names, is_last: bool) -> list[Title]:
    """Return the settings that hang from a block: no other block follows them at once."""
    if is_last:
        return [part for part in below if isinstance(part, Title) and part.is_setting]
    taken = {"id", *map(names.key_of, block.fields)}
    settings = takewhile(lambda part: isinstance(part, Title) and part.is_setting, below)
    titles = [part for part in settings if isinstance(part, Title)]
    if len(titles) == len(below):
        return []
    return list(takewhile(lambda title: taken.isdisjoint(map(names.key_of, title.fields)), titles))


def _apply(title: Title, block: Block | None, names: Names) -> str | None:
    """Add what a title says to a block's fields. Returns the problem, if it can't be."""
    if block is None:
        return f"this line gives a {next(iter(title.fields))}, but no grid goes with it"
    said = {names.key_of(name): value for name, value in block.fields.items()}
    for name, value in title.fields.items():
        if (key := names.key_of(name)) not in said:
            block.fields[name] = value
        elif said[key] != value:
            return f"the {key} is given twice, as {said[key]} and as {value}; is a grid missing?"
    return None


def _next_records(grids: deque[Block], names: Names) -> Iterator[RawRecord]:
    """Take one board from the start of the grids, or else one block of deals."""
    first, game = grids.popleft(), names.reading.game
    expects_boards = game is GameName.TATAMI
    if first.drawn_mats is not None:
        yield _board(first, Block(first.line, first.drawn_mats), first, grids, names)
        return
    second = (
        grids[0]
        if grids and grids[0].drawn_mats is None and _goes_with(first, grids[0], names)
        else None
    )
    is_mats = game is not GameName.PAIRS and first.is_mats(expects_boards)
    if (
        second
        and game is not GameName.PAIRS
        and _are_a_board(first, second, is_mats, expects_boards, names)
    ):
        grids.popleft()
        mats, givens = (first, second) if is_mats else (second, first)
        yield _board(first, mats, givens, grids, names)
    elif is_mats and not names.reading.needs_givens:
        yield names.raw(first.line, first.fields | {"mats": first.rows}, first.around)
    elif expects_boards or (is_mats and not _has_only_digits(first)):
        has, lacks = ("mats", "givens") if is_mats else ("numbers", "mats")
        problem = f"this grid of {has} has no grid of {lacks} above, below or beside it"
        yield _with_problem(names.raw(first.line, first.fields), first.problem or problem)
    else:
        yield from _deals(first, second, names)


def _are_a_board(
    first: Block, second: Block, is_mats: bool, expects_boards: bool, names: Names
) -> bool:
    if is_mats and not names.reading.needs_givens:
        return not second.is_mats(expects_boards)
    return is_mats or second.is_mats(expects_boards)


def _has_only_digits(grid: Block) -> bool:
    return all(cell in "123456789" for row in grid.rows for cell in row)


def _goes_with(first: Block, other: Block, names: Names) -> bool:
    """Return whether a later grid may be of the same record, as it has no other id or level."""
    if other.around is not first.around and other.around != first.around:
        return False
    ours, theirs = (
        {names.key_of(name): value for name, value in grid.fields.items()}
        for grid in (first, other)
    )
    return all(theirs.get(key) in (None, ours.get(key)) for key in ("id", "level"))


def _board(first: Block, mats: Block, givens: Block, rest: deque[Block], names: Names) -> RawRecord:
    members: Fields = {"mats": mats.rows, "givens": _as_typed(givens, mats)}
    used = [mats, givens]
    if rest and _is_solution(rest, first, mats, givens, names):
        used.append(rest.popleft())
        members["solution"] = used[-1].rows
    problems = [grid.problem for grid in used]
    for grid in used:
        for name, value in grid.fields.items():
            if members.setdefault(name, value) != value:
                problems.append(f"the board's {name} is given twice")
    return _with_problem(
        names.raw(first.line, members, first.around), next(filter(None, problems), None)
    )


def _as_typed(givens: Block, mats: Block) -> Cells | list[str]:
    """A space is a blank square only in a row that is just as wide as the board."""
    fits = all(len(row) == mats.shape[1] for row in givens.rows)
    return givens.rows if fits else givens.typed or givens.rows


def _is_solution(
    rest: deque[Block], first: Block, mats: Block, givens: Block, names: Names
) -> bool:
    grid = rest[0]
    if givens.is_full or not (
        grid.is_full and grid.shape == mats.shape and _goes_with(first, grid, names)
    ):
        return False
    if grid.drawn_mats is not None:
        return grid.drawn_mats == first.drawn_mats
    opens_next_board = (
        first is givens and first.drawn_mats is None and len(rest) > 1 and rest[1].is_room
    )
    return not (grid.is_mats(True) or opens_next_board)


def _deals(block: Block, following: Block | None, names: Names) -> Iterator[RawRecord]:
    reading, rows = names.reading, block.typed or block.rows
    lengths = list(map(len, block.rows))
    is_one_line = len(lengths) == 1 and lengths[0] > reading.rules.columns
    states_width = "width" in map(names.key_of, block.fields)
    if is_one_line or (min(lengths) >= reading.shortest_whole_deal and not states_width):
        for line, row in enumerate(rows, block.line):
            yield names.raw(line, block.fields | {"rows": row}, block.around)
        return
    problem = block.problem
    if (
        lengths == [reading.rules.columns]
        and following
        and len(following.rows) == 1
        and not following.fields
    ):
        problem = (
            "a blank line ends a deal, but this one has just one row. If the rows are of one "
            "deal, take the blank lines out; if not, give each deal an id"
        )
    members = block.fields | {
        "rows": [split_cells(row) for row in block.typed] if block.typed else rows
    }
    yield _with_problem(names.raw(block.line, members, block.around), problem)


def _with_problem(raw: RawRecord, problem: str | None) -> RawRecord:
    raw.problem = problem
    return raw
