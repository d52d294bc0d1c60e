"""How far the reach that a fitted model gives may be out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import ceil, hypot
from statistics import NormalDist

import numpy as np

from noguess_core.statistics.numerics import Z_95, Floats

from ..verdicts.grading import Grade
from .playthroughs import progress
from .priors import prior_factor
from .timing import FIGURES, TimeModel

Boards = Mapping[int, Sequence[tuple[Grade, float]]]
"""By level: grades, each with its clock."""
Interval = tuple[float, float]

BOARDS_PER_LEVEL = 60
"""Enough to tell how reach moves with the model."""
_PART = 0.25
"""Of the way to the edge. Over the whole way, costs that trade off wouldn't cancel."""
_SUREST = 1e-6
_MORE_PLAYERS = (1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 6, 7, 8, 10, 12, 16, 24, 32, 64)
_NORMAL = NormalDist()


def reach_intervals(
    boards: Boards, model: TimeModel, reach: Mapping[int, float | None]
) -> dict[int, Interval]:
    """Return a 95% interval round each level's reach, or none if the model has no evidence.

    The model is moved along each axis of its doubt in turn. The moves of reach are
    added up as independent, on the probit scale, where they are nearly in proportion.
    """
    if not model.evidence:
        return {}
    sampled = {
        number: timed[:: len(timed) // BOARDS_PER_LEVEL + 1] for number, timed in boards.items()
    }
    centre = _probits(sampled, model)
    edges = [[_probits(sampled, edge) for edge in pair] for pair in _edges(model)]
    intervals = {}
    for number, chance in reach.items():
        if chance is not None and number in centre:
            moves = [[(edge[number] - centre[number]) / _PART for edge in pair] for pair in edges]
            down = hypot(*(min(*pair, 0) for pair in moves))
            up = hypot(*(max(*pair, 0) for pair in moves))
            low, high = (_NORMAL.cdf(_probit(chance) + move) for move in (-down, up))
            intervals[number] = (
                min(low, chance) if down else chance,
                max(high, chance) if up else chance,
            )
    return intervals


def players_to_halve(boards: Boards, model: TimeModel, level: int, reach: float) -> int | None:
    """Return how many more players, who play as much as the log's, would halve a reach's interval.

    Returns None if the log names no players, or if no likely number would do.
    """
    evidence = model.evidence
    if not (evidence and evidence.players):
        return None
    before = {number: timed for number, timed in boards.items() if number <= level}

    def width(factor: Floats) -> float:
        surer = replace(model, evidence=replace(evidence, doubt=as_triangle(factor)))
        low, high = reach_intervals(before, surer, {level: reach})[level]
        return high - low

    factor, from_prior = _factor(model), _precision(prior_factor())
    from_log, wanted = _precision(factor) - from_prior, width(factor) / 2
    # Rounding may have left a direction that the log says nothing of a little below none.
    values, axes = np.linalg.eigh(from_log)
    from_log = axes * np.maximum(values, 0) @ axes.T
    for times in _MORE_PLAYERS:
        if width(np.linalg.cholesky(np.linalg.inv(from_prior + times * from_log))) <= wanted:
            return ceil((times - 1) * evidence.players)
    return None


def as_triangle(factor: Floats) -> tuple[tuple[float, ...], ...]:
    """Return any square root of a covariance in the form of `Evidence.doubt`."""
    lower = np.linalg.qr(factor.T)[1].T
    lower = lower * np.where(np.diag(lower) < 0, -1, 1)
    return tuple(tuple(row[:length]) for length, row in enumerate(lower.tolist(), 1))


def _factor(model: TimeModel) -> Floats:
    assert model.evidence
    return np.array(
        [[*row, *[0] * (len(FIGURES) - len(row))] for row in model.evidence.doubt], float
    )


def _precision(factor: Floats) -> Floats:
    return np.asarray(np.linalg.pinv(factor @ factor.T, hermitian=True), float)


def _edges(model: TimeModel) -> Iterator[list[TimeModel]]:
    """Yield the two models that lie a part of the way to the edge of the doubt, for each axis."""
    figures = np.array(model.figures)
    for axis in _factor(model).T:
        moved = (figures * np.exp(side * _PART * Z_95 * axis) for side in (-1, 1))
        yield list(map(TimeModel.of_figures, moved))


def _probits(boards: Boards, model: TimeModel) -> dict[int, float]:
    timed = {
        number: [(model.estimate(grade), clock) for grade, clock in graded]
        for number, graded in boards.items()
    }
    found = progress(timed, model)
    return {number: _probit(at.reach) for number, at in found.items() if at.reach is not None}


def _probit(chance: float) -> float:
    return _NORMAL.inv_cdf(min(max(chance, _SUREST), 1 - _SUREST))
