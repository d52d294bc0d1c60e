"""The failing boards, sorted by what is wrong with them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from tatami_logic import Beyond, FaultKind

from .graded import Graded

DRAWN = 40


class Failure(NamedTuple):
    name: object
    """Its id, with its level if another board has that id."""
    beyond: Beyond | None
    anchor: str | None
    """Where it is drawn."""


class Failures(NamedTuple):
    by_fault: Mapping[FaultKind, Sequence[Failure]]
    """A board with two faults is under both."""
    drawn: Mapping[str, Graded]
    """By anchor."""


def failures(boards: Sequence[Graded]) -> Failures:
    failing = [board for board in boards if not board.checked.ok]
    places: dict[FaultKind, list[int]] = {kind: [] for kind in FaultKind}
    for index, board in enumerate(failing):
        for kind in board.ruling.kinds:
            places[kind].append(index)
    in_turn = chain.from_iterable(zip_longest(*places.values()))  # so that no fault is crowded out
    chosen = islice(dict.fromkeys(index for index in in_turn if index is not None), DRAWN)
    anchors = {index: f"tatami-failing-{n}" for n, index in enumerate(sorted(chosen), 1)}
    uses = Counter(board.record.id for board in boards) if failing else {}

    def failure(index: int) -> Failure:
        record = failing[index].record
        name = name_among(record.id, record.level, uses)
        return Failure(name, failing[index].ruling.check.beyond, anchors.get(index))

    return Failures(
        {fault: list(map(failure, indices)) for fault, indices in places.items() if indices},
        {anchor: failing[index] for index, anchor in anchors.items()},
    )


def name_among(record_id: str | int, level: int | None, uses: Mapping[str | int, int]) -> object:
    return (
        f"{record_id} (level {level})" if uses[record_id] > 1 and level is not None else record_id
    )
