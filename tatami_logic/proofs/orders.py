"""The order in which to hint at a board's squares."""

from collections.abc import Iterable
from itertools import islice

from ..model.board import Board, packed
from ..model.terms import DEFAULT_BUDGET, Square, allowed_bits, switched_off
from ..verdicts.checking import Check, check_many
from ..verdicts.gate import Gate


def hint_orders(
    boards: Iterable[Board],
    *,
    without: Iterable[str] = (),
    allow: str | None = None,
    budget: int = DEFAULT_BUDGET,
) -> list[tuple[Square, ...] | None]:
    """Each board's empty squares as a proof writes them, easiest first.

    None unless it is `logic`, or `stuck` and needs no more than `allow`.
    """
    from ..compiled.ordering import writing_order

    off, gate = switched_off(without), Gate({}, allow=allow)
    checks = check_many(boards, without=off, budget=budget if allow else 0, beyond=bool(allow))
    logic = packed([check.board for check in checks if check.tier])
    written = iter(writing_order(*logic, allowed_bits(off)))

    def order(check: Check) -> tuple[Square, ...] | None:
        board = check.board
        indexes: Iterable[int] = islice(written, board.blanks)
        if gate.allows(check):
            from ..beyond.compiled.passes import stuck_writing_order

            indexes = stuck_writing_order(board.room.packed, board.cells, allowed_bits(off))
        elif not check.tier:
            return None
        return tuple(board.room.squares[index] for index in indexes)

    return list(map(order, checks))
