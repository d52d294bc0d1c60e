"""Targets that are typed as LOW-HIGH. Each reads its text, and prints as text that reads back."""

from math import ceil, floor
from typing import Self

from numpy import format_float_positional

from pairs_logic.players.scoring import BANDS as DEAL_BANDS
from tatami_logic.verdicts.grading import BANDS as BOARD_BANDS

from .. import ranges


class Band(tuple[float, float]):
    @classmethod
    def read(cls, text: str) -> Self:
        """A ValueError shows the form."""
        raise NotImplementedError

    def __str__(self) -> str:
        return "-".join(format_float_positional(end, trim="-") for end in self)


class BoardDifficulty(Band):
    @classmethod
    def read(cls, text: str) -> Self:
        low, high = ranges.band(text, BOARD_BANDS)
        if ceil(low) > high:
            raise ValueError(f"a board's difficulty is a whole number, and {text} holds none")
        return cls((ceil(low), floor(high)))


class DealDifficulty(Band):
    @classmethod
    def read(cls, text: str) -> Self:
        return cls(ranges.band(text, DEAL_BANDS))


class Counts(Band):
    @classmethod
    def read(cls, text: str) -> Self:
        return cls(ranges.counts(text))


class Chances(Band):
    @classmethod
    def read(cls, text: str) -> Self:
        return cls(ranges.chances(text))


class Means(Band):
    @classmethod
    def read(cls, text: str) -> Self:
        return cls(ranges.means(text))
