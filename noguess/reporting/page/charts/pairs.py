"""Charts of Pairs deals."""

from collections.abc import Callable, Sequence
from functools import partial
from math import nan
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from noguess_core.statistics.estimate import Estimate

from ....configuration.pairs_section import AUDIENCE
from ....pairs.series import SeriesResult, StageResult
from ...deal_set import TipWorth
from .frame import (
    COLOUR,
    PLAYER_LOOKS,
    Chart,
    by_level,
    chart,
    line,
    look_of,
    places_of,
    player_label,
)

StageFigure = Callable[[StageResult], Estimate | None]


def _played(key: str) -> StageFigure:
    return lambda stage: getattr(stage.played, key) if stage.played else None


def curve(levels: Sequence[SeriesResult]) -> Chart:
    return chart("Pairs: difficulty per level", "simulated", partial(_difficulty, levels))


def level_charts(levels: Sequence[SeriesResult], has_retries: bool) -> list[Chart]:
    counts, shares = partial(_by_player, levels), partial(_shares, levels)
    progress = (
        {"Tries per level": partial(counts, lambda stage: stage.tries, "tries to win")}
        if has_retries
        else {
            "How far runs get": partial(
                shares, lambda stage: stage.arrival.reach_chance, "runs that get there"
            )
        }
    )
    drawings = {
        "Win rate per level": partial(_wins, levels),
        **progress,
        "Adds per level": partial(counts, _played("adds_used"), "adds used in a game"),
    }
    return [chart(title, "simulated", draw) for title, draw in drawings.items()]


def hint_charts(levels: Sequence[SeriesResult]) -> list[Chart]:
    counts, shares = partial(_by_player, levels), partial(_shares, levels)
    drawings = {
        "Hints in hand": partial(
            counts, lambda stage: stage.arrival.hints_in_hand, "hints brought to the level"
        ),
        "Hints used per level": partial(counts, _played("hints_used"), "hints used in a game"),
        "Running out of hints": partial(
            shares, _played("out_of_hints"), "games that need one more"
        ),
    }
    return [chart(title, "simulated", draw) for title, draw in drawings.items()]


def tip_charts(worth: Sequence[TipWorth]) -> list[Chart]:
    wins = {tip.name: tip.wins for tip in worth}
    points = {tip.name: tip.points for tip in worth}
    return [
        chart(f"What each tip is worth in {what}", "simulated", partial(_tips, gains, unit))
        for what, gains, unit in (
            ("wins", wins, "more wins in 100 games"),
            ("points", points, "more points in a game"),
        )
    ]


def _with_intervals(
    axes: Axes,
    levels: Sequence[SeriesResult],
    figures: Sequence[Estimate | None],
    look: tuple[str, str],
    style: str = "--",
    **more: Any,
) -> None:
    colour, marker = look
    values, low, high = zip(*(figure or (nan, nan, nan) for figure in figures), strict=True)
    places = places_of([level.level for level in levels])
    axes.vlines(places, low, high, COLOUR[colour], linewidth=1.2)
    line(axes, places, values, marker + style, color=COLOUR[colour], linewidth=1, **more)


def _targets(axes: Axes, levels: Sequence[SeriesResult], key: str) -> None:
    """A band with no upper end is drawn to the top."""
    places, top = places_of([level.level for level in levels]), axes.get_ylim()[1]
    aimed = {
        place: (band, level.target.target_player)
        for place, level in zip(places, levels, strict=True)
        if (band := getattr(level.target, key))
    }
    if aimed:
        bands, players = zip(*aimed.values(), strict=True)
        lows = [low for low, _ in bands]
        heights = [min(high, max(top, 1.5 * low)) - low for low, high in bands]
        whose = player_label(players[0], ()) if len(set(players)) == 1 else "each level's player"
        look: dict[str, Any] = {"color": COLOUR["grey"], "alpha": 0.3, "linewidth": 0}
        axes.bar(list(aimed), heights, 1, lows, label=f"target, {whose}", **look)


def _difficulty(levels: Sequence[SeriesResult], axes: Axes) -> None:
    figures = [level.difficulty for level in levels]
    _with_intervals(axes, levels, figures, PLAYER_LOOKS["regular"], label="regular")
    _targets(axes, levels, "difficulty_target")
    by_level(axes, [level.level for level in levels], "difficulty")
    axes.set_ylim(top=axes.get_ylim()[1] * 1.1)


def _by_player(levels: Sequence[SeriesResult], figure: StageFigure, unit: str, axes: Axes) -> None:
    fitted = {AUDIENCE} & set(levels[0].players)
    for place, name in enumerate(levels[0].players):
        if any(figures := [figure(level.players[name]) for level in levels]):
            look, style = look_of(name, place), "-" if name in fitted else "--"
            label = player_label(name, fitted)
            _with_intervals(axes, levels, figures, look, style, label=label, clip_on=False)
    by_level(axes, [level.level for level in levels], unit)


def _shares(levels: Sequence[SeriesResult], figure: StageFigure, unit: str, axes: Axes) -> None:
    _by_player(levels, figure, unit, axes)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylim(0, 1)


def _wins(levels: Sequence[SeriesResult], axes: Axes) -> None:
    _shares(levels, _played("win_rate"), "games won", axes)
    _targets(axes, levels, "win_rate_target")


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
