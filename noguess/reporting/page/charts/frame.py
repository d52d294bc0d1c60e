"""What every chart shares: its colours, its axis of levels, and its way into the page."""

import io
import re
from collections.abc import Callable, Collection, Sequence
from itertools import accumulate, pairwise
from math import nan
from typing import Any, NamedTuple

from markupsafe import Markup, escape
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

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
    "audience": ("red", "s"),
}
_MOST_PLACES, _SVG_DPI = 400, 72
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
        figure = Figure(figsize=(4.8, 3.2), dpi=_SVG_DPI, layout="constrained")
        FigureCanvasSVG(figure)
        axes = figure.subplots()
        draw(axes)
        if labels := axes.get_legend_handles_labels()[1]:
            columns = min(len(labels), max(_LEGEND_CHARACTERS // (max(map(len, labels)) + 5), 1))
            figure.legend(
                loc="outside upper center",
                ncols=columns,
                columnspacing=1,
                handlelength=1.6,
                handletextpad=0.4,
            )
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)  # or it would draw everything once more, to lay it out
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
        points += [(nan, nan)] * bool(points and place > points[-1][0] + 1) + [(place, value)]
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
