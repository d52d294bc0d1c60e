"""What a series of levels comes to, in sentences."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from pairs_logic.players.carrying import MOST_TRIES
from pairs_logic.players.series import HOARDED_HINTS

from ..ranges import levels_text
from ..text import counted, short_id
from ..writing.figures import chance_text, mean_text, percent
from .players import PlayerResult, judged_player
from .series import Series, SeriesResult, StageResult

LARGE_SHARE = 0.25
"""Of runs. A level is named for ending them only if it ends so many."""


def on_progress(series: Series) -> Iterator[str]:
    player = judged_player(list(series.levels[0].players))
    numbered = {level.level: level for level in series.levels if level.level is not None}
    stages = {number: level.players[player] for number, level in numbered.items()}
    wins = {level: stage.played.win_rate for level, stage in stages.items() if stage.played}
    if len(wins) < 2:
        return
    ends = min(wins), max(wins)
    at_ends = " and ".join(f"{chance_text(wins[end])} at level {end}" for end in ends)
    average = series.average(player)
    over = "all levels" if len(wins) == len(stages) else f"the {len(wins):,} levels that it plays"
    in_all = f", and {chance_text(average.win_rate)} over {over}" if average else ""
    yield f"The {player} player wins {at_ends}{in_all}{', at the first try' * series.has_retries}."
    if never := [level for level in wins if not wins[level].value]:
        yield f"It never won at {levels_text(never)}, which perhaps can't be cleared."
    if series.has_retries:
        if ended := [
            level for level in wins if player != series.predicted and not stages[level].tries
        ]:
            yield f"Some of its runs hadn't won {levels_text(ended)} after {MOST_TRIES} tries."
        elif tries := {level: stage.tries for level, stage in stages.items() if stage.tries}:
            worst = max(tries, key=tries.__getitem__)
            most = mean_text(tries[worst])
            yield f"By these plays, it takes most tries at level {worst}: {most}."
    else:
        yield from _on_reach(stages)
    if easier := [
        later
        for earlier, later in pairwise(wins)
        if wins[later].low > wins[earlier].high
        and not _asks_for_easier(numbered[earlier], numbered[later])
    ]:
        where = f"{levels_text(easier)} {'are each' if easier[1:] else 'is'}"
        yield f"On these deals, {where} clearly easier for it than the level before."


def _asks_for_easier(earlier: SeriesResult, later: SeriesResult) -> bool:
    """Return whether the config sets the two levels apart, with the later as the easier."""
    before, now = earlier.target, later.target
    bands = (
        (now.win_rate_target, before.win_rate_target),
        (before.difficulty_target, now.difficulty_target),
        (before.adds_used_target, now.adds_used_target),
    )
    return any(high != low and (not (high and low) or sum(high) > sum(low)) for high, low in bands)


def on_repeats(series: Series) -> Iterator[str]:
    if repeats := [pair for level in series.levels for pair in level.repeats]:
        named = ", ".join(f"{short_id(pair.id)} of {short_id(pair.of)}" for pair in repeats[:5])
        count = counted(len(repeats), "deal is a repeat", "deals are repeats")
        more = " and more" if repeats[5:] else ""
        yield f"{count} of an earlier one, perhaps renamed: {named}{more}."


def _on_reach(stages: Mapping[int, StageResult]) -> Iterator[str]:
    reach = {level: chance for level, at in stages.items() if (chance := at.arrival.reach_chance)}
    first, last = min(reach), max(reach)
    if first > 1:
        yield f"Runs are counted from level {first}, the first that has deals."
    to_last = f"{chance_text(reach[last])} get to level {last}"
    if last == max(stages):
        half = max(level for level, chance in reach.items() if chance.value >= 0.5)
        yield f"The last level that half of its runs get to is {half}; {to_last}."
    else:
        empty = last + 1 if stages[last].played else last
        yield f"Level {empty} has no deal that passes, so how many runs get past it is unknown."
    ending = {
        level: reach[level].value * (1 - played.win_rate.value)
        for level in reach
        if (played := stages[level].played)
    }
    if ending and ending[worst := max(ending, key=ending.__getitem__)] >= LARGE_SHARE:
        share = percent(ending[worst])
        yield f"By these plays, its runs most often end at level {worst}: about {share}."


def on_left_out(series: Series) -> Iterator[str]:
    if failing := sum(level.left_out for level in series.levels):
        kinds = ", ".join(sorted({kind for level in series.levels for kind in level.faults}))
        yield f"The levels' figures leave out {counted(failing, 'failing deal')} ({kinds})."


def on_hints(series: Series) -> Iterator[str]:
    """Who starves and who hoards. A player who overlooks nothing has no use for hints."""
    neither, levels = [], [level for level in series.played if level.level is not None]
    for name, (starves_from, hoards_from) in series.economies.items():
        stages = [level.players[name] for level in levels]
        if not any(stage.played and any(_needs_of(stage.played)) for stage in stages):
            continue
        if starves_from is not None and (played := stages[starves_from].played):
            yield (
                f"The {name} player starves from level {levels[starves_from].level}: there, "
                f"{chance_text(played.out_of_hints)} of its plays need a hint when it has none."
            )
        if hoards_from is not None:
            last = max(index for index, stage in enumerate(stages) if stage.played)
            yield (
                f"The {name} player hoards from level {levels[hoards_from].level}: it holds "
                f"at least {HOARDED_HINTS} more hints than it uses, and brings "
                f"{mean_text(stages[last].arrival.hints_in_hand, '.1f')} to level "
                f"{levels[last].level}."
            )
        if starves_from is None and hoards_from is None:
            neither.append(name)
    if neither:
        yield f"Neither lasting starvation nor hoarding is shown for {', '.join(neither)}."


def _needs_of(played: PlayerResult) -> list[float]:
    return [figure.value for figure in (played.hints_used, played.out_of_hints) if figure]
