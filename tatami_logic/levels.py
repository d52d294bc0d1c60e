"""The level schedule: what each level calls for."""

from dataclasses import dataclass

from .arguments import check_count, check_limit, check_number, wrong_type
from .room import check_shape
from .terms import TIERS


@dataclass(frozen=True)
class Level:
    """A level's room and clock, and what the generator aims at there."""

    height: int
    width: int
    mat_length: int
    clock: float | None = None
    extra_givens: int = 0
    tier: int | None = None
    difficulty: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        check_shape(*self.shape)
        check_limit("extra_givens", self.extra_givens)
        if self.clock is not None:
            check_number("clock", self.clock, 0)
        if self.tier is not None:
            check_count("tier", self.tier, min(TIERS), max(TIERS))
        match self.difficulty:
            case None:
                pass
            case (lowest, highest):
                check_number("the lowest difficulty", lowest)
                check_number("the highest difficulty", highest, lowest)
            case _:
                raise wrong_type("difficulty", "a pair, (lowest, highest)", self.difficulty)

    @property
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
