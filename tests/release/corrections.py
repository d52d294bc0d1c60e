"""The values that differ from the release's, and why.

A place is `file/row/key/key`. `digest` pins the corrected values, so that they can't drift either.
"""

from typing import NamedTuple


class Correction(NamedTuple):
    places: str
    why: str
    digest: str


CORRECTIONS = [
    Correction(
        r"(score|series|compare|report).*[/.](difficulty|adds_used|hints_used|score)"
        r"(_difference)?_interval(/\d)?",
        "a mean's interval used the normal curve for few plays, and could have no width",
        "d6ba7643",
    ),
    Correction(
        r"(compare|report-results.json/pairs_).*/(win_rate|out_of_hints)"
        r"(_difference)?_interval(/\d)?",
        "a pooled or compared rate had a normal interval, not Wilson's or Tango's",
        "bdc7600f",
    ),
    Correction(
        r"series.*[/.](reach_chance|hints_in_hand)_interval(/\d)?",
        "these intervals didn't follow from those of the levels before",
        "439a605f",
    ),
    Correction(
        r"compare.*/hints_used(_difference)?",
        "a mean that lies on a rounding tie is now worked out from counts",
        "2d43bc07",
    ),
    Correction(
        r"report-results.json/findings/\d+/text",
        "findings give the corrected intervals, and say which deals they are about",
        "320206f5",
    ),
]
