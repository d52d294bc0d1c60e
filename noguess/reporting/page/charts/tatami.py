"""Charts of Tatami boards."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import nan

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tatami_logic.model.terms import Verdict

from ....tatami.level_summaries import LevelResult
from ...board_set import BoardSet
from .frame import (
    COLOUR,
    PLAYER_LOOKS,
    Chart,
    by_level,
    chart,
    line,
    number_at,
    places_of,
    player_label,
)

_FAILURES = {
    Verdict.STUCK: ("orange", ""),
    Verdict.AMBIGUOUS: ("purple", "//////"),
    Verdict.UNSOLVABLE: ("red", "xxxxx"),
    Verdict.UNKNOWN: ("grey", ""),
    Verdict.INVALID: ("ink", "....."),
}


def curve(levels: Sequence[LevelResult]) -> Chart:
    return chart("Tatami: difficulty per level", "measured", partial(_difficulty, levels))


def level_charts(
    boards: BoardSet, player: str, fitted: Collection[str], most_levels: int
) -> list[Chart]:
    levels = boards.levels[:most_levels]
    made = [chart("Verdicts and tiers per level", "proved", partial(_verdicts, levels))]
    if boards.logic:
        title = f"Time against the clock, {player} player"
        made.append(chart(title, "estimated", partial(_times, levels)))
    if boards.logic and any(level.finish_chance is not None for level in levels):
        reach = partial(_reach, levels, boards.reach, fitted)
        made.append(chart("How far runs get on these boards", "estimated", reach))
    return made


def technique_charts(boards: BoardSet) -> list[Chart]:
    if not boards.logic:
        return []
    uses = {str(name): count for name, count in boards.techniques.items()}
    solved = partial(_bars, boards.still_solved, "logic boards")
    return [
        chart("Technique use", "proved", partial(_bars, uses, "numbers it had a part in")),
        chart("Boards solved with fewer techniques", "proved", solved),
    ]


def _verdicts(levels: Sequence[LevelResult], axes: Axes) -> None:
    layers = [
        (f"tier {tier}", f"tier{tier}", "", [level.tiers[tier] for level in levels])
        for tier in levels[0].tiers
    ]
    layers += [
        (name, *look, [level.verdicts[name] for level in levels])
        for name, look in _FAILURES.items()
    ]
    heights, on_axis = [0] * len(levels), _places(levels)
    for name, colour, hatch, counts in layers:
        if places := [index for index, count in enumerate(counts) if count]:
            sizes, bottoms = (
                [counts[place] for place in places],
                [heights[place] for place in places],
            )
            axes.bar(
                [on_axis[place] for place in places],
                sizes,
                0.8,
                bottoms,
                label=str(name),
                color=COLOUR[colour],
                hatch=hatch,
                edgecolor=COLOUR["paper"],
                linewidth=0,
            )
            heights = [below + count for below, count in zip(heights, counts, strict=True)]
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    by_level(axes, [level.level for level in levels], "boards")


def _difficulty(levels: Sequence[LevelResult], axes: Axes) -> None:
    def figures(key: str) -> list[float]:
        return [getattr(level.difficulty, key) if level.difficulty else nan for level in levels]

    places, medians = _places(levels), figures("median")
    wide = min(200 / (places[-1] - places[0] + 1), 14)
    axes.vlines(places, figures("min"), figures("max"), COLOUR["grey"], label="range", linewidth=1)
    axes.vlines(
        places, figures("q1"), figures("q3"), COLOUR["tier1"], label="middle half", linewidth=wide
    )
    line(
        axes, places, medians, "o-", color=COLOUR["ink"], label="median", linewidth=1, markersize=3
    )
    for flag, marker, colour in (("jump", "^", "red"), ("dip", "v", "purple")):
        if flagged := [index for index, level in enumerate(levels) if flag in level.flags]:
            points = (
                [coordinates[index] for index in flagged] for coordinates in (places, medians)
            )
            axes.plot(*points, marker, color=COLOUR[colour], label=flag, markersize=8)
            for index in flagged:
                number_at(axes, places[index], medians[index], levels[index].level)
    by_level(axes, [level.level for level in levels], "difficulty")


def _times(levels: Sequence[LevelResult], axes: Axes) -> None:
    places, blue = _places(levels), COLOUR["blue"]
    medians, low, high = zip(*(level.seconds or (nan, nan, nan) for level in levels), strict=True)
    wide = min(240 / (places[-1] - places[0] + 1), 14)
    axes.vlines(places, low, high, blue, alpha=0.22, linewidth=wide, label="95% of plays")
    line(axes, places, medians, "o--", color=blue, label="median board", markersize=3)
    if outside := [index for index, level in enumerate(levels) if level.is_extrapolated]:
        points = ([coordinates[index] for index in outside] for coordinates in (places, medians))
        axes.plot(*points, "*", color=COLOUR["orange"], label="extrapolated", markersize=7)
    taps, clocks = [level.tapping_seconds for level in levels], [level.clock for level in levels]
    line(axes, places, taps, "x:", color=COLOUR["ink"], label="taps alone", markersize=3)
    if any(clocks):
        line(axes, places, clocks, "s-", color=COLOUR["red"], label="clock", markersize=2.5)
    by_level(axes, [level.level for level in levels], "seconds")


def _reach(
    levels: Sequence[LevelResult],
    reach: Mapping[str, Sequence[float | None]],
    fitted: Collection[str],
    axes: Axes,
) -> None:
    places = _places(levels)
    for name, chances in reach.items():
        colour, marker = PLAYER_LOOKS[name]
        level_chances = chances[: len(levels)]
        line(
            axes,
            places,
            level_chances,
            marker + ("-" if name in fitted else "--"),
            color=COLOUR[colour],
            label=player_label(name, fitted),
            clip_on=False,
        )
    if any(level.reach_chance_interval for level in levels):
        low, high = zip(
            *(level.reach_chance_interval or (nan, nan) for level in levels), strict=True
        )
        colour = COLOUR[PLAYER_LOOKS[levels[0].player][0]]
        axes.fill_between(
            places, low, high, color=colour, alpha=0.2, linewidth=0, label="95% interval"
        )
    for place, level in zip(places, levels, strict=True):
        if "most-runs-end" in level.flags:
            axes.axvline(
                place, color=COLOUR["red"], linewidth=1.2, label=f"likeliest end, {level.player}"
            )
            number_at(axes, place, 0.03, level.level)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    by_level(axes, [level.level for level in levels], "runs that get there")


def _places(levels: Sequence[LevelResult]) -> list[int]:
    return places_of([level.level for level in levels])


def _bars(counts: Mapping[str, int], unit: str, axes: Axes) -> None:
    bars = axes.barh(list(counts), list(counts.values()), 0.65, color=COLOUR["tier2"])
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=3)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel=unit, xlim=(0, max(*counts.values(), 1) * 1.25))
    axes.invert_yaxis()
