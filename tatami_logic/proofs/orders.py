"""The order in which to hint at a board's squares."""

from collections.abc import Iterable
from itertools import islice

from noguess_core.arguments import require

from ..model.board import Board, packed
from ..model.terms import Square, allowed_bits, switched_off
from ..verdicts.checking import check_many


def hint_orders(
    boards: Iterable[Board], *, without: Iterable[str] = ()
) -> list[tuple[Square, ...] | None]:
    """Each `logic` board's empty squares as a proof writes them, easiest first; None for others."""
    from ..compiled.ordering import writing_order

    off = switched_off(without)
    checks = check_many(require.items("boards", boards, "boards"), without=off, budget=0)
    logic = packed([check.board for check in checks if check.tier])
    written = iter(writing_order(*logic, allowed_bits(off)))

    def order(board: Board) -> tuple[Square, ...]:
        return tuple(board.room.squares[index] for index in islice(written, board.blanks))

    return [order(check.board) if check.tier else None for check in checks]
