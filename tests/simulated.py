"""Simulated Tatami players of unequal skill, who play fresh boards until a clock runs out."""

from functools import cache

import numpy as np

import tatami_logic as tatami
from tatami_logic import SCHEDULE, Play, TimeModel

TRUTH = TimeModel(8, (0.03, 0.1, 0.25), 0.4, 0.3, empty_square=0.7, skill_spread=0.35)


@cache
def fresh(level, seed, count):
    """Boards with their grades. From level 5 on, all levels call for the same."""
    boards = tatami.generate(SCHEDULE[level], count, seed=f"simulated/{seed}")
    return [(check.board, grade) for check, grade in tatami.grade_many(boards)]


def runs(count, seed, truth=TRUTH, boards_seed=0, pool=1500):
    """Each play, with its board in `board`. The times are worked out here, not by the model."""
    random = np.random.default_rng(seed)
    for player in range(count):
        pace = random.lognormal(0, truth.skill_spread)
        for level, settings in SCHEDULE.items():
            boards = fresh(min(level, 5), boards_seed, pool if level > 4 else pool // 10)
            board, grade = boards[random.integers(len(boards))]
            usual = truth.fixed + truth.empty_square * grade.blanks + truth.tap * grade.taps
            usual += np.dot(truth.sweep, grade.swept)
            seconds = max(usual * pace * random.lognormal(0, truth.spread), truth.tap * grade.taps)
            if seconds > settings.clock:
                yield Play(grade, settings.clock, "timeout", player, level, board)
                break
            yield Play(grade, round(seconds, 1), "finished", player, level, board)


def reach_of(plays):
    levels = np.bincount([play.level for play in plays], minlength=41)
    return (levels[1:] / levels[1]).tolist()
