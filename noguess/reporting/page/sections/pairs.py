"""The Pairs deals: players, levels, hints and tips."""

from markupsafe import Markup

from ....pairs.players import judged_player
from ....pairs.wording import series_rules_text
from ...analysis import Analysis
from ..charts.pairs import hint_charts, level_charts, tip_charts
from ..rendering import MOST_LEVELS, rendered


def section(analysis: Analysis) -> Markup:
    if not (deals := analysis.pairs):
        return Markup()
    series, config = deals.series, analysis.setup.config
    levels = series.levels[:MOST_LEVELS]
    is_series = any(level.level is not None for level in series.played)
    return rendered(
        "pairs.html",
        pairs=deals,
        levels=levels,
        is_series=is_series,
        judged=judged_player(list(series.levels[0].players)),
        series_rules=series_rules_text(config.rules),
        audience=config.audience,
        players=config.players,
        plays=config.plays,
        level_charts=level_charts(levels, series.has_retries) if is_series else [],
        hint_charts=hint_charts(levels) if is_series else [],
        tip_charts=tip_charts(deals.worth),
    )
