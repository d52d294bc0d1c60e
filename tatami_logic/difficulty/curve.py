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
from ..verdicts.grading import Grade, RawGrade, band_of
from .playthroughs import Playthroughs
from .timing import Estimate, TimeModel, Work

JUMP, DIP = 1.5, 0.75
"""A level's median difficulty, as a multiple of the level before, that counts as out of line."""
LARGE_SHARE = 0.25
"""Of runs. The level that ends most is flagged only if it ends so many."""


@dataclass
class LevelSummary:
    """Difficulty and times are over the level's boards that pass; None if it has none.

    Where none passes, the difficulty is still given, over those that have a grade, but is compared
    with no other level's.
    """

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
    scaled_difficulty: float | None = None
    """The median."""
    shapes: set[tuple[int, int, int]] = field(default_factory=set)
    passing: int | None = None
    time_basis: str = "assumed"

    @property
    def boards(self) -> int:
        return self.verdicts.total()

    @property
    def left_out(self) -> int:
        """The boards that fail, and so have no part in the times and chances."""
        return self.boards - (self.tiers.total() if self.passing is None else self.passing)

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
        change = self.change if self.change is not None and self.change_is_real else 1
        raised = {
            "jump": change >= JUMP,
            "dip": change <= DIP,
            "most-runs-end": self.ends_most_runs,
            "taps-outlast-clock": self.time and self.clock and self.time.tapping > self.clock,
            "repeats": self.repeats,
        }
        return [flag for flag, is_raised in raised.items() if is_raised]


def _no_level_last(level: int | None) -> tuple[bool, int]:
    return level is None, level or 0


class Curve:
    """Takes graded boards one at a time, and sums them up by level.

    With `whole_set`, the boards are all that ship rather than a sample, so plain ratios count.
    """

    def __init__(
        self, schedule: Mapping[int, Level], model: TimeModel, whole_set: bool = False
    ) -> None:
        self._schedule, self._model, self._whole_set = schedule, model, whole_set
        self._levels: dict[int | None, LevelSummary] = {}
        self._passing: dict[int | None, list[Work]] = defaultdict(list)
        self._difficulties: dict[tuple[int | None, bool], list[tuple[int, int]]] = defaultdict(list)
        """Plain and scaled, by level and by whether the boards pass."""
        self._first_named: dict[bytes, object] = {}

    def add(
        self,
        name: object,
        level: int | None,
        check: Check,
        grade: Grade | RawGrade | None,
        ok: bool = True,
    ) -> None:
        """`ok` is the gate's ruling, for a board that has a grade."""
        summary, key = self._summary(level), fingerprint(check.board)
        summary.verdicts[check.verdict] += 1
        if key in self._first_named:
            summary.repeats.append((name, self._first_named[key]))
        self._first_named.setdefault(key, name)
        if grade and check.tier:
            summary.tiers[check.tier] += 1
        if grade:
            summary.shapes.add(check.board.room.shape)
            self._difficulties[level, ok].append((grade.difficulty, grade.scaled_difficulty))
            self._passing[level] += [Work.of(grade)] if ok else ()

    def add_invalid(self, level: int | None) -> None:
        self._summary(level).verdicts[Verdict.INVALID] += 1

    def _summary(self, level: int | None) -> LevelSummary:
        if level not in self._levels:
            self._levels[level] = LevelSummary(level)
        return self._levels[level]

    def levels(self, model: TimeModel | None = None) -> list[LevelSummary]:
        """In order of level, with the boards that have none last; for another player if given."""
        numbers = sorted(self._levels, key=_no_level_last)
        ordered = [replace(self._levels[number]) for number in numbers]
        model = model or self._model
        playthroughs, before = Playthroughs(model), 0.0
        for summary in ordered:
            self._sum_up(summary, model, playthroughs)
            if summary.difficulty and summary.passing and summary.level is not None:
                summary.change = summary.difficulty["median"] / before if before else None
                before = summary.difficulty["median"]
        if not self._whole_set:
            self._doubt_changes(
                [level for level in ordered if level.level is not None and level.passing]
            )
        most = max(ordered, key=lambda level: level.end_chance or 0, default=None)
        for summary in ordered:
            summary.ends_most_runs = summary is most and (summary.end_chance or 0) >= LARGE_SHARE
        return ordered

    def reach_chances(self, model: TimeModel) -> list[float | None]:
        """For another player, and each of `levels`: just the chance that a run gets there."""
        playthroughs, chances = Playthroughs(model), list[float | None]()
        for level in sorted(self._levels, key=_no_level_last):
            clock = self._clock(level)
            chances.append(None if clock is None else playthroughs.reach)
            if clock is not None and (works := self._passing[level]):
                playthroughs.play(playthroughs.chances(list(map(model.estimate, works)), clock))
        return chances

    def _clock(self, level: int | None) -> float | None:
        return None if level is None or level not in self._schedule else self._schedule[level].clock

    def _graded(self, level: int | None) -> list[tuple[int, int]]:
        return self._difficulties[level, True] or self._difficulties[level, False]

    def _doubt_changes(self, levels: list[LevelSummary]) -> None:
        graded = (self._graded(level.level) for level in levels)
        samples = [Sample.of_difficulties([plain for plain, _ in both]) for both in graded]
        spread = WelchTest(samples)
        for summary, pair in zip(levels[1:], pairwise(samples), strict=True):
            shift = spread.shift(*pair)
            agrees = (shift.value > 0) == ((summary.change or 0) > 1)
            summary.change_is_real = agrees and shift.is_clear(len(levels) - 1)

    def _sum_up(self, summary: LevelSummary, model: TimeModel, playthroughs: Playthroughs) -> None:
        summary.clock = self._clock(summary.level)
        if summary.clock is not None:
            summary.reach_chance = playthroughs.reach
        works = self._passing[summary.level]
        summary.passing = len(works)
        if graded := self._graded(summary.level):
            plain, scaled = zip(*graded, strict=True)
            quartiles = np.percentile(plain, (0, 25, 50, 75, 100)).tolist()
            summary.difficulty = dict(
                zip(("min", "q1", "median", "q3", "max"), quartiles, strict=True)
            )
            summary.scaled_difficulty = float(median(scaled))
        summary.time_basis = "assumed" if "assumed" in map(model.basis_for, works) else model.basis
        if not works:
            return
        times = list(map(model.estimate, works))
        seconds, tapping = median(t.seconds for t in times), median(t.tapping for t in times)
        summary.time = Estimate(seconds, tapping, model.whole_spread)
        if summary.clock is not None:
            summary.finish_chance = playthroughs.play(playthroughs.chances(times, summary.clock))
