"""A schedule in which half of all runs get to a chosen level.

The chance of finishing level n is aimed at exp(-rate × n), which falls smoothly.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from math import exp, inf, log
from statistics import median

from noguess_core.arguments import Mapper, require
from noguess_core.statistics.numerics import Floats, turning_point

from ..making.generator import UnreachableTarget, generate, most_givens
from ..model.levels import SCHEDULE, Level
from ..model.terms import switched_off
from .grading import Grade, grade_many
from .playthroughs import Playthroughs
from .timing import MOST_SECONDS, Estimate, TimeModel

HALF, NEAR_ENOUGH = 0.5, 0.025
_LEAST_CHANCE = 0.05
_LOG_RATES = (-14, 3)
_PRECISION = 1e-3  # of the logarithm of a clock or a rate
_LEAST_CLOCK, _TENTHS_BELOW = 0.1, 60
_SQUARES_FOR_A_CLOCK, _SQUARES_FOR_A_RUNG, _FEWEST_BOARDS = 32_000, 2_000, 8
_MOST_EXTRA_STEPS = 16
_BAND_MARGIN = 0.06
_HARDER = (1.12, 1.25, 1.4, 1.55, 1.7)
"""Multiples of a fully dug board's difficulty, to try until the generator gives up."""


class UnreachableGoal(Exception):
    """The message has the reason. `nearest` is the nearest goal that can be met, if any can."""

    def __init__(self, reason: str, nearest: int | None) -> None:
        advice = f"the nearest goal within reach is level {nearest}" if nearest else "no goal is"
        super().__init__(f"{reason}; {advice}{'' if nearest else ' within reach'}")
        self.nearest = nearest


@dataclass(frozen=True)
class Tuning:
    """The chances are estimates, on samples of each level's boards."""

    schedule: dict[int, Level]
    finish_chances: dict[int, float]
    reach_chances: dict[int, float]


def tune_clocks(
    half_reach: int,
    model: TimeModel,
    schedule: Mapping[int, Level] = SCHEDULE,
    *,
    grades: Mapping[int, Sequence[Grade]] | None = None,
    without: Iterable[str] = (),
    seed: int = 0,
    mapper: Mapper = map,
) -> Tuning:
    """Keep the boards and set the clocks. A level with no `grades` gets the generator's boards."""
    numbers, goal = sorted(schedule), require.count("half_reach", half_reach)
    if goal not in numbers[1:]:
        raise UnreachableGoal(_no_such_goal(goal, numbers), _nearest(goal, numbers[1:]))
    sample = cache(
        partial(sample_grades, _SQUARES_FOR_A_CLOCK, switched_off(without), seed, mapper)
    )
    rate = -log(HALF) / sum(range(1, numbers.index(goal) + 1))
    playthroughs, tuning = Playthroughs(model), Tuning({}, {}, {})
    for place, number in enumerate(numbers, 1):
        sampled = (grades or {}).get(number) or sample(replace(schedule[number], clock=None))
        times = list(map(model.estimate, sampled))
        clock = _clock_for(max(exp(-rate * place), _LEAST_CHANCE), playthroughs, times)
        _note(
            tuning,
            number,
            replace(schedule[number], clock=clock),
            playthroughs,
            playthroughs.chances(times, clock),
        )
    return _checked(tuning, goal)


def _clock_for(chance: float, playthroughs: Playthroughs, times: list[Estimate]) -> float:
    def is_enough(log_clock: float) -> bool:
        return playthroughs.finish_chance(playthroughs.chances(times, exp(log_clock))) >= chance

    clock = exp(turning_point(is_enough, log(_LEAST_CLOCK), log(MOST_SECONDS), _PRECISION)[1])
    return round(clock, 1 if clock < _TENTHS_BELOW else 0)


def tune_boards(
    half_reach: int,
    model: TimeModel,
    schedule: Mapping[int, Level] = SCHEDULE,
    *,
    without: Iterable[str] = (),
    seed: int = 0,
    mapper: Mapper = map,
) -> Tuning:
    """Keep the clocks, and set each level's extra givens and difficulty in place of its targets."""
    numbers, goal = sorted(schedule), require.count("half_reach", half_reach)
    sample = partial(sample_grades, _SQUARES_FOR_A_RUNG, switched_off(without), seed, mapper)
    ladder = cache(partial(_ladder, sample, model))

    @cache
    def choices(number: int) -> list[tuple[Level, Floats]]:
        shape, clock = schedule[number].shape, schedule[number].clock
        if clock is None:
            raise ValueError(f"level {number} has no clock to keep")
        chances = Playthroughs(model).chances
        return [
            (replace(rung, clock=clock), chances(times, clock)) for rung, times in ladder(shape)
        ]

    def plan(rate: float) -> Tuning:
        playthroughs, tuning, before = Playthroughs(model), Tuning({}, {}, {}), 1.0
        for place, number in enumerate(numbers, 1):
            aim = max(exp(-rate * place), _LEAST_CHANCE if rate < inf else 0)
            options = [
                (playthroughs.finish_chance(chances), level, chances)
                for level, chances in choices(number)
            ]
            before, level, chosen = min(options, key=partial(_distance, aim, before))
            _note(tuning, number, level, playthroughs, chosen)
        return tuning

    easiest, hardest = plan(0).reach_chances, plan(inf).reach_chances
    goals = [n for n in numbers[1:] if hardest[n] - NEAR_ENOUGH <= HALF <= easiest[n] + NEAR_ENOUGH]
    if goal not in goals:
        if goal not in numbers[1:]:
            reason = _no_such_goal(goal, numbers)
        elif easiest[goal] < HALF:
            reason = f"even with two thirds of the squares given, {_get_to(easiest, goal)}"
        else:
            reason = (
                f"even with the hardest boards that are quick to make, {_get_to(hardest, goal)}"
            )
        raise UnreachableGoal(reason, _nearest(goal, goals))
    ends = turning_point(
        lambda log_rate: plan(exp(log_rate)).reach_chances[goal] < HALF, *_LOG_RATES, _PRECISION
    )
    plans = [plan(exp(end)) for end in ends]
    return _checked(min(plans, key=lambda plan: abs(plan.reach_chances[goal] - HALF)), goal)


def _distance(
    aim: float, before: float, option: tuple[float, Level, Floats]
) -> tuple[float, float]:
    """A level is no likelier to be finished than the one before, if that can be helped."""
    return max(option[0] - before, 0), abs(option[0] - aim)


def _ladder(
    sample: Callable[[Level], list[Grade]], model: TimeModel, shape: tuple[int, int, int]
) -> list[tuple[Level, list[Estimate]]]:
    """Targets from the easiest to the hardest, each with the times of boards made to it."""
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
                rungs.append((rung, list(map(model.estimate, sample(rung)))))
            except UnreachableTarget:
                if factor > 1:
                    break
    return rungs


def _steps(spare: int) -> list[int]:
    """Closer together near 0, where one more given matters most."""
    shares = ((step / _MOST_EXTRA_STEPS / 2) ** 1.5 for step in range(2 * _MOST_EXTRA_STEPS + 1))
    return sorted({round(spare * share) for share in shares}, reverse=True)


def sample_grades(
    squares: int, without: Sequence[str], seed: int, mapper: Mapper, level: Level
) -> list[Grade]:
    count = max(squares // (level.height * level.width), _FEWEST_BOARDS)
    boards = generate(level, count, seed=f"tune/{seed}", without=without, mapper=mapper)
    return [grade for _, grade in grade_many(boards, without=without, budget=0) if grade]


def _note(
    tuning: Tuning, number: int, level: Level, playthroughs: Playthroughs, chances: Floats
) -> None:
    tuning.schedule[number], tuning.reach_chances[number] = level, playthroughs.reach
    tuning.finish_chances[number] = playthroughs.play(chances)


def _checked(tuning: Tuning, goal: int) -> Tuning:
    if abs(tuning.reach_chances[goal] - HALF) > 2 * NEAR_ENOUGH:
        nearest = _get_to(tuning.reach_chances, goal)
        raise UnreachableGoal(f"this model's chances change in steps, and at best {nearest}", None)
    return tuning


def _get_to(reach: Mapping[int, float], goal: int) -> str:
    share = "under 1%" if reach[goal] < 0.005 else f"about {reach[goal]:.0%}"
    return f"{share} of runs get to level {goal}"


def _no_such_goal(goal: int, numbers: list[int]) -> str:
    return f"every run gets to level {goal}" if goal in numbers else f"there is no level {goal}"


def _nearest(goal: int, goals: Sequence[int]) -> int | None:
    return min(goals, key=lambda level: abs(level - goal), default=None)
