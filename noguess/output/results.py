"""What all results share."""

from typing import Annotated

from msgspec import UNSET, UnsetType

from pairs_logic import Estimate, Position
from pairs_logic.game.rules import STANDARD
from tatami_logic import Verdict

from ..reading.model import Record
from .keys import Result, Rounded

AS_CHANCE = Rounded(".4g")
"""By significant digits, so that a small chance doesn't become none."""
AS_MEAN, AS_SECONDS = Rounded(".3f"), Rounded(".1f")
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


def stated_columns(position: Position) -> int | UnsetType:
    """A deal of another width says so, to be read back as that width."""
    return UNSET if position.rules.columns == STANDARD.columns else position.rules.columns


def invalid(record: Record, problem: str | None = None) -> Invalid:
    reason = problem or record.problem or ""
    return Invalid(record.id, record.level, False, Verdict.INVALID, (Verdict.INVALID,), reason)
