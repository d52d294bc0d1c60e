"""The easiest next number for a player who has written some already."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from textwrap import indent

from noguess_core.arguments import require

from ..beyond.terms import Beyond
from ..model.board import Board, check_board, read_marks, svg
from ..model.rules import clashes
from ..model.terms import (
    DEFAULT_BUDGET,
    Mark,
    Square,
    Technique,
    Verdict,
    listing,
    square_name,
    switched_off,
)
from ..verdicts.checking import check, check_many
from .proof import Proof, Step
from .walkthrough import explain


@dataclass(frozen=True)
class Hint:
    """Either the next number, whose reasons are `proof.steps`, or the entries that are wrong."""

    proof: Proof
    next: Mark | None
    wrong: tuple[Mark, ...]
    text: str
    finished: bool = False
    shown: Mapping[Square, str] = field(default_factory=dict, compare=False)
    """What a drawing should show: the entries, and the next number or the candidates at a stall."""

    @property
    def deduction(self) -> Step | None:
        """The first step beyond the help page, if the next number needs one."""
        return next((step for step in self.proof.steps if step.is_beyond), None)

    @property
    def marked(self) -> tuple[Square, ...]:
        """The line or the square of that deduction; else the next number, or the wrong ones."""
        if self.deduction:
            return self.deduction.focus
        return tuple(mark[:2] for mark in (*self.wrong, *([self.next] if self.next else [])))

    def __str__(self) -> str:
        return "\n".join([self.text, *(indent(str(step), "  ") for step in self.proof.steps)])

    def _repr_svg_(self) -> str:
        return svg(self.proof.board, self.shown, self.marked)


def hint(
    board: Board,
    entries: Iterable[Mark] = (),
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    beyond: bool = False,
) -> Hint:
    """`entries` are the player's numbers, as (row, column, number).

    With `beyond`, a player at a stall gets the line-fill or what-if that leads to a number.
    """
    check_board(board)
    off, givens, beyond = switched_off(without), board.numbers, require.flag("beyond", beyond)
    marks = sorted(
        {mark for mark in read_marks(entries, "entries") if givens.get(mark[:2]) != mark[2]}
    )
    played = board.with_numbers(marks)
    result = check(board, without=off, budget=budget)
    empty_proof = Proof(board, off, result.verdict, (), result.trouble)
    entered = _texts(marks)
    if result.verdict is Verdict.UNSOLVABLE:
        return Hint(
            empty_proof, None, (), f"The board has no solution: {result.reason}.", False, entered
        )
    if result.solution:
        wrong = [
            mark for mark in marks if result.solution[mark[0] - 1][mark[1] - 1] != str(mark[2])
        ]
    else:
        wrong = [mark for mark in marks if mark[:2] in givens] or _hopeless(board, marks, budget)
    if wrong:
        names = listing(f"the {mark[2]} in {square_name(mark)}" for mark in wrong)
        fault = "Wrong" if result.solution or len(wrong) == 1 else "No solution has all of these"
        shown = entered | _texts(wrong)
        return Hint(empty_proof, None, tuple(wrong), f"{fault}: {names}.", False, shown)
    found = _next_number(empty_proof, played, off, budget, beyond)
    return replace(found, shown=entered | dict(found.shown))


def _texts(marks: Iterable[Mark]) -> dict[Square, str]:
    return {mark[:2]: str(mark[2]) for mark in marks}


def _next_number(
    empty_proof: Proof, played: Board, off: tuple[Technique, ...], budget: int, beyond: bool
) -> Hint:
    if not played.blanks:
        return Hint(empty_proof, None, (), "The board is finished.", finished=True)
    proof = explain(played, without=off, budget=budget, max_numbers=1, beyond=beyond)
    if not (steps := proof.steps) or not steps[-1].place:
        return Hint(empty_proof, None, (), _why_no_number(proof, beyond))
    mark = steps[-1].place[0]
    further = [step.label for step in steps if step.is_beyond]
    how = ", then ".join([*further, steps[-1].technique]) if further else steps[-1].label
    shown = check(played, without=off, budget=budget).shown if further else _texts([mark])
    text = f"Next: {mark[2]} in {square_name(mark)} ({how})."
    return Hint(replace(empty_proof, steps=steps), mark, (), text, False, shown)


def _why_no_number(proof: Proof, beyond: bool) -> str:
    if not beyond:
        return "No technique writes a number from here."
    if proof.beyond is Beyond.DEEPER:
        return "No technique writes a number from here, nor do line-fill and what-if lead to one."
    if proof.beyond is Beyond.UNKNOWN or proof.verdict is Verdict.UNKNOWN:
        return "The budget ran out before a number was found."
    return (
        "No documented technique writes a number from here. Line-fill and what-if are only for "
        f"a board with one solution, and this one is {proof.verdict}."
    )


def _hopeless(board: Board, marks: list[Mark], budget: int) -> list[Mark]:
    """On a board with several solutions: entries that none has, alone or else together."""

    def unsolvable(boards: list[Board]) -> list[bool]:
        return [check.verdict is Verdict.UNSOLVABLE for check in check_many(boards, budget=budget)]

    if not unsolvable([board.with_numbers(marks)])[0]:
        return []
    alone = unsolvable([board.with_numbers([mark]) for mark in marks])
    if any(alone):
        return [mark for mark, wrong in zip(marks, alone, strict=True) if wrong]
    if clash := next(clashes(board.with_numbers(marks)), None):
        return [mark for mark in marks if mark[:2] in clash.squares]
    for mark in list(marks):
        fewer = [other for other in marks if other != mark]
        if unsolvable([board.with_numbers(fewer)])[0]:
            marks = fewer
    return marks
