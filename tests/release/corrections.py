"""The values that differ from the release's, and why.

A place is `file/row/key/key`. `digest` pins the corrected values, so that they can't drift either.
"""

from typing import NamedTuple


class Correction(NamedTuple):
    places: str
    why: str
    digest: str | None
    """None for an optimiser's figures, whose last digits may differ from machine to machine."""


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
        r"report-results.json/findings(/\d+/(text|kind))?",
        "findings lead with the gate's answer, go by importance, and claim only what was shown",
        "e3b6fad0",
    ),
    Correction(
        r"(grade|levels|report-tatami|report-results)\.(jsonl|csv|json/tatami(_levels)?)/\d+/"
        r"(seconds(_interval(/\d)?)?|(finish|reach|end)_chance)|grade\.\w+/\d+/reason"
        r"|(config.toml|report-results.json/config)/tatami/players/\w+/fixed",
        "most of a stock player's time was fixed, even on a board with one empty square",
        "dfb7da38",
    ),
    Correction(
        r"(levels\.\w+|report-results.json/tatami_levels)/\d+/flags",
        "jumps and dips were flagged where sampling could account for them",
        "84031f5c",
    ),
    Correction(
        r"report-(results.json/tatami|tatami.csv)/\d+/reason",
        "a stuck board's reason goes on to say what it needs",
        "ca48216c",
    ),
    Correction(
        r"(check|explain).*\.csv/\d+/reason",
        "Excel garbled the dashes and crosses in our own words",
        "d3d96d52",
    ),
    Correction(
        r"calibrate.toml/tatami/players/regular/.*",
        "the fit gave the tapping cost to chance, and had no cost for an empty square",
        None,
    ),
]
