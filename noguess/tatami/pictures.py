"""A board with its trouble marked."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

import tatami_logic as tatami
from tatami_logic.model.terms import Square

from ..calls.setup import Setup


class Picture(Struct, frozen=True):
    board: tatami.Board
    shown: Mapping[Square, str] | None = None
    marked: Sequence[Square] = ()


def picture_of(ruling: tatami.Ruling) -> Picture:
    """Return the board with its trouble marked, if it has any. An allowed stall is no trouble."""
    check = ruling.check
    if not (check.tier or ruling.is_solved):
        return Picture(check.board, check.shown, check.marked)
    wrong = [square for fault in ruling.faults for square in fault.squares]
    solution = dict(zip(check.board.room.squares, "".join(check.solution or ()), strict=True))
    return Picture(check.board, solution if wrong else None, wrong)


def way_past_stall(setup: Setup, check: tatami.Check) -> tuple[Picture, tatami.Step] | None:
    """The first deduction beyond the help page, with its line or its square marked."""
    if not (check.beyond and (stalled := check.stalled)):
        return None
    without, budget = setup.config.without, setup.tatami_budget
    hint = tatami.hint(stalled, without=without, budget=budget, beyond=True)
    picture = Picture(check.board, check.shown, hint.marked)
    return (picture, hint.deduction) if hint.deduction else None
