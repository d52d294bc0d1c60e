"""What changed between two sets of boards or deals, level by level and overall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from itertools import repeat
from math import ceil, expm1, inf, log1p
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.samples import Shift, size_to_settle
from noguess_core.statistics.tallies import unpaired_rate_difference

from ...reading.model import GameName
from ...writing.keys import Result, rounded
from ...writing.results import AS_CHANCE
from .observations import Observation
from .shifts import Change, OldAndNew, changes, log_difficulty

_AS_DIFFICULTY, _AS_CHANGE = rounded(".1f"), rounded(".4f")
_LARGEST_SHIFT = 50


class Answer(StrEnum):
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    CANT_TELL = "can't tell"


class Doubt(StrEnum):
    """Why a comparison can't tell."""

    ONLY_OLD = "only in the old set"
    ONLY_NEW = "only in the new set"
    UNGRADED = "one set has no graded record"
    TOO_FEW = "too few records"
    TOO_FEW_PLAYS = "too few plays"
    OTHER_MODEL = "the chances are from different models"
    OTHER_SERIES = "hints are carried over under different rules"
    UNREADABLE = "its records could not be read"


class DiffResult(Result, frozen=True, kw_only=True):
    """Difficulties are geometric means, and their change is a share: -0.5 for halved."""

    game: GameName
    level: int | None
    scope: Literal["level", "all"]
    ok: bool
    records_old: int
    records_new: int
    failures_old: int
    failures_new: int
    failure_rate_change: Annotated[Estimate | None, _AS_CHANGE]
    difficulty_old: Annotated[float | None, _AS_DIFFICULTY]
    difficulty_new: Annotated[float | None, _AS_DIFFICULTY]
    difficulty_change: Annotated[Estimate | None, _AS_CHANGE]
    difficulty_moved: bool
    chance_old: Annotated[float | None, AS_CHANCE]
    chance_new: Annotated[float | None, AS_CHANCE]
    chance_change: Annotated[Estimate | None, _AS_CHANGE]
    reason: str | None
    answer: Answer
    doubt: Doubt | None
    records_needed: int | None
    """At the level and in each set, to settle it."""
    failures_moved: bool
    failures_trend: Literal["rose", "fell"] | None
    chance_moved: bool

    @property
    def has_vanished(self) -> bool:
        return self.doubt is Doubt.ONLY_OLD and not self.ok

    @property
    def place(self) -> str:
        return "all" if self.scope == "all" else "none" if self.level is None else str(self.level)


class Standard(NamedTuple):
    """What counts as a real change."""

    tolerance: float = 0.1
    """A share of a difficulty, and so many points of a chance."""
    whole_set: bool = False
    has_one_time_model: bool = True
    has_one_series: bool = True
    """Whether the rules that only a series of Pairs levels shows are the same."""


class _Moved(NamedTuple):
    """One figure's change, judged."""

    estimate: Estimate | None
    is_moved: bool = False
    is_settled: bool = False
    """Whether its whole interval is within the tolerance."""


class _Failures(NamedTuple):
    old: int
    new: int
    rate_change: Estimate | None
    rose: bool
    fell: bool


def diffs(
    old: Iterable[Observation], new: Iterable[Observation], standard: Standard
) -> list[DiffResult]:
    games: dict[GameName, dict[int | None, OldAndNew]]
    games = defaultdict(lambda: defaultdict(lambda: OldAndNew([], [])))
    for observation in old:
        games[observation.game][observation.level].old.append(observation)
    for observation in new:
        games[observation.game][observation.level].new.append(observation)
    comparisons = sum(len(levels) + 1 for levels in games.values())
    return [
        result
        for game in GameName
        if game in games
        for result in _of_game(game, games[game], standard, comparisons)
    ]


def _of_game(
    game: GameName, by_level: Mapping[int | None, OldAndNew], standard: Standard, comparisons: int
) -> list[DiffResult]:
    numbers = sorted(by_level, key=lambda level: (level is None, level))
    levels = [by_level[number] for number in numbers]
    difficulties = changes(levels, log_difficulty, standard.whole_set, spreads_are_alike=True)
    chances = changes(levels, attrgetter("chance"), standard.whole_set)
    result = partial(_result, game, standard, comparisons)
    parts = list(map(result, numbers, levels, difficulties, chances, repeat(False)))
    whole = result(None, OldAndNew.joined(levels), difficulties[-1], chances[-1], True)
    return [*parts, _summed_up(whole, parts)]


def _summed_up(whole: DiffResult, levels: Sequence[DiffResult]) -> DiffResult:
    """A game is unchanged only if every level is."""
    rows = [*levels, whole]
    ok = all(row.ok for row in rows)
    is_doubtful = any(level.answer is Answer.CANT_TELL for level in levels)
    answer = _answer(not ok, is_doubtful, any(row.failures_trend == "fell" for row in rows))
    doubts = [level.doubt for level in levels if level.doubt and answer is Answer.CANT_TELL]
    needed = max(filter(None, (level.records_needed for level in levels)), default=None)
    return replace(
        whole,
        scope="all",
        ok=ok,
        answer=answer,
        doubt=next(iter(doubts), None),
        records_needed=needed,
    )


def _answer(is_changed: bool, is_doubtful: bool, failures_fell: bool) -> Answer:
    """Fewer failures count as a change only if nothing worse could be hiding behind them."""
    if is_changed or (failures_fell and not is_doubtful):
        return Answer.CHANGED
    return Answer.CANT_TELL if is_doubtful else Answer.UNCHANGED


def _result(
    game: GameName,
    standard: Standard,
    comparisons: int,
    level: int | None,
    both: OldAndNew,
    difficulty: Change,
    chance: Change,
    is_whole: bool,
) -> DiffResult:
    failures = _failures(both, standard)
    harder = _judged(difficulty.shift, _as_share, standard, comparisons)
    likelier = _judged(chance.shift, _as_points, standard, comparisons)
    has_other_model = game is GameName.TATAMI and not standard.has_one_time_model
    if has_other_model:
        likelier = _Moved(likelier.estimate)
    doubt = None
    if not all(both):
        is_unread = all(record.is_unreadable for record in both.old or both.new)
        doubt = Doubt.UNREADABLE if is_unread else _only_in(both)
    elif game is GameName.PAIRS and not standard.has_one_series:
        doubt = Doubt.OTHER_SERIES
    elif difficulty.shift is None:
        doubt = Doubt.UNGRADED if both.share_regraded else None
    elif not harder.is_settled or (chance.shift and not (likelier.is_settled or has_other_model)):
        is_sampled = both.share_replaced and not standard.whole_set
        doubt = Doubt.TOO_FEW if is_sampled else Doubt.TOO_FEW_PLAYS
    elif chance.shift and has_other_model:
        doubt = Doubt.OTHER_MODEL
    elif (chance.old is None) != (chance.new is None):
        doubt = Doubt.UNGRADED
    # Records with no level may just have been given one; the game's own row tells if they are gone.
    has_vanished = doubt is Doubt.ONLY_OLD and (level is not None or is_whole)
    is_changed = failures.rose or harder.is_moved or likelier.is_moved or has_vanished
    is_too_few = doubt is Doubt.TOO_FEW and not is_changed
    return DiffResult(
        game=game,
        level=level,
        scope="level",
        ok=not is_changed,
        records_old=len(both.old),
        records_new=len(both.new),
        failures_old=failures.old,
        failures_new=failures.new,
        failure_rate_change=failures.rate_change,
        difficulty_old=difficulty.old and expm1(difficulty.old),
        difficulty_new=difficulty.new and expm1(difficulty.new),
        difficulty_change=harder.estimate,
        difficulty_moved=harder.is_moved,
        chance_old=chance.old,
        chance_new=chance.new,
        chance_change=likelier.estimate,
        reason="; ".join(_reasons(both, failures, harder, likelier)) or None,
        answer=_answer(is_changed, bool(doubt), failures.fell),
        doubt=None if is_changed and all(both) else doubt,
        records_needed=_needed(difficulty, chance, standard, comparisons) if is_too_few else None,
        failures_moved=failures.rose or failures.fell,
        failures_trend="rose" if failures.rose else "fell" if failures.fell else None,
        chance_moved=likelier.is_moved,
    )


def _failures(both: OldAndNew, standard: Standard) -> _Failures:
    """An unreadable record in one set doesn't offset a failing one in the other."""
    old, new = (sum(not record.ok for record in side) for side in both)
    unread_old, unread_new = (sum(record.is_unreadable for record in side) for side in both)
    rose = new - unread_new > old - unread_old or unread_new > unread_old
    if not all(both):
        return _Failures(old, new, None, rose, False)
    rate = unpaired_rate_difference((old, len(both.old)), (new, len(both.new)))
    rate = Estimate(*[rate.value] * 3) if standard.whole_set else rate
    rose = rose or (rate.low > 0 and new > 0)
    return _Failures(old, new, rate, rose, not rose and new < old and rate.value < 0)


def _reasons(
    both: OldAndNew, failures: _Failures, harder: _Moved, likelier: _Moved
) -> Iterator[str]:
    old, new = failures.old, failures.new
    if failures.fell or new > old:
        yield f"failures {'fell' if failures.fell else 'rose'} from {old:,} to {new:,}"
    elif failures.rose and any(record.is_unreadable for side in both for record in side):
        yield "failures rose, if unreadable records are counted apart"
    elif failures.rose:
        yield f"failures rose from {old:,} of {len(both.old):,} to {new:,} of {len(both.new):,}"
    if harder.is_moved and (change := harder.estimate):
        yield f"difficulty {rose_or_fell(change.value)} by {abs(change.value):.0%}"
    if likelier.is_moved and (change := likelier.estimate):
        yield f"the chance {rose_or_fell(change.value)} by {100 * abs(change.value):.0f} points"
    if not all(both):
        yield _only_in(both)


def _only_in(both: OldAndNew) -> Doubt:
    return Doubt.ONLY_OLD if both.old else Doubt.ONLY_NEW


def rose_or_fell(change: float) -> str:
    return "rose" if change > 0 else "fell"


def _judged(
    shift: Shift | None, scaled: Callable[[float], float], standard: Standard, comparisons: int
) -> _Moved:
    if shift is None:
        return _Moved(None)
    ends = shift.value - shift.margin(), shift.value + shift.margin()
    change = Estimate._make(map(scaled, (shift.value, *ends)))
    is_moved = abs(change.value) > standard.tolerance and shift.is_clear(comparisons)
    return _Moved(change, is_moved, max(-change.low, change.high) <= standard.tolerance)


def _needed(difficulty: Change, chance: Change, standard: Standard, comparisons: int) -> int | None:
    """Rounded up to two figures. None if the spread isn't known."""
    size = size_to_settle(difficulty.spread, log1p(standard.tolerance), comparisons)
    if chance.shift:
        size = max(size, size_to_settle(chance.spread, standard.tolerance, comparisons))
    if size == inf:
        return None
    step: int = 10 ** max(len(str(ceil(size))) - 2, 0)
    return ceil(size / step) * step


def _as_share(shift: float) -> float:
    return expm1(shift) if shift < _LARGEST_SHIFT else inf


def _as_points(shift: float) -> float:
    return max(min(shift, 1), -1)
