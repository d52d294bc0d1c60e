"""The release gate: what a board must meet to be `ok`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat

from msgspec import Struct

from noguess_core.arguments import is_integer, require
from noguess_core.faults import Judgement

from ..beyond.terms import BeyondTechnique, allowed_by
from ..model.board import Board
from ..model.levels import SCHEDULE, Level
from ..model.terms import DEFAULT_BUDGET, TIERS, Verdict, switched_off
from . import faults
from .checking import Check, check, check_many
from .faults import BoardFault, FaultKind
from .grading import Grade, grades_of


class Ruling(Struct, Judgement[FaultKind], frozen=True, gc=False):
    """The gate's judgement of one board: every fault that it has, and the evidence."""

    check: Check
    grade: Grade | None = None
    """Worked out only if it was asked for, or if the board's level has a band of difficulty."""
    faults: tuple[BoardFault, ...] = ()

    @property
    def is_solved(self) -> bool:
        """Whether the gate's techniques finish the board, whatever else is wrong with it."""
        return not any(fault.kind.concerns_logic for fault in self.faults)

    def __bool__(self) -> bool:
        return self.ok


@dataclass(frozen=True)
class Gate:
    """What a board must meet to ship.

    It must be `logic` within `max_tier`, be of its level's size, meet its level's targets, and have
    the solution that it states. If any level has a target, every board needs a level.

    `allow` also lets through a `stuck` board that needs no more than line-fill, or what-if. Such a
    board lies above every tier, so a `max_tier` below 3 still stops it.
    """

    schedule: Mapping[int, Level] = field(default_factory=SCHEDULE.copy)
    max_tier: int = 3
    allow: str | None = None
    without: Iterable[str] = ()

    def __post_init__(self) -> None:
        if not allowed_by(self.allow):
            object.__setattr__(self, "allow", None)
        levels = self.schedule.values() if isinstance(self.schedule, Mapping) else [None]
        if not all(isinstance(level, Level) for level in levels):
            raise require.refusal("schedule", "a mapping from numbers to Levels", self.schedule)
        if isinstance(self.max_tier, bool) or self.max_tier not in (1, 2, 3):
            raise ValueError(f"max_tier must be 1, 2 or 3, not {self.max_tier!r}")
        allowed_by(self.allow)
        object.__setattr__(self, "without", switched_off(self.without))

    def judge(
        self, board: Board | Check, level: int | None = None, solution: Sequence[str] | None = None
    ) -> Ruling:
        """Return every reason why a board may not ship.

        `level` is the number of its level, and `solution` the rows of a solution that it claims.
        In place of the board you may give its `Check`, to choose the budget. That raises a
        ValueError if it was made with other techniques switched off than the gate has.
        """
        if not isinstance(board, Check):
            board = check(board, without=self.without, beyond=bool(self.allow))
        elif board.without != self.without:
            theirs, ours = (", ".join(off) or "nothing" for off in (board.without, self.without))
            raise ValueError(
                f"the Check was made with {theirs} switched off, but the gate has {ours}"
            )
        (grade,) = grades_of([board], self.allowed) if level in self._banded else [None]
        return self._ruling(board, grade, level, solution)

    def judge_many(
        self,
        boards: Iterable[Board],
        levels: Sequence[int | None] | None = None,
        solutions: Sequence[Sequence[str] | None] | None = None,
        *,
        budget: int = DEFAULT_BUDGET,
        graded: bool = False,
        beyond: bool = False,
    ) -> list[Ruling]:
        """Judge a batch of boards as `judge` does, many times faster.

        `levels` and `solutions` have an item for each board. With `graded`, each ruling has its
        board's grade. With `beyond`, the check of a stuck board says what that needs.
        """
        beyond = beyond or bool(self.allow)
        checks = check_many(boards, without=self.without, budget=budget, beyond=beyond)
        nothing = [None] * len(checks)
        levels = nothing if levels is None else levels
        solutions = nothing if solutions is None else solutions
        if not len(checks) == len(levels) == len(solutions):
            raise ValueError("levels and solutions must each have one item for every board")
        needs_grades = graded or not self._banded.isdisjoint(levels)
        grades = grades_of(checks, self.allowed) if needs_grades else repeat(None)
        return list(map(self._ruling, checks, grades, levels, solutions))

    @cached_property
    def allowed(self) -> tuple[BeyondTechnique, ...]:
        """The techniques beyond the help page that let a board pass."""
        return allowed_by(self.allow) if self.max_tier == max(TIERS) else ()

    def allows(self, checked: Check) -> bool:
        """Return whether the board is `stuck`, but needs no more than is allowed."""
        if not self.allow or checked.verdict is not Verdict.STUCK:
            return False
        if checked.beyond is None:
            raise ValueError("a gate with `allow` needs a Check that was made with beyond=True")
        return checked.beyond.value in self.allowed

    @cached_property
    def targeted(self) -> frozenset[int]:
        """The levels that have a target."""
        return frozenset(number for number, level in self.schedule.items() if level.has_target)

    @cached_property
    def _banded(self) -> frozenset[int]:
        return frozenset(number for number, level in self.schedule.items() if level.difficulty)

    def _ruling(
        self,
        checked: Check,
        grade: Grade | None,
        number: int | None,
        solution: Sequence[str] | None,
    ) -> Ruling:
        found: tuple[BoardFault, ...] = ()
        is_finished = bool(checked.tier) or self.allows(checked)
        if not is_finished:
            found += (faults.not_solved(checked),)
        elif checked.tier and checked.tier > self.max_tier:
            found += (faults.above_max_tier(checked.tier, self.max_tier),)

        if number is None:
            if self.targeted:
                found += (faults.NO_LEVEL,)
        elif type(number) is not int and not is_integer(number):
            raise require.refusal("level", "a level's number", number)
        elif (level := self.schedule.get(number)) is None:
            found += (faults.no_such_level(number, self.schedule),)
        else:
            if level.shape != checked.board.room.shape:
                found += (faults.wrong_size(checked.board.room.shape, number, level),)
            if is_finished and number in self.targeted:
                found += tuple(faults.missed_targets(checked, grade, number, level))

        if solution is not None and (fault := faults.wrong_solution(checked, solution)):
            found += (fault,)
        return Ruling(checked, grade, found)


def rarer_than_one_in(clean_sample: int) -> int:
    """If none of so many random boards fails, failures are rarer than this, at 95% confidence."""
    exact = int(1 / (1 - 0.05 ** (1 / require.count("clean_sample", clean_sample, 1))))
    return exact - exact % int(10 ** max(len(str(exact)) - 2, 0))
