"""The options that Tatami commands share."""

from enum import StrEnum
from typing import Annotated

from typer import Option

from tatami_logic import BeyondTechnique, Gate
from tatami_logic.model.terms import TIERS

from ..cli.job import Job
from ..output import terminal


class Skill(StrEnum):
    NOVICE = "novice"
    REGULAR = "regular"
    EXPERT = "expert"


PlayerOption = Annotated[Skill, Option(help="The player that the estimates are for.")]
MaxTierOption = Annotated[int, Option(help="Fail boards that need a higher tier.", min=1, max=3)]
ExpectCountOption = Annotated[
    int | None, Option(help="Fail unless there are just this many records.", min=0)
]
WholeSetOption = Annotated[
    bool,
    Option("--whole-set", help="These are all the boards that ship, not a sample: ratios count."),
]
AllowOption = Annotated[
    BeyondTechnique | None,
    Option(help="Accept this technique beyond the help page; what-if includes line-fill."),
]


def gate_of(job: Job, max_tier: int, allow: str | None) -> Gate:
    if allow and max_tier < max(TIERS):
        terminal.warn(
            f"--allow does nothing with --max-tier {max_tier}: {allow} is above every tier"
        )
    return Gate(job.config.schedule, max_tier, allow)
