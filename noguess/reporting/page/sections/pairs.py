"""The Pairs deals: charts, tips, levels and lines."""

from markupsafe import Markup

from ....pairs.players import judged_player
from ....pairs.wording import series_rules_text
from ...analysis import Analysis
from ...findings.deals import FAILURES_LISTED
from ..charts.pairs import level_charts, tip_charts
from ..rendering import EXHIBIT_BYTES, MOST_LEVELS, Allowance, parts, rendered


def section(analysis: Analysis) -> Markup:
    if not (deals := analysis.pairs):
        return Markup()
    chosen = [
        *((deal, "Hardest") for deal in deals.hardest),
        *((deal, "Easiest") for deal in deals.easiest),
    ]
    solve = analysis.commands.on_records("pairs solve")
    drawn = Allowance(EXHIBIT_BYTES // 8).fitting(
        parts().deal_exhibit(*deal, solve) for deal in chosen
    )
    levels = deals.series.levels[:MOST_LEVELS]
    return rendered(
        "pairs.html",
        pairs=deals,
        findings=analysis.findings_on("pairs"),
        failing=deals.failing,
        most_failing=FAILURES_LISTED,
        levels=levels,
        judged=judged_player(list(deals.series.levels[0].players)),
        series_rules=series_rules_text(analysis.setup.config.rules),
        audience=analysis.setup.config.audience,
        players=analysis.setup.config.players,
        plays=analysis.setup.config.plays,
        level_charts=level_charts(levels, deals.series.has_retries) if deals.series.played else [],
        tip_charts=tip_charts(deals.worth),
        deals=drawn,
        deals_left_out=len(chosen) - len(drawn),
    )
