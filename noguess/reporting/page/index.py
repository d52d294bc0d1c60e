"""index.html: one file, which says what it had to leave out to stay small."""

from importlib.resources import files

from markupsafe import Markup

from ...writing.viewer import viewer_script, viewer_style
from ..analysis import Analysis
from .accounts import page_accounts
from .rendering import rendered
from .sections import change, method, pairs, records, tatami, top


def page_text(analysis: Analysis) -> str:
    assets, accounts = files(__package__) / "templates", page_accounts(analysis)
    return rendered(
        "index.html",
        sample=analysis.sample,
        top=top.section(analysis),
        sections=[
            change.section(analysis),
            records.section(analysis, accounts.drawn),
            tatami.section(analysis),
            pairs.section(analysis),
            method.section(analysis),
        ],
        accounts=accounts.elements,
        style=Markup(viewer_style() + (assets / "page.css").read_text("utf-8")),
        script=Markup(viewer_script() + (assets / "page.js").read_text("utf-8")),
    )
