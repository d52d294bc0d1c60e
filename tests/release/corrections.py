"""The values that differ from the release's, and why.

A place is `file/row/key/key`. `digest` pins the corrected values, so that they can't drift either.
"""

from typing import NamedTuple


class Correction(NamedTuple):
    places: str
    why: str
    digest: str


CORRECTIONS = []
