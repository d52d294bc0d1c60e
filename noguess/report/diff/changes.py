"""What changed between two sets of boards or deals, level by level and overall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import expm1, fsum, inf
from operator import attrgetter, mul
from typing import Annotated, Literal, NamedTuple, TypeVar

from noguess_core.statistics.estimate import Estimate
from noguess_core.statistics.samples import Sample, Shift, WelchTest, combined
from noguess_core.statistics.tallies import unpaired_rate_difference

from ...output.keys import Result, Rounded
from ...output.results import AS_CHANCE
from ...reading.model import GameName
from .observations import Observation

_AS_DIFFICULTY, _AS_CHANGE = Rounded(".1f"), Rounded(".4f")
_LARGEST_SHIFT = 50
Item = TypeVar("Item")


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

    @property
    def place(self) -> str:
        return "all" if self.scope == "all" else "none" if self.level is None else str(self.level)


class Standard(NamedTuple):
    """What counts as a real change of difficulty."""

    tolerance: float = 0.1
    whole_set: bool = False


class _OldAndNew(NamedTuple):
    old: list[Observation]
    new: list[Observation]


class _Change(NamedTuple):
    old: float | None
    new: float | None
    shift: Shift | None


def diffs(
    old: Iterable[Observation], new: Iterable[Observation], standard: Standard
) -> list[DiffResult]:
    games: dict[GameName, dict[int | None, _OldAndNew]]
    games = defaultdict(lambda: defaultdict(lambda: _OldAndNew([], [])))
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
    game: GameName, by_level: Mapping[int | None, _OldAndNew], standard: Standard, comparisons: int
) -> Iterator[DiffResult]:
    numbers = sorted(by_level, key=lambda level: (level is None, level))
    levels = [by_level[number] for number in numbers]
    everything = _OldAndNew(*map(_joined, zip(*levels, strict=True)))
    difficulties = _changes(levels, attrgetter("difficulty"), Sample.of_difficulties, True)
    chances = _changes(levels, attrgetter("chance"), Sample.of, False)
    rows = zip([*numbers, None], [*levels, everything], difficulties, chances, strict=True)
    for level, both, difficulty, chance in rows:
        failures = [
            sum(not observation.ok for observation in observations) for observations in both
        ]
        change, shift = _estimate(difficulty.shift, standard, _as_share), difficulty.shift
        is_clear = bool(shift and (standard.whole_set or shift.is_clear(comparisons)))
        moved = bool(change and is_clear and abs(change.value) > standard.tolerance)
        faults = [f"failures rose from {failures[0]:,} to {failures[1]:,}"] * (
            failures[1] > failures[0]
        )
        if change and moved:
            faults.append(
                f"difficulty {'rose' if change.value > 0 else 'fell'} by {abs(change.value):.0%}"
            )
        only = [] if all(both) else [f"only in the {'old' if both.old else 'new'} set"]
        yield DiffResult(
            game=game,
            level=level,
            scope="all" if both is everything else "level",
            ok=not faults,
            records_old=len(both.old),
            records_new=len(both.new),
            failures_old=failures[0],
            failures_new=failures[1],
            failure_rate_change=None if only else _rate_change(failures, both, standard),
            difficulty_old=difficulty.old and expm1(difficulty.old),
            difficulty_new=difficulty.new and expm1(difficulty.new),
            difficulty_change=change,
            difficulty_moved=moved,
            chance_old=chance.old,
            chance_new=chance.new,
            chance_change=_estimate(chance.shift, standard, lambda shift: max(min(shift, 1), -1)),
            reason="; ".join(faults + only) or None,
        )


def _rate_change(failures: list[int], both: _OldAndNew, standard: Standard) -> Estimate:
    change = unpaired_rate_difference(*zip(failures, map(len, both), strict=True))
    return Estimate(*[change.value] * 3) if standard.whole_set else change


def _changes(
    levels: Sequence[_OldAndNew],
    figure: Callable[[Observation], float | None],
    sample: Callable[[list[float]], Sample],
    spreads_are_alike: bool,
) -> list[_Change]:
    """For each level, and then for all: level against level, whatever each has of the records."""
    figures = [
        [
            [value for value in map(figure, observations) if value is not None]
            for observations in both
        ]
        for both in levels
    ]
    samples = [[sample(values) if values else None for values in both] for both in figures]
    peers = list(filter(None, _joined(samples)))
    spread = WelchTest(peers if spreads_are_alike else ())
    changes, shared = [], []
    for old, new in samples:
        shift = spread.shift(old, new) if old and new else None
        changes.append(_Change(old.mean if old else None, new.mean if new else None, shift))
        if old and new and shift:
            shared.append((old.size * new.size / (old.size + new.size), old.mean, new.mean, shift))
    if not shared:
        pooled = map(_joined, zip(*figures, strict=True))
        old, new = (sample(values) if values else None for values in pooled)
        shift = WelchTest().shift(old, new) if old and new else None
        return [*changes, _Change(old.mean if old else None, new.mean if new else None, shift)]
    sizes, olds, news, shifts = zip(*shared, strict=True)
    weights = [size / fsum(sizes) for size in sizes]
    before, after = (fsum(map(mul, weights, means)) for means in (olds, news))
    overall = combined(shifts, weights)
    if not overall.freedom and shifts[1:]:  # no level shows its own spread, but their shifts do
        sample_of_shifts = Sample.of([shift.value for shift in shifts])
        overall = WelchTest().of_mean(sample_of_shifts)._replace(value=overall.value)
    return [*changes, _Change(before, after, overall)]


def _joined(lists: Iterable[list[Item]]) -> list[Item]:
    return list(chain.from_iterable(lists))


def _as_share(shift: float) -> float:
    return expm1(shift) if shift < _LARGEST_SHIFT else inf


def _estimate(
    shift: Shift | None, standard: Standard, scaled: Callable[[float], float]
) -> Estimate | None:
    if shift is None:
        return None
    margin = 0 if standard.whole_set else shift.margin()
    return Estimate._make(map(scaled, (shift.value, shift.value - margin, shift.value + margin)))
