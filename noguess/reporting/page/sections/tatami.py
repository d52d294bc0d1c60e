"""The Tatami boards: levels, charts and techniques."""

from markupsafe import Markup

from ....tatami.grades import ON_STARS
from ...analysis import Analysis
from ..charts.tatami import level_charts, technique_charts
from ..rendering import MOST_LEVELS, rendered


def section(analysis: Analysis) -> Markup:
    if not (boards := analysis.tatami):
        return Markup()
    config = analysis.setup.config
    fitted = [name for name, model in config.time_models.items() if model.fitted_to]
    return rendered(
        "tatami.html",
        tatami=boards,
        player=analysis.player,
        on_stars=ON_STARS,
        time_model=analysis.time_model,
        level_charts=level_charts(boards, analysis.player, fitted, MOST_LEVELS),
        technique_charts=technique_charts(boards),
        fit_check=config.fit_checks.get(analysis.player),
    )
