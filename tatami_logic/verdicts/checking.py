"""Verdicts: do the techniques solve a board, and if not, why not?"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import accumulate, chain, combinations
from typing import TYPE_CHECKING

from msgspec import Struct

from noguess_core.arguments import require

from ..beyond.terms import Beyond
from ..model.board import Board, check_board, draw, number_rows, packed, svg
from ..model.drawing import STAR_LEGEND
from ..model.room import MAX_MAT
from ..model.rules import Trouble
from ..model.terms import (
    ASSUMED,
    DEFAULT_BUDGET,
    Square,
    Technique,
    Verdict,
    allowed_bits,
    switched_off,
)
from .reasons import ambiguity, clashing_givens, no_solution, stall

if TYPE_CHECKING:
    from ..compiled.batch import JudgedBoards

_BOARDS_PER_TASK = 4096
_LOGIC = Verdict.LOGIC  # a look into an enum is slow
CANDIDATE_TEXTS = [
    "".join(str(n + 1) for n in range(MAX_MAT) if mask >> n & 1) for mask in range(1 << MAX_MAT)
]
_ASSUMED_BY_BITS = {
    sum(technique.bit for technique in techniques): techniques
    for size in range(len(ASSUMED) + 1)
    for techniques in combinations(ASSUMED, size)
}


class Check(Struct, gc=False):  # a struct is several times quicker to make than a data class
    """A board's verdict and the evidence for it."""

    board: Board
    verdict: Verdict
    tier: int | None = None
    """The lowest tier that finishes a `logic` board."""
    solved_cells: tuple[bytes, ...] = ()
    """The solutions found, in the form of `Board.cells`."""
    needs: tuple[Technique, ...] = ()
    """The assumed techniques that a `logic` board stalls without, each taken away alone."""
    needs_assumed: bool = False
    """Whether a `logic` board stalls with both assumed techniques taken away."""
    candidates: list[list[str]] | None = None
    """Each square's candidates where the techniques stall."""
    trouble: Trouble | None = None
    """Why the board isn't `logic`, and the squares to look at."""
    nodes: int = 0
    """Search nodes spent on telling the failing verdicts apart."""
    reached: bytes = b""
    """The numbers that were written when the techniques met a contradiction."""
    beyond: Beyond | None = None
    """What a `stuck` board needs, if that was asked."""
    without: tuple[Technique, ...] = ()
    """The techniques that were switched off."""

    @property
    def solution(self) -> list[str] | None:
        """The solution, if it is proved to be the only one."""
        if self.tier or self.verdict is Verdict.STUCK:
            return number_rows(self.solved_cells[0], self.board.room.width)
        return None

    @property
    def solutions(self) -> list[list[str]] | None:
        """Two solutions of an ambiguous board."""
        if self.verdict is not Verdict.AMBIGUOUS:
            return None
        return [number_rows(cells, self.board.room.width) for cells in self.solved_cells]

    @property
    def reason(self) -> str | None:
        return self.trouble.text if self.trouble else None

    @property
    def stalled(self) -> Board | None:
        """The board with all that the techniques wrote before they stalled."""
        if self.candidates is None:
            return None
        rows = [
            "".join(numbers if len(numbers) == 1 else "." for numbers in row)
            for row in self.candidates
        ]
        return Board(self.board.room, rows)

    def __repr__(self) -> str:
        return f"<Check {self.verdict}{f', tier {self.tier}' if self.tier else ''}>"

    def __str__(self) -> str:
        headline = f"{self.verdict}: {self.reason or f'tier {self.tier}'}"
        drawn = draw(self.board, self.shown, self.marked, stars=not self.tier)
        return "\n".join([headline, drawn, *([] if self.tier else [STAR_LEGEND])])

    def _repr_svg_(self) -> str:
        return svg(self.board, self.shown, self.marked)

    @property
    def marked(self) -> tuple[Square, ...]:
        """The squares that a drawing should mark."""
        return self.trouble.squares if self.trouble else ()

    @property
    def shown(self) -> dict[Square, str]:
        """What a drawing should show: the solutions, or else how far the techniques got."""
        squares = self.board.room.squares
        if self.verdict in (Verdict.LOGIC, Verdict.AMBIGUOUS):
            choices = zip(squares, *self.solved_cells, strict=True)
            return {
                square: "/".join(map(str, dict.fromkeys(numbers))) for square, *numbers in choices
            }
        if self.reached:
            return {
                square: str(cell)
                for square, cell in zip(squares, self.reached, strict=True)
                if cell
            }
        return dict(zip(squares, chain.from_iterable(self.candidates or ()), strict=False))


def check(
    board: Board, *, without: Iterable[str] = (), budget: int = DEFAULT_BUDGET, beyond: bool = False
) -> Check:
    """Judge a board with the techniques, less those named in `without`.

    With `beyond`, a `stuck` board is also told what it needs.
    """
    check_board(board)
    return check_many([board], without=without, budget=budget, beyond=beyond)[0]


def check_many(
    boards: Iterable[Board],
    *,
    without: Iterable[str] = (),
    budget: int = DEFAULT_BUDGET,
    jobs: int = 1,
    beyond: bool = False,
) -> list[Check]:
    """As `check`, many times faster for a large batch, on `jobs` threads."""
    batch, off = require.items("boards", boards, "boards"), switched_off(without)
    budget, beyond = require.budget(budget), require.flag("beyond", beyond)
    judge = partial(_check_batch, without=off, budget=budget, beyond=beyond)
    threads = None if jobs is None else require.count("jobs", jobs, 1)  # None leaves it to the pool
    if threads == 1:
        return judge(batch)
    tasks = [
        batch[index : index + _BOARDS_PER_TASK] for index in range(0, len(batch), _BOARDS_PER_TASK)
    ]
    with ThreadPoolExecutor(threads) as pool:
        return list(chain.from_iterable(pool.map(judge, tasks)))


def _check_batch(
    boards: Sequence[Board], without: tuple[Technique, ...], budget: int, beyond: bool
) -> list[Check]:
    from ..compiled import batch
    from ..compiled.jit import field_lists

    allowed, (rooms, givens) = allowed_bits(without), packed(boards)
    judged = batch.judge(rooms, givens, allowed, budget)
    outcomes = field_lists(judged.outcomes, "verdict", "tier", "needs", "needs_assumed")
    solutions, ends = judged.solution.tobytes(), accumulate(map(len, givens))
    checks: list[Check] = []
    start = 0
    for board, end, verdict, tier, needs, needs_assumed in zip(
        boards, ends, *outcomes, strict=True
    ):
        if verdict == batch.LOGIC:
            solved = (solutions[start:end],)
            checks.append(
                Check(board, _LOGIC, tier, solved, _ASSUMED_BY_BITS[needs], needs_assumed)
            )
        else:
            checks.append(_failure(board, judged, len(checks), slice(start, end)))
        start = end
    if without:
        for checked in checks:
            checked.without = without
    if beyond:
        _add_needs_beyond(checks, allowed, budget)
    return checks


def _failure(board: Board, judged: "JudgedBoards", index: int, span: slice) -> Check:
    from ..compiled.batch import VERDICTS

    outcome, width = judged.outcomes[index], board.room.width
    first, second = judged.solution[span].tobytes(), judged.second_solution[span].tobytes()
    result = Check(board, VERDICTS[outcome.verdict], nodes=int(outcome.nodes))
    if result.verdict is not Verdict.UNSOLVABLE:
        result.solved_cells = tuple(solution for solution in (first, second) if solution[0])
        flat = [CANDIDATE_TEXTS[mask] for mask in judged.candidates[span].tolist()]
        result.candidates = [flat[row : row + width] for row in range(0, len(flat), width)]
        if result.verdict is Verdict.AMBIGUOUS:
            result.trouble = ambiguity(board.room, result.solved_cells)
        else:
            result.trouble = stall(board.room, flat, result.verdict is Verdict.STUCK, result.nodes)
    elif clash := clashing_givens(board):
        result.trouble = clash
    else:
        trouble = map(int, (outcome.trouble, outcome.trouble_place, outcome.trouble_number))
        result.trouble, result.reached = no_solution(board.room, *trouble), first
    return result


def _add_needs_beyond(checks: Iterable[Check], allowed: int, budget: int) -> None:
    if stuck := [check for check in checks if check.verdict is Verdict.STUCK]:
        from ..beyond.compiled.batch import needs_beyond

        rooms, cells = packed([check.board for check in stuck])
        answers = needs_beyond(rooms, cells, allowed, [budget - check.nodes for check in stuck])
        for checked, answer in zip(stuck, answers, strict=True):
            checked.beyond = answer
            checked.trouble = Trouble(f"{checked.reason}; {answer.text}", checked.marked)
