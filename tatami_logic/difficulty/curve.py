"""A game's boards, level by level: how hard they get, and how far runs get."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import log, log1p
from statistics import fmean, median, median_low
from typing import NamedTuple

import numpy as np

from noguess_core.statistics.samples import Sample, WelchTest

from ..model.levels import Level
from ..model.symmetry import fingerprint
from ..model.terms import Verdict
from ..verdicts.checking import Check
from ..verdicts.grading import Grade, band_of
from .doubts import BOARDS_PER_LEVEL, reach_intervals
from .playthroughs import progress
from .timing import TimeEstimate, TimeModel

JUMP, DIP = 1.5, 0.75
"""A level's median difficulty, as a multiple of the level before, that counts as out of line."""
SHARP_DROP = 0.2
"""In the chance of finishing, from one level to the next."""
LARGE_SHARE = 0.25
"""Of runs. The level that ends most is flagged only if it ends so many."""


@dataclass
class LevelSummary:
    """One level's boards. Difficulty and times are over those that pass; None if none does."""

    level: int | None
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    tiers: Counter[int] = field(default_factory=Counter)
    repeats: list[tuple[object, object]] = field(default_factory=list)
    """A board's name, and that of the earlier one that it repeats."""
    difficulty: dict[str, float] | None = None
    """min, q1, median, q3 and max."""
    clock: float | None = None
    """The level's, or the median of its boards' own."""
    time: TimeEstimate | None = None
    """For the median board."""
    finish_chance: float | None = None
    """For the players who get here."""
    reach_chance: float | None = None
    """The chance that a run gets here. None past a level with no board that passes."""
    reach_interval: tuple[float, float] | None = None
    """Under a fitted model: where the reach of all players like the log's lies, at 95%."""
    finish_drops: bool = False
    extrapolated: int = 0
    """The passing boards that are outside the range of a fitted model's log."""
    change: float | None = None
    """Median difficulty as a multiple of that of the nearest graded level before."""
    ends_most_runs: bool = False
    change_is_real: bool = True
    """False if the drawing of a sample could account for it."""
    is_asked_for: bool = False
    """Whether the change is into, or back out of, an easy level that the schedule asks for."""
    scaled_difficulty: float | None = None
    """The median."""
    shapes: set[tuple[int, int, int]] = field(default_factory=set)
    passing: int = 0
    time_basis: str = "assumed"

    @property
    def boards(self) -> int:
        return self.verdicts.total()

    @property
    def left_out(self) -> int:
        """The boards that fail, and so have no part in the difficulty, times and chances."""
        return self.boards - self.passing

    @property
    def band(self) -> str | None:
        return band_of(self.difficulty["median"]) if self.difficulty else None

    @property
    def scaled_band(self) -> str | None:
        return None if self.scaled_difficulty is None else band_of(self.scaled_difficulty)

    @property
    def end_chance(self) -> float | None:
        if self.reach_chance is None or self.finish_chance is None:
            return None
        return self.reach_chance * (1 - self.finish_chance)

    @property
    def flags(self) -> list[str]:
        is_flagged = self.change_is_real and not self.is_asked_for
        change = self.change if self.change is not None and is_flagged else 1
        raised = {
            "jump": change >= JUMP,
            "dip": change <= DIP,
            "finish-drops": self.finish_drops,
            "most-runs-end": self.ends_most_runs,
            "taps-outlast-clock": self.time and self.clock and self.time.tapping > self.clock,
            "repeats": self.repeats,
        }
        return [flag for flag, is_raised in raised.items() if is_raised]


def _no_level_last(level: int | None) -> tuple[bool, int]:
    return level is None, level or 0


class _Passing(NamedTuple):
    """What is worth keeping of each of a million boards."""

    difficulty: int
    scaled_difficulty: int
    time: TimeEstimate
    clock: float | None


class Curve:
    """Takes graded boards one at a time, and sums them up by level.

    With `whole_set`, the boards are all that ship rather than a sample, so plain ratios count.
    """

    def __init__(
        self, schedule: Mapping[int, Level], model: TimeModel, whole_set: bool = False
    ) -> None:
        self._schedule, self._model, self._whole_set = schedule, model, whole_set
        self._levels: dict[int | None, LevelSummary] = {}
        self._passing: dict[int | None, list[_Passing]] = defaultdict(list)
        self._graded: dict[int | None, list[tuple[Grade, float]]] = defaultdict(list)
        self._first_named: dict[bytes, object] = {}

    def add(
        self,
        name: object,
        level: int | None,
        check: Check,
        grade: Grade | None,
        ok: bool = True,
        clock: float | None = None,
    ) -> None:
        """Count a board. It is left out of the figures if it has no grade, or isn't `ok`.

        `name` is for saying which boards repeat, and `clock` takes the place of the level's.
        """
        summary, key = self._summary(level), fingerprint(check.board)
        summary.verdicts[check.verdict] += 1
        if key in self._first_named:
            summary.repeats.append((name, self._first_named[key]))
        self._first_named.setdefault(key, name)
        if check.tier:
            summary.tiers[check.tier] += 1
        if not (grade and ok):
            return
        summary.shapes.add(check.board.room.shape)
        summary.passing += 1
        if self._model.basis_for(grade) == "assumed":
            summary.time_basis = "assumed"
        time = self._model.estimate(grade)
        board = _Passing(grade.difficulty, grade.scaled_difficulty, time, clock or summary.clock)
        self._passing[level].append(board)
        summary.extrapolated += self._model.extrapolates(grade)
        if summary.passing < BOARDS_PER_LEVEL:
            self._graded[level].append((grade, board.clock or 0))

    def add_invalid(self, level: int | None) -> None:
        """Count a record that couldn't be read."""
        self._summary(level).verdicts[Verdict.INVALID] += 1

    def levels(self) -> list[LevelSummary]:
        """Return a summary of each level, in order, with the boards that have none last."""
        numbers = sorted(self._levels, key=_no_level_last)
        ordered = [self._summed_up(self._levels[number]) for number in numbers]
        self._set_chances(ordered)
        self._set_changes([level for level in ordered if level.level is not None and level.passing])
        most = max(ordered, key=lambda level: level.end_chance or 0, default=None)
        for summary in ordered:
            summary.ends_most_runs = summary is most and (summary.end_chance or 0) >= LARGE_SHARE
        return ordered

    def _summary(self, level: int | None) -> LevelSummary:
        if level not in self._levels:
            scheduled = None if level is None else self._schedule.get(level)
            clock = scheduled.clock if scheduled else None
            self._levels[level] = LevelSummary(level, clock=clock, time_basis=self._model.basis)
        return self._levels[level]

    def _summed_up(self, counted: LevelSummary) -> LevelSummary:
        if not counted.passing:
            return replace(counted)
        plain, scaled, times, clocks = zip(*self._passing[counted.level], strict=True)
        quartiles = np.percentile(plain, (0, 25, 50, 75, 100)).tolist()
        seconds = median(time.seconds for time in times)
        tapping = median(time.tapping for time in times)
        return replace(
            counted,
            difficulty=dict(zip(("min", "q1", "median", "q3", "max"), quartiles, strict=True)),
            scaled_difficulty=float(median(scaled)),
            time=TimeEstimate(seconds, tapping, self._model.whole_spread),
            clock=None if None in clocks else median_low(clocks),
        )

    def _set_chances(self, ordered: list[LevelSummary]) -> None:
        clocked = {
            summary.level: summary
            for summary in ordered
            if summary.level is not None and summary.clock is not None
        }
        timed = {
            number: [(board.time, board.clock or 0) for board in self._passing[number]]
            for number in clocked
        }
        found = progress(timed, self._model)
        intervals = reach_intervals(
            {number: self._graded[number] for number in clocked},
            self._model,
            {number: at.reach for number, at in found.items()},
        )
        for number, summary in clocked.items():
            summary.reach_chance, summary.finish_chance = found[number]
            summary.reach_interval = intervals.get(number)
        self._set_drops([summary for summary in clocked.values() if summary.passing])

    def _set_drops(self, levels: list[LevelSummary]) -> None:
        """Flag a sharp drop that the clock alone makes, or that sampling can't account for."""
        samples = [
            Sample.of(
                [
                    log1p(board.time.seconds) - log(board.clock or 1)
                    for board in self._passing[summary.level]
                ]
            )
            for summary in levels
        ]
        spread = WelchTest(samples)
        for (before, now), pair in zip(pairwise(levels), pairwise(samples), strict=True):
            if (before.finish_chance or 0) - (now.finish_chance or 0) < SHARP_DROP:
                continue
            by_clock = fmean(
                board.time.finish_chance(before.clock or 0)
                - board.time.finish_chance(board.clock or 0)
                for board in self._passing[now.level]
            )
            is_clear = spread.shift(*pair).is_clear(len(levels) - 1)
            now.finish_drops = self._whole_set or is_clear or by_clock >= SHARP_DROP

    def _asked_for(self, before: LevelSummary, now: LevelSummary) -> bool:
        """Return whether the change is to or from a level that its target makes easier."""
        easier = now if (now.change or 1) < 1 else before
        earlier, later = (self._schedule.get(summary.level or 0) for summary in (before, now))
        aims = [level and (level.tier, level.difficulty) for level in (earlier, later)]
        has_target = any(aims[easier is now] or ())
        return has_target and aims[0] != aims[1] and (easier is now or before.is_asked_for)

    def _set_changes(self, levels: list[LevelSummary]) -> None:
        medians = [summary.difficulty["median"] for summary in levels if summary.difficulty]
        for summary, (before, now) in zip(levels[1:], pairwise(medians), strict=True):
            summary.change = now / before if before else None
        for earlier, later in pairwise(levels):
            later.is_asked_for = self._asked_for(earlier, later)
        if self._whole_set:
            return
        samples = [
            Sample.of_difficulties([board.difficulty for board in self._passing[summary.level]])
            for summary in levels
        ]
        spread = WelchTest(samples)
        for summary, pair in zip(levels[1:], pairwise(samples), strict=True):
            shift = spread.shift(*pair)
            agrees = (shift.value > 0) == ((summary.change or 0) > 1)
            summary.change_is_real = agrees and shift.is_clear(len(levels) - 1)
