"""The answer, in sentences that the page, the summary and the terminal all lead with."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from tatami_logic import Verdict

from ..commands import tatami_levels
from ..commands.pairs_score import chance_cell
from ..output.rows import Data
from ..output.terminal import counted, plain
from .analysis import Analysis
from .boards import BoardsAnalysis
from .deals import DealsAnalysis

NAMED = 8
LONGEST_NAME = 60
TIP_NAMES = {
    "empty_rows": "aim to empty rows",
    "check_wrap": "check the wrap",
    "hold_adds": "hold adds back",
    "mind_fives": "mind the fives",
}
SAMPLE_NOTICE = (
    "This is a sample from noguess's own generator, not your game. "
    "A few of its boards are dug carelessly on purpose, to show what the gate catches."
)


class Finding(NamedTuple):
    kind: Literal["proved", "estimated", "simulated", "unknown", "invalid"]
    text: str


def short(text: object, length: int = LONGEST_NAME) -> str:
    shown = plain(text)
    return shown if len(shown) <= length else f"{shown[: length - 1]}…"


def findings(analysis: Analysis) -> list[Finding]:
    found = list(_on_boards(analysis.tatami, analysis.player)) if analysis.tatami else []
    found += _on_deals(analysis.pairs) if analysis.pairs else ()
    if analysis.invalid:
        count, names = (
            counted(len(analysis.invalid), "record"),
            _names([each.id for each in analysis.invalid]),
        )
        found.insert(min(len(found), 1), Finding("invalid", f"{count} could not be read: {names}."))
    return found


def _names(names: Sequence[object]) -> str:
    more = f" and {len(names) - NAMED:,} more" if len(names) > NAMED else ""
    return ", ".join(map(short, names[:NAMED])) + more


def _on_boards(boards: BoardsAnalysis, player: str) -> Iterator[Finding]:
    total = counted(len(boards.boards), "Tatami board")
    yield Finding(
        "proved",
        f"{boards.logic:,} of {total} {'needs' if boards.logic == 1 else 'need'} no guessing.",
    )
    faults = {
        Verdict.STUCK: "Stuck, so a player must guess",
        Verdict.AMBIGUOUS: "Ambiguous, with more than one solution",
        Verdict.UNSOLVABLE: "Unsolvable",
        Verdict.UNKNOWN: "Stalled, with the number of solutions unknown",
        Verdict.LOGIC: "Logic, but at odds with its level or its recorded solution",
    }
    for verdict, fault in faults.items():
        if ids := [each.record.id for each in boards.failing if each.check.verdict is verdict]:
            yield Finding(
                "unknown" if verdict is Verdict.UNKNOWN else "proved",
                f"{fault} ({len(ids):,}): {_names(ids)}.",
            )
    out_of_line = tatami_levels.findings(boards.levels)
    if not out_of_line and any(level.change for level in boards.levels):
        out_of_line = ["No level jumps or dips in difficulty, and no board repeats."]
    yield from (Finding("proved", short(text, 600)) for text in out_of_line)
    if relying := boards.logic - boards.still_fall["with neither"]:
        yield Finding(
            "proved",
            f"Of the logic boards, {relying:,} would stall without the assumed techniques, "
            "mat-place and mat-supply.",
        )
    for text in tatami_levels.estimated_findings(boards.levels, player):
        yield Finding("estimated", short(text, 600))


def _on_deals(deals: DealsAnalysis) -> Iterator[Finding]:
    clearable = len(deals.deals) - len(deals.uncleared)
    yield Finding(
        "proved", f"{clearable:,} of {counted(len(deals.deals), 'Pairs deal')} can be cleared."
    )
    if ids := [deal.record.id for deal in deals.uncleared if deal.data["proven"]]:
        yield Finding("proved", f"No clearing line exists ({len(ids):,}): {_names(ids)}.")
    if ids := [deal.record.id for deal in deals.uncleared if not deal.data["proven"]]:
        yield Finding(
            "unknown",
            f"No clearing line was found within the budget ({len(ids):,}): {_names(ids)}.",
        )
    wins = (
        f"{name} {chance_cell(data, 'win_rate')}"
        for name, data in deals.overall["players"].items()
        if name != "random"
    )
    yield Finding("simulated", f"Simulated players win: {', '.join(wins)}.")
    yield Finding("simulated", best_tip(deals))
    if len(deals.early_adds) > 1:
        yield Finding("simulated", early_adds(deals))


def worth(tip: Data, key: str) -> tuple[float, float, float]:
    """What a tip adds, with its interval: the opposite of what switching it off does."""
    low, high = tip[f"{key}_difference_interval"]
    return 0 - tip[f"{key}_difference"], 0 - high, 0 - low


def best_tip(deals: DealsAnalysis) -> str:
    tip = max(deals.tips[1:], key=lambda each: worth(each, "win_rate"))
    value, low, high = (100 * each for each in worth(tip, "win_rate"))
    if low <= 0:
        return "No tip makes a clear difference to the regular player's wins on these deals."
    return (
        f'The tip worth most to the regular player is "{TIP_NAMES[tip["value"]]}": '
        f"{value:.1f} more wins in 100 games ({low:.1f}–{high:.1f})."
    )


def early_adds(deals: DealsAnalysis) -> str:
    careful, best = deals.early_adds[0], max(deals.early_adds[1:], key=lambda each: each["score"])
    if best["score_difference_interval"][0] <= 0:
        return "Early adds don't clearly outscore careful play on these deals."

    def result(data: Data) -> str:
        low, high = data["score_interval"]
        return (
            f"{data['score']:,.0f} ±{(high - low) / 2:,.0f} points and wins "
            f"{chance_cell(data, 'win_rate')}"
        )

    return (
        f"Early adds outscore careful play: opening with {counted(best['value'], 'add')} "
        f"averages {result(best)}; careful play averages {result(careful)}."
    )
