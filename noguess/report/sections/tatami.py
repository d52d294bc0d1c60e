"""The Tatami boards: charts, failures, levels and proofs."""

from markupsafe import Markup

from ...results.analysis import Analysis
from ..charts.tatami import tatami_charts
from ..rendering import EXHIBIT_BYTES, MOST_LEVELS, Allowance, parts, rendered


def section(analysis: Analysis) -> Markup:
    if not (boards := analysis.tatami):
        return Markup()
    room = Allowance(EXHIBIT_BYTES)
    return rendered(
        "tatami.html",
        tatami=boards,
        player=analysis.player,
        time_model=analysis.time_model,
        tatami_charts=tatami_charts(boards, analysis.player, MOST_LEVELS),
        failing=room.fitting(map(parts().board_exhibit, boards.failing_drawn)),
        extremes=room.fitting(map(parts().level_exhibits, boards.extremes)),
        graded_levels=sum(bool(level.difficulty) for level in boards.levels),
    )
