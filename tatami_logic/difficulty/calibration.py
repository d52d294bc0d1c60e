"""Fit the time model to a game's plays, and test it on players left out of the fit."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from noguess_core.arguments import require
from noguess_core.statistics.numerics import Floats, spearman, turning_point

from ..model.board import Board
from ..model.levels import SCHEDULE, Level
from ..model.symmetry import fingerprint
from ..model.terms import TIERS
from ..verdicts.grading import WEIGHTS
from .plays import Outcome, Play, is_past_clock
from .playthroughs import Playthroughs
from .timing import PLAYERS, TimeModel

if TYPE_CHECKING:
    from .likelihood import Fit, Timings

MIN_BOARDS, MIN_BOARDS_PER_TIER, MIN_PLAYERS = 30, 5, 10
FOLDS = 5
_CLEARLY_WORSE = 5.4  # in log-likelihood; chance alone gives that once in a thousand logs
_TAP_PRECISION = 0.02  # as a share of the way from the best tap to the assumed one
_WELL_MEASURED = 0.1  # seconds a tap
_FASTEST_SHARE = 0.01  # of finished plays: so many may be quicker than their taps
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
    model: TimeModel
    boards: int
    timings: int
    held_out: float | None
    """Spearman's rank correlation with each board's finished times, by fits that left them out."""
    blanks: float | None
    """The same for counting blanks. Each is None if one side never varies."""
    unmeasured_tiers: tuple[int, ...]
    """Too few boards had rounds of these tiers; their costs follow the others as 1 : 3 : 9."""
    difficulty: float | None = None
    """The same for `difficulty`."""
    players: int = 0
    """0 if too few are named, and then it is boards that are left out."""
    reach: tuple[ReachCheck, ...] = ()


def calibrate(
    plays: Sequence[Play],
    *,
    schedule: Mapping[int, Level] = SCHEDULE,
    tap: float = PLAYERS["regular"].tap,
) -> Calibration:
    """Fit a time model to the plays, and test it on those that are left out of the fit.

    The tapping cost stays as near to `tap` as the plays allow.
    """
    from .likelihood import Timings, first_guess, fitted

    plays = list(map(_checked, require.items("plays", plays, "Plays")))
    board, player = (
        _numbered(map(_puzzle, plays)),
        _numbered(play.player for play in plays),
    )
    seconds = np.array([play.seconds for play in plays], float)
    finished = np.array([play.outcome == Outcome.FINISHED for play in plays], bool)
    _check_enough(board, seconds, finished)
    # A column for each kind of round that the log could have: the tiers, then perhaps the passes.
    kinds = len(WEIGHTS if any(any(play.grade.swept_beyond) for play in plays) else TIERS)
    counts = ((1, play.grade.blanks, *play.grade.swept, *play.grade.swept_beyond) for play in plays)
    work = np.array(list(counts), float)[:, : 2 + kinds]
    boards_with = [len(np.unique(board[column > 0])) for column in work[:, 2:].T]
    rare = [kind for kind, count in enumerate(boards_with, 1) if count < MIN_BOARDS_PER_TIER]
    ties, taps = _ties(rare, kinds), np.array([play.grade.taps for play in plays], float)
    timings = Timings(work @ ties, taps, seconds, finished, player)
    with_skill = bool(np.count_nonzero(np.bincount(player) > 1) >= MIN_PLAYERS)
    fit = _with_nearest_tap(timings, first_guess(timings, tap, with_skill))

    def model_of(fit: "Fit") -> TimeModel:
        fixed, empty, first, second, third, *passes = (ties @ fit.costs).tolist()
        measured = (
            None if kind in rare else cost for kind, cost in enumerate(passes, len(TIERS) + 1)
        )
        costs = (fixed, (first, second, third), fit.tap)
        return TimeModel(*costs, fit.spread, empty, float(fit.skill_spread), len(plays), *measured)

    named = len({play.player for play in plays} - {None})
    by_player = named >= MIN_PLAYERS
    fold, predicted, models = (player if by_player else board) % FOLDS, np.zeros(len(plays)), []
    for left_out in (fold == held for held in range(FOLDS)):
        without = fitted(timings.where(~left_out), fit)
        predicted[left_out] = without.seconds(timings)[left_out]
        models.append(model_of(without))

    def ranks_like_times(values: Floats) -> float | None:
        which = np.unique(board[finished], return_inverse=True)[1]
        means = (
            np.bincount(which, column[finished]) / np.bincount(which)
            for column in (values, np.log(seconds))
        )
        return spearman(*(mean.round(9) for mean in means))

    return Calibration(
        model_of(fit),
        int(board.max()) + 1,
        len(plays),
        ranks_like_times(np.log(predicted)),
        ranks_like_times(work[:, 1]),
        tuple(kind for kind in rare if kind in TIERS),
        ranks_like_times(work[:, 2:] @ WEIGHTS[:kinds]),
        named if by_player else 0,
        tuple(_reach_checks(plays, schedule, models)),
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


def _check_enough(board: NDArray[np.intp], seconds: Floats, finished: NDArray[np.bool_]) -> None:
    if (boards := len(np.unique(board[finished]))) < MIN_BOARDS:
        raise ValueError(
            f"only {boards} graded {'board has' if boards == 1 else 'boards have'} a finished "
            "play, with a board's copies counted as one; fitting the costs and testing them on "
            f"plays left out takes at least {MIN_BOARDS}"
        )
    if not np.all((seconds > 0) & (seconds < np.inf)):
        raise ValueError("every board needs timings, each a positive number of seconds")
    low, high = np.quantile(seconds[finished], (0.05, 0.95))
    if high < _LEAST_RANGE * low:
        raise ValueError(
            f"the times are all alike, at about {high:g} seconds, so they say nothing of the "
            "boards; is that column a date, or the level's clock?"
        )


def _ties(rare: list[int], kinds: int) -> Floats:
    """Maps the costs that are fitted to all, tying each rare kind of round to a measured tier."""
    ties = np.eye(2 + kinds)
    anchor = max((tier for tier in TIERS if tier not in rare), default=1)
    tied = [kind for kind in rare if kind != anchor]
    for kind in tied:
        ties[1 + kind, 1 + anchor] = WEIGHTS[kind - 1] / WEIGHTS[anchor - 1]
    return np.delete(ties, [1 + kind for kind in tied], axis=1)


def _with_nearest_tap(timings: "Timings", start: "Fit") -> "Fit":
    """Taps go with empty squares so closely that a free fit would give their cost to chance."""
    from .likelihood import fitted

    paces = (timings.seconds / np.maximum(timings.taps, 1))[timings.finished]
    most = float(np.quantile(paces, _FASTEST_SHARE))
    assumed = fitted(timings, start._replace(tap=min(start.tap, most)))
    best = allowed = fitted(timings, assumed, most)
    if assumed.log_likelihood > best.log_likelihood - _CLEARLY_WORSE:
        return assumed

    def is_clearly_worse(share: float) -> bool:
        nonlocal allowed
        between = fitted(timings, allowed._replace(tap=best.tap + share * (assumed.tap - best.tap)))
        if between.log_likelihood > best.log_likelihood - _CLEARLY_WORSE:
            allowed = between
        return allowed is not between

    turning_point(is_clearly_worse, 0, 1, _TAP_PRECISION)
    return best if abs(allowed.tap - best.tap) < _WELL_MEASURED else allowed


def _reach_checks(
    plays: list[Play], schedule: Mapping[int, Level], models: list[TimeModel]
) -> Iterator[ReachCheck]:
    """Each model predicts the fifth of the log that it didn't see. A quit ends no run here."""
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
