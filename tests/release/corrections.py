"""The values that differ from a release's, and why.

A place is `file/row/key/key`. `COMMIT/corrected/NAME.tsv` lists a correction's places, each with
the released value and today's. `python tests/release/corrections.py` writes those files afresh.
"""

import json
import re
from typing import NamedTuple

from comparison import changed_values
from pin import CASES, HERE


class Correction(NamedTuple):
    name: str
    places: str
    why: str


FAILING_BOARDS = Correction(
    "failing-boards-left-out",
    r"(levels.*|report.*-results.json/tatami_levels)/\d+/(difficulty.*|change|left_out|flags"
    r"|(tapping_)?seconds.*|(finish|reach|end)_chance)",
    "a level's figures counted boards that fail the gate, and none that --allow lets pass",
)
PROOF_STEPS = Correction(
    "proof-steps",
    r"explain.*/\d+/(steps.*|next.*|reason|beyond_steps|longest_chain)",
    "which steps a proof or a hint chooses was never promised; they now go as a person would",
)
HARDSHIPS = Correction(
    "hardships",
    r"(score|report).*/\d+/hardships(/\d+)?",
    "they named what nearly every deal has, or what isn't shown to go with difficulty",
)
CARRIED_HINTS = Correction(
    "carried-hints",
    r"series.*_interval(/\d)?",
    "the doubt about the hints brought to a level added up, where runs short of hints catch up",
)
ASSUMPTIONS = Correction(
    "assumptions",
    r"report-results.json/assumptions",
    "they left out what is assumed of hints and of a series of levels",
)
FIRST = [
    Correction(
        "mean-intervals",
        r"(score|series|compare|report).*[/.](difficulty|adds_used|hints_used|score)"
        r"(_difference)?_interval(/\d)?",
        "a mean's interval used the normal curve for few plays, and could have no width",
    ),
    Correction(
        "rate-intervals",
        r"(compare|report-results.json/pairs_).*/(win_rate|out_of_hints)"
        r"(_difference)?_interval(/\d)?",
        "a pooled or compared rate had a normal interval, not Wilson's or Tango's",
    ),
    Correction(
        "series-intervals",
        r"series.*[/.](reach_chance|hints_in_hand)_interval(/\d)?",
        "these intervals didn't follow from those of the levels before",
    ),
    Correction(
        "rounding-tie",
        r"compare.*/hints_used(_difference)?",
        "a mean that lies on a rounding tie is now worked out from counts",
    ),
    Correction(
        "findings",
        r"report-results.json/findings(/\d+/(text|kind))?",
        "findings lead with the gate's answer, go by importance, and claim only what was shown",
    ),
    Correction(
        "stock-times",
        r"(grade|levels|report-tatami|report-results)\.(jsonl|csv|json/tatami(_levels)?)/\d+/"
        r"(seconds(_interval(/\d)?)?|(finish|reach|end)_chance)|grade\.\w+/\d+/reason"
        r"|(config.toml|report-results.json/config)/tatami/players/\w+/fixed",
        "most of a stock player's time was fixed, even on a board with one empty square",
    ),
    Correction(
        "level-flags",
        r"(levels\.\w+|report-results.json/tatami_levels)/\d+/flags",
        "jumps and dips were flagged where sampling could account for them",
    ),
    Correction(
        "stuck-reasons",
        r"report-(results.json/tatami|tatami.csv)/\d+/reason",
        "a stuck board's reason goes on to say what it needs",
    ),
    Correction(
        "plain-csv",
        r"(check|explain).*\.csv/\d+/reason",
        "Excel garbled the dashes and crosses in our own words",
    ),
    Correction(
        "fitted-costs",
        r"calibrate.toml/tatami/players/regular/.*",
        "the fit gave the tapping cost to chance, and had no cost for an empty square",
    ),
    FAILING_BOARDS,
    PROOF_STEPS,
    HARDSHIPS,
    CARRIED_HINTS,
    ASSUMPTIONS,
]
SECOND = [
    Correction(
        "exact-t-for-means",
        r"report-(results.json|pairs.csv)/.*[/.]score(_difference)?_interval(/\d)?",
        "Student's t came from a series that was right to five figures",
    ),
    Correction(
        "change-intervals",
        r"(diff.*|report-baseline-results.json/changes)/\d+/\w+_change_interval(/\d)?",
        "a record that is in both sets was counted as if sampled twice, and Student's t came "
        "from Wallace's formula, which is too large for very few records",
    ),
    Correction(
        "fallen-failures",
        r"diff\.\w+/\d+/reason",
        "failures that fell weren't mentioned",
    ),
    Correction(
        "most-runs-end",
        r"levels-whole\.\w+/\d+/flags",
        "the level where most runs end was flagged however few ended there",
    ),
    Correction(
        "saved-chances",
        r"(diff.*|report-baseline-results.json/changes)/\d+/chance_(old|new|change.*)",
        "a fresh set's chances had more digits than a saved report's, so the two counted unlike",
    ),
    FAILING_BOARDS,
    Correction(
        "stuck-grades",
        r"report-baseline-(results.json/(tatami|tatami_levels|changes)|tatami.csv)/\d+/.*",
        "a board that --allow lets pass had no grade",
    ),
    Correction(
        "findings-on-levels",
        r"report(-baseline)?-results.json/findings",
        "they follow from the corrections above, and advise with the options in force",
    ),
    PROOF_STEPS,
    Correction(
        "hint-order",
        r"pack.json/boards/\d+/hint_order/.*|pack.mjs/\d+",
        "a pack's order now follows the same rule as hints and the walkthrough",
    ),
    HARDSHIPS,
    CARRIED_HINTS,
    Correction(
        "capped-scores",
        r"report-results.json/pairs_farming/\d+/best_score",
        "under a cap on the rows, the search missed lines that add whenever the cap allows",
    ),
    ASSUMPTIONS,
]
CORRECTIONS = {"f80f991": FIRST, "cdb0fcc": SECOND}


def correction_of(release, place):
    matching = (known for known in CORRECTIONS[release] if re.fullmatch(known.places, place))
    return next(matching, None)


def corrected_today(release, correction):
    return [
        change
        for case in CASES[release]
        for change in changed_values(release, case)
        if correction_of(release, change.place) is correction
    ]


def file_of(release, correction):
    return HERE / release / "corrected" / f"{correction.name}.tsv"


if __name__ == "__main__":
    for release, corrections in CORRECTIONS.items():
        for correction in corrections:
            lines = [
                "\t".join([place, *(json.dumps(value, ensure_ascii=False) for value in values)])
                for place, *values in corrected_today(release, correction)
            ]
            file_of(release, correction).parent.mkdir(exist_ok=True)
            text = "\n".join(["place\treleased\ttoday", *lines, ""])
            file_of(release, correction).write_text(text, "utf-8", newline="")
