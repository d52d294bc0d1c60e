"""The commands that take boards and deals alike."""

from pathlib import Path

from ..config_text import config
from ..conversion import convert
from ..reporting.diff.diffs import diff
from ..reporting.reports import report
from .command import Command
from .options import EXPECT_COUNT, SKILL, WHOLE_SET, option, switch

_TOLERANCE = option(
    str,
    "A change that doesn't matter: 10% of a difficulty, and 10 points of a chance.",
    metavar="SHARE",
)

COMMANDS = [
    Command(
        report,
        "Write a report on any mix of boards and deals. With no path, it is on a generated sample.",
        out=option(Path, "The folder for the report's five files.", metavar="DIR"),
        player=SKILL,
        expect_count=EXPECT_COUNT,
        whole_set=WHOLE_SET,
        baseline=option(
            str | None, "Earlier boards, deals or results.json, to say what changed.", metavar="OLD"
        ),
        tolerance=_TOLERANCE,
    ),
    Command(
        diff,
        """Compare OLD with NEW: each a file or folder of puzzles, or a report's results.json.

        The answer is changed, unchanged or can't tell. The exit status is 1 if failures rose, a
        level has vanished, or a difficulty or a chance clearly moved by more than the tolerance.
        """,
        tolerance=_TOLERANCE,
        whole_set=WHOLE_SET,
        player=SKILL,
    ),
    Command(
        convert,
        "Write what was read as clean records or drawn boards, to see what was understood.",
        drawn=switch("--drawn", "Draw the boards; the same as --format table."),
    ),
    Command(
        config, "Print every setting with its default, or with the value that --config gives it."
    ),
]
