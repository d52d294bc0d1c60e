"""The game's vocabulary: techniques, verdicts, and the names of squares."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache

from noguess_core.arguments import require

Square = tuple[int, int]
"""(row, column), counted from 1."""

Mark = tuple[int, int, int]
"""(row, column, number), all counted from 1."""

DEFAULT_BUDGET = 200_000
"""Search nodes spent on a board before its verdict is `unknown`."""


class BoardError(ValueError):
    """What was given is not a Tatami board. The message names the place and the cause."""


class Verdict(StrEnum):
    LOGIC = "logic"
    STUCK = "stuck"
    AMBIGUOUS = "ambiguous"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"
    INVALID = "invalid"


class Technique(StrEnum):
    """The eight techniques that the game teaches."""

    TOUCH = "touch"
    MAT_TAKEN = "mat-taken"
    LAST_NUMBER = "last-number"
    MAT_PLACE = "mat-place"
    LINE_FULL = "line-full"
    LINE_NEEDS = "line-needs"
    MAT_SUPPLY = "mat-supply"
    RUN_SPACING = "run-spacing"

    @property
    def tier(self) -> int:
        return _TIERS[self]

    @property
    def bit(self) -> int:
        """This technique's bit in a set of techniques, as compiled code takes it."""
        return _BITS[self]


_TAUGHT_BY_TIER = {
    1: (Technique.TOUCH, Technique.MAT_TAKEN, Technique.LAST_NUMBER, Technique.MAT_PLACE),
    2: (Technique.LINE_FULL, Technique.LINE_NEEDS, Technique.MAT_SUPPLY),
    3: (Technique.RUN_SPACING,),
}
_TIERS = {technique: tier for tier, taught in _TAUGHT_BY_TIER.items() for technique in taught}

TIERS = tuple(_TAUGHT_BY_TIER)
TIER_WEIGHTS = (1, 3, 9)
"""What a square swept in a round of each tier adds to a board's difficulty."""
TECHNIQUES = tuple(_TIERS)
"""In the order in which the game teaches them."""
ESSENTIAL = (Technique.TOUCH, Technique.MAT_TAKEN, Technique.LAST_NUMBER)
OPTIONAL = tuple(technique for technique in TECHNIQUES if technique not in ESSENTIAL)
ASSUMED = (Technique.MAT_PLACE, Technique.MAT_SUPPLY)
_BITS = {technique: 1 << index for index, technique in enumerate(Technique)}


def require_every_technique(where: str, handled: int) -> None:
    """Stop an import that would leave a technique out. `handled` has a bit for each one."""
    if missing := [technique for technique in Technique if not handled & technique.bit]:
        raise NotImplementedError(f"{where} doesn't handle {', '.join(missing)}")


require_every_technique("the teaching order", sum(technique.bit for technique in TECHNIQUES))


def switched_off(names: Iterable[str]) -> tuple[Technique, ...]:
    """The named techniques in teaching order; a ValueError for one that can't be switched off."""
    chosen = [names] if isinstance(names, str) else require.items("without", names, "techniques")
    optional = ", ".join(OPTIONAL)
    for name in chosen:
        if name in ESSENTIAL:
            raise ValueError(f"{name} can't be switched off; these can: {optional}")
        if name not in TECHNIQUES:
            raise ValueError(
                f"unknown technique {name!r}; these can be switched off: {optional} "
                f"({', '.join(ESSENTIAL)} are always on)"
            )
    return tuple(technique for technique in TECHNIQUES if technique in chosen)


def allowed_bits(without: Iterable[str], max_tier: int = max(TIERS)) -> int:
    return _allowed_bits(switched_off(without), max_tier)


@cache
def _allowed_bits(off: tuple[Technique, ...], max_tier: int) -> int:
    return sum(
        technique.bit
        for technique in TECHNIQUES
        if technique not in off and technique.tier <= max_tier
    )


def square_name(square: Square | Mark) -> str:
    return f"r{square[0]}c{square[1]}"


def span_name(squares: Iterable[Square]) -> str:
    """A mat or a run, by its ends."""
    first, *rest = sorted(squares)
    return f"{square_name(first)}–{square_name(rest[-1])}" if rest else square_name(first)


def listing(words: Iterable[object], joiner: str = "and") -> str:
    *most, last = map(str, words)
    return f"{', '.join(most)} {joiner} {last}" if most else last


_COUNTS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
]


def in_words(count: int) -> str:
    """No quota is too large for a word, so a digit in a step's sentence is never a count."""
    return _COUNTS[count] if count < len(_COUNTS) else str(count)


def so_many(count: int, number: int) -> str:
    """'one 4', 'two 4s'."""
    return f"{in_words(count)} {number}{'' if count == 1 else 's'}"


def with_article(number: int) -> str:
    return f"an {number}" if number == 8 else f"a {number}"
