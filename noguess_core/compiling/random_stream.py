"""Random numbers from a 64-bit linear congruence. It is all unsigned, so overflow is defined."""

from typing import Annotated

import numpy as np

from .decorators import inlined

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_DRAW_BITS = 31
_WEAK_BITS = np.uint64(64 - _DRAW_BITS)
"""The low bits of a linear congruence have short periods, so a draw leaves them out."""

_FIRST_MIXER, _SECOND_MIXER = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_MIXING_SHIFT, _LAST_SHIFT = np.uint64(30), np.uint64(31)


class RandomStream:
    """The base of a record that can be drawn from."""

    random_state: Annotated[np.uint64, np.uint64]


@inlined
def random_below(stream: RandomStream, limit: int) -> int:
    stream.random_state = stream.random_state * _MULTIPLIER + _INCREMENT
    return int(np.int64(stream.random_state >> _WEAK_BITS) * limit >> _DRAW_BITS)


@inlined
def scramble(bits: np.uint64) -> np.uint64:
    """Inputs that are alike give outputs that aren't."""
    bits = (bits ^ bits >> _MIXING_SHIFT) * _FIRST_MIXER
    bits = (bits ^ bits >> _MIXING_SHIFT) * _SECOND_MIXER
    return bits ^ bits >> _LAST_SHIFT
