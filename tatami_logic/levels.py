"""The level schedule: what each level calls for."""

from dataclasses import dataclass

from .room import check_shape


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
        if self.extra_givens < 0:
            raise ValueError(f"extra_givens can't be {self.extra_givens}")
        if self.tier not in (None, 1, 2, 3):
            raise ValueError(f"a tier is 1, 2 or 3, not {self.tier}")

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
