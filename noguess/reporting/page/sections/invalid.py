"""The records that couldn't be read."""

from markupsafe import Markup

from ...analysis import Analysis
from ..rendering import TABLE_BYTES, Allowance, parts, rendered

MOST_ROWS = 300


def section(analysis: Analysis) -> Markup:
    if not analysis.invalid:
        return Markup()
    rows = (parts().invalid_row(invalid.result) for invalid in analysis.invalid[:MOST_ROWS])
    return rendered(
        "invalid.html", rows=Allowance(TABLE_BYTES // 4).fitting(rows), total=len(analysis.invalid)
    )
