"""Fresh deals that are proved clearable."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count as naturals
from numbers import Integral
from random import Random
from typing import Any

from .estimates import Estimate
from .players import PLAYERS, Player
from .position import Position
from .rules import STANDARD, Rules, is_number, refusal
from .scoring import GRADER, Performance
from .simulating import DEFAULT_PLAYS, simulate
from .solving import DEFAULT_BUDGET, solve

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]
"""Like `map`: lazy and in order, but free to use threads."""

PATIENCE = 1000
"""Deals tried in a row without a hit before the generator gives up."""
PATIENCE_WITH_UNCLEARABLE = 50
_QUICK_PLAYS = 40


class UnreachableTarget(Exception):
    """The generator gave up. The message says what it reached."""


@dataclass(frozen=True)
class _Attempt:
    position: Position
    out_of_band: float | None = None
    unclearable: bool = False

    @property
    def fits(self) -> bool:
        return self.out_of_band is None and not self.unclearable


def deal(seed: int | str = 0, rules: Rules = STANDARD) -> Position:
    """A random deal, each digit drawn uniformly."""
    draw = Random(str(seed)).random
    cells = bytes(1 + int(9 * draw()) for _ in range(rules.rows * rules.columns))
    return Position(cells, rules.adds, rules.starting_hints, rules)


def generate(
    count: int = 1,
    *,
    rules: Rules = STANDARD,
    difficulty: tuple[float, float] | None = None,
    player: Player = PLAYERS[GRADER],
    plays: int = DEFAULT_PLAYS,
    seed: int = 0,
    series: object = None,
    budget: int = DEFAULT_BUDGET,
    seen: set[bytes] | None = None,
    mapper: Mapper = map,
) -> Iterator[Position]:
    """Yield `count` different deals, or raise UnreachableTarget on the way.

    With `difficulty`, `score` puts each within that band both with this seed and with the default
    one. Each `series`, such as a level's number, has deals of its own.
    """

    if not isinstance(count, Integral) or count < 0:
        raise refusal("count", "a whole number from 0 up", count)
    match difficulty:
        case None | ():
            pass
        case (low, high) if is_number(low) and is_number(high) and low <= high:
            pass
        case _:
            raise refusal("difficulty", "(low, high)", difficulty)

    def graded(position: Position, plays: int, seed: int) -> Estimate:
        return Performance.of(simulate(position, player, plays, seed=seed)).difficulty

    def attempt(index: int) -> _Attempt:
        position = deal(f"{seed}/{series}/{index}", rules)
        if difficulty:
            low, high = difficulty
            rough = graded(position, _QUICK_PLAYS, seed)
            if rough.high < low or rough.low > high:
                return _Attempt(position, out_of_band=rough.value)
            for stream in dict.fromkeys((seed, 0)):
                if not low <= (value := graded(position, plays, stream).value) <= high:
                    return _Attempt(position, out_of_band=value)
        return _Attempt(position, unclearable=not solve(position, budget=budget, seed=seed).found)

    seen = set() if seen is None else seen
    attempts = iter(mapper(attempt, naturals()))
    for made in range(count):
        missed: list[_Attempt] = []
        while not (tried := next(attempts)).fits or tried.position.cells in seen:
            missed.append(tried)
            unclearable = sum(each.unclearable for each in missed)
            if len(missed) == PATIENCE or unclearable == PATIENCE_WITH_UNCLEARABLE:
                aim = " at difficulty {:g}-{:g}".format(*difficulty) if difficulty else ""
                raise UnreachableTarget(f"made {made} of {count} deals{aim}: {_describe(missed)}")
        seen.add(tried.position.cells)
        yield tried.position


def _describe(missed: list[_Attempt]) -> str:
    values = [each.out_of_band for each in missed if each.out_of_band is not None]
    parts = [f"had difficulty of about {min(values):.0f} to {max(values):.0f}"] if values else []
    if unclearable := sum(each.unclearable for each in missed):
        parts.append(f"gave {unclearable} deals with no clearing line found")
    if repeats := sum(each.fits for each in missed):
        parts.append(f"gave {repeats} repeats of earlier deals")
    return f"the last {len(missed):,} tries {' and '.join(parts)}"
