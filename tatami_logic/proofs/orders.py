"""The order in which to hint at a board's squares."""

from collections.abc import Iterable
from itertools import islice

from noguess_core.arguments import NO_LIMIT

from ..model.board import Board, packed
from ..model.terms import DEFAULT_BUDGET, Square, allowed_bits, switched_off
from ..verdicts.checking import Check, check_many
from ..verdicts.gate import Gate
from .walkthrough import explain


def hint_orders(
    boards: Iterable[Board],
    *,
    without: Iterable[str] = (),
    allow: str | None = None,
    budget: int = DEFAULT_BUDGET,
) -> list[tuple[Square, ...] | None]:
    """Each board's empty squares as its walkthrough writes them.

    None unless it is `logic`, or `stuck` and needs no more than `allow`.
    """
    from ..compiled.ordering import writing_order

    off, gate = switched_off(without), Gate({}, allow=allow)
    checks = check_many(boards, without=off, budget=budget if allow else 0, beyond=bool(allow))
    logic = packed([check.board for check in checks if check.tier])
    written = iter(writing_order(*logic, allowed_bits(off)))

    def order(check: Check) -> tuple[Square, ...] | None:
        board = check.board
        if check.tier:
            return tuple(board.room.squares[index] for index in islice(written, board.blanks))
        if not gate.allows(check):
            return None
        # The check has shown that the walk ends, so it needs no budget.
        proof = explain(board, without=off, budget=NO_LIMIT, beyond=True)
        return tuple(mark[:2] for step in proof.steps for mark in step.place)

    return list(map(order, checks))
