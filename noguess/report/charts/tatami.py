"""Charts of Tatami boards."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import nan

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from tatami_logic.terms import Verdict

from ...results.board_set import BoardSet
from ...results.levels import LevelResult
from .frame import COLOUR, PLAYER_LOOKS, Chart, by_level, chart, gaps

_FAILURES = {
    Verdict.STUCK: ("orange", ""),
    Verdict.AMBIGUOUS: ("purple", "//////"),
    Verdict.UNSOLVABLE: ("red", "xxxxx"),
    Verdict.UNKNOWN: ("grey", ""),
    Verdict.INVALID: ("ink", "....."),
}


def tatami_charts(boards: BoardSet, player: str, most_levels: int) -> list[Chart]:
    levels = boards.levels[:most_levels]
    made = [chart("Verdicts and tiers per level", "proved", partial(_verdicts, levels))]
    if boards.logic:
        uses = {str(name): use.uses for name, use in boards.techniques.items()}
        made += [
            chart("Difficulty per level", "proved", partial(_difficulty, levels)),
            chart(f"Time against the clock, {player} player", "estimated", partial(_times, levels)),
        ]
        if any(level.finish_chance is not None for level in levels):
            made.append(
                chart("How far runs get", "estimated", partial(_reach, levels, boards.reach))
            )
        made += [
            chart("Technique use", "proved", partial(_bars, uses, "numbers it had a part in")),
            chart(
                "Boards that still fall with fewer techniques",
                "proved",
                partial(_bars, boards.still_fall, "logic boards"),
            ),
        ]
    return made


def _verdicts(levels: Sequence[LevelResult], axes: Axes) -> None:
    layers = [
        (f"tier {tier}", f"tier{tier}", "", [each.tiers[tier] for each in levels])
        for tier in levels[0].tiers
    ]
    layers += [
        (name, *look, [each.verdicts[name] for each in levels]) for name, look in _FAILURES.items()
    ]
    heights = [0] * len(levels)
    for name, colour, hatch, counts in layers:
        if places := [at for at, count in enumerate(counts) if count]:
            sizes, bottoms = [counts[at] for at in places], [heights[at] for at in places]
            axes.bar(
                places,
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
    by_level(axes, [each.level for each in levels], "boards")


def _difficulty(levels: Sequence[LevelResult], axes: Axes) -> None:
    def figures(key: str) -> list[float]:
        return [getattr(each.difficulty, key) if each.difficulty else nan for each in levels]

    places, wide = range(len(levels)), min(200 / len(levels), 14)
    axes.vlines(places, figures("min"), figures("max"), COLOUR["grey"], label="range", linewidth=1)
    axes.vlines(
        places, figures("q1"), figures("q3"), COLOUR["tier1"], label="middle half", linewidth=wide
    )
    axes.plot(
        places,
        figures("median"),
        "o-",
        color=COLOUR["ink"],
        label="median",
        linewidth=1,
        markersize=3,
    )
    if flagged := [at for at in places if {"jump", "dip"} & set(levels[at].flags)]:
        medians = [figures("median")[at] for at in flagged]
        axes.plot(flagged, medians, "D", color=COLOUR["red"], label="jump, dip", markersize=6)
    by_level(axes, [each.level for each in levels], "weighted squares")


def _times(levels: Sequence[LevelResult], axes: Axes) -> None:
    places, times = range(len(levels)), [each.seconds for each in levels]
    medians, low, high = zip(*(time or (nan, nan, nan) for time in times), strict=True)
    axes.vlines(
        places,
        low,
        high,
        COLOUR["blue"],
        alpha=0.22,
        linewidth=min(240 / len(levels), 14),
        label="95% of plays",
    )
    axes.plot(
        places,
        medians,
        "o--",
        color=COLOUR["blue"],
        label="median board",
        markersize=3,
    )
    axes.plot(
        places,
        gaps([each.tapping_seconds for each in levels]),
        "x:",
        color=COLOUR["ink"],
        label="taps alone",
        markersize=3,
    )
    if any(each.clock for each in levels):
        axes.plot(
            places,
            gaps([each.clock for each in levels]),
            "s-",
            color=COLOUR["red"],
            label="clock",
            markersize=2.5,
        )
    by_level(axes, [each.level for each in levels], "seconds")


def _reach(
    levels: Sequence[LevelResult], reach: Mapping[str, Sequence[float | None]], axes: Axes
) -> None:
    for name, chances in reach.items():
        colour, marker = PLAYER_LOOKS[name]
        axes.plot(
            gaps(chances[: len(levels)]),
            f"{marker}--",
            color=COLOUR[colour],
            label=name,
            clip_on=False,
        )
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    by_level(axes, [each.level for each in levels], "runs that get there")


def _bars(counts: Mapping[str, int], unit: str, axes: Axes) -> None:
    bars = axes.barh(list(counts), list(counts.values()), 0.65, color=COLOUR["tier2"])
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=3)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel=unit, xlim=(0, max(*counts.values(), 1) * 1.25))
    axes.invert_yaxis()
