"""A schedule in which half of all runs get to a chosen level.

The chance of finishing level n is aimed at exp(-rate × n), which falls smoothly. Among levels of
one size, boards don't get easier and clocks don't grow, unless the goal can't be met otherwise.
"""

from bisect import bisect_left
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import count
from math import exp, fsum, inf, log
from operator import ge
from statistics import median
from typing import NamedTuple

from noguess_core.arguments import Mapper, require
from noguess_core.statistics.numerics import Floats, turning_point

from ..making.generator import UnreachableTarget
from ..model.levels import SCHEDULE, Level
from ..verdicts.gate import Gate
from ..verdicts.grading import Grade
from .doubts import BOARDS_PER_LEVEL
from .ladders import ladder, sample_grades
from .playthroughs import Playthroughs
from .timing import MOST_SECONDS, TimeEstimate, TimeModel

HALF, NEAR_ENOUGH = 0.5, 0.025
_LEAST_CHANCE = 0.05
_LOG_RATES = (-14, 3)
_PRECISION = 1e-3  # of the logarithm of a clock or a rate
_LEAST_CLOCK, _TENTHS_BELOW = 0.1, 60
_SQUARES_FOR_A_CLOCK, _SQUARES_FOR_A_RUNG = 32_000, 2_000
_CLEARLY_HARDER = 1.15  # more than two small samples of one target differ by


class UnreachableGoal(Exception):
    """The message has the reason. `nearest` is the nearest goal that can be met, if any can."""

    def __init__(self, reason: str, nearest: int | None) -> None:
        advice = f"the nearest goal within reach is level {nearest}" if nearest else "no goal is"
        super().__init__(f"{reason}; {advice}{'' if nearest else ' within reach'}")
        self.nearest = nearest


class ClockRule(NamedTuple):
    """Clocks that a game can code: `start` seconds at level `first`, and `step` less a level."""

    first: int
    start: int
    step: int

    def clock(self, level: int) -> int:
        return self.start - self.step * (level - self.first)


@dataclass(frozen=True)
class Tuning:
    """The chances are estimates, on samples of each level's boards."""

    schedule: dict[int, Level]
    finish_chances: dict[int, float]
    reach_chances: dict[int, float]
    harder: dict[int, tuple[float, float]] = field(default_factory=dict)
    """The levels that it made harder: the median difficulty or the clock, then and now."""
    out_of_order: tuple[int, ...] = ()
    """Those with easier boards, or a longer clock, than the last level of their size."""
    boards: dict[int, list[tuple[Grade, float]]] = field(default_factory=dict, repr=False)
    """The grades that each level's chances are of, each with the level's clock."""
    rule: ClockRule | None = None


class _Choice(NamedTuple):
    """What a level could be."""

    level: Level
    grades: Sequence[Grade]
    chances: Floats
    hardness: tuple[float, ...]
    """No part of it should fall from one level to the next of that size."""
    doubt: float = 1
    """The factor by which a kept level's sample may have missed its median difficulty."""

    def follows(self, earlier: "_Choice") -> bool:
        first, *rest = self.hardness
        return all(map(ge, (first * max(self.doubt, earlier.doubt), *rest), earlier.hardness))


_Plan = dict[int, _Choice]


def tune_clocks(
    half_reach: int,
    model: TimeModel,
    schedule: Mapping[int, Level] = SCHEDULE,
    *,
    grades: Mapping[int, Sequence[Grade]] | None = None,
    without: Iterable[str] = (),
    seed: int = 0,
    mapper: Mapper = map,
    keep: Collection[int] = (),
    max_tier: int = 3,
    linear: bool = False,
) -> Tuning:
    """Keep the boards and set the clocks. A level with no `grades` gets the generator's boards.

    With `linear`, the clocks fall by the same whole number of seconds from level to level.
    """
    numbers, goal = sorted(schedule), require.count("half_reach", half_reach)
    if goal not in numbers[1:]:
        raise UnreachableGoal(_no_such_goal(goal, numbers), _nearest(goal, numbers[1:]))
    gate, kept = Gate(schedule, max_tier, None, without), _kept_clocks(schedule, keep)
    sample = cache(partial(sample_grades, _SQUARES_FOR_A_CLOCK, gate, seed, mapper))
    sampled = {
        n: (grades or {}).get(n) or sample(replace(schedule[n], clock=None)) for n in numbers
    }
    times = {number: list(map(model.estimate, sampled[number])) for number in numbers}

    @cache
    def choice(number: int, clock: float) -> _Choice:
        chances = Playthroughs(model).chances(times[number], clock)
        return _Choice(replace(schedule[number], clock=clock), sampled[number], chances, (-clock,))

    @cache
    def plan(rate: float, in_order: bool) -> _Plan:
        playthroughs, clocks = Playthroughs(model), {}
        for place, number in enumerate(numbers, 1):
            aim = max(exp(-rate * place), _LEAST_CHANCE)
            clocks[number] = kept.get(number) or _clock_for(aim, playthroughs, times[number])
            playthroughs.play(choice(number, clocks[number]).chances)
        clocks = _never_growing(clocks, schedule, kept) if in_order else clocks
        return {number: choice(number, clocks[number]) for number in numbers}

    rate, rule = -log(HALF) / sum(range(1, numbers.index(goal) + 1)), None
    if linear:
        rule, best = _linear(choice, numbers, kept, model, goal, rate)
    elif abs(_tuning(best := plan(rate, True), model).reach_chances[goal] - HALF) > NEAR_ENOUGH / 2:
        limits = "with the longest clocks", "with the shortest clocks"
        best = _search(plan, model, goal, limits if not kept else _with_kept(limits))
    before = {number: schedule[number].clock or 0 for number in numbers}
    clocks = {number: (before[number], best[number].level.clock or 0) for number in numbers}
    harder = {number: (then, now) for number, (then, now) in clocks.items() if now < then}
    return replace(_tuning(best, model), harder=harder, rule=rule)


def _linear(
    choice: Callable[[int, float], _Choice],
    numbers: list[int],
    kept: Mapping[int, float],
    model: TimeModel,
    goal: int,
    rate: float,
) -> tuple[ClockRule, _Plan]:
    """Of the rules that meet the goal, find the one whose chances fall most as they should."""
    free = [number for number in numbers if number not in kept]
    if not free or free[0] >= goal:
        raise UnreachableGoal(f"every level before {goal} is kept", None)

    def plan(rule: ClockRule, last: int) -> _Plan:
        return {n: choice(n, kept.get(n) or rule.clock(n)) for n in numbers if n <= last}

    def miss(rule: ClockRule) -> float:
        return _tuning(plan(rule, goal), model).reach_chances[goal] - HALF

    def rule_with(step: int) -> ClockRule:
        starts = range(step * (free[-1] - free[0]) + 1, MOST_SECONDS)
        place = bisect_left(
            starts, True, key=lambda start: miss(ClockRule(free[0], start, step)) >= 0
        )
        near = (
            ClockRule(free[0], start, step)
            for start in starts[max(place - 1, 0) : place + 1] or starts[-1:]
        )
        return min(near, key=lambda rule: abs(miss(rule)))

    def unevenness(step: int) -> float:
        if abs(miss(rule := rule_with(step))) > NEAR_ENOUGH:
            return inf
        by_level = _tuning(plan(rule, numbers[-1]), model).finish_chances
        if by_level[free[-1]] < _LEAST_CHANCE:
            return inf
        finishes = by_level.values()
        aims = (max(exp(-rate * place), _LEAST_CHANCE) for place in count(1))
        return fsum((finish - aim) ** 2 for finish, aim in zip(finishes, aims, strict=False))

    # Unevenness falls and then rises with the step. Too large a step leaves the last level no time.
    level_rule, measured = rule_with(0), cache(unevenness)
    steps = range(1, max(level_rule.start, 2) if abs(miss(level_rule)) <= NEAR_ENOUGH else 2)
    step = 1 + bisect_left(steps, True, key=lambda step: measured(step + 1) >= measured(step))
    rule = rule_with(step if measured(step) < inf else 0)
    if abs(miss(rule)) > 2 * NEAR_ENOUGH:
        reach = {goal: miss(rule) + HALF}
        raise UnreachableGoal(f"by the nearest rule, {_get_to(reach, goal)}", None)
    return rule, plan(rule, numbers[-1])


def _kept_clocks(schedule: Mapping[int, Level], keep: Iterable[int]) -> dict[int, float]:
    kept = {}
    for number in keep:
        if number not in schedule or not (clock := schedule[number].clock):
            raise ValueError(f"level {number} has no clock to keep")
        kept[number] = clock
    return kept


def _clock_for(chance: float, playthroughs: Playthroughs, times: list[TimeEstimate]) -> float:
    def is_enough(log_clock: float) -> bool:
        return playthroughs.finish_chance(playthroughs.chances(times, exp(log_clock))) >= chance

    clock = exp(turning_point(is_enough, log(_LEAST_CLOCK), log(MOST_SECONDS), _PRECISION)[1])
    return round(clock, 1 if clock < _TENTHS_BELOW else 0)


def _never_growing(
    clocks: dict[int, float], schedule: Mapping[int, Level], kept: Container[int]
) -> dict[int, float]:
    """Lengthen each clock to the next of its size; then shorten those that follow a kept one."""
    for numbers, settle in ((sorted(clocks, reverse=True), max), (sorted(clocks), min)):
        last: dict[tuple[int, int, int], float] = {}
        for number in numbers:
            shape = schedule[number].shape
            if number not in kept:
                clocks[number] = settle(clocks[number], last.get(shape, clocks[number]))
            last[shape] = clocks[number]
    return clocks


def tune_boards(
    half_reach: int,
    model: TimeModel,
    schedule: Mapping[int, Level] = SCHEDULE,
    *,
    without: Iterable[str] = (),
    seed: int = 0,
    mapper: Mapper = map,
    keep: Collection[int] = (),
    max_tier: int = 3,
) -> Tuning:
    """Keep the clocks, and set each level's extra givens and difficulty in place of its targets."""
    numbers, goal = sorted(schedule), require.count("half_reach", half_reach)
    clocks, kept = _kept_clocks(schedule, [*numbers, *keep]), set(keep)
    gate = Gate(schedule, max_tier, None, without)
    sample = cache(partial(sample_grades, _SQUARES_FOR_A_RUNG, gate, seed, mapper))
    rungs = cache(partial(ladder, sample))

    def as_it_was(number: int) -> tuple[Level, list[Grade]]:
        return schedule[number], sample(replace(schedule[number], clock=None))

    @cache
    def choices(number: int) -> list[_Choice]:
        return [
            _Choice(
                replace(level, clock=clocks[number]),
                grades,
                Playthroughs(model).chances(list(map(model.estimate, grades)), clocks[number]),
                (_usual(level, grades), -level.extra_givens),
                _CLEARLY_HARDER if number in kept else 1,
            )
            for level, grades in (
                [as_it_was(number)] if number in kept else rungs(schedule[number].shape)
            )
        ]

    def plan(rate: float, in_order: bool) -> _Plan:
        playthroughs, chosen, before = Playthroughs(model), _Plan(), 1.0
        for place, number in enumerate(numbers, 1):
            aim = max(exp(-rate * place), _LEAST_CHANCE if rate < inf else 0)
            options = choices(number)
            if in_order:
                later = {other: choices(other)[0] for other in kept if other > number}
                options = _between(options, chosen, later)
            finishes = [playthroughs.finish_chance(option.chances) for option in options]
            # A level is no likelier to be finished than the one before, if that can be helped.
            misses = [(max(finish - before, 0), abs(finish - aim)) for finish in finishes]
            chosen[number] = options[misses.index(min(misses))]
            before = playthroughs.play(chosen[number].chances)
        return chosen

    limits = (
        "with two thirds of the squares given",
        "with the hardest boards that are quick to make",
    )
    best = _search(plan, model, goal, _with_kept(limits) if kept else limits)
    harder: dict[int, tuple[float, float]] = {}
    for number in numbers:
        with suppress(UnreachableTarget, ValueError):  # then it had no boards to compare with
            then, now = _usual(*as_it_was(number)), best[number].hardness[0]
            harder |= {number: (then, now)} if now > _CLEARLY_HARDER * then else {}
    return replace(_tuning(best, model), harder=harder)


def _usual(level: Level, grades: list[Grade]) -> float:
    """The median difficulty; of a narrow band its middle, so that bands keep their order."""
    lowest, highest = level.difficulty or (0, inf)
    is_narrow = highest <= 1.25 * lowest + 4
    return (lowest + highest) / 2 if is_narrow else median(grade.difficulty for grade in grades)


def _between(options: list[_Choice], earlier: _Plan, later: _Plan) -> list[_Choice]:
    """Those that are in order with the levels of their size, as far as any is."""
    shape = options[0].level.shape
    for last in [choice for choice in earlier.values() if choice.level.shape == shape][-1:]:
        hardest = max(options, key=lambda option: option.hardness)
        options = [option for option in options if option.follows(last)] or [hardest]
    for kept in (choice for choice in later.values() if choice.level.shape == shape):
        easiest = min(options, key=lambda option: option.hardness)
        options = [option for option in options if kept.follows(option)] or [easiest]
    return options


def _with_kept(limits: tuple[str, str]) -> tuple[str, str]:
    return f"{limits[0]} on the levels that aren't kept", f"{limits[1]} on those that aren't kept"


def _search(
    plan: Callable[[float, bool], _Plan], model: TimeModel, goal: int, limits: tuple[str, str]
) -> _Plan:
    """The plan nearest to the goal: one that is in order, unless only another is near enough."""
    easiest, hardest = (_tuning(plan(rate, False), model).reach_chances for rate in (0, inf))
    numbers = list(easiest)
    goals = [n for n in numbers[1:] if hardest[n] - NEAR_ENOUGH <= HALF <= easiest[n] + NEAR_ENOUGH]
    if goal not in numbers[1:]:
        raise UnreachableGoal(_no_such_goal(goal, numbers), _nearest(goal, goals))
    if goal not in goals:
        limit, reach = (limits[0], easiest) if easiest[goal] < HALF else (limits[1], hardest)
        raise UnreachableGoal(f"even {limit}, {_get_to(reach, goal)}", _nearest(goal, goals))

    def miss(chosen: _Plan) -> float:
        return (
            _tuning({n: chosen[n] for n in numbers if n <= goal}, model).reach_chances[goal] - HALF
        )

    def nearest(in_order: bool) -> _Plan:
        ends = turning_point(
            lambda log_rate: miss(plan(exp(log_rate), in_order)) < 0, *_LOG_RATES, _PRECISION
        )
        easy, hard = (plan(exp(end), in_order) for end in ends)
        # Levels in order move together, so a step in the rate is a large one. These lie between.
        cuts = [number for number in numbers if in_order and number < goal]
        spliced = ({n: (easy if n <= cut else hard)[n] for n in numbers} for cut in cuts)
        as_orderly = (both for both in spliced if _out_of_order(both) == _out_of_order(easy))
        return min((easy, hard, *as_orderly), key=lambda chosen: abs(miss(chosen)))

    for in_order in (True, False):
        if abs(miss(best := nearest(in_order))) <= 2 * NEAR_ENOUGH:
            return best
    at_best = _get_to(_tuning(best, model).reach_chances, goal)
    raise UnreachableGoal(f"this model's chances change in steps, and at best {at_best}", None)


def _tuning(plan: _Plan, model: TimeModel) -> Tuning:
    playthroughs, tuning = Playthroughs(model), Tuning({}, {}, {}, {}, _out_of_order(plan))
    for number, choice in plan.items():
        tuning.schedule[number], tuning.reach_chances[number] = choice.level, playthroughs.reach
        tuning.finish_chances[number] = playthroughs.play(choice.chances)
        tuning.boards[number] = [
            (grade, choice.level.clock or 0) for grade in choice.grades[:BOARDS_PER_LEVEL]
        ]
    return tuning


def _out_of_order(plan: _Plan) -> tuple[int, ...]:
    last: dict[tuple[int, int, int], _Choice] = {}
    found = []
    for number, choice in plan.items():
        found += [] if choice.follows(last.get(choice.level.shape, choice)) else [number]
        last[choice.level.shape] = choice
    return tuple(found)


def _get_to(reach: Mapping[int, float], goal: int) -> str:
    share = "under 1%" if reach[goal] < 0.005 else f"about {reach[goal]:.0%}"
    return f"{share} of runs get to level {goal}"


def _no_such_goal(goal: int, numbers: list[int]) -> str:
    return f"every run gets to level {goal}" if goal in numbers else f"there is no level {goal}"


def _nearest(goal: int, goals: Sequence[int]) -> int | None:
    return min(goals, key=lambda level: abs(level - goal), default=None)
