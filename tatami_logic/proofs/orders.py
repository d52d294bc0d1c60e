"""The order in which to hint at a board's squares."""

from collections.abc import Iterable, Sequence
from itertools import compress, islice

from ..model.board import Board, packed
from ..model.terms import DEFAULT_BUDGET, Square, allowed_bits, switched_off
from ..verdicts.checking import Check, check_many
from ..verdicts.gate import Gate
from .walkthrough import writing_steps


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
    off, gate = switched_off(without), Gate({}, allow=allow)
    checks = check_many(boards, without=off, budget=budget if allow else 0, beyond=bool(allow))
    passes = [bool(check.tier) or gate.allows(check) for check in checks]
    orders = iter(orders_of(list(compress(checks, passes)), off, budget))
    return [next(orders) if has_passed else None for has_passed in passes]


def orders_of(
    checks: Sequence[Check], without: Iterable[str], budget: int
) -> list[tuple[Square, ...]]:
    """The hint order of each board that is already checked, with the same `without`.

    Each must be `logic`, or `stuck` and finished by line-fill or what-if. A stuck board may spend
    `budget` on choosing its deductions, and then takes the first that it finds.
    """
    from ..compiled.ordering import writing_order

    off = switched_off(without)
    logic = packed([check.board for check in checks if check.tier])
    written = iter(writing_order(*logic, allowed_bits(off)))

    def order(check: Check) -> tuple[Square, ...]:
        board = check.board
        if check.tier:
            return tuple(board.room.squares[index] for index in islice(written, board.blanks))
        return tuple(step.place[0][:2] for step in writing_steps(board, off, budget))

    return list(map(order, checks))
