"""The failing boards, sorted by what is wrong with them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tatami_logic import Beyond, FaultKind

from ..writing.finding import NAMED
from .graded import Graded
from .listing import Links


class Failure(NamedTuple):
    name: object
    beyond: Beyond | None
    address: str | None
    """Only the first few of a kind, which a finding names, have one."""


def failures(boards: Sequence[Graded], links: Links) -> Mapping[FaultKind, Sequence[Failure]]:
    """A board with two faults is under both."""
    by_fault: dict[FaultKind, list[Failure]] = {kind: [] for kind in FaultKind}
    for record, ruling, *_ in boards:
        for kind in ruling.kinds:
            address = links.to(record).address if len(by_fault[kind]) < NAMED else None
            by_fault[kind].append(Failure(links.name(record), ruling.check.beyond, address))
    return {kind: found for kind, found in by_fault.items() if found}
