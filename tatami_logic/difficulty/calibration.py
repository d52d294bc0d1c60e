"""Fit the time model to a game's plays, and test it on players left out of the fit."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.arguments import require
from noguess_core.statistics.numerics import Floats, spearman

from ..model.board import Board
from ..model.levels import SCHEDULE, Level
from ..model.symmetry import fingerprint
from ..model.terms import TIERS
from ..verdicts.grading import Grade
from .doubts import as_triangle
from .people import Person, Surprise
from .plays import Outcome, Play, is_past_clock
from .playthroughs import Playthroughs
from .priors import widening
from .timing import PLAYERS, Evidence, TimeModel

FEWEST_FINISHES, FEWEST_BOARDS_PER_TIER = 5, 5
FOLDS, SURPRISES = 5, 3
_BOARDS_PER_LEVEL = 1000
_LEAST_RANGE = 1.02  # from the quickest twentieth of the times to the slowest


class ReachCheck(NamedTuple):
    """The share of runs that get to a level."""

    level: int
    plays: int
    observed: float
    predicted: float


@dataclass(frozen=True)
class Calibration:
    """A fitted model, and how far to trust it."""

    model: TimeModel
    boards: int
    timings: int
    held_out: float | None
    """Spearman's rank correlation with each board's finished times, by fits that left them out."""
    blanks: float | None
    """The same for counting blanks. Each is None if one side never varies."""
    unmeasured_tiers: tuple[int, ...]
    """Too few boards had rounds of these tiers; their costs rest mainly on the priors."""
    difficulty: float | None = None
    """The same for `difficulty`."""
    players: int = 0
    """Those who are named. With under two, it is boards that are left out, and not players."""
    reach: tuple[ReachCheck, ...] = ()
    people: tuple[Person, ...] = ()
    surprises: tuple[Surprise, ...] = ()
    """The plays that the model least expected, the least of all first."""


def calibrate(
    plays: Sequence[Play],
    *,
    schedule: Mapping[int, Level] = SCHEDULE,
    assumed: TimeModel = PLAYERS["regular"],
) -> Calibration:
    """Fit a time model to the plays, and test it on those that are left out of the fit.

    A small log mainly changes the pace of the `assumed` model, and a large one decides everything.
    Raises a ValueError if the plays can show nothing.
    """
    from .fitting import Posterior
    from .likelihood import Timings, likelihood

    plays = list(map(_checked, require.items("plays", plays, "Plays")))
    board, player = _numbered(map(_puzzle, plays)), _numbered(play.player for play in plays)
    seconds = np.array([play.seconds for play in plays], float)
    finished = np.array([play.outcome == Outcome.FINISHED for play in plays], bool)
    _check_enough(seconds, finished)
    grades = [play.grade for play in plays]
    work = np.array([(1, g.blanks, *g.swept, *g.swept_beyond, g.taps) for g in grades], float)
    timings, centre = Timings(work, seconds, finished, player), _prior_centre(assumed)
    fit = Posterior(timings, centre).best_fit()

    names = {number: play.player for number, play in zip(player.tolist(), plays, strict=True)}
    names = {number: name for number, name in names.items() if name is not None}
    fold = (player if len(names) > 1 else board) % FOLDS
    predicted, models = np.zeros(len(plays)), []
    for left_out in (fold == held for held in np.unique(fold)):
        without = (
            fit if left_out.all() else Posterior(timings.where(~left_out), centre).climbed(fit)
        )
        predicted[left_out] = work[left_out] @ without.figures[:-2]
        models.append(TimeModel.of_figures(without.figures))

    def ranks_like_times(values: Floats) -> float | None:
        which = np.unique(board[finished], return_inverse=True)[1]
        means = (
            np.bincount(which, column[finished]) / np.bincount(which)
            for column in (values, np.log(seconds))
        )
        return spearman(*(mean.round(9) for mean in means))

    doubt = fit.factor * widening(int(player.max()) + 1)
    model = _with_evidence(TimeModel.of_figures(fit.figures), grades, len(names), doubt)
    boards_with = [len(np.unique(board[column > 0])) for column in work[:, 2:-1].T]
    *rare_tiers, rare_fills, rare_what_ifs = (
        count < FEWEST_BOARDS_PER_TIER for count in boards_with
    )
    model = replace(
        model,
        line_fill=None if rare_fills else model.line_fill,
        what_if=None if rare_what_ifs else model.what_if,
    )
    usual = work @ fit.figures[:-2]
    paces = np.exp(
        likelihood(timings, np.log(seconds / usual), model.spread, model.skill_spread).slowness
    )
    counts = np.bincount(player)
    return Calibration(
        model=model,
        boards=int(board.max()) + 1,
        timings=len(plays),
        held_out=ranks_like_times(np.log(predicted)),
        blanks=ranks_like_times(work[:, 1]),
        unmeasured_tiers=tuple(compress(TIERS, rare_tiers)),
        difficulty=ranks_like_times(np.array([grade.difficulty for grade in grades], float)),
        players=len(names),
        reach=tuple(_reach_checks(plays, schedule, models)),
        people=tuple(Person(name, int(counts[n]), float(paces[n])) for n, name in names.items()),
        surprises=_surprises(plays, usual * paces[player], finished, model.spread),
    )


def _prior_centre(assumed: TimeModel) -> Floats:
    """A figure of 0 has no logarithm, so a small one stands in for it."""
    centre: Floats = np.maximum(assumed.figures, np.array(PLAYERS["expert"].figures) / 10)
    return centre


def _with_evidence(
    model: TimeModel, grades: list[Grade], players: int, factor: Floats
) -> TimeModel:
    blanks, difficulty = [g.blanks for g in grades], [g.difficulty for g in grades]
    ranges = (min(blanks), max(blanks)), (min(difficulty), max(difficulty))
    return replace(
        model, fitted_to=len(grades), evidence=Evidence(players, *ranges, as_triangle(factor))
    )


def _surprises(
    plays: list[Play], expected: Floats, finished: NDArray[np.bool_], spread: float
) -> tuple[Surprise, ...]:
    """A play that was cut off can only have been surprisingly slow."""
    lateness = np.log([play.seconds for play in plays] / expected) / spread
    distance = np.where(finished, np.abs(lateness), lateness)
    return tuple(
        Surprise(plays[index], float(expected[index]), NormalDist().cdf(-distance[index]))
        for index in np.argsort(-distance, kind="stable")[:SURPRISES]
    )


def _checked(play: Play) -> Play:
    require.instance("each play", play, Play)
    return play if type(play.outcome) is Outcome else play._replace(outcome=Outcome(play.outcome))


def _puzzle(play: Play) -> Hashable:
    """A board's copies are one, or it could be in the fit and left out of it at once."""
    return fingerprint(play.board) if isinstance(play.board, Board) else play.board


def _numbered(names: Iterable[Hashable]) -> NDArray[np.intp]:
    """In the order met. Each None is another."""
    numbers: dict[Hashable, int] = {}
    keys = (object() if name is None else name for name in names)
    return np.array([numbers.setdefault(name, len(numbers)) for name in keys], np.intp)


def _check_enough(seconds: Floats, finished: NDArray[np.bool_]) -> None:
    if (count := int(finished.sum())) < FEWEST_FINISHES:
        raise ValueError(
            f"only {count} {'play was' if count == 1 else 'plays were'} finished on a graded "
            f"board; a fit takes at least {FEWEST_FINISHES}"
        )
    if not np.all((seconds > 0) & (seconds < np.inf)):
        raise ValueError("every board needs timings, each a positive number of seconds")
    low, high = np.quantile(seconds[finished], (0.05, 0.95))
    if high < _LEAST_RANGE * low:
        raise ValueError(
            f"the times are all alike, at about {high:g} seconds, so they say nothing of the "
            "boards; is that column a date, or the level's clock?"
        )


def _reach_checks(
    plays: list[Play], schedule: Mapping[int, Level], models: list[TimeModel]
) -> Iterator[ReachCheck]:
    """Each model was fitted without a part of the log. A quit ends no run here."""
    by_level = defaultdict(list)
    for play in plays:
        if play.outcome is not Outcome.QUIT:
            by_level[play.level].append(play)
    observed, by_model = 1.0, list(map(Playthroughs, models))
    for number, level in sorted(schedule.items()):
        if level.clock is None or not (attempts := by_level[number]):
            continue
        yield ReachCheck(
            number,
            len(attempts),
            observed,
            float(np.mean([playthroughs.reach for playthroughs in by_model])),
        )
        finishes = [
            play.outcome is Outcome.FINISHED
            and not is_past_clock(play.seconds, play.clock or level.clock)
            for play in attempts
        ]
        observed *= sum(finishes) / len(attempts)
        sample = attempts[:: len(attempts) // _BOARDS_PER_LEVEL + 1]
        for model, playthroughs in zip(models, by_model, strict=True):
            timed = [(model.estimate(play.grade), play.clock or level.clock) for play in sample]
            playthroughs.play(playthroughs.chances_against(timed))
