"""Findings on what changed since a baseline."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from noguess_core.statistics.estimate import Estimate

from ...ranges import levels_text
from ...reading.model import GameName
from ...writing.figures import change_text, points_text
from ...writing.finding import Advice, Finding, Kind, Weight
from .changes import Answer, DiffResult, Doubt, Standard, rose_or_fell

_MOST_CHARACTERS = 120
_AMONG = "among those with no level"
_NOUNS = {GameName.TATAMI: "boards", GameName.PAIRS: "deals"}
_CHANCES = {GameName.TATAMI: "the chance of finishing", GameName.PAIRS: "the chance of winning"}
_DIFFICULTY_KINDS: dict[GameName, Kind] = {GameName.TATAMI: "measured", GameName.PAIRS: "simulated"}
_CHANCE_KINDS: dict[GameName, Kind] = {GameName.TATAMI: "estimated", GameName.PAIRS: "simulated"}
_UNMEANT = Advice("If you didn't mean that, look at what changed in the generator or the config.")
_DOUBTS = {
    Doubt.ONLY_OLD: ("the new set has no {} {}", "Check that nothing was left out."),
    Doubt.ONLY_NEW: ("the baseline has no {} {}", "Compare with a baseline that has them."),
    Doubt.UNGRADED: ("one set has no graded {} {}", "Mend the failures, which have no grade."),
    Doubt.TOO_FEW: ("there are too few {} {}", "More at each level would settle it."),
    Doubt.TOO_FEW_PLAYS: (
        "the {} had too few plays {}",
        "Raise --plays for both sets, though no number settles a change right at the tolerance.",
    ),
    Doubt.OTHER_MODEL: (
        "the chances for the {} {} come from two players or time models",
        "Give the earlier boards themselves as the baseline, and they will be timed alike.",
    ),
    Doubt.OTHER_SERIES: (
        "the rules for carrying hints or retrying differ, which doesn't show when the {} {} are "
        "each played afresh",
        "The levels of the two reports show what those rules do, and so does pairs compare.",
    ),
    Doubt.UNREADABLE: ("the {} {} could not be read", "Mend the file or the export."),
}


def on_changes(
    results: Sequence[DiffResult], standard: Standard, as_whole_set: str | None
) -> Iterator[Finding]:
    """For each game, what changed and what can't be told. `as_whole_set` is a command, if any."""
    for whole in (result for result in results if result.scope == "all"):
        levels = [row for row in results if row.game is whole.game and row is not whole]
        start = f"Against the baseline, in {whole.game.capitalize()}"
        advice = [] if whole.ok else [_UNMEANT]
        for kind, changes in _changes(levels, whole).items():
            if changes:
                lead = f"{start}, {'; '.join(changes)}"
                yield Finding(Weight.CHANGE, kind, lead, "change", advice)
        if any(level.doubt and not level.has_vanished for level in levels):
            yield _cant_tell(start, levels, whole, as_whole_set)
        if whole.answer is Answer.UNCHANGED:
            within = f"{standard.tolerance:.0%}"
            lead = f"{start}, every level is unchanged: average difficulty to within {within}"
            if whole.chance_change:
                lead += f", and {_CHANCES[whole.game]} to within {within[:-1]} points"
            if whole.failures_new:
                lead += f". Failures stand at {whole.failures_new:,}"
            yield Finding(
                Weight.CHANGE, _DIFFICULTY_KINDS[whole.game], lead, "change", is_good=True
            )


def vanished(results: Sequence[DiffResult]) -> Iterator[str]:
    """Yield a sentence for each game that has lost levels."""
    for game in GameName:
        levels = [row for row in results if row.game is game and row.scope == "level"]
        is_all_gone = not any(row.records_new for row in levels)
        if gone := [row for row in levels if row.has_vanished or is_all_gone]:
            yield f"the new set has no {_NOUNS[game]} {_where(gone)}, where the old one has"


def _changes(levels: Sequence[DiffResult], whole: DiffResult) -> dict[Kind, list[str]]:
    """By how surely each is known."""
    by_kind = defaultdict[Kind, list[str]](list)
    by_kind["measured"] += vanished(levels)
    by_kind["measured"] += _on_failures(levels, whole)
    by_kind[_DIFFICULTY_KINDS[whole.game]] += _on_difficulty(levels, whole)
    by_kind[_CHANCE_KINDS[whole.game]] += _on_chance(levels, whole)
    return by_kind


def _on_failures(levels: Sequence[DiffResult], whole: DiffResult) -> Iterator[str]:
    moved = [level for level in levels if level.failures_moved]
    in_all = f"and from {whole.failures_old:,} to {whole.failures_new:,} in all"
    for verb in ("rose", "fell"):
        if same_way := [row for row in moved if row.failures_trend == verb]:
            net = whole.failures_new - whole.failures_old
            is_net = whole.failures_trend == verb and net != 0 and rose_or_fell(net) == verb
            yield f"failures {verb} {_where(same_way, _AMONG)}{f', {in_all}' * is_net}"
    if whole.failures_moved and not moved:
        yield (
            f"failures {whole.failures_trend} from {whole.failures_old:,} of {whole.records_old:,} "
            f"to {whole.failures_new:,} of {whole.records_new:,}"
        )


def _on_difficulty(levels: Sequence[DiffResult], whole: DiffResult) -> Iterator[str]:
    difficulties = {row: row.difficulty_change for row in levels if row.difficulty_moved}
    yield from _moves("difficulty", difficulties, "{:.0%}".format)
    if whole.difficulty_moved:
        yield f"overall, difficulty moved by {change_text(whole.difficulty_change)}"


def _on_chance(levels: Sequence[DiffResult], whole: DiffResult) -> Iterator[str]:
    chances = {row: row.chance_change for row in levels if row.chance_moved}
    yield from _moves(_CHANCES[whole.game], chances, lambda size: f"{100 * size:.0f}", " points")
    if whole.chance_moved:
        yield f"overall, {_CHANCES[whole.game]} moved by {points_text(whole.chance_change)}"


def _moves(
    what: str,
    changes: dict[DiffResult, Estimate | None],
    written: Callable[[float], str],
    unit: str = "",
) -> Iterator[str]:
    for verb in ("fell", "rose"):
        if sizes := {
            level: abs(change.value)
            for level, change in changes.items()
            if change and rose_or_fell(change.value) == verb
        }:
            least, most = (written(end(sizes.values())) for end in (min, max))
            size = least if least == most else f"between {least} and {most}"
            yield f"{what} {verb} by {size}{unit} {_where(list(sizes), _AMONG)}"


def _cant_tell(
    start: str, levels: Sequence[DiffResult], whole: DiffResult, as_whole_set: str | None
) -> Finding:
    noun, reasons, advice = _NOUNS[whole.game], [], []
    for doubt, (reason, cure) in _DOUBTS.items():
        if not (doubtful := [row for row in levels if row.doubt is doubt and not row.has_vanished]):
            continue
        is_all = len(doubtful) == len(levels) and doubt in (Doubt.ONLY_OLD, Doubt.ONLY_NEW)
        reasons.append(reason.format(noun, "at all" if is_all else _where(doubtful)))
        if doubt is Doubt.TOO_FEW:
            size = whole.records_needed
            enough = (
                f"About {size:,} {noun} a level, in both sets, should settle it." if size else cure
            )
            advice += [Advice(enough), _if_all_ship(as_whole_set)]
        else:
            advice.append(Advice(cure))
    is_changed = not whole.ok or any(row.failures_moved for row in levels)
    other = "what else changed" if is_changed else "whether anything changed"
    lead = f"{start}, we can't tell {other}: {'; '.join(reasons)}"
    if whole.difficulty_change and not whole.difficulty_moved:
        lead += f". Overall, difficulty differs by {change_text(whole.difficulty_change)}"
    return Finding(Weight.DOUBTFUL_CHANGE, _DIFFICULTY_KINDS[whole.game], lead, "change", advice)


def _if_all_ship(as_whole_set: str | None) -> Advice:
    if as_whole_set:
        return Advice("If these are all that ship, run:", as_whole_set)
    return Advice(
        "If these are all that ship, use --whole-set. This report has replaced its baseline, so "
        "give the earlier records or a copy of their report."
    )


def _where(results: Sequence[DiffResult], unplaced: str = "with no level") -> str:
    numbers = [result.level for result in results if result.level is not None]
    named = levels_text(numbers) if numbers else ""
    places = [
        f"at {named if len(named) <= _MOST_CHARACTERS else f'{len(numbers):,} levels'}"
    ] * bool(numbers)
    return " and ".join(places + [unplaced] * (len(numbers) < len(results)))
