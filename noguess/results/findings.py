"""The answer, in sentences that the page, the summary and the terminal all lead with."""

from collections.abc import Iterator, Sequence
from typing import Literal

from tatami_logic import Verdict

from .. import ranges
from ..output.figures import chance_text, mean_text, percent
from ..output.keys import Result
from ..output.terminal import counted, short
from .base import Invalid
from .board_set import BoardSet
from .comparisons import ComparisonResult
from .deal_set import DealSet
from .levels import LevelResult

NAMED, LEVELS_NAMED, REPEATS_NAMED = 8, 12, 5
LONGEST_SENTENCE = 600
_FAULTS = {
    Verdict.STUCK: "Stuck, so it takes more than the game teaches",
    Verdict.AMBIGUOUS: "Ambiguous, with more than one solution",
    Verdict.UNSOLVABLE: "Unsolvable",
    Verdict.UNKNOWN: "Stalled, with the number of solutions unknown",
    Verdict.LOGIC: "Logic, but at odds with its level or its recorded solution",
}


class Finding(Result, frozen=True):
    kind: Literal["proved", "estimated", "simulated", "unknown", "invalid"]
    text: str


def findings(
    boards: BoardSet | None, deals: DealSet | None, invalid: Sequence[Invalid]
) -> tuple[Finding, ...]:
    found = [*(_on_boards(boards) if boards else ()), *(_on_deals(deals) if deals else ())]
    if invalid:
        count, names = counted(len(invalid), "record"), _names([each.id for each in invalid])
        found.insert(1, Finding("invalid", f"{count} could not be read: {names}."))
    return tuple(found)


def _names(names: Sequence[object]) -> str:
    more = f" and {len(names) - NAMED:,} more" if len(names) > NAMED else ""
    return ", ".join(map(short, names[:NAMED])) + more


def _on_boards(boards: BoardSet) -> Iterator[Finding]:
    total, verb = counted(len(boards.boards), "Tatami board"), "need" + "s" * (boards.logic == 1)
    yield Finding("proved", f"{boards.logic:,} of {total} {verb} no guessing.")
    for verdict, fault in _FAULTS.items():
        if ids := [each.id for each in boards.failing if each.verdict is verdict]:
            yield Finding(
                "unknown" if verdict is Verdict.UNKNOWN else "proved",
                f"{fault} ({len(ids):,}): {_names(ids)}.",
            )
    exact = list(out_of_line(boards.levels))
    if not exact and any(level.change for level in boards.levels):
        exact = ["No level jumps or dips in difficulty, and no board repeats."]
    yield from (Finding("proved", short(text, LONGEST_SENTENCE)) for text in exact)
    if boards.needs_assumed:
        yield Finding(
            "proved",
            f"Of the logic boards, {boards.needs_assumed:,} would stall without the assumed "
            "techniques, mat-place and mat-supply.",
        )
    for text in against_the_clock(boards.levels):
        yield Finding("estimated", short(text, LONGEST_SENTENCE))


def out_of_line(levels: Sequence[LevelResult]) -> Iterator[str]:
    for flag in ("jump", "dip"):
        flagged = [each for each in levels if flag in each.flags]
        where = ", ".join(
            f"level {each.level} (×{each.change:.2g})" for each in flagged[:LEVELS_NAMED]
        )
        more = f" and {len(flagged) - LEVELS_NAMED} more" if len(flagged) > LEVELS_NAMED else ""
        if flagged:
            yield f"Median difficulty {flag}s at {where}{more}."
    if repeats := [pair for each in levels for pair in each.repeats]:
        named = "; ".join(f"{each.id} repeats {each.of}" for each in repeats[:REPEATS_NAMED])
        more = "; and more" if len(repeats) > REPEATS_NAMED else ""
        count = counted(len(repeats), "repeat")
        yield f"{count}, counting mirrored, transposed and renamed copies: {named}{more}."


def against_the_clock(levels: Sequence[LevelResult]) -> Iterator[str]:
    """What is out of line under the time model."""
    for each in levels:
        if "most-runs-end" in each.flags:
            yield (
                f"More of the {each.player} player's runs end at level {each.level} than at any "
                f"other: about {percent(each.end_chance)}."
            )
    if slow := [each.level for each in levels if each.level and "taps-outlast-clock" in each.flags]:
        yield f"Taps alone outlast the clock at {ranges.levels_text(slow)}."
    if partly := [each for each in levels if each.left_out and each.finish_chance is not None]:
        where = ranges.levels_text([each.level for each in partly if each.level is not None])
        failing = counted(sum(each.left_out for each in partly), "failing board")
        yield f"The chances at {where} leave out {failing}."
    graded = {each.level for each in levels if each.level and each.finish_chance is not None}
    if missing := sorted(set(range(1, max(graded, default=0))) - graded):
        yield f"With no logic board there, runs are taken to pass {ranges.levels_text(missing)}."


def _on_deals(deals: DealSet) -> Iterator[Finding]:
    uncleared = [deal.score for deal in deals.deals if deal.score.min_adds is None]
    clearable, total = len(deals.deals) - len(uncleared), counted(len(deals.deals), "Pairs deal")
    yield Finding("proved", f"{clearable:,} of {total} can be cleared.")
    if ids := [deal.id for deal in uncleared if deal.proven]:
        yield Finding("proved", f"No clearing line exists ({len(ids):,}): {_names(ids)}.")
    if ids := [deal.id for deal in uncleared if not deal.proven]:
        yield Finding(
            "unknown",
            f"No clearing line was found within the budget ({len(ids):,}): {_names(ids)}.",
        )
    wins = (
        f"{name} {chance_text(player.win_rate)}"
        for name, player in deals.overall.players.items()
        if name != "random"
    )
    yield Finding("simulated", f"On these deals, simulated players win: {', '.join(wins)}.")
    compared = deals.tips[0].deals
    which = "these deals" if compared == len(deals.deals) else f"{compared} of these deals"
    yield Finding("simulated", _best_tip(deals, which))
    if len(deals.early_adds) > 1:
        yield Finding("simulated", _early_adds(deals.early_adds, which))


def _best_tip(deals: DealSet, which: str) -> str:
    best, second, *_ = sorted(deals.worth, key=lambda each: each.wins, reverse=True)
    value, low, high = best.wins
    if low <= 0:
        return f"No tip clearly adds to the regular player's wins on {which}."
    gain = f"{value:.1f} more wins in 100 games ({low:.1f}–{high:.1f})"
    if low <= second.wins.high:
        return (
            f'On {which}, "{best.name}" gives the regular player {gain}, which isn\'t clearly '
            f'more than "{second.name}" does.'
        )
    return f'On {which}, the tip worth most to the regular player is "{best.name}": {gain}.'


def _early_adds(openings: Sequence[ComparisonResult], which: str) -> str:
    careful, best = openings[0], max(openings[1:], key=lambda each: each.score)
    if best.score_difference.low <= 0:
        return f"Early adds don't clearly outscore careful play on {which}."

    def averages(opening: ComparisonResult) -> str:
        points, wins = mean_text(opening.score, ",.0f"), chance_text(opening.win_rate)
        return f"averages {points} points and wins {wins}"

    return (
        f"Early adds outscore careful play on {which}: opening with "
        f"{counted(int(str(best.value)), 'add')} {averages(best)}; careful play "
        f"{averages(careful)}."
    )
