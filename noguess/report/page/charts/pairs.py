"""Charts of Pairs deals."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from noguess_core.statistics.estimate import Estimate

from ...deal_set import DealSet, PooledResult
from .frame import COLOUR, PLAYER_LOOKS, Chart, by_level, chart, line, look_of, places_of


def pairs_charts(deals: DealSet, most_levels: int) -> list[Chart]:
    levels = deals.levels[:most_levels]
    drawings = {
        "Difficulty per level": partial(_pairs_difficulty, levels),
        "Win rate per level": partial(_by_player, levels, "win_rate", "games won"),
        "Adds per level": partial(_by_player, levels, "adds_used", "adds used in a game"),
        "Hints per level": partial(_by_player, levels, "hints_used", "hints used in a game"),
        "What each tip is worth in wins": partial(
            _tips, {tip.name: tip.wins for tip in deals.worth}, "more wins in 100 games"
        ),
        "What each tip is worth in points": partial(
            _tips, {tip.name: tip.points for tip in deals.worth}, "more points in a game"
        ),
    }
    return [chart(title, "simulated", draw) for title, draw in drawings.items()]


def _with_intervals(
    axes: Axes,
    levels: Sequence[PooledResult],
    figures: list[Estimate],
    look: tuple[str, str],
    **more: Any,
) -> None:
    colour, marker = look
    values, low, high = zip(*figures, strict=True)
    places = places_of([level.level for level in levels])
    axes.vlines(places, low, high, COLOUR[colour], linewidth=1.2)
    line(axes, places, values, f"{marker}--", color=COLOUR[colour], linewidth=1, **more)


def _pairs_difficulty(levels: Sequence[PooledResult], axes: Axes) -> None:
    _with_intervals(axes, levels, [level.difficulty for level in levels], PLAYER_LOOKS["regular"])
    by_level(axes, [level.level for level in levels], "10 an add or hint, 50 a loss")
    axes.set_ylim(top=axes.get_ylim()[1] * 1.1)


def _by_player(levels: Sequence[PooledResult], key: str, unit: str, axes: Axes) -> None:
    for place, name in enumerate(levels[0].players):
        figures = [getattr(level.players[name], key) for level in levels]
        _with_intervals(axes, levels, figures, look_of(name, place), label=name, clip_on=False)
    by_level(axes, [level.level for level in levels], unit)
    if key == "win_rate":
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(top=1)


def _tips(worth: dict[str, Estimate], unit: str, axes: Axes) -> None:
    names, (values, low, high) = list(worth), zip(*worth.values(), strict=True)
    axes.barh(
        names, values, 0.55, facecolor="none", edgecolor=COLOUR["blue"], hatch="///", linestyle="--"
    )
    axes.hlines(names, low, high, COLOUR["ink"], linewidth=2)
    axes.axvline(0, color=COLOUR["grey"], linewidth=1)
    axes.xaxis.set_major_locator(MaxNLocator(6))
    axes.set(xlabel=unit)
    axes.invert_yaxis()
