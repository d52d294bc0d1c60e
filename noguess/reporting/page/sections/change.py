"""What changed since the baseline."""

from markupsafe import Markup

from ...analysis import Analysis
from ...diff.changes import Answer
from ..rendering import MOST_LEVELS, rendered

_ORDER = (Answer.CHANGED, Answer.CANT_TELL, Answer.UNCHANGED)


def section(analysis: Analysis) -> Markup:
    rows = sorted(analysis.changes, key=lambda row: (row.scope != "all", _ORDER.index(row.answer)))
    games = {row.game for row in rows}
    return (
        rendered("change.html", rows=rows[:MOST_LEVELS], total=len(rows), games=games)
        if rows
        else Markup()
    )
