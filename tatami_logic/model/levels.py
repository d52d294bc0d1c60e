"""The level schedule: what each level calls for."""

from dataclasses import dataclass
from functools import cached_property
from math import inf

from noguess_core.arguments import Range, require

from .room import check_shape
from .terms import TIERS


@dataclass(frozen=True)
class Level:
    """A level's room and clock, and its targets: `tier`, `difficulty` and `needs`.

    The generator aims at the targets, and the gate fails a board that misses one.
    """

    height: int
    width: int
    mat_length: int
    clock: float | None = None
    extra_givens: int = 0
    tier: int | None = None
    difficulty: tuple[float, float] | None = None
    needs: str | None = None
    """`line-fill` or `what-if`, for stuck boards that need just that."""

    def __post_init__(self) -> None:
        check_shape(*self.shape)
        require.limit("extra_givens", self.extra_givens)
        if self.clock is not None:
            require.number("clock", self.clock, Range())
        if self.tier is not None:
            require.count("tier", self.tier, min(TIERS), max(TIERS))
        if self.needs not in (None, "line-fill", "what-if"):
            raise ValueError(f"needs must be line-fill or what-if, not {self.needs!r}")
        match self.difficulty:
            case None:
                pass
            case (lowest, highest):
                require.number("the lowest difficulty", lowest, Range(-inf))
                require.number("the highest difficulty", highest, Range(lowest))
            case _:
                raise require.refusal("difficulty", "a pair, (lowest, highest)", self.difficulty)

    @property
    def has_target(self) -> bool:
        return bool(self.tier or self.difficulty or self.needs)

    @cached_property
    def shape(self) -> tuple[int, int, int]:
        return self.height, self.width, self.mat_length


SCHEDULE = {
    number: Level(
        *((6, 6, 3) if number <= 4 else (8, 8, 4)),
        clock=205 - 5 * number,
        extra_givens=max(5 - number, 0),
    )
    for number in range(1, 41)
}
"""The game's 40 levels. The extra givens on levels 1 to 4 are assumed."""
