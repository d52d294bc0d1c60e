"""What is believed of a time model before any play is seen, on its figures' logarithms."""

import numpy as np

from noguess_core.statistics.numerics import Z_95, Floats, student_95

from .timing import FIGURES

_PACE = 0.7
"""All the costs of thinking may be out together, by a factor of two or even four."""
_EACH_COST = 0.5
_TAP = 0.1
"""Taps go with empty squares so closely that a looser prior would give their cost to chance."""
_SPREAD, _SKILL_SPREAD = 0.15, 0.2
"""Six other puzzles had spreads of 0.52 to 0.72, and skill spreads of 0.31 to 0.47."""
_SKILL_FREEDOM = 1 / (2 * _SKILL_SPREAD**2)
"""The prior knows the skill spread as well as so many players would show it."""
TAIL_FREEDOM = 8
"""Each is Student's t rather than quite normal, so that a clear log overrules it."""
THINKING = slice(0, FIGURES.index("tap"))


def prior_factor() -> Floats:
    """Return the Cholesky factor of the prior's covariance."""
    covariance = np.diag([*[_EACH_COST] * THINKING.stop, _TAP, _SPREAD, _SKILL_SPREAD]) ** 2
    covariance[THINKING, THINKING] += _PACE**2
    return np.asarray(np.linalg.cholesky(covariance), float)


def widening(players: int) -> float:
    """Return how much wider Student's t makes an interval, as the skill spread is estimated."""
    return student_95(players - 1 + _SKILL_FREEDOM) / Z_95
