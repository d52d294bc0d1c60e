"""The Tatami boards: charts, failures, levels and proofs."""

from markupsafe import Markup

from ....tatami.grades import ON_STARS
from ...analysis import Analysis
from ..charts.tatami import tatami_charts
from ..rendering import EXHIBIT_BYTES, MOST_LEVELS, Allowance, parts, rendered


def section(analysis: Analysis) -> Markup:
    if not (boards := analysis.tatami):
        return Markup()
    room, config = Allowance(EXHIBIT_BYTES), analysis.setup.config
    fitted = [name for name, model in config.time_models.items() if model.fitted_to]
    places = list(boards.failing_drawn)
    failing = room.fitting(map(parts().board_exhibit, boards.failing_drawn.values(), places))
    return rendered(
        "tatami.html",
        tatami=boards,
        player=analysis.player,
        on_stars=ON_STARS,
        time_model=analysis.time_model,
        tatami_charts=tatami_charts(boards, analysis.player, fitted, MOST_LEVELS),
        findings=analysis.findings_on("tatami"),
        commands=analysis.commands,
        repeats=[(level.level, pair) for level in boards.levels for pair in level.repeats],
        fit_check=config.fit_checks.get(analysis.player),
        failing=failing,
        places_left_out=places[len(failing) :],
        extremes=room.fitting(map(parts().level_exhibits, boards.extremes)),
        graded_levels=sum(bool(level.difficulty) for level in boards.levels),
    )
