"""Findings on Tatami boards."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tatami_logic import Beyond, Verdict

from ...output.figures import percent
from ...output.terminal import counted, short
from ...ranges import levels_text
from ..board_set import BoardSet
from ..levels import LevelResult
from .model import Finding, Kind, Weight

LEVELS_NAMED = 8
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
_LEVELS, _TUNE = "tatami-levels", "run noguess tatami tune to set boards or clocks to a goal."


def on_boards(boards: BoardSet) -> Iterator[Finding]:
    failing = [board for board in boards.boards if not board.check.ok]
    at_odds = [each for each in failing if each.check.tier or each.beyond in boards.allowed]
    for verdict, (fault, action) in _FAULTS.items():
        own = [
            each
            for each in failing
            if each.check.verdict is verdict and each.beyond not in boards.allowed
        ]
        if ids := [each.check.id for each in own]:
            lesson = _lesson(Counter(each.beyond for each in own), len(ids))
            kind: Kind = "unknown" if verdict is Verdict.UNKNOWN else "proved"
            lead = f"{_have(len(ids))} {fault}"
            yield Finding(Weight.FAILURE, kind, lead, "tatami-failing", action + lesson, ids)
    if ids := [each.check.id for each in at_odds if (each.check.tier or 0) > boards.max_tier]:
        lead, action = (
            f"{_have(len(ids))} a tier above {boards.max_tier}",
            "Generate with --tier, or raise --max-tier.",
        )
        yield Finding(Weight.FAILURE, "proved", lead, "tatami-failing", action, ids)
    if ids := [each.check.id for each in at_odds if (each.check.tier or 0) <= boards.max_tier]:
        action = "Correct the records, or the schedule in the config."
        yield Finding(
            Weight.FAILURE, "proved", f"{_have(len(ids))} {_AT_ODDS}", "tatami-failing", action, ids
        )
    yield from on_levels(boards.levels, boards.whole_set)
    yield from _on_teaching(boards)
    if boards.hardest:
        own_grade, where = boards.hardest.grade, boards.hardest.grade.level
        at = "" if where is None else f", at level {where}"
        lead = f"The hardest board has difficulty {own_grade.difficulty:,}{at}"
        action = "Step through its proof, to see the most that you ask of a player."
        yield Finding(Weight.NOTE, "proved", lead, "tatami-hardest", action, [own_grade.id])


def _have(count: int) -> str:
    return counted(count, "board has", "boards have")


def _lesson(needs: Counter[Beyond | None], count: int) -> str:
    by_line, by_both = needs[Beyond.LINE_FILL], needs[Beyond.LINE_FILL] + needs[Beyond.WHAT_IF]
    ways = [f"line-fill would finish {by_line:,}"] * bool(by_line)
    ways += [f"line-fill and what-if would finish {by_both:,}"] * (by_both > by_line)
    return f" Or teach more: {', and '.join(ways)} of {count:,}." if ways else ""


def _on_teaching(boards: BoardSet) -> Iterator[Finding]:
    if allowed := sum(each.check.ok and not each.check.tier for each in boards.boards):
        lead = f"{_have(allowed)} passed only because {boards.allowed[-1]} is allowed"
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


def on_levels(levels: Sequence[LevelResult], whole_set: bool) -> Iterator[Finding]:
    if slow := [each.level for each in levels if each.level and "taps-outlast-clock" in each.flags]:
        lead = f"Taps alone outlast the clock at {_levels(slow)}"
        yield Finding(
            Weight.WARNING,
            "estimated",
            lead,
            _LEVELS,
            "Lengthen those clocks, or give more squares.",
        )
    yield from _out_of_line(levels, whole_set)
    if repeats := [pair.id for each in levels for pair in each.repeats]:
        count = counted(len(repeats), "board repeats", "boards repeat")
        lead = f"{count} an earlier one, perhaps mirrored, transposed or renamed"
        yield Finding(
            Weight.WARNING,
            "proved",
            lead,
            _LEVELS,
            "Replace them; results.json names the originals.",
            repeats,
        )
    for each in levels:
        if "most-runs-end" in each.flags and sum(own.end_chance is not None for own in levels) > 1:
            lead = (
                f"More of the {each.player} player's runs end at level {each.level} than at any "
                f"other: about {percent(each.end_chance)}"
            )
            yield Finding(Weight.NOTE, "estimated", lead, _LEVELS, f"To move that, {_TUNE}")
    if partly := [each for each in levels if each.left_out and each.finish_chance is not None]:
        where = _levels([each.level for each in partly if each.level is not None])
        failing = counted(sum(each.left_out for each in partly), "failing board")
        yield Finding(
            Weight.DETAIL, "estimated", f"The chances at {where} leave out {failing}", _LEVELS
        )
    graded = {each.level for each in levels if each.level and each.finish_chance is not None}
    if missing := sorted(set(range(1, max(graded, default=0))) - graded):
        lead = f"With no logic board there, runs are taken to pass {_levels(missing)}"
        yield Finding(Weight.DETAIL, "estimated", lead, _LEVELS)


def _out_of_line(levels: Sequence[LevelResult], whole_set: bool) -> Iterator[Finding]:
    flagged = {flag: [each for each in levels if flag in each.flags] for flag in ("jump", "dip")}
    for flag, own in flagged.items():
        where = ", ".join(f"level {each.level} (×{each.change:.2g})" for each in own[:LEVELS_NAMED])
        more = f" and {len(own) - LEVELS_NAMED} more" if len(own) > LEVELS_NAMED else ""
        if own:
            lead = f"Median difficulty {flag}s at {where}{more}"
            yield Finding(
                Weight.WARNING, "measured", lead, _LEVELS, f"If you didn't mean that, {_TUNE}"
            )
    if not any(flagged.values()) and any(each.change for each in levels):
        lead = "No level jumps or dips in difficulty" + (
            "" if whole_set else " by more than sampling could explain"
        )
        yield Finding(Weight.DETAIL, "measured", lead, _LEVELS, is_good=True)


def _levels(numbers: list[int]) -> str:
    return short(levels_text(numbers), 200)
