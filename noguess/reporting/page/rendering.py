"""The templates' surroundings, and the limits that keep the page small."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ... import text
from ...version import __version__
from ...writing import figures
from ...writing.terms import TECHNIQUES, TERMS
from ..analysis import SAMPLE_NOTICE
from ..listing import MOST_LEVELS as MOST_LEVELS

ACCOUNT_BYTES = 2_200_000
TABLE_BYTES = 1_000_000


@dataclass
class Allowance:
    """Room left on the page."""

    left: int

    def fitting(self, pieces: Iterable[str]) -> list[Markup]:
        """The first pieces, as many as fit."""
        kept = []
        for piece in pieces:
            if (size := len(piece.encode())) > self.left:
                break
            self.left -= size
            kept.append(Markup(piece))
        return kept


def rendered(template: str, **context: object) -> Markup:
    return Markup(_environment().get_template(template).render(context))


def parts() -> Any:
    """The macros of parts.html, as functions."""
    return _environment().get_template("parts.html").module


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: "" if value is None else value,
    )
    environment.filters |= {
        "short": text.short,
        "short_id": text.short_id,
        "plain": text.plain,
        "change": figures.change_text,
        "points": figures.points_text,
        "counted": text.counted,
        "grouped": "{:,}".format,
        "percent": figures.percent,
        "chance": figures.chance_text,
        "mean": figures.mean_text,
        "difficulty": figures.difficulty_text,
        "seconds": figures.seconds_text,
    }
    environment.globals |= {
        "version": __version__,
        "sample_notice": SAMPLE_NOTICE,
        "most_levels": MOST_LEVELS,
        "terms": TERMS,
        "techniques": TECHNIQUES,
    }
    return environment
