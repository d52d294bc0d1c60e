"""How hard a board is: solve it in rounds, so that no scan order leaks into the result."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import mul
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..beyond.terms import PASS_WEIGHTS, allowed_by
from ..model.board import Board, check_board, packed
from ..model.terms import (
    ASSUMED,
    DEFAULT_BUDGET,
    TECHNIQUES,
    TIER_WEIGHTS,
    Square,
    Technique,
    allowed_bits,
)
from .checking import Check, check_many

if TYPE_CHECKING:
    from ..compiled.openings import Sweeps

BANDS = {"gentle": 0, "easy": 150, "medium": 450, "hard": 800, "fiendish": 1300}
"""Each band's lowest difficulty."""

_BAND_NAMES, _BAND_STARTS = list(BANDS), list(BANDS.values())
WEIGHTS = TIER_WEIGHTS + PASS_WEIGHTS
STANDARD_SQUARES = 64


class Bottleneck(NamedTuple):
    """A round with one opening."""

    round: int
    tier: int
    square: Square


@dataclass(slots=True)
class Grade:
    """The work that a `logic` board takes, or a stuck one with what is allowed."""

    difficulty: int = field(init=False)
    rounds: int
    swept: tuple[int, int, int]
    """By tier: the squares empty at the start of each of its rounds, summed."""
    techniques: dict[Technique, int]
    """How many openings each technique wrote, or ruled out a candidate for."""
    bottlenecks: tuple[Bottleneck, ...]
    blanks: int
    taps: int
    passes: tuple[int, int] = (0, 0)
    """Of line-fill and of what-if. Each is one of the `rounds`."""
    swept_beyond: tuple[int, int] = (0, 0)
    """As `swept`, for those passes."""
    squares: int = STANDARD_SQUARES
    difficulty_as_written: int | None = None
    """Without the assumed techniques; None if the board then stalls."""

    def __post_init__(self) -> None:
        self.difficulty = sum(map(mul, WEIGHTS, self.swept + self.swept_beyond))

    @property
    def band(self) -> str:
        return band_of(self.difficulty)

    @property
    def scaled_difficulty(self) -> int:
        return scaled(self.difficulty, self.squares)

    @property
    def scaled_band(self) -> str:
        return band_of(self.scaled_difficulty)


@lru_cache(maxsize=1 << 16)
def _bottleneck(code: int) -> Bottleneck:
    from ..compiled.openings import lone_opening

    return Bottleneck(*lone_opening(code))


def scaled(difficulty: int, squares: int) -> int:
    """To an 8×8 room: both the rounds and the squares swept in each grow with the area."""
    return round(difficulty * STANDARD_SQUARES**2 / (squares * squares))


def band_of(difficulty: float) -> str:
    return _BAND_NAMES[bisect_right(_BAND_STARTS, difficulty) - 1]


def grade(board: Board, *, without: Iterable[str] = (), allow: str | None = None) -> Grade | None:
    """None unless the board is `logic`, or `stuck` and needs no more than `allow`."""
    check_board(board)
    budget = DEFAULT_BUDGET if allow else 0
    return grade_many([board], without=without, budget=budget, allow=allow)[0][1]


def grade_many(
    boards: Iterable[Board],
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    beyond: bool = False,
    allow: str | None = None,
) -> list[tuple[Check, Grade | None]]:
    """Return each board's check, and its grade as `grade` gives it."""
    allowed = allowed_by(allow)
    checks = check_many(boards, without=without, budget=budget, beyond=bool(allow) or beyond)
    return list(zip(checks, grades_of(checks, allowed), strict=True))


def grades_of(checks: Sequence[Check], allowed: Container[str | None]) -> list[Grade | None]:
    """Grade boards that were checked together, without checking them again.

    A `logic` board has a grade whatever its tier. A stuck one has if what it needs is `allowed`.
    """
    logic = _counted([check for check in checks if check.tier])
    stuck = _counted([check for check in checks if check.beyond and check.beyond in allowed])
    return [
        next(logic) if check.tier else next(stuck) if check.beyond in allowed else None
        for check in checks
    ]


def _counted(checks: list[Check]) -> Iterator[Grade]:
    """Grade boards that are all `logic`, or all stuck."""
    if not checks:
        return iter(())
    from ..compiled.jit import field_lists

    off, cells = checks[0].without, [check.board.cells for check in checks]
    sweeps = _sweeps(checks, off)
    names = "lone_openings", "rounds", "swept", "uses", "taps", "passes", "swept_beyond"
    lone_counts, rounds, swept, uses, taps, passes, beyond = field_lists(sweeps.counts, *names)
    edges = list(accumulate(lone_counts, initial=0))
    lone = tuple(map(_bottleneck, sweeps.lone_openings[: edges[-1]].tolist()))
    unaided = [check for check in checks if not check.needs_assumed]
    as_written = iter(_difficulties(_sweeps(unaided, {*off, *ASSUMED}, False)) if unaided else ())
    return map(
        Grade,
        rounds,
        swept,
        [dict(zip(TECHNIQUES, counts, strict=False)) for counts in uses],
        [lone[start:end] for start, end in pairwise(edges)],
        [board.count(0) for board in cells],
        taps,
        passes,
        beyond,
        map(len, cells),
        [None if check.needs_assumed else next(as_written) for check in checks],
    )


def _difficulties(sweeps: "Sweeps") -> list[Any]:
    """None for a board that stalls."""
    counts = cast("NDArray[np.void]", sweeps.counts)
    weighted = counts["swept"] @ TIER_WEIGHTS + counts["swept_beyond"] @ PASS_WEIGHTS
    return list(np.where(counts["left"], None, weighted.astype(object)))


def _sweeps(checks: list[Check], off: Iterable[str], credits: bool = True) -> "Sweeps":
    from ..compiled.sweeps import sweep

    boards = packed([check.board for check in checks])
    if checks[0].tier:
        return sweep(*boards, allowed_bits(off), credits)
    from ..beyond.compiled.passes import sweep_stuck

    return sweep_stuck(*boards, allowed_bits(off))
