"""Samples of the generator's boards, and targets from the easiest to the hardest."""

from collections.abc import Callable
from dataclasses import replace
from statistics import median

from noguess_core.arguments import Mapper

from ..making.generator import UnreachableTarget, generate
from ..making.order import most_givens
from ..model.levels import Level
from ..verdicts.gate import Gate
from ..verdicts.grading import Grade, grade_many

_FEWEST_BOARDS = 8
_MOST_EXTRA_STEPS = 16
_BAND_MARGIN = 0.06
_HARDER = (1.12, 1.25, 1.4, 1.55, 1.7)
"""Multiples of a fully dug board's difficulty, to try until the generator gives up."""


def sample_grades(squares: int, gate: Gate, seed: int, mapper: Mapper, level: Level) -> list[Grade]:
    count = max(squares // (level.height * level.width), _FEWEST_BOARDS)
    boards = generate(
        level,
        count,
        seed=f"tune/{seed}",
        without=gate.without,
        max_tier=gate.max_tier,
        mapper=mapper,
    )
    return [
        grade for _, grade in grade_many(boards, without=gate.without, allow=level.needs) if grade
    ]


def ladder(
    sample: Callable[[Level], list[Grade]], shape: tuple[int, int, int]
) -> list[tuple[Level, list[Grade]]]:
    """Each target with boards made to it."""
    plain = Level(*shape)
    dug = sample(plain)
    squares = shape[0] * shape[1]
    spare = max(most_givens(plain) - squares + max(graded.blanks for graded in dug), 0)
    rungs, any_difficulty = [], (0, 10**9)
    for extra in range(spare, -1, -1) if spare <= 2 * _MOST_EXTRA_STEPS else _steps(spare):
        unsteered = sample(replace(plain, extra_givens=extra, difficulty=any_difficulty))
        usual = median(graded.difficulty for graded in unsteered)
        for factor in (0.85, 1, *(() if extra else _HARDER)):
            band = tuple(
                round(usual * factor * (1 + side * _BAND_MARGIN)) + side for side in (-1, 1)
            )
            rung = replace(plain, extra_givens=extra, difficulty=(max(band[0], 0), band[1]))
            try:
                rungs.append((rung, sample(rung)))
            except UnreachableTarget:
                if factor > 1:
                    break
    return rungs


def _steps(spare: int) -> list[int]:
    """Closer together near 0, where one more given matters most."""
    shares = ((step / _MOST_EXTRA_STEPS / 2) ** 1.5 for step in range(2 * _MOST_EXTRA_STEPS + 1))
    return sorted({round(spare * share) for share in shares}, reverse=True)
