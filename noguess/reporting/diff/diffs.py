"""What changed between two sets of puzzles."""

from ... import ranges
from ...calls.call import Call
from ...calls.inputs import items_of
from ...calls.invocation import Invocation
from ...calls.public import Reads, public_call
from ...calls.results import Results
from ...errors import Status, UserError, errors_name
from ...reading.model import GameName
from ...tatami.options import Skill
from ...writing.figures import change_text, percent, points_text
from ...writing.finding import advised_once
from ...writing.keys import csv_columns
from ...writing.rows import Column, Layout, Row
from .changes import DiffResult, Standard
from .comparison import compared
from .gates import gate_flags, require_same_techniques
from .sets import read_set


def standard_of(tolerance: str | float, whole_set: bool) -> Standard:
    with errors_name("--tolerance"):
        return Standard(ranges.share(str(tolerance)), whole_set)


def own_flags(tolerance: str | float, player: Skill) -> list[str]:
    """Return the flags that `diff` and `report` share, as far as they were given."""
    flags = []
    if standard_of(tolerance, False) != Standard():
        flags += ["--tolerance", str(tolerance)]
    if player is not Skill.REGULAR:
        flags += ["--player", player]
    return flags


def _both(old: object, new: object) -> str:
    return " → ".join("none" if count is None else str(count) for count in (old, new))


def _difficulties(row: DiffResult) -> str:
    return _both(
        *(
            difficulty and round(difficulty)
            for difficulty in (row.difficulty_old, row.difficulty_new)
        )
    )


COLUMNS: tuple[Column[DiffResult], ...] = (
    Column("game"),
    Column("level", lambda row: row.place, numeric=True),
    Column("answer"),
    Column("records", lambda row: _both(row.records_old, row.records_new), numeric=True),
    Column("failures", lambda row: _both(row.failures_old, row.failures_new), numeric=True),
    Column("difficulty", _difficulties, numeric=True),
    Column("its change", lambda row: change_text(row.difficulty_change), numeric=True),
    Column("chance", lambda row: _both(percent(row.chance_old), percent(row.chance_new)), True),
    Column("its change", lambda row: points_text(row.chance_change), numeric=True),
    Column("reason", lambda row: row.reason or row.doubt),
)
NOTE = """Each pair is old → new. Difficulty is the geometric mean; the chance is an estimate, of
finishing a board in time or of the simulated regular player's winning a deal played afresh.
Intervals are 95%, each on its own; the answer allows for how many are compared."""


@public_call(None, Reads.OWN_ARGUMENTS)
def diff(
    call: Call,
    old: object,
    new: object,
    *,
    tolerance: str | float = "10%",
    whole_set: bool = False,
    player: Skill = Skill.REGULAR,
) -> Results[DiffResult]:
    """Compare two sets of puzzles. Each is a source, or the path of a report or its results.json.

    Returns a DiffResult for each level, and for the whole. They aren't `ok` if failures rose, a
    level has vanished, or a difficulty or a chance clearly moved by more than `tolerance`.
    `whole_set` says that the sets are all that ship, and not samples. Times are for `player`.
    """
    standard, old_items, new_items = standard_of(tolerance, whole_set), items_of(old), items_of(new)
    before, now = read_set(call, old_items, player, True), read_set(call, new_items, player, False)
    games = [{record.game for record in side.observations} for side in (before, now)]
    if all(games) and not games[0] & games[1]:
        raise UserError("one set has only boards and the other only deals")
    for side in (before, now):
        if side.is_saved and (gate_flags(call.config) or not (before.is_saved and now.is_saved)):
            require_same_techniques(side, "this command", call.config)
    require_same_techniques(before, now.name, now.config)
    if player is not Skill.REGULAR and GameName.PAIRS in games[1]:
        call.messages.note("--player is for boards; deals are compared by the regular player")
    as_whole_set = None
    if len(old_items) == len(new_items) == 1 and isinstance(old_items[0], str):
        invocation = Invocation.of([*old_items, *new_items], call.invocation.options)
        as_whole_set = invocation.command("diff", *own_flags(tolerance, player), "--whole-set")
    changes, findings = compared(call.messages, before, now, standard, as_whole_set)
    rows = [Row(change, Status.of(change.ok)) for change in changes]
    columns = [key for key in csv_columns(DiffResult) if key not in ("id", "verdict")]
    results = call.output.collect(Layout(columns, COLUMNS, footnote=NOTE), [rows])
    for finding in advised_once(findings):
        for line in (finding.text, *map(str, finding.advice)):
            call.messages.say(line)
    if any(record.is_unreadable for record in now.observations):
        call.messages.worsen(Status.BAD_INPUT)
    return results
