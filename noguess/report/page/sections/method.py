"""The assumptions and the settings."""

from markupsafe import Markup

from ....config.text import config_text
from ...analysis import Analysis
from ..rendering import TABLE_BYTES, Allowance, rendered


def section(analysis: Analysis) -> Markup:
    lines = config_text(analysis.setup.config).splitlines(keepends=True)
    return rendered(
        "method.html",
        setup=analysis.setup,
        assumptions=analysis.assumptions,
        config=Allowance(TABLE_BYTES // 8).fitting(map(Markup.escape, lines)),
    )
