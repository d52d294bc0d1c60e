"""All that is told of one record, in a form that the viewer draws and that prints as text."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from msgspec import Struct

from ..text import plain
from .results import Invalid

Square = tuple[int, int]
Mark = tuple[int, int, int]
Label = tuple[int, int, str]
"""A square, and the text that it shows."""


class Frame(Struct, frozen=True, omit_defaults=True, gc=False):
    """One drawing of the puzzle, with its words."""

    text: str
    label: str = ""
    technique: str = ""
    lines: Sequence[str] = ()
    lit: Sequence[Square] = ()
    """The squares that the text rests on."""
    marked: Sequence[Square] = ()
    place: Sequence[Mark] = ()
    """Numbers that are written here, and stay in the view's later frames."""
    shown: Sequence[Label] = ()
    rows: Sequence[str] | None = None
    """The givens of a board, or the numbers of a deal, if they aren't the record's."""


class View(Struct, frozen=True, omit_defaults=True):
    """One frame, or several to step through."""

    name: str
    frames: Sequence[Frame]
    note: str = ""
    moves: Sequence[str] = ()


class RoundRow(Struct, frozen=True, omit_defaults=True, gc=False):
    number: str
    needs: str
    empty: int
    weight: int
    writes: Sequence[Mark]
    is_dear: bool = False
    example: Frame | None = None


class Account(Struct, frozen=True, omit_defaults=True, kw_only=True):
    address: str
    name: str
    game: str
    level: int | None = None
    faults: Sequence[str] = ()
    facts: Sequence[tuple[str, str]] = ()
    why: Sequence[str] = ()
    """What makes it as hard as it is."""
    caveat: str = ""
    rows: Sequence[str] = ()
    columns: int = 0
    mats: Sequence[tuple[Square, Square]] = ()
    """Each by its first and last square."""
    views: Sequence[View] = ()
    rounds: Sequence[RoundRow] = ()
    command: str = ""
    """For a record whose views are left out of a page: the command that draws them."""


def address_of(record_id: object, copy: int = 1) -> str:
    """Return what follows the # in a link to a record. `copy` counts those that share an id."""
    address = f"record={quote(str(record_id), safe='', errors='replace')}"
    return address if copy == 1 else f"{address}&n={copy}"


def as_sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def invalid_account(result: Invalid, game: str = "") -> Account:
    return Account(
        address=address_of(result.id),
        name=plain(result.id),
        game=game,
        level=result.level,
        faults=[f"It can't be read: {plain(result.reason)}"],
    )


def account_lines(account: Account) -> Iterator[str]:
    """Yield an account's faults, figures and rounds. Each game prints its own views."""
    yield from (f"Fails: {fault}" for fault in account.faults)
    yield from (f"{name}: {value}" for name, value in account.facts)
    yield from account.why
    if account.rounds:
        yield f"{'round':>7}  empty  weight   cost  writes  needs"
    for row in account.rounds:
        figures = f"{row.empty:5}  {row.weight:6}  {row.empty * row.weight:5}  {len(row.writes):6}"
        mark = "  <- sticking point" if row.is_dear else ""
        yield f"{row.number:>7}  {figures}  {row.needs}{mark}"
    if account.caveat:
        yield account.caveat
