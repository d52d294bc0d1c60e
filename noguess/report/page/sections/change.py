"""What changed since the baseline."""

from markupsafe import Markup

from ...analysis import Analysis
from ..rendering import MOST_LEVELS, rendered


def section(analysis: Analysis) -> Markup:
    rows = sorted(analysis.changes, key=lambda change: (change.scope != "all", change.ok))
    return rendered("change.html", rows=rows[:MOST_LEVELS], total=len(rows)) if rows else Markup()
