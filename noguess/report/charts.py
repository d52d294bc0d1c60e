"""The page's charts, as inline SVG that takes its colours from the page's theme."""

import io
import re
from collections.abc import Callable, Sequence
from functools import partial
from math import nan
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from tatami_logic import LevelSummary, Verdict

from ..output.rows import Data
from .boards import BoardsAnalysis
from .deals import DealsAnalysis
from .findings import TIP_NAMES, worth

# Stand-ins that become CSS variables. The page's values are those of Okabe and Ito's palette.
_NAMES = (
    "ink",
    "rule",
    "tier1",
    "tier2",
    "tier3",
    "blue",
    "orange",
    "red",
    "green",
    "purple",
    "grey",
    "paper",
)
COLOUR = {name: f"#0102{at + 16:02x}" for at, name in enumerate(_NAMES)}
_PLAYERS = {
    "random": ("grey", "x"),
    "novice": ("orange", "v"),
    "regular": ("blue", "o"),
    "expert": ("green", "^"),
}
_FAILURES = {
    Verdict.STUCK: ("orange", ""),
    Verdict.AMBIGUOUS: ("purple", "//////"),
    Verdict.UNSOLVABLE: ("red", "xxxxx"),
    Verdict.UNKNOWN: ("grey", ""),
    Verdict.INVALID: ("ink", "....."),
}
_STYLE = {
    "svg.fonttype": "none",
    "font.size": 10.5,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), COLOUR["ink"]),
    **dict.fromkeys(("axes.edgecolor", "grid.color"), COLOUR["rule"]),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    "axes.axisbelow": True,
    "lines.markersize": 4,
}


class Chart(NamedTuple):
    title: str
    kind: str
    svg: Markup


def _chart(title: str, kind: str, draw: Callable[[Axes], None]) -> Chart:
    with style.context(["default", _STYLE | {"svg.hashsalt": kind + title}]):
        figure = Figure(figsize=(4.8, 3.2), layout="constrained")
        axes = figure.subplots()
        draw(axes)
        if labels := axes.get_legend_handles_labels()[1]:
            columns = min(
                len(labels), 4 if sum(map(len, labels)) < 30 else 2 if len(labels) == 4 else 3
            )
            figure.legend(
                loc="outside upper center",
                ncols=columns,
                columnspacing=1,
                handlelength=1.6,
                handletextpad=0.4,
            )
        text = io.StringIO()
        figure.savefig(text, format="svg", transparent=True, metadata={"Date": None})
    svg = text.getvalue()
    svg = re.sub(
        r"<metadata>.*?</metadata>|<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.S
    )
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # they would repeat from chart to chart
    svg = re.sub(
        r' width="[^"]*" height="[^"]*"', f' role="img" aria-label="{escape(title)}"', svg, count=1
    )
    svg = re.sub(r' (fill|stroke)="(#0102..)"', r' style="\1: \2"', svg)
    svg = re.sub(r"(\.\d\d)\d+", r"\1", re.sub(r"\s+", " ", svg))
    for name, stand_in in COLOUR.items():
        svg = svg.replace(stand_in, f"var(--{name})")
    return Chart(title, kind, Markup(svg))


def _by_level(axes: Axes, levels: Sequence[int | None], unit: str) -> None:
    names = {at: "none" if level is None else str(level) for at, level in enumerate(levels)}
    step = next(each for each in (1, 2, 5, 10, 20, 50, len(levels)) if len(levels) <= 10 * each)
    axes.set_xticks([at for at in names if at == 0 or (at + 1) % step == 0])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda at, _: names.get(int(at), "")))
    margin = max(0.7, (6 - len(levels)) / 2)
    axes.set(xlabel="level", ylabel=unit, xlim=(-margin, len(levels) - 1 + margin))
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")


def _gaps(values: Sequence[float | None]) -> list[float]:
    return [nan if value is None else value for value in values]


def tatami_charts(boards: BoardsAnalysis, player: str, most_levels: int) -> list[Chart]:
    levels = boards.levels[:most_levels]
    made = [_chart("Verdicts and tiers per level", "proved", partial(_verdicts, levels))]
    if boards.logic:
        uses = {str(name): count for name, (count, _) in boards.techniques.items()}
        made += [
            _chart("Difficulty per level", "proved", partial(_difficulty, levels)),
            _chart(
                f"Time against the clock, {player} player", "estimated", partial(_times, levels)
            ),
        ]
        if any(level.finish_chance is not None for level in levels):
            made.append(
                _chart("How far runs get", "estimated", partial(_reach, levels, boards.reach))
            )
        made += [
            _chart("Technique use", "proved", partial(_bars, uses, "numbers it had a part in")),
            _chart(
                "Boards that still fall with fewer techniques",
                "proved",
                partial(_bars, boards.still_fall, "logic boards"),
            ),
        ]
    return made


def _verdicts(levels: list[LevelSummary], axes: Axes) -> None:
    layers = [
        (f"tier {tier}", f"tier{tier}", "", [each.tiers[tier] for each in levels])
        for tier in (1, 2, 3)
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
    _by_level(axes, [each.level for each in levels], "boards")


def _difficulty(levels: list[LevelSummary], axes: Axes) -> None:
    def figures(key: str) -> list[float]:
        return [each.difficulty[key] if each.difficulty else nan for each in levels]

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
    _by_level(axes, [each.level for each in levels], "weighted squares")


def _times(levels: list[LevelSummary], axes: Axes) -> None:
    places, times = range(len(levels)), [each.time for each in levels]
    low, high = ([time.interval[side] if time else nan for time in times] for side in (0, 1))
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
        [time.seconds if time else nan for time in times],
        "o--",
        color=COLOUR["blue"],
        label="median board",
        markersize=3,
    )
    axes.plot(
        places,
        [time.tapping if time else nan for time in times],
        "x:",
        color=COLOUR["ink"],
        label="taps alone",
        markersize=3,
    )
    if any(each.clock for each in levels):
        axes.plot(
            places,
            _gaps([each.clock for each in levels]),
            "s-",
            color=COLOUR["red"],
            label="clock",
            markersize=2.5,
        )
    _by_level(axes, [each.level for each in levels], "seconds")


def _reach(levels: list[LevelSummary], reach: dict[str, list[float | None]], axes: Axes) -> None:
    for name, chances in reach.items():
        colour, marker = _PLAYERS[name]
        axes.plot(
            _gaps(chances[: len(levels)]),
            f"{marker}--",
            color=COLOUR[colour],
            label=name,
            clip_on=False,
        )
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _by_level(axes, [each.level for each in levels], "runs that get there")


def _bars(counts: dict[str, int], unit: str, axes: Axes) -> None:
    bars = axes.barh(list(counts), list(counts.values()), 0.65, color=COLOUR["tier2"])
    axes.bar_label(bars, [f"{count:,}" for count in counts.values()], padding=3)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel=unit, xlim=(0, max(*counts.values(), 1) * 1.25))
    axes.invert_yaxis()


def pairs_charts(deals: DealsAnalysis, most_levels: int) -> list[Chart]:
    levels = deals.levels[:most_levels]
    drawings = {
        "Difficulty per level": partial(_pairs_difficulty, levels),
        "Win rate per level": partial(_by_player, levels, "win_rate", "games won"),
        "Adds per level": partial(_by_player, levels, "adds_used", "adds used in a game"),
        "Hints per level": partial(_by_player, levels, "hints_used", "hints used in a game"),
        "What each tip is worth in wins": partial(
            _tips, deals.tips[1:], "win_rate", 100, "more wins in 100 games"
        ),
        "What each tip is worth in points": partial(
            _tips, deals.tips[1:], "score", 1, "more points in a game"
        ),
    }
    return [_chart(title, "simulated", draw) for title, draw in drawings.items()]


def _with_intervals(axes: Axes, results: list[Data], key: str, player: str, **more: Any) -> None:
    colour, marker = _PLAYERS[player]
    low, high = zip(*(each[f"{key}_interval"] for each in results), strict=True)
    axes.vlines(range(len(results)), low, high, COLOUR[colour], linewidth=1.2)
    axes.plot(
        [each[key] for each in results], f"{marker}--", color=COLOUR[colour], linewidth=1, **more
    )


def _pairs_difficulty(levels: list[Data], axes: Axes) -> None:
    _with_intervals(axes, levels, "difficulty", "regular")
    _by_level(axes, [each["level"] for each in levels], "10 an add or hint, 50 a loss")
    axes.set_ylim(top=axes.get_ylim()[1] * 1.1)


def _by_player(levels: list[Data], key: str, unit: str, axes: Axes) -> None:
    for name in levels[0]["players"]:
        _with_intervals(
            axes, [each["players"][name] for each in levels], key, name, label=name, clip_on=False
        )
    _by_level(axes, [each["level"] for each in levels], unit)
    if key == "win_rate":
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(top=1)


def _tips(tips: list[Data], key: str, scale: float, unit: str, axes: Axes) -> None:
    names = [TIP_NAMES[tip["value"]] for tip in tips]
    values, low, high = ([scale * worth(tip, key)[part] for tip in tips] for part in range(3))
    axes.barh(
        names, values, 0.55, facecolor="none", edgecolor=COLOUR["blue"], hatch="///", linestyle="--"
    )
    axes.hlines(names, low, high, COLOUR["ink"], linewidth=2)
    axes.axvline(0, color=COLOUR["grey"], linewidth=1)
    axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.set(xlabel=unit)
    axes.invert_yaxis()
