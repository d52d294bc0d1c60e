"""index.html: one file, which says what it had to leave out to stay small."""

from importlib.resources import files

from markupsafe import Markup

from ..analysis import Analysis
from .rendering import rendered
from .sections import change, invalid, method, pairs, records, tatami, top

SECTIONS = tuple(module.section for module in (change, invalid, tatami, pairs, records, method))


def page_text(analysis: Analysis) -> str:
    assets = files(__package__) / "templates"
    return rendered(
        "index.html",
        sample=analysis.sample,
        top=top.section(analysis),
        sections=[section(analysis) for section in SECTIONS],
        style=Markup((assets / "page.css").read_text("utf-8")),
        script=Markup((assets / "page.js").read_text("utf-8")),
    )
