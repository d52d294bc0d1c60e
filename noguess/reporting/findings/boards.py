"""Findings on Tatami boards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tatami_logic import Beyond, FaultKind
from tatami_logic.model.terms import ASSUMED, TIERS

from ...tatami.level_summaries import on_levels
from ...text import counted
from ...writing.finding import NAMED, Advice, Finding, Kind, Weight
from ..board_set import BoardSet
from ..commands import Commands
from ..failures import Failure

_FAULTS = {
    FaultKind.UNSOLVABLE: "no solution",
    FaultKind.AMBIGUOUS: "more than one solution",
    FaultKind.STUCK: "one solution that takes more than the game teaches",
    FaultKind.UNKNOWN: "stalled, with the number of solutions unknown",
    FaultKind.ABOVE_MAX_TIER: "a step above tier {tier}, the highest allowed",
    FaultKind.NO_SUCH_LEVEL: "a level outside the schedule, which runs from 1 to {last}",
    FaultKind.WRONG_SIZE: "the wrong size for the level",
    FaultKind.WRONG_SOLUTION: "another solution than the record states",
    FaultKind.NO_LEVEL: "no level, though the config's levels have targets",
    FaultKind.OFF_TIER: "another tier than the level asks for",
    FaultKind.OFF_NEEDS: "no need of the technique that the level asks for, or need of another",
    FaultKind.OFF_DIFFICULTY: "a difficulty outside the level's band",
}
_OFF_TARGET = (FaultKind.OFF_TIER, FaultKind.OFF_NEEDS, FaultKind.OFF_DIFFICULTY)
_IN_THE_RECORDS = {
    FaultKind.NO_LEVEL: "Give each record its level.",
    FaultKind.NO_SUCH_LEVEL: "Correct the records' levels, or raise the last level in the config.",
    FaultKind.WRONG_SIZE: "Correct the records' levels, or those levels' sizes in the config.",
    FaultKind.WRONG_SOLUTION: "Correct the stated solutions, or the export that wrote them.",
}


def on_boards(boards: BoardSet, commands: Commands) -> Iterator[Finding]:
    gate = boards.gate
    for fault, failures in boards.failures.items():
        words = _FAULTS[fault].format(tier=gate.max_tier, last=len(gate.schedule))
        if fault is FaultKind.STUCK and gate.without:
            words = "one solution that takes more than the techniques that are switched on"
        kind: Kind = "unknown" if fault is FaultKind.UNKNOWN else "proved"
        yield Finding(
            Weight.FAILURE,
            kind,
            f"{_have(len(failures))} {words}",
            "tatami-failing",
            list(_advice(fault, boards, commands)),
            [failure.name for failure in failures],
            [failure.address or "tatami-failing" for failure in failures[:NAMED]],
        )
    repeats = [repeat.copy.address for repeat in boards.repeats[:NAMED]]
    for finding in on_levels(boards.levels, list(_on_clocks(boards, commands))):
        yield replace(finding, anchors=repeats) if finding.ids else finding
    yield from _on_teaching(boards, commands)
    if boards.hardest:
        link, level, difficulty = boards.hardest
        at_level = "" if level is None else f", at level {level}"
        lead = f"The hardest board that passes has difficulty {difficulty}{at_level}"
        advice = [Advice("Open it in the report, to see where a player will stick.")]
        yield Finding(
            Weight.NOTE, "proved", lead, "tatami-hardest", advice, [link.name], [link.address]
        )


def _have(count: int) -> str:
    return counted(count, "board has", "boards have")


def _advice(fault: FaultKind, boards: BoardSet, commands: Commands) -> Iterator[Advice]:
    if fault in _IN_THE_RECORDS:
        yield Advice(_IN_THE_RECORDS[fault])
        return
    if fault in _OFF_TARGET:
        missing = (board for board in boards.failing if set(board.faults) & set(_OFF_TARGET))
        counts = Counter(board.level or 0 for board in missing)
        command = commands.make_boards(sorted(counts), max(counts.values()))
        yield Advice("To make boards that pass, to put in their place:", command)
        return
    if fault is FaultKind.UNKNOWN:
        longer = commands.on_records("tatami check", *commands.more_tatami_budget)
        yield Advice("To search for longer:", longer)
    budget = commands.more_tatami_budget if FaultKind.UNKNOWN in boards.failures else ()
    yield Advice("To mend each board whose givens are at fault:", commands.repair(*budget))
    if fault is FaultKind.STUCK and boards.gate.max_tier == max(TIERS):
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
