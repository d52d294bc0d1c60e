"""Findings on Tatami boards."""

from collections import Counter
from collections.abc import Iterator

from tatami_logic import Beyond, Verdict
from tatami_logic.model.terms import TIERS

from ...output.finding import Finding, Kind, Weight
from ...output.terminal import counted
from ...tatami.levels import on_levels
from ..board_set import BoardSet

_REPAIR = "Run noguess tatami repair for the fewest givens to change."
_FAULTS = {
    Verdict.UNSOLVABLE: ("no solution", _REPAIR),
    Verdict.AMBIGUOUS: ("more than one solution", _REPAIR),
    Verdict.STUCK: ("one solution that takes more than the game teaches", _REPAIR),
    Verdict.UNKNOWN: (
        "stalled, with the number of solutions unknown",
        "Add givens with noguess tatami repair, or raise --budget to learn more.",
    ),
}
_AT_ODDS = "the wrong size for the level, or another solution than is stated"


def on_boards(boards: BoardSet) -> Iterator[Finding]:
    failing = [board for board in boards.boards if not board.check.ok]
    at_odds = [board for board in failing if board.check.tier or board.beyond in boards.allowed]
    for verdict, (fault, action) in _FAULTS.items():
        alike = [
            board
            for board in failing
            if board.check.verdict is verdict and board.beyond not in boards.allowed
        ]
        if ids := [board.check.id for board in alike]:
            needs = Counter(board.beyond for board in alike)
            lesson = _lesson(needs, len(ids)) if boards.max_tier == max(TIERS) else ""
            kind: Kind = "unknown" if verdict is Verdict.UNKNOWN else "proved"
            lead = f"{_have(len(ids))} {fault}"
            yield Finding(Weight.FAILURE, kind, lead, "tatami-failing", action + lesson, ids)
    if ids := [board.check.id for board in at_odds if (board.check.tier or 0) > boards.max_tier]:
        lead, action = (
            f"{_have(len(ids))} a tier above {boards.max_tier}",
            "Run noguess tatami repair with the same --max-tier, or raise it.",
        )
        yield Finding(Weight.FAILURE, "proved", lead, "tatami-failing", action, ids)
    if ids := [board.check.id for board in at_odds if (board.check.tier or 0) <= boards.max_tier]:
        action = "Correct the records, or the schedule in the config."
        yield Finding(
            Weight.FAILURE, "proved", f"{_have(len(ids))} {_AT_ODDS}", "tatami-failing", action, ids
        )
    yield from on_levels(boards.levels, boards.whole_set)
    yield from _on_teaching(boards)
    if boards.hardest:
        grade, where = boards.hardest.grade, boards.hardest.grade.level
        at_level = "" if where is None else f", at level {where}"
        lead = f"The hardest board has difficulty {grade.difficulty:,}{at_level}"
        action = "Step through its proof, to see the most that you ask of a player."
        yield Finding(Weight.NOTE, "proved", lead, "tatami-hardest", action, [grade.id])


def _have(count: int) -> str:
    return counted(count, "board has", "boards have")


def _lesson(needs: Counter[Beyond | None], count: int) -> str:
    by_line, by_both = needs[Beyond.LINE_FILL], needs[Beyond.LINE_FILL] + needs[Beyond.WHAT_IF]
    ways = [f"line-fill would finish {by_line:,}"] * bool(by_line)
    ways += [f"line-fill and what-if would finish {by_both:,}"] * (by_both > by_line)
    return f" Or teach more: {', and '.join(ways)} of {count:,}." if ways else ""


def _on_teaching(boards: BoardSet) -> Iterator[Finding]:
    if allowed := sum(board.check.ok and not board.check.tier for board in boards.boards):
        lead = f"{_have(allowed)} passed only because {' or '.join(boards.allowed)} is allowed"
        yield Finding(
            Weight.NOTE, "proved", lead, "tatami-teaching", "Make sure that the game teaches it."
        )
    if boards.needs_assumed:
        lead = (
            f"{boards.needs_assumed:,} of {counted(boards.logic, 'logic board')} would stall "
            "without mat-place and mat-supply, which the help page only implies"
        )
        action = "Spell them out in the help, or gate with --without."
        yield Finding(Weight.NOTE, "proved", lead, "tatami-teaching", action)
