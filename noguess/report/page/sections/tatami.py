"""The Tatami boards: charts, failures, levels and proofs."""

from markupsafe import Markup

from ...analysis import Analysis
from ..charts.tatami import tatami_charts
from ..rendering import EXHIBIT_BYTES, MOST_LEVELS, Allowance, anchors, parts, rendered


def section(analysis: Analysis) -> Markup:
    if not (boards := analysis.tatami):
        return Markup()
    room, config = Allowance(EXHIBIT_BYTES), analysis.setup.config
    places = [f"tatami-failing-{index + 1}" for index in range(len(boards.failing_drawn))]
    failing = room.fitting(map(parts().board_exhibit, boards.failing_drawn, places))
    return rendered(
        "tatami.html",
        tatami=boards,
        player=analysis.player,
        time_model=analysis.time_model,
        tatami_charts=tatami_charts(boards, analysis.player, MOST_LEVELS),
        findings=analysis.findings_on("tatami"),
        anchors=anchors(analysis),
        fit_check=config.fit_checks.get(analysis.player),
        failing=failing,
        places_left_out=places[len(failing) :],
        extremes=room.fitting(map(parts().level_exhibits, boards.extremes)),
        graded_levels=sum(bool(level.difficulty) for level in boards.levels),
    )
