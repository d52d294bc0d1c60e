"""Findings on Tatami boards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tatami_logic import Beyond
from tatami_logic.model.terms import ASSUMED, TIERS

from ...output.finding import NAMED, Advice, Finding, Kind, Weight
from ...output.terminal import counted
from ...tatami.levels import on_levels
from ..board_set import BoardSet
from ..commands import Commands
from ..failures import Failure, Fault

_FAULTS = {
    Fault.UNSOLVABLE: "no solution",
    Fault.AMBIGUOUS: "more than one solution",
    Fault.STUCK: "one solution that takes more than the game teaches",
    Fault.UNKNOWN: "stalled, with the number of solutions unknown",
    Fault.TIER: "a step above tier {tier}, the highest allowed",
    Fault.NO_SUCH_LEVEL: "a level outside the schedule, which runs from 1 to {last}",
    Fault.SIZE: "the wrong size for the level",
    Fault.SOLUTION: "another solution than the record states",
}
_IN_THE_RECORDS = {
    Fault.NO_SUCH_LEVEL: "Correct the records' levels, or raise the last level in the config.",
    Fault.SIZE: "Correct the records' levels, or those levels' sizes in the config.",
    Fault.SOLUTION: "Correct the stated solutions, or the export that wrote them.",
}


def on_boards(boards: BoardSet, commands: Commands) -> Iterator[Finding]:
    gate = boards.gate
    for fault, failures in boards.failures.items():
        words = _FAULTS[fault].format(tier=gate.max_tier, last=len(gate.schedule))
        if fault is Fault.STUCK and gate.without:
            words = "one solution that takes more than the techniques that are switched on"
        kind: Kind = "unknown" if fault is Fault.UNKNOWN else "proved"
        yield Finding(
            Weight.FAILURE,
            kind,
            f"{_have(len(failures))} {words}",
            "tatami-failing",
            list(_advice(fault, boards, commands)),
            [failure.name for failure in failures],
            [failure.anchor or "tatami-failing" for failure in failures[:NAMED]],
        )
    yield from on_levels(boards.levels, list(_on_clocks(boards, commands)))
    yield from _on_teaching(boards, commands)
    if boards.hardest:
        grade, where = boards.hardest.grade, boards.hardest.grade.level
        at_level = "" if where is None else f", at level {where}"
        lead = f"The hardest board has difficulty {grade.difficulty:,}{at_level}"
        advice = [Advice("Step through its proof, to see the most that you ask of a player.")]
        yield Finding(Weight.NOTE, "proved", lead, "tatami-hardest", advice, [grade.id])


def _have(count: int) -> str:
    return counted(count, "board has", "boards have")


def _advice(fault: Fault, boards: BoardSet, commands: Commands) -> Iterator[Advice]:
    if fault in _IN_THE_RECORDS:
        yield Advice(_IN_THE_RECORDS[fault])
        return
    if fault is Fault.UNKNOWN:
        longer = commands.on_records("tatami check", *commands.more_tatami_budget)
        yield Advice("To search for longer:", longer)
    budget = commands.more_tatami_budget if Fault.UNKNOWN in boards.failures else ()
    yield Advice("To mend each board whose givens are at fault:", commands.repair(*budget))
    if fault is Fault.STUCK and boards.gate.max_tier == max(TIERS):
        yield from _lesson(boards.failures[fault], commands)


def _lesson(stuck: Sequence[Failure], commands: Commands) -> Iterator[Advice]:
    needs = Counter(failure.beyond for failure in stuck)
    if count := needs[Beyond.LINE_FILL] + needs[Beyond.WHAT_IF]:
        allow = Beyond.WHAT_IF if needs[Beyond.WHAT_IF] else Beyond.LINE_FILL
        taught = "line-fill and what-if" if needs[Beyond.WHAT_IF] else "line-fill"
        text = f"Teaching {taught} would finish {count:,} of {len(stuck):,}. To allow that:"
        yield Advice(text, commands.on_records("tatami check", "--allow", allow))


def _on_clocks(boards: BoardSet, commands: Commands) -> Iterator[Advice]:
    timed = [level for level in boards.levels if level.finish_chance is not None]
    if timed and (last := timed[-1].level or 0) > 1:
        others = ", with generated boards where you have none" * (len(timed) < last)
        text = f"For a config whose clocks let about half of all runs get to level {last}{others}:"
        yield Advice(text, commands.tune_clocks(last, timed[-1].player))


def _on_teaching(boards: BoardSet, commands: Commands) -> Iterator[Finding]:
    if allowed := sum(board.check.ok and not board.check.tier for board in boards.boards):
        lead = f"{_have(allowed)} passed only because {' or '.join(boards.gate.allowed)} is allowed"
        advice = [Advice("Make sure that the game teaches it.")]
        yield Finding(Weight.NOTE, "proved", lead, "tatami-teaching", advice)
    if boards.needs_assumed:
        implied = " and ".join(name for name in ASSUMED if name not in boards.gate.without)
        lead = (
            f"{boards.needs_assumed:,} of the {counted(boards.logic, 'board')} that the techniques "
            f"finish would stall without {implied}, which the help page only implies"
        )
        text = "Spell that out in the help. Or, to have the gate fail those boards:"
        advice = [Advice(text, commands.check_without(ASSUMED))]
        yield Finding(Weight.NOTE, "proved", lead, "tatami-teaching", advice)
