"""The easiest next number for a player who has written some already."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from noguess_core.arguments import require

from ..beyond.terms import Beyond
from ..model.board import Board, captioned, check_board, read_marks, svg
from ..model.entries import Entry
from ..model.rules import clashes
from ..model.terms import (
    DEFAULT_BUDGET,
    TIERS,
    Mark,
    Square,
    Technique,
    Verdict,
    allowed_bits,
    listing,
    square_name,
    switched_off,
)
from ..verdicts.checking import check, check_many
from .next_round import NextRound
from .proof import Proof, Step
from .walkthrough import explain
from .wording import sentence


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
    openings: Mapping[Square, int] = field(default_factory=dict, compare=False)
    """Every square that a documented technique can write now, with the lowest tier that can."""
    why_wrong: tuple[str, ...] = ()
    """A sentence for each wrong entry, or one for them all if only together are they wrong."""

    @property
    def sentence(self) -> str | None:
        """Why the next number is what it is."""
        return self.proof.steps[-1].sentence if self.next else None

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
        steps = (line for move in self.proof.moves() for line in move.lines(self.proof.all_steps))
        return "\n".join([self.text, *(f"  {line}" for line in (*steps, *self.why_wrong))])

    def _repr_svg_(self) -> str:
        return svg(self.proof.board, self.shown, self.marked)

    def _repr_html_(self) -> str:
        return captioned(self._repr_svg_(), str(self))


def hint(
    board: Board,
    entries: Iterable[Mark | Entry] = (),
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    beyond: bool = False,
    all_steps: bool = False,
) -> Hint:
    """`entries` are the player's numbers in the order written, as (row, column, number).

    A later one takes the place of an earlier one in its square, and the hint is near the last.
    An `Entry` that removes a candidate is passed over.
    With `beyond`, a player at a stall gets the line-fill or what-if that leads to a number.
    """
    check_board(board)
    off, givens, beyond = switched_off(without), board.numbers, require.flag("beyond", beyond)
    given = require.items("entries", entries, "(row, column, number)")
    kept = (item for item in given if not (isinstance(item, Entry) and item.remove))
    in_order = read_marks(
        [item.mark if isinstance(item, Entry) else item for item in kept], "entries"
    )
    latest = {mark[:2]: mark for mark in in_order}
    marks = sorted(mark for square, mark in latest.items() if givens.get(square) != mark[2])
    played = board.with_numbers(marks)
    result = check(board, without=off, budget=budget)
    empty_proof = Proof(
        board,
        off,
        result.verdict,
        (),
        result.trouble,
        all_steps=require.flag("all_steps", all_steps),
    )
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
        right = board.with_numbers(mark for mark in marks if mark not in wrong)
        if result.solution or len(wrong) == 1:
            fault, why = "Wrong", [_why_wrong(right, mark, off, budget) for mark in wrong]
        else:
            fault = "No solution has all of these"
            why = [_why_wrong_together(board, wrong, off, budget)]
        text = f"{fault}: {names}."
        return Hint(empty_proof, None, tuple(wrong), text, False, entered, {}, tuple(why))
    found = _next_number(
        empty_proof, played, in_order[-1][:2] if in_order else None, budget, beyond
    )
    return replace(found, shown=entered | dict(found.shown), openings=_openings(played, off))


def ruled_out_at_once(position: Board, mark: Mark, off: tuple[Technique, ...]) -> str | None:
    """Why the numbers written leave no room for this one, if a single step shows it."""
    if mark[:2] in position.numbers:
        held = position.numbers[mark[:2]]
        return f"{square_name(mark)} can't be {mark[2]}: it already holds {held}."
    ahead = NextRound(position, allowed_bits(off), every_tier=True)
    is_removed = ahead.is_removed(mark)
    return sentence(ahead.removal(ahead.cause(mark), (mark[:2],))) if is_removed else None


def _why_wrong(position: Board, mark: Mark, off: tuple[Technique, ...], budget: int) -> str:
    """For a number that no solution of the position has. It doesn't give the right one away."""
    if reason := ruled_out_at_once(position, mark, off):
        return reason
    trouble = _no_solution(position.with_numbers([mark]), off, budget)
    return f"{square_name(mark)} can't be {mark[2]}: with it, {trouble}."


def _why_wrong_together(
    board: Board, marks: list[Mark], off: tuple[Technique, ...], budget: int
) -> str:
    if replaced := next((mark for mark in marks if mark[:2] in board.numbers), None):
        return _why_wrong(board, replaced, off, budget)
    return f"With them, {_no_solution(board.with_numbers(marks), off, budget)}."


def _no_solution(board: Board, off: tuple[Technique, ...], budget: int) -> str:
    if clash := next(clashes(board), None):
        return clash.text
    result = check(board, without=off, budget=budget)
    if result.marked and result.verdict is Verdict.UNSOLVABLE:
        return str(result.reason)
    return "the board has no solution, though no rule is broken yet"


def _openings(position: Board, off: tuple[Technique, ...]) -> dict[Square, int]:
    tiers: dict[Square, int] = {}
    for tier in reversed(TIERS):
        uses = NextRound(position, allowed_bits(off, tier), every_tier=True).openings()
        tiers |= {square: tier for use in uses for square in use.squares}
    return dict(sorted(tiers.items()))


def _texts(marks: Iterable[Mark]) -> dict[Square, str]:
    return {mark[:2]: str(mark[2]) for mark in marks}


def _next_number(
    empty_proof: Proof, played: Board, last: Square | None, budget: int, beyond: bool
) -> Hint:
    off = empty_proof.without
    if not played.blanks:
        return Hint(empty_proof, None, (), "The board is finished.", finished=True)
    proof = explain(played, without=off, budget=budget, max_numbers=1, beyond=beyond, after=last)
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
