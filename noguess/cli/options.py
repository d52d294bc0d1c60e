"""The flags that several commands have."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from pairs_logic.players.scoring import MIN_PLAYS
from pairs_logic.players.simulating import MAX_PLAYS
from pairs_logic.search.solving import DEFAULT_BUDGET as PAIRS_BUDGET
from tatami_logic.model.terms import DEFAULT_BUDGET as TATAMI_BUDGET

from ..calls.options import MOST_JOBS
from ..configuration.tatami_section import Allow
from ..reading.model import GameName, InputFormat, TrailingBlanks
from ..tatami.options import Skill
from ..writing.formats import Format
from ..writing.packs import PackFormat


def option(kind: Any, summary: str, *flags: str, **more: Any) -> Any:
    """Return the annotation from which typer makes a flag that takes a value."""
    return Annotated[kind, Option(*flags, help=summary, **more)]


def switch(flag: str, summary: str, **more: Any) -> Any:
    """Return the annotation from which typer makes a flag that takes no value."""
    return option(bool, summary, flag, **more)


def paths_argument(name: str) -> Any:
    summary = "Files, folders, or - for standard input."
    return Annotated[list[str] | None, Argument(metavar=name, help=summary, show_default=False)]


_READING: dict[str, Any] = {"rich_help_panel": "Reading"}
_RUNNING: dict[str, Any] = {"rich_help_panel": "Running"}
SHARED = {
    "without": option(
        list[str] | None, "Switch a Tatami technique off; repeatable.", metavar="NAME"
    ),
    "max_tier": option(int | None, "Fail boards that need a higher tier (3).", min=1, max=3),
    "allow": option(
        Allow | None, "Accept this technique beyond the help page; what-if includes line-fill."
    ),
    "plays": option(
        int | None, "Simulated plays per deal and player.", min=MIN_PLAYS, max=MAX_PLAYS
    ),
    "format": option(
        Format | None,
        "How to write the results, if the name of --out doesn't say.",
        show_default=False,
    ),
    "out": option(
        Path | None, "Write to this file, once it is complete.", metavar="FILE", readable=False
    ),
    "config": option(
        list[Path] | None,
        "A TOML file; see noguess config. A second changes the first.",
        metavar="FILE",
    ),
    "game": option(GameName | None, "The game, if it isn't detected.", **_READING),
    "input_format": option(InputFormat | None, "The layout, if it isn't detected.", **_READING),
    "columns": option(
        list[str] | None,
        "The width of a Pairs board (9), or your own headers or JSON keys "
        "(mats=Layout,givens=state.clues). level= says that there is no such key, and "
        "own=NAME that a key is yours.",
        metavar="N|KEY=NAME",
        **_READING,
    ),
    "marks": option(
        list[str] | None,
        "The marks for a blank square and for no square (cleared=0,absent=-1).",
        metavar="KIND=MARK",
        **_READING,
    ),
    "encoding": option(
        str | None, "The encoding, if not a UTF or Windows-1252.", metavar="NAME", **_READING
    ),
    "strict": switch("--strict", "End with status 2 after any warning.", **_READING),
    "skip_other_game": switch(
        "--skip-other-game", "Pass over the other game's records.", **_READING
    ),
    "trailing_blanks": option(
        TrailingBlanks | None, "What empty cells at the end of a Pairs deal are.", **_READING
    ),
    "jobs": option(
        int | None, "Threads; one for each core by default.", min=1, max=MOST_JOBS, **_RUNNING
    ),
    "seed": option(int, "Same input and seed, same bytes.", **_RUNNING),
    "budget": option(
        int | None,
        f"Positions to try for each record; by default {TATAMI_BUDGET:,} for a board, and "
        f"{PAIRS_BUDGET:,} for a deal.",
        min=0,
        metavar="NODES",
        **_RUNNING,
    ),
}
"""The flag for each of the options that calls share."""

ONE_ID = option(str | None, "Only the record with this id.", "--id", metavar="ID")
EXPECT_COUNT = option(int | None, "Fail unless there are just this many records.", min=0)
LEVELS = option(str | None, "Levels, such as 5, 1-40 or 1,3,5-8.", show_default=False)
DIFFICULTY = option(str | None, "Aim at this range, or at a named band.", metavar="LOW-HIGH")
SKILL = option(Skill, "The Tatami player that times and chances are for.")
WHOLE_SET = switch("--whole-set", "These are all the boards that ship, not a sample: ratios count.")
FOR_A_LOG = {
    "log": option(Path, "A log of plays: CSV or JSON lines.", metavar="FILE"),
    "log_columns": option(
        list[str] | None, "The log's own names for its columns (player=uid).", metavar="KEY=NAME"
    ),
    "log_outcomes": option(
        list[str] | None,
        "The log's own words for how a play ended (timeout=too_slow).",
        metavar="KIND=WORD",
    ),
    "skip_bad_rows": switch(
        "--skip-bad-rows", "Fit the rest of a log that has rows which can't be used."
    ),
}
FOR_A_PACK = {
    "format": option(PackFormat | None, "An ES module, unless --out ends in .json."),
    "level": option(
        str | None,
        "Pack only these levels, such as 1-10; none stands for records with no level.",
        metavar="LEVELS",
    ),
    "expect_count": EXPECT_COUNT,
}
