"""What every chart shares: its colours, its axis of levels, and its way into the page."""

import io
import re
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise
from math import ceil, nan
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from ....text import short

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
COLOUR = {name: f"#0102{index + 16:02x}" for index, name in enumerate(_NAMES)}
PLAYER_LOOKS = {
    "random": ("grey", "x"),
    "novice": ("orange", "v"),
    "regular": ("blue", "o"),
    "expert": ("green", "^"),
    "planner": ("purple", "D"),
    "scanner": ("tier2", "P"),
    "audience": ("red", "s"),
}
_MOST_PLACES, _SVG_DPI = 400, 72
_WIDTH, _HEIGHT, _LINE, _CHARACTER = 345.6, 230.4, 15.5, 6.2
"""In points."""
_LEGEND_CHARACTERS = 56
_OTHER_MARKERS = "sP*h<>"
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


def chart(title: str, kind: str, draw: Callable[[Axes], None]) -> Chart:
    with style.context(["default", _STYLE | {"svg.hashsalt": kind + title}]):
        figure = Figure(figsize=(_WIDTH / _SVG_DPI, _HEIGHT / _SVG_DPI), dpi=_SVG_DPI)
        FigureCanvasSVG(figure)
        axes = figure.subplots()
        draw(axes)
        _set_margins(figure, axes, _add_legend(figure, axes))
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
    svg = re.sub(r"<[^>]*>", _with_short_numbers, re.sub(r"\s+", " ", svg))
    for name, stand_in in COLOUR.items():
        svg = svg.replace(stand_in, f"var(--{name})")
    return Chart(title, kind, Markup(svg))


def _add_legend(figure: Figure, axes: Axes) -> int:
    """Put the legend above the axes, and return how many rows it has."""
    if not (labels := axes.get_legend_handles_labels()[1]):
        return 0
    columns = min(len(labels), max(_LEGEND_CHARACTERS // (max(map(len, labels)) + 5), 1))
    figure.legend(
        loc="upper center",
        ncols=columns,
        borderaxespad=0,
        columnspacing=1,
        handlelength=1.6,
        handletextpad=0.4,
    )
    return ceil(len(labels) / columns)


def _set_margins(figure: Figure, axes: Axes, legend_rows: int) -> None:
    """Work the margins out from the labels' lengths, as measuring them doubles a chart's time."""
    ticks = axes.yaxis.get_major_formatter().format_ticks(list(axes.get_yticks()))
    left = _CHARACTER * max(map(len, ticks), default=0) + (2 if axes.get_ylabel() else 1) * _LINE
    top = (legend_rows + 0.9) * _LINE
    figure.subplots_adjust(left / _WIDTH, 2.5 * _LINE / _HEIGHT, 0.965, 1 - top / _HEIGHT)


def _with_short_numbers(tag: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", tag[0])


def places_of(levels: Sequence[int | None]) -> list[int]:
    """Along the axis. Missing levels leave a gap, and records with no level stand apart."""
    numbers = [level for level in levels if level is not None]
    widest = _MOST_PLACES if numbers and numbers[-1] - numbers[0] < _MOST_PLACES else 3
    steps = (min(later - earlier, widest) for earlier, later in pairwise(numbers))
    places = list(accumulate(steps, initial=numbers[0] if numbers else 0))[: len(numbers)]
    apart = places[-1] + 2 + (places[-1] - places[0]) // 10 if places else 0
    return places + [apart] * (len(levels) - len(numbers))


def line(
    axes: Axes, places: Sequence[int], values: Sequence[float | None], form: str, **more: Any
) -> None:
    """It joins only levels that follow one another."""
    points: list[tuple[float, float]] = []
    for place, value in zip(places, gaps(values), strict=True):
        if points and place > points[-1][0] + 1:
            points.append((nan, nan))
        points.append((place, value))
    axes.plot(*zip(*points, strict=True), form, **more)


def number_at(axes: Axes, place: int, height: float, level: int | None) -> None:
    """For a level that is singled out, which may lie between two ticks."""
    axes.annotate(
        str(level),
        (place, height),
        (0, 7),
        textcoords="offset points",
        ha="center",
        weight="bold",
        bbox={"facecolor": COLOUR["paper"], "edgecolor": "none", "pad": 0.6},
    )


def player_label(name: str, fitted: Collection[str]) -> str:
    """Beside a fitted player, the others are marked as assumed."""
    mark = "" if not fitted else " (fitted)" if name in fitted else " (assumed)"
    return short(name, 16).replace("$", r"\$") + mark


def by_level(axes: Axes, levels: Sequence[int | None], unit: str) -> None:
    places = places_of(levels)
    span, ticks = places[-1] - places[0] + 1, dict[int, str]()
    step = next(size for size in (1, 2, 5, 10, 20, 50, span) if span <= 12 * size)
    for place, level in zip(places, levels, strict=True):
        is_apart = not ticks or place - max(ticks) >= 0.7 * step
        if level is None or (
            is_apart and (not ticks or level % step == 0 or place - max(ticks) > step)
        ):
            ticks[place] = "none" if level is None else str(level)
    axes.set_xticks(list(ticks), list(ticks.values()))
    margin = max(0.7, (6 - span) / 2)
    axes.set(xlabel="level", ylabel=unit, xlim=(places[0] - margin, places[-1] + margin))
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")


def look_of(player: str, place: int) -> tuple[str, str]:
    """A colour and a marker."""
    return PLAYER_LOOKS.get(player, ("ink", _OTHER_MARKERS[place % len(_OTHER_MARKERS)]))


def gaps(values: Sequence[float | None]) -> list[float]:
    return [nan if value is None else value for value in values]
