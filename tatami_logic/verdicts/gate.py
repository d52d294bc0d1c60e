"""The release gate: what a board must meet to be `ok`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from noguess_core.arguments import is_integer, require

from ..beyond.terms import BeyondTechnique, allowed_by
from ..model.board import Board, read_numbers
from ..model.levels import SCHEDULE, Level
from ..model.room import shape_name
from ..model.terms import TIERS, Square, Verdict, square_name, switched_off
from .checking import Check, check


class Ruling(NamedTuple):
    ok: bool
    reason: str | None = None
    differs_at: tuple[Square, ...] = ()
    """Where the stated solution isn't the board's only one."""

    def __bool__(self) -> bool:
        return self.ok


_OK = Ruling(True)


@dataclass(frozen=True)
class Gate:
    """A board is `ok` if it is `logic`, within `max_tier`, and as its level and solution say.

    `allow` also lets through a `stuck` board that needs no more than line-fill, or what-if. Such a
    board lies above every tier, so a `max_tier` below 3 still stops it.
    """

    schedule: Mapping[int, Level] = field(default_factory=SCHEDULE.copy)
    max_tier: int = 3
    allow: str | None = None
    without: Iterable[str] = ()

    def __post_init__(self) -> None:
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
        """Give the board's `Check` to choose its budget, or if you have it."""
        checked = (
            board
            if isinstance(board, Check)
            else check(board, without=self.without, beyond=bool(self.allow))
        )
        faults = []
        if checked.tier is None:
            if not self.allows(checked):
                faults.append(checked.reason or checked.verdict.value)
        elif checked.tier > self.max_tier:
            faults.append(
                f"it needs tier {checked.tier}, above the highest allowed, {self.max_tier}"
            )
        if level is not None and (fault := self._level_fault(checked.board.room.shape, level)):
            faults.append(fault)
        differs_at = () if solution is None else _differences(checked, solution)
        if differs_at:
            more = f" and {len(differs_at) - 1} more" if len(differs_at) > 1 else ""
            where = f"{square_name(differs_at[0])}{more}"
            faults.append(f"the record's solution differs from the only one, at {where}")
        return Ruling(False, "; ".join(faults), differs_at) if faults else _OK

    def passes(self, checks: Iterable[Check], levels: Iterable[int | None]) -> list[bool]:
        """Which boards are `logic`, and `ok` at their levels."""
        return [
            bool(checked.tier) and self.judge(checked, level).ok
            for checked, level in zip(checks, levels, strict=True)
        ]

    @property
    def allowed(self) -> tuple[BeyondTechnique, ...]:
        """The techniques beyond the help page that let a board pass."""
        return allowed_by(self.allow) if self.max_tier == max(TIERS) else ()

    def allows(self, checked: Check) -> bool:
        """Whether the board is `stuck`, but needs no more than is allowed."""
        if not self.allow or checked.verdict is not Verdict.STUCK:
            return False
        if checked.beyond is None:
            raise ValueError("a gate with `allow` needs a Check that was made with beyond=True")
        return checked.beyond.value in self.allowed

    def is_off_target(self, level: int | None, difficulty: int) -> bool:
        """Whether it misses the band that the generator aims at there. That fails no board."""
        band = (
            self.schedule[level].difficulty
            if level in self.schedule and level is not None
            else None
        )
        return band is not None and not band[0] <= difficulty <= band[1]

    def _level_fault(self, shape: tuple[int, int, int], number: int) -> str | None:
        if type(number) is not int and not is_integer(number):
            raise require.refusal("level", "a level's number", number)
        level = self.schedule.get(number)
        if level is None:
            first, last = min(self.schedule, default=0), max(self.schedule, default=0)
            return f"level {number} is not in the schedule, which runs from {first} to {last}"
        if level.shape != shape:
            return f"level {number} calls for {shape_name(*level.shape)}, not {shape_name(*shape)}"
        return None


def rarer_than_one_in(clean_sample: int) -> int:
    """If none of so many random boards fails, failures are rarer than this, at 95% confidence."""
    exact = int(1 / (1 - 0.05 ** (1 / require.count("clean_sample", clean_sample, 1))))
    return exact - exact % int(10 ** max(len(str(exact)) - 2, 0))


def _differences(checked: Check, solution: Sequence[str]) -> tuple[Square, ...]:
    room = checked.board.room
    stated = read_numbers(room, solution, "solution")
    if not (checked.tier or checked.solution) or stated == checked.solved_cells[0]:
        return ()
    squares = zip(room.squares, checked.solved_cells[0], stated, strict=True)
    return tuple(square for square, right, given in squares if right != given)
