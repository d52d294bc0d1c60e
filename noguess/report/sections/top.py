"""The first screen: the findings."""

from markupsafe import Markup

from ...results.analysis import Analysis
from ..rendering import rendered


def section(analysis: Analysis) -> Markup:
    return rendered("top.html", analysis=analysis)
