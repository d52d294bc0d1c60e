"""The first screen: the gate's answer, and the findings that matter most."""

from markupsafe import Markup

from ...analysis import Analysis
from ..rendering import rendered


def section(analysis: Analysis) -> Markup:
    return rendered("top.html", analysis=analysis, stand_in=analysis.commands.stand_in)
