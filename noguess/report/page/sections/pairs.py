"""The Pairs deals: charts, tips, levels and lines."""

from markupsafe import Markup

from ...analysis import Analysis
from ..charts.pairs import pairs_charts
from ..rendering import EXHIBIT_BYTES, MOST_LEVELS, Allowance, parts, rendered


def section(analysis: Analysis) -> Markup:
    if not (deals := analysis.pairs):
        return Markup()
    chosen = [
        *((deal, "Hardest") for deal in deals.hardest),
        *((deal, "Easiest") for deal in deals.easiest),
    ]
    drawn = Allowance(EXHIBIT_BYTES // 8).fitting(parts().deal_exhibit(*deal) for deal in chosen)
    return rendered(
        "pairs.html",
        pairs=deals,
        findings=analysis.findings_on("pairs"),
        failing=[deal for deal in deals.checks if not deal.ok],
        audience=analysis.setup.config.audience,
        plays=analysis.setup.config.plays,
        pairs_charts=pairs_charts(deals, MOST_LEVELS),
        deals=drawn,
        deals_left_out=len(chosen) - len(drawn),
    )
