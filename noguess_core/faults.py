"""A fault: one reason why a board or a deal may not ship."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Generic, TypeVar

from msgspec import Struct

Kind = TypeVar("Kind", bound=StrEnum, covariant=True)


class Fault(Struct, Generic[Kind], frozen=True):
    """One reason why a puzzle may not ship, as data and as a sentence."""

    kind: Kind
    sentence: str
    found: object = None
    """What the puzzle has, such as its tier."""
    wanted: object = None
    """What the gate asks for, such as a tier or a band."""
    squares: tuple[tuple[int, int], ...] = ()
    """The squares to look at."""


def reason_for(faults: Sequence[Fault[StrEnum]]) -> str | None:
    """Join the faults' sentences into one. Returns None if there is no fault."""
    return "; ".join([fault.sentence for fault in faults]) if faults else None


class Judgement(Generic[Kind]):
    """What follows from a puzzle's `faults`, for the gate of either game."""

    __slots__ = ()
    faults: tuple[Fault[Kind], ...]

    @property
    def ok(self) -> bool:
        """Whether the puzzle has no fault, and so may ship."""
        return not self.faults

    @property
    def reason(self) -> str | None:
        """The sentences of all its faults."""
        return reason_for(self.faults)

    @property
    def kinds(self) -> tuple[Kind, ...]:
        """The kind of each fault."""
        return tuple(fault.kind for fault in self.faults)
