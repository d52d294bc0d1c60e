"""A game's boards, level by level: how hard they get, and how far runs get."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median

import numpy as np

from noguess_core.statistics.samples import Sample, WelchTest

from ..model.levels import Level
from ..model.symmetry import fingerprint
from ..model.terms import Verdict
from ..verdicts.checking import Check
from .grading import Grade
from .playthroughs import Playthroughs
from .timing import Estimate, TimeModel, Work

JUMP, DIP = 1.5, 0.75
"""A level's median difficulty, as a multiple of the level before, that counts as out of line."""


@dataclass
class LevelSummary:
    """Difficulty and times are over the level's `logic` boards; None if it has none."""

    level: int | None
    verdicts: Counter[Verdict] = field(default_factory=Counter)
    tiers: Counter[int] = field(default_factory=Counter)
    repeats: list[tuple[object, object]] = field(default_factory=list)
    """A board's name, and that of the earlier one that it repeats."""
    difficulty: dict[str, float] | None = None
    """min, q1, median, q3 and max."""
    clock: float | None = None
    time: Estimate | None = None
    """For the median board."""
    finish_chance: float | None = None
    """For the players who get here."""
    reach_chance: float | None = None
    """The chance that a run gets here. Levels with no graded board count as passed."""
    change: float | None = None
    """Median difficulty as a multiple of that of the nearest graded level before."""
    ends_most_runs: bool = False
    change_is_real: bool = True
    """False if the drawing of a sample could account for it."""

    @property
    def boards(self) -> int:
        return self.verdicts.total()

    @property
    def left_out(self) -> int:
        """The boards that have no grade, and so no part in the times and chances."""
        return self.boards - self.tiers.total()

    @property
    def end_chance(self) -> float | None:
        if self.reach_chance is None or self.finish_chance is None:
            return None
        return self.reach_chance * (1 - self.finish_chance)

    @property
    def flags(self) -> list[str]:
        change = self.change if self.change is not None and self.change_is_real else 1
        raised = {
            "jump": change >= JUMP,
            "dip": change <= DIP,
            "most-runs-end": self.ends_most_runs,
            "taps-outlast-clock": self.time and self.clock and self.time.tapping > self.clock,
            "repeats": self.repeats,
        }
        return [flag for flag, is_raised in raised.items() if is_raised]


class Curve:
    """Takes graded boards one at a time, and sums them up by level.

    With `whole_set`, the boards are all that ship rather than a sample, so plain ratios count.
    """

    def __init__(
        self, schedule: Mapping[int, Level], model: TimeModel, whole_set: bool = False
    ) -> None:
        self._schedule, self._model, self._whole_set = schedule, model, whole_set
        self._levels: dict[int | None, LevelSummary] = {}
        self._graded: dict[int | None, list[Work]] = defaultdict(list)
        self._first_named: dict[bytes, object] = {}

    def add(self, name: object, level: int | None, check: Check, grade: Grade | None) -> None:
        summary, key = self._summary(level), fingerprint(check.board)
        summary.verdicts[check.verdict] += 1
        if key in self._first_named:
            summary.repeats.append((name, self._first_named[key]))
        self._first_named.setdefault(key, name)
        if grade and check.tier:
            summary.tiers[check.tier] += 1
            self._graded[level].append(Work.of(grade))

    def add_invalid(self, level: int | None) -> None:
        self._summary(level).verdicts[Verdict.INVALID] += 1

    def _summary(self, level: int | None) -> LevelSummary:
        if level not in self._levels:
            self._levels[level] = LevelSummary(level)
        return self._levels[level]

    def levels(self, model: TimeModel | None = None) -> list[LevelSummary]:
        """In order of level, with the boards that have none last; for another player if given."""
        numbers = sorted(self._levels, key=lambda level: (level is None, level))
        ordered = [replace(self._levels[number]) for number in numbers]
        model = model or self._model
        playthroughs, before = Playthroughs(model), 0.0
        for summary in ordered:
            self._sum_up(summary, model, playthroughs)
            if summary.difficulty and summary.level is not None:
                summary.change = summary.difficulty["median"] / before if before else None
                before = summary.difficulty["median"]
        if not self._whole_set:
            self._doubt_changes(
                [level for level in ordered if level.level is not None and level.difficulty]
            )
        most = max(ordered, key=lambda level: level.end_chance or 0, default=None)
        for summary in ordered:
            summary.ends_most_runs = summary is most and bool(summary.end_chance)
        return ordered

    def _doubt_changes(self, levels: list[LevelSummary]) -> None:
        graded = (self._graded[level.level] for level in levels)
        samples = [Sample.of_difficulties([work.difficulty for work in works]) for works in graded]
        spread = WelchTest(samples)
        for summary, pair in zip(levels[1:], pairwise(samples), strict=True):
            shift = spread.shift(*pair)
            agrees = (shift.value > 0) == ((summary.change or 0) > 1)
            summary.change_is_real = agrees and shift.is_clear(len(levels) - 1)

    def _sum_up(self, summary: LevelSummary, model: TimeModel, playthroughs: Playthroughs) -> None:
        if summary.level is not None and summary.level in self._schedule:
            summary.clock = self._schedule[summary.level].clock
        if summary.clock is not None:
            summary.reach_chance = playthroughs.reach
        if not self._graded[summary.level]:
            return
        difficulties = [work.difficulty for work in self._graded[summary.level]]
        times = list(map(model.estimate, self._graded[summary.level]))
        quartiles = np.percentile(difficulties, (0, 25, 50, 75, 100)).tolist()
        summary.difficulty = dict(zip(("min", "q1", "median", "q3", "max"), quartiles, strict=True))
        seconds, tapping = median(t.seconds for t in times), median(t.tapping for t in times)
        summary.time = Estimate(seconds, tapping, model.whole_spread)
        if summary.clock is not None:
            summary.finish_chance = playthroughs.play(playthroughs.chances(times, summary.clock))
