"""The templates' surroundings, and the limits that keep the page small."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from pairs_logic.game.plain_game import svg as deal_svg
from tatami_logic.model.board import svg as board_svg

from ... import text
from ...tatami.pictures import Picture
from ...version import __version__
from ...writing import figures
from ...writing.finding import advised_once
from ..analysis import SAMPLE_NOTICE

MOST_LEVELS = 200
EXHIBIT_BYTES = 2_200_000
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


def _drawn(picture: Picture) -> Markup:
    return Markup(board_svg(picture.board, picture.shown, picture.marked))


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
    environment.policies["json.dumps_function"] = lambda value, **_: msgspec.json.encode(
        value
    ).decode()
    environment.filters |= {
        "short": text.short,
        "short_id": text.short_id,
        "plain": text.plain,
        "change": figures.change_text,
        "points": figures.points_text,
        "advised_once": advised_once,
        "counted": text.counted,
        "grouped": "{:,}".format,
        "percent": figures.percent,
        "chance": figures.chance_text,
        "mean": figures.mean_text,
        "difficulty": figures.difficulty_text,
        "seconds": figures.seconds_text,
        # These drawings hold none of the user's text.
        "drawn": _drawn,
        "dealt": lambda position: Markup(deal_svg(position)),
    }
    environment.globals |= {
        "version": __version__,
        "sample_notice": SAMPLE_NOTICE,
        "most_levels": MOST_LEVELS,
    }
    return environment
