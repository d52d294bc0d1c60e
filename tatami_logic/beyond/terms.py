"""The names of the techniques beyond the help page, and of what a stuck board needs."""

from enum import StrEnum


class BeyondTechnique(StrEnum):
    """In the order in which they are tried. Allowing one allows those before it."""

    LINE_FILL = "line-fill"
    WHAT_IF = "what-if"


PASS_WEIGHTS = (27, 81)
"""What a square swept in a pass of each adds to a board's difficulty."""


class Beyond(StrEnum):
    """What finishes a stuck board, together with the documented techniques."""

    LINE_FILL = "line-fill"
    WHAT_IF = "what-if"
    DEEPER = "deeper"
    UNKNOWN = "unknown"

    @property
    def text(self) -> str:
        return _TEXTS[self]


_TEXTS = {
    Beyond.LINE_FILL: "line-fill finishes it",
    Beyond.WHAT_IF: "line-fill isn't enough, but with what-if it is finished",
    Beyond.DEEPER: "line-fill and what-if don't finish it either",
    Beyond.UNKNOWN: "the budget ran out in line-fill or what-if, so a larger one may finish it",
}


NO_TECHNIQUE = "none"


def allowed_by(allow: str | None) -> tuple[BeyondTechnique, ...]:
    techniques = tuple(BeyondTechnique)
    if allow in (None, NO_TECHNIQUE):
        return ()
    if allow not in techniques:
        raise ValueError(f"allow must be {NO_TECHNIQUE}, {' or '.join(techniques)}, not {allow!r}")
    return techniques[: techniques.index(allow) + 1]
