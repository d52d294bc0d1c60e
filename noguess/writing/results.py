"""What all results share."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from pairs_logic import Estimate, Position
from pairs_logic.game.rules import STANDARD
from tatami_logic import Verdict

from ..reading.model import Record
from ..text import plain
from .keys import Result, rounded

AS_CHANCE = rounded(".4g")
"""By significant digits, so that a small chance doesn't become none."""
AS_MEAN, AS_SECONDS = rounded(".3f"), rounded(".1f")
Chance = Annotated[Estimate, AS_CHANCE]
Mean = Annotated[Estimate, AS_MEAN]


class RecordResult(Result, frozen=True):
    id: str | int
    level: int | None


class Invalid(RecordResult, frozen=True):
    ok: bool
    verdict: Verdict
    faults: tuple[Verdict]
    reason: str


class Repeat(Struct, frozen=True):
    """A record, and the earlier one that it repeats."""

    id: object
    of: object


def as_chance(chance: float) -> float:
    """Round a chance as `AS_CHANCE` does on output."""
    return float(f"{chance:.4g}")


def stated_columns(position: Position) -> int | UnsetType:
    """A deal of another width says so, to be read back as that width."""
    return UNSET if position.rules.columns == STANDARD.columns else position.rules.columns


def invalid(record: Record, problem: str | None = None) -> Invalid:
    reason = problem or record.problem or ""
    return Invalid(record.id, record.level, False, Verdict.INVALID, (Verdict.INVALID,), reason)


def heading(record: Record) -> str:
    """Return a record's id, with its level."""
    level = "" if record.level is None else f" (level {record.level})"
    return plain(f"{record.id}{level}")
