"""Findings on what changed since a baseline."""

from collections.abc import Iterator, Sequence
from math import inf

from ...output.figures import change_text
from ...output.finding import Finding, Weight
from ...ranges import levels_text
from .changes import DiffResult, Standard

_MOST_CHARACTERS = 120


def on_changes(results: Sequence[DiffResult], standard: Standard) -> Iterator[Finding]:
    """One for each game."""
    for whole in (result for result in results if result.scope == "all"):
        of_game = [result for result in results if result.game is whole.game]
        start, said = f"Against the baseline, in {whole.game.capitalize()}", list(_faults(of_game))
        gone = [result for result in of_game if result.scope == "level" and not result.records_new]
        missing = f"; the new set has nothing {_where(gone)}" if gone else ""
        if said:
            action = "If you didn't mean that, look at what changed in the generator or the config."
            yield Finding(
                Weight.CHANGE, "measured", f"{start}, {'; '.join(said)}{missing}", "change", action
            )
            continue
        beyond = "" if standard.whole_set else "both chance and "
        lead = f"{start}, failures didn't rise, and no difficulty moved beyond {beyond}"
        lead += f"{standard.tolerance:.0%}{missing}"
        actions = ["Check that nothing was left out."] * bool(gone)
        if untested := [
            result
            for result in of_game[:-1]
            if (shift := result.difficulty_change) and shift.high == inf
        ]:
            lead += f"; but there are too few records to tell {_where(untested)}"
            actions.append("Export more, or pass --whole-set if these are all that ship.")
        if actions:
            yield Finding(Weight.DOUBTFUL_CHANGE, "measured", lead, "change", " ".join(actions))
        else:
            yield Finding(Weight.CHANGE, "measured", lead, "change", "Nothing to do.", is_good=True)


def _faults(results: Sequence[DiffResult]) -> Iterator[str]:
    *levels, whole = results
    if worse := [level for level in levels if level.failures_new > level.failures_old]:
        in_all = f"{whole.failures_old:,} to {whole.failures_new:,} in all"
        yield f"failures rose {_where(worse)} ({in_all})"
    moved = {
        level: level.difficulty_change.value
        for level in levels
        if level.difficulty_moved and level.difficulty_change
    }
    for verb, sign in (("fell", -1), ("rose", 1)):
        if same_way := {
            level: sign * change for level, change in moved.items() if sign * change > 0
        }:
            sizes = dict.fromkeys(f"{end(same_way.values()):.0%}" for end in (min, max))
            yield f"difficulty {verb} by {' to '.join(sizes)} {_where(list(same_way))}"
    if whole.difficulty_moved:
        yield f"overall, difficulty moved by {change_text(whole.difficulty_change)}"


def _where(results: Sequence[DiffResult]) -> str:
    numbers = [result.level for result in results if result.level is not None]
    named = levels_text(numbers) if numbers else ""
    places = [
        f"at {named if len(named) <= _MOST_CHARACTERS else f'{len(numbers):,} levels'}"
    ] * bool(numbers)
    return " and ".join(places + ["with no level"] * (len(numbers) < len(results)))
