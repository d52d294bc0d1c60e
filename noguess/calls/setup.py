"""The settings that a call works under."""

from dataclasses import dataclass, field

from ..configuration import Config
from ..messages import Messages


@dataclass(frozen=True)
class Setup:
    """All that a result depends on beside its record, and where to say what looks odd."""

    config: Config
    seed: int
    tatami_budget: int
    pairs_budget: int
    messages: Messages = field(default_factory=Messages)
