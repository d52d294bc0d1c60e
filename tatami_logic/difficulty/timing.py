"""How long a board takes. The model is an assumption until it is fitted to a game's plays."""

from collections.abc import Iterable
from dataclasses import MISSING, dataclass
from itertools import compress
from math import exp, hypot, log
from operator import eq
from statistics import NormalDist

from noguess_core.arguments import Range, Requirements, is_number, require
from noguess_core.settings import check_settings, setting
from noguess_core.statistics.numerics import Z_95

from ..beyond.terms import PASS_WEIGHTS
from ..model.terms import TIER_WEIGHTS
from ..verdicts.grading import Grade

MOST_SECONDS, MOST_SPREAD = 1_000_000, 20
_SECONDS = Range(0, MOST_SECONDS, "a number of seconds")
_MOST_DOUBT = 5
_NORMAL = NormalDist()


@dataclass(frozen=True, slots=True)
class TimeEstimate:
    """A log-normal solving time that is never less than the time that tapping takes."""

    seconds: float
    """The median."""
    tapping: float
    spread: float

    @property
    def interval(self) -> tuple[float, float]:
        """Where 95% of plays fall."""
        factor = exp(Z_95 * self.spread)
        return max(self.seconds / factor, self.tapping), self.seconds * factor

    def finish_chance(self, clock: float) -> float:
        if not (is_number(clock) and clock >= 0):
            raise ValueError(f"clock must be a number of seconds, not {clock!r}")
        if clock < self.tapping or (self.seconds and not clock / self.seconds):
            return 0.0
        return _NORMAL.cdf(log(clock / self.seconds) / self.spread) if self.seconds else 1.0


FIGURES = (
    "fixed",
    "empty_square",
    "sweep 1",
    "sweep 2",
    "sweep 3",
    "line_fill",
    "what_if",
    "tap",
    "spread",
    "skill_spread",
)
"""What a fit finds, in the order of `TimeModel.figures`."""


@dataclass(frozen=True)
class Evidence:
    """The people and the boards that a log had, and the doubt that its fit leaves."""

    players: int = setting(MISSING, "people in the log; 0 if it names none", Range())
    blanks: tuple[int, int] = setting(MISSING, "the fewest and most empty squares of its boards")
    difficulty: tuple[int, int] = setting(MISSING, "their lowest and highest difficulty")
    doubt: tuple[tuple[float, ...], ...] = setting(
        MISSING, "how far the fit may be out, for intervals; not to be edited"
    )
    """The lower triangle of the Cholesky factor of the covariance of the figures' logarithms."""

    def __post_init__(self) -> None:
        check_settings(self, Requirements(type_error=ValueError))
        is_triangle = list(map(len, self.doubt)) == list(range(1, len(FIGURES) + 1))
        if not (is_triangle and all(abs(part) < _MOST_DOUBT for row in self.doubt for part in row)):
            raise ValueError("doubt must be as the fit wrote it; fit the model again")

    def covers(self, grade: Grade) -> bool:
        """Return whether a board lies within the range of the log's boards."""
        return (
            self.blanks[0] <= grade.blanks <= self.blanks[1]
            and self.difficulty[0] <= grade.difficulty <= self.difficulty[1]
        )


@dataclass(frozen=True)
class TimeModel:
    """A typical player's costs in seconds, and how times vary round them.

    The two spreads are those of people's times on six other puzzles.
    """

    fixed: float = setting(MISSING, "assumed: seconds that every board takes", _SECONDS)
    sweep: tuple[float, float, float] = setting(
        MISSING, "assumed: seconds per square swept in a round of tier 1, 2, 3", _SECONDS
    )
    tap: float = setting(MISSING, "assumed: seconds per tap", _SECONDS)
    spread: float = setting(
        0.6,
        "assumed: standard deviation of the log of a play's time",
        Range(0, MOST_SPREAD, excludes_least=True),
    )
    empty_square: float = setting(0, "assumed: seconds per empty square", _SECONDS)
    skill_spread: float = setting(
        0.4,
        "assumed: standard deviation of the log of a player's lasting pace",
        Range(0, MOST_SPREAD),
    )
    fitted_to: int = setting(
        0, "plays that the model was fitted to; make it 0 if you change a cost", Range()
    )
    line_fill: float | None = setting(
        None, "assumed: seconds per square swept in a pass of line-fill", _SECONDS
    )
    what_if: float | None = setting(None, "assumed: likewise, of what-if", _SECONDS)
    evidence: Evidence | None = None
    """What a fitted model rests on."""

    def __post_init__(self) -> None:
        if not hasattr(self.sweep, "__len__") or len(self.sweep) != 3:
            raise ValueError(f"sweep must be a cost for each of the 3 tiers, not {self.sweep!r}")
        check_settings(self, Requirements(type_error=ValueError))

    @property
    def basis(self) -> str:
        return "fitted" if self.fitted_to else "assumed"

    @property
    def pass_costs(self) -> tuple[float, float]:
        """Of line-fill and of what-if: as set, or else as assumed."""
        line_fill, what_if = self.assumed_pass_costs
        return (
            line_fill if self.line_fill is None else self.line_fill,
            what_if if self.what_if is None else self.what_if,
        )

    @property
    def assumed_pass_costs(self) -> tuple[float, float]:
        """3 and 9 times the dearest tier's, as their weights are to tier 3's."""
        line_fill, what_if = (
            min(round(max(self.sweep) * weight / max(TIER_WEIGHTS), 6), MOST_SECONDS)
            for weight in PASS_WEIGHTS
        )
        return line_fill, what_if

    @property
    def assumes_pass_costs(self) -> tuple[bool, ...]:
        """For line-fill and for what-if: whether its cost is the assumed one."""
        return tuple(map(eq, self.pass_costs, self.assumed_pass_costs))

    def basis_for(self, grade: Grade) -> str:
        """Even a fitted model assumes the cost of a pass that its log had too few of."""
        if not any(grade.swept_beyond):
            return self.basis
        rests_on_assumed = any(compress(grade.swept_beyond, self.assumes_pass_costs))
        return "assumed" if rests_on_assumed else self.basis

    def extrapolates(self, grade: Grade) -> bool:
        """Return whether the model was fitted only to easier, or only to harder, boards."""
        return self.evidence is not None and not self.evidence.covers(grade)

    @property
    def figures(self) -> tuple[float, ...]:
        costs = self.fixed, self.empty_square, *self.sweep, *self.pass_costs
        return *costs, self.tap, self.spread, self.skill_spread

    @staticmethod
    def of_figures(figures: Iterable[float]) -> "TimeModel":
        fixed, empty, first, second, third, line_fill, what_if, tap, spread, skill = (
            min(float(figure), MOST_SECONDS) for figure in figures
        )
        spread, skill = min(spread, MOST_SPREAD), min(skill, MOST_SPREAD)
        return TimeModel(
            fixed, (first, second, third), tap, spread, empty, skill, 0, line_fill, what_if
        )

    @property
    def whole_spread(self) -> float:
        """The spread of a play by a player who is drawn at random."""
        return hypot(self.spread, self.skill_spread)

    def estimate(self, grade: Grade) -> TimeEstimate:
        """Return the time of a player drawn at random, not only of those who get to the level."""
        if not isinstance(grade, Grade):
            raise require.refusal("grade", "a Grade, which a failing board lacks", grade)
        (first, second, third), swept = self.sweep, grade.swept
        sweeping = first * swept[0] + second * swept[1] + third * swept[2]
        if (beyond := grade.swept_beyond) != (0, 0):
            sweeping += self.pass_costs[0] * beyond[0] + self.pass_costs[1] * beyond[1]
        tapping = self.tap * grade.taps
        seconds = self.fixed + self.empty_square * grade.blanks + sweeping + tapping
        return TimeEstimate(seconds, tapping, self.whole_spread)


# Chosen so that the median generated 8×8 takes `regular` 180 s and `expert` 60 s, the clocks of
# levels 5 and 29. That they then fit those clocks is no finding.
PLAYERS = {
    "novice": TimeModel(10, (0.12, 0.36, 1.08), 0.6, empty_square=3),
    "regular": TimeModel(5, (0.07, 0.21, 0.63), 0.4, empty_square=1.8),
    "expert": TimeModel(2, (0.016, 0.048, 0.144), 0.2, empty_square=0.58),
}
