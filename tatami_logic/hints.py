"""The easiest next number for a player who has written some already."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .board import Board, check_board, read_marks
from .checking import check, check_many
from .proof import Proof
from .rules import clashes
from .terms import DEFAULT_BUDGET, Mark, Technique, Verdict, listing, square_name, switched_off
from .walkthrough import explain


@dataclass(frozen=True)
class Hint:
    """Either the next number, whose reasons are `proof.steps`, or the entries that are wrong."""

    proof: Proof
    next: Mark | None
    wrong: tuple[Mark, ...]
    text: str
    finished: bool = False

    def __str__(self) -> str:
        return "\n".join([self.text, *(f"  {step}" for step in self.proof.steps)])


def hint(
    board: Board,
    entries: Iterable[Mark] = (),
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
) -> Hint:
    """`entries` are the player's numbers, as (row, column, number)."""
    check_board(board)
    off, givens = switched_off(without), board.numbers
    marks = sorted(
        {mark for mark in read_marks(entries, "entries") if givens.get(mark[:2]) != mark[2]}
    )
    played = board.with_numbers(marks)
    result = check(board, without=off, budget=budget)
    nothing = Proof(board, off, result.verdict, (), result.trouble)
    if result.verdict is Verdict.UNSOLVABLE:
        return Hint(nothing, None, (), f"The board has no solution: {result.reason}.")
    if result.solution:
        wrong = [
            mark for mark in marks if result.solution[mark[0] - 1][mark[1] - 1] != str(mark[2])
        ]
    else:
        wrong = [mark for mark in marks if mark[:2] in givens] or _hopeless(board, marks, budget)
    if wrong:
        names = listing(f"the {mark[2]} in {square_name(mark)}" for mark in wrong)
        fault = "Wrong" if result.solution or len(wrong) == 1 else "No solution has all of these"
        return Hint(nothing, None, tuple(wrong), f"{fault}: {names}.")
    return _next_number(nothing, played, off, budget)


def _next_number(nothing: Proof, played: Board, off: tuple[Technique, ...], budget: int) -> Hint:
    if not played.blanks:
        return Hint(nothing, None, (), "The board is finished.", finished=True)
    steps = explain(played, without=off, budget=budget, max_numbers=1).steps
    if not steps or not steps[-1].place:
        return Hint(nothing, None, (), "No technique writes a number from here.")
    mark = steps[-1].place[0]
    text = f"Next: {mark[2]} in {square_name(mark)} ({steps[-1].technique}, tier {steps[-1].tier})."
    return Hint(replace(nothing, steps=steps), mark, (), text)


def _hopeless(board: Board, marks: list[Mark], budget: int) -> list[Mark]:
    """On a board with several solutions: entries that none has, alone or else together."""

    def unsolvable(boards: list[Board]) -> list[bool]:
        return [each.verdict is Verdict.UNSOLVABLE for each in check_many(boards, budget=budget)]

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
