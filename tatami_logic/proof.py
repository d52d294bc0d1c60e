"""A proof as data."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .board import Board
from .rules import Trouble
from .terms import Mark, Square, Technique, Verdict

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Step:
    """One use of one technique on one square, mat or line."""

    technique: Technique
    tier: int
    """For a step that writes: the lowest tier that can write it, removals included."""
    place: tuple[Mark, ...]
    remove: tuple[Mark, ...]
    rests_on: tuple[int, ...]
    """The indices, from 0, of the earlier steps that this one needs."""
    text: str
    focus: tuple[Square, ...]
    """The squares that the technique looked at."""

    def __str__(self) -> str:
        return self.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "technique": self.technique.value,
            "tier": self.tier,
            "place": [list(mark) for mark in self.place],
            "remove": [list(mark) for mark in self.remove],
            "rests_on": list(self.rests_on),
            "text": self.text,
        }


@dataclass(frozen=True)
class Move:
    """For display: a step that writes, together with the removals that it is first to use."""

    step: Step
    reasons: tuple[Step, ...]


@dataclass(frozen=True, repr=False)
class Proof:
    """The steps from a board's givens to its solution, or as far as the techniques get."""

    board: Board
    without: tuple[Technique, ...]
    verdict: Verdict
    steps: tuple[Step, ...]
    trouble: Trouble | None = field(default=None)
    """Why the steps end short of a solution."""

    def moves(self) -> Iterator[Move]:
        """Removals that lead to no number come last, under the last of them."""
        reasons: list[Step] = []
        for index, step in enumerate(self.steps, 1):
            if step.place or index == len(self.steps):
                yield Move(step, tuple(reasons))
                reasons = []
            else:
                reasons.append(step)

    def to_dict(self) -> dict[str, Any]:
        """The saved form, which `verify` reads."""
        return {
            "format_version": FORMAT_VERSION,
            "mats": self.board.mats,
            "givens": self.board.givens,
            "without": [technique.value for technique in self.without],
            "verdict": self.verdict.value,
            "steps": [step.to_dict() for step in self.steps],
            "reason": self.trouble.text if self.trouble else None,
        }

    def __repr__(self) -> str:
        return f"<Proof {self.verdict}, {len(self.steps)} steps>"

    def __str__(self) -> str:
        lines = []
        for number, move in enumerate(self.moves(), 1):
            *reasons, last = *move.reasons, move.step
            texts = [step.text for step in reasons] + [
                f"{last} [{last.technique}, tier {last.tier}]"
            ]
            lines += [f"{number:>3}. {texts[0]}", *(f"     {text}" for text in texts[1:])]
        if self.trouble:
            lines.append(f"The steps end here: {self.trouble.text}.")
        return "\n".join(lines)

    @property
    def shown(self) -> dict[Square, str]:
        """What a drawing should show: the numbers that the steps write."""
        return {mark[:2]: str(mark[2]) for step in self.steps for mark in step.place}

    @property
    def marked(self) -> tuple[Square, ...]:
        return self.trouble.squares if self.trouble else ()

    def _repr_svg_(self) -> str:
        from .drawing import svg

        return svg(self.board, self.shown, self.marked)
