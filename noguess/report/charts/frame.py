"""What every chart shares: its colours, its axis of levels, and its way into the page."""

import io
import re
from collections.abc import Callable, Sequence
from math import nan
from typing import NamedTuple

from markupsafe import Markup, escape
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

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
PLAYER_LOOKS = {
    "random": ("grey", "x"),
    "novice": ("orange", "v"),
    "regular": ("blue", "o"),
    "expert": ("green", "^"),
    "planner": ("purple", "D"),
}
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


def by_level(axes: Axes, levels: Sequence[int | None], unit: str) -> None:
    names = {at: "none" if level is None else str(level) for at, level in enumerate(levels)}
    step = next(each for each in (1, 2, 5, 10, 20, 50, len(levels)) if len(levels) <= 10 * each)
    axes.set_xticks([at for at in names if at == 0 or (at + 1) % step == 0])
    axes.xaxis.set_major_formatter(FuncFormatter(lambda at, _: names.get(int(at), "")))
    margin = max(0.7, (6 - len(levels)) / 2)
    axes.set(xlabel="level", ylabel=unit, xlim=(-margin, len(levels) - 1 + margin))
    axes.set_ylim(bottom=0)
    axes.grid(axis="y")


def look_of(player: str, place: int) -> tuple[str, str]:
    """A colour and a marker."""
    return PLAYER_LOOKS.get(player, ("ink", _OTHER_MARKERS[place % len(_OTHER_MARKERS)]))


def gaps(values: Sequence[float | None]) -> list[float]:
    return [nan if value is None else value for value in values]
