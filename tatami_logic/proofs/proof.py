"""A proof as data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..beyond.terms import Beyond, BeyondTechnique
from ..model.board import Board, captioned, svg
from ..model.rules import Trouble
from ..model.terms import Mark, Square, Technique, Verdict, square_name
from .reasoning import Reasoning

FORMAT_VERSION = 1
BEYOND_FORMAT_VERSION = 2
"""Only for a proof with a step beyond the help page."""


@dataclass(frozen=True)
class Step:
    """One use of one technique on one square, mat or line."""

    technique: Technique | BeyondTechnique
    tier: int | None
    """For a step that writes, the lowest that can write it. None beyond the help page."""
    place: tuple[Mark, ...]
    remove: tuple[Mark, ...]
    rests_on: tuple[int, ...]
    """The indices, from 0, of the earlier steps that this one needs."""
    text: str
    focus: tuple[Square, ...]
    """The squares that the technique looked at."""
    chain: tuple["Step", ...] = ()
    """For a what-if: the steps that follow from writing the candidate. They rest on each other."""
    contradiction: Trouble | None = None
    """For a what-if: where its chain ends."""
    reasoning: Reasoning | None = None
    """For a step that writes: all its reasons, in one sentence."""

    @property
    def is_beyond(self) -> bool:
        return isinstance(self.technique, BeyondTechnique)

    @property
    def label(self) -> str:
        """The hardest technique that it rests on, and its tier."""
        technique = self.reasoning.technique if self.reasoning else self.technique
        return f"{technique}, tier {self.tier}" if isinstance(technique, Technique) else technique

    @property
    def sentence(self) -> str:
        """As `text`, but for a number it gives the reasons too."""
        return self.reasoning.sentence if self.reasoning else self.text

    @property
    def cited(self) -> tuple[Square, ...]:
        """The squares that its text names, and the written ones that its number rests on."""
        named = ((int(row), int(column)) for row, column in re.findall(r"r(\d+)c(\d+)", self.text))
        return (*named, *(self.reasoning.squares if self.reasoning else ()))

    @property
    def chain_length(self) -> int:
        """The steps of a what-if that write a number, its supposition among them; else 0."""
        return 1 + sum(bool(step.place) for step in self.chain) if self.contradiction else 0

    def __str__(self) -> str:
        return "\n".join(self.lines(all_steps=True))

    def lines(self, all_steps: bool = False) -> list[str]:
        """Its sentence, or with `all_steps` its text; for a what-if, the whole argument."""
        if not self.contradiction:
            return [self.text if all_steps else self.sentence]
        name, number = square_name(self.remove[0]), self.remove[0][2]
        chain = [line for move in moves_of(self.chain) for line in move.lines(all_steps)]
        chain.append(f"But now {self.contradiction.text}.")
        asked, answered = f"What if {name} is {number}?", f"So {name} can't be {number}."
        return [asked, *(f"    {line}" for line in chain), answered]

    def to_dict(self) -> dict[str, Any]:
        saved: dict[str, Any] = {
            "technique": self.technique.value,
            "tier": self.tier,
            "place": [list(mark) for mark in self.place],
            "remove": [list(mark) for mark in self.remove],
            "rests_on": list(self.rests_on),
            "text": self.text,
        }
        if self.contradiction:
            saved["chain"] = [step.to_dict() for step in self.chain]
            saved["contradiction"] = self.contradiction.text
        return saved


@dataclass(frozen=True)
class Move:
    """For display: a step that writes or lies beyond, with the removals that it is first to use."""

    step: Step
    reasons: tuple[Step, ...]

    def lines(self, all_steps: bool = False) -> list[str]:
        """Removals get lines of their own in the long form, and where they lead to no number."""
        is_gathered = not all_steps and (self.step.place or self.step.is_beyond)
        return [*(() if is_gathered else map(str, self.reasons)), *self.step.lines(all_steps)]


def moves_of(steps: Sequence[Step]) -> Iterator[Move]:
    """Removals that lead to no number come last, under the last of them."""
    reasons: list[Step] = []
    for index, step in enumerate(steps, 1):
        if step.place or step.is_beyond or index == len(steps):
            yield Move(step, tuple(reasons))
            reasons = []
        else:
            reasons.append(step)


@dataclass(frozen=True, repr=False)
class Proof:
    """The steps from a board's givens to its solution, or as far as the techniques get."""

    board: Board
    without: tuple[Technique, ...]
    verdict: Verdict
    steps: tuple[Step, ...]
    trouble: Trouble | None = field(default=None)
    """Why the steps end short of a solution."""
    beyond: Beyond | None = None
    """What the steps took past the stall, if they went on from it to their end."""
    stall: Mapping[Square, str] = field(default_factory=dict, compare=False)
    """The candidates of the empty squares, if the steps end at a stall."""
    all_steps: bool = field(default=False, compare=False)
    """Whether it prints in the long form."""

    @property
    def beyond_steps(self) -> int:
        """How many steps lie beyond the help page. Another path may take more, or fewer."""
        return sum(step.is_beyond for step in self.steps)

    @property
    def longest_chain(self) -> int:
        """The greatest `chain_length`. It too depends on the path taken."""
        return max((step.chain_length for step in self.steps), default=0)

    def moves(self) -> Iterator[Move]:
        return moves_of(self.steps)

    def to_dict(self) -> dict[str, Any]:
        """The saved form, which `verify` reads."""
        return {
            "format_version": BEYOND_FORMAT_VERSION if self.beyond_steps else FORMAT_VERSION,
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
            texts = move.lines(self.all_steps)
            texts[-1] += f" [{move.step.label}]"
            lines += [f"{number:>3}. {texts[0]}", *(f"     {text}" for text in texts[1:])]
        if self.trouble:
            lines.append(f"The steps end here: {self.trouble.text}.")
        if self.beyond_steps:
            longest = self.longest_chain
            chain = f"longest what-if chain: {longest}" if longest else "no what-if"
            lines.append(
                f"Steps beyond the help page{' so far' if self.trouble else ''}: "
                f"{self.beyond_steps}; {chain}. "
                "Both depend on the path taken."
            )
        return "\n".join(lines)

    @property
    def shown(self) -> dict[Square, str]:
        """What a drawing should show: the numbers that the steps write, and the stall."""
        written = {mark[:2]: str(mark[2]) for step in self.steps for mark in step.place}
        return written | dict(self.stall)

    @property
    def marked(self) -> tuple[Square, ...]:
        return self.trouble.squares if self.trouble else ()

    def svg(self, step: int = -1) -> str:
        """The board after one of `steps`, with its squares marked, and those that it looked at."""
        shown, done = self.steps[step], self.steps[: step % len(self.steps) + 1]
        written = {mark[:2]: str(mark[2]) for written_step in done for mark in written_step.place}
        changed = [mark[:2] for mark in (*shown.place, *shown.remove)]
        return svg(self.board, written, changed, dict.fromkeys((*shown.focus, *shown.cited)))

    def _repr_svg_(self) -> str:
        is_at_trouble = self.stall or self.verdict is Verdict.UNSOLVABLE
        return (
            svg(self.board, self.shown, self.marked)
            if is_at_trouble or not self.steps
            else self.svg()
        )

    def _repr_html_(self) -> str:
        return captioned(self._repr_svg_(), str(self))
