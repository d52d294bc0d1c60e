"""The options that Tatami commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Option


class Skill(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


PlayerOption = Annotated[Skill, Option(help="The player that the estimates are for.")]
WholeSetOption = Annotated[
    bool,
    Option("--whole-set", help="These are all the boards that ship, not a sample: ratios count."),
]
