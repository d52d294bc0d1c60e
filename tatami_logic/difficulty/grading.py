"""How hard a board is: solve it in rounds, so that no scan order leaks into the result."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from ..model.board import Board, check_board, packed
from ..model.terms import (
    DEFAULT_BUDGET,
    TECHNIQUES,
    TIER_WEIGHTS,
    Square,
    Technique,
    Verdict,
    allowed_bits,
    switched_off,
)
from ..verdicts.checking import Check, check_many

BANDS = {"gentle": 0, "easy": 150, "medium": 450, "hard": 800, "fiendish": 1300}
"""Each band's lowest difficulty."""

PAD_TAPS = 2
"""A square, then its number on the pad. Stepping through 1, 2, ... is cheaper only for a 1."""


@dataclass(frozen=True, slots=True)
class Bottleneck:
    """A round with one opening."""

    round: int
    tier: int
    square: Square


@dataclass(frozen=True, slots=True)
class Grade:
    """The work that a `logic` board takes."""

    rounds: int
    swept: tuple[int, int, int]
    """By tier: the squares empty at the start of each of its rounds, summed."""
    techniques: dict[Technique, int]
    """How many openings each technique wrote, or ruled out a candidate for."""
    bottlenecks: tuple[Bottleneck, ...]
    blanks: int
    taps: int

    @property
    def difficulty(self) -> int:
        return sum(weight * swept for weight, swept in zip(TIER_WEIGHTS, self.swept, strict=True))

    @property
    def band(self) -> str:
        return band_of(self.difficulty)


def band_of(difficulty: float) -> str:
    return list(BANDS)[bisect_right(list(BANDS.values()), difficulty) - 1]


def grade(board: Board, *, without: Iterable[str] = ()) -> Grade | None:
    """A `logic` board's grade; None for any other."""
    check_board(board)
    return grade_many([board], without=without, budget=0)[0][1]


def grade_many(
    boards: Iterable[Board],
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    beyond: bool = False,
) -> list[tuple[Check, Grade | None]]:
    """Each board's check, and its grade if it is `logic`."""
    from ..compiled.jit import field_rows
    from ..compiled.sweeps import sweep

    off = switched_off(without)
    checks = check_many(boards, without=off, budget=budget, beyond=beyond)
    logic = [check for check in checks if check.verdict is Verdict.LOGIC]
    sweeps = sweep(*packed([check.board for check in logic]), allowed_bits(off))
    tallies = list(field_rows(sweeps.tallies, "lone_openings", "rounds", "swept", "uses"))
    listed = sum(alone for alone, *_ in tallies)
    lone_openings = field_rows(sweeps.lone_openings, "round_number", "tier", "index", count=listed)
    grades = []
    for checked, (alone, rounds, swept, uses) in zip(logic, tallies, strict=True):
        board = checked.board
        bottlenecks = tuple(
            Bottleneck(round_number, tier, board.room.squares[index])
            for round_number, tier, index in islice(lone_openings, alone)
        )
        ones = checked.solved_cells[0].count(1) - board.cells.count(1)
        taps = PAD_TAPS * (board.blanks - ones) + ones
        techniques = dict(zip(TECHNIQUES, uses, strict=True))
        grades.append(Grade(rounds, tuple(swept), techniques, bottlenecks, board.blanks, taps))
    in_order = iter(grades)
    return [(check, next(in_order) if check.verdict is Verdict.LOGIC else None) for check in checks]
