"""Verdicts: does a board fall to the techniques, and if not, why not?"""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, combinations

from msgspec import Struct

from .arguments import check_budget, check_count, check_flag, check_items
from .beyond.terms import Beyond
from .board import Board, check_board, number_rows, packed
from .room import MAX_MAT, Room
from .rules import Trouble, clashes
from .terms import (
    ASSUMED,
    DEFAULT_BUDGET,
    Square,
    Technique,
    Verdict,
    allowed_bits,
    so_many,
    span_name,
    square_name,
)

_BOARDS_PER_TASK = 4096
CANDIDATE_TEXTS = [
    "".join(str(n + 1) for n in range(MAX_MAT) if mask >> n & 1) for mask in range(1 << MAX_MAT)
]
_ASSUMED_BY_BITS = {
    sum(technique.bit for technique in some): some
    for size in range(len(ASSUMED) + 1)
    for some in combinations(ASSUMED, size)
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
        rows = ["".join(some if len(some) == 1 else "." for some in row) for row in self.candidates]
        return Board(self.board.room, rows)

    def __repr__(self) -> str:
        return f"<Check {self.verdict}{f', tier {self.tier}' if self.tier else ''}>"

    def __str__(self) -> str:
        from .drawing import draw

        headline = f"{self.verdict}: {self.reason or f'tier {self.tier}'}"
        return f"{headline}\n{draw(self.board, self.shown, self.marked)}"

    def _repr_svg_(self) -> str:
        from .drawing import svg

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
            return {square: "/".join(map(str, dict.fromkeys(some))) for square, *some in choices}
        if self.reached:
            return {at: str(cell) for at, cell in zip(squares, self.reached, strict=True) if cell}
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
    batch, allowed = check_items("boards", boards, "boards"), allowed_bits(without)
    budget = check_budget(budget)
    judge = _check_beyond if check_flag("beyond", beyond) else _check_batch
    threads = None if jobs is None else check_count("jobs", jobs, 1)  # None leaves it to the pool
    if threads == 1:
        return judge(batch, allowed, budget)
    tasks = [batch[at : at + _BOARDS_PER_TASK] for at in range(0, len(batch), _BOARDS_PER_TASK)]
    with ThreadPoolExecutor(threads) as pool:
        done = pool.map(lambda task: judge(task, allowed, budget), tasks)
        return list(chain.from_iterable(done))


def _check_batch(boards: Sequence[Board], allowed: int, budget: int) -> list[Check]:
    from .compiled import batch
    from .compiled.jit import field_rows

    rooms, cells = packed(boards)
    judged = batch.judge(rooms, cells, allowed, budget)
    first, second = judged.solution.tobytes(), judged.second_solution.tobytes()
    checks, end, logic = [], 0, Verdict.LOGIC
    fields = "verdict", "tier", "needs", "needs_assumed", "nodes"
    outcomes = field_rows(judged.outcomes, *fields, "trouble", "trouble_at", "trouble_number")
    for board, size, outcome in zip(boards, map(len, cells), outcomes, strict=True):
        code, tier, needs, needs_assumed, nodes, trouble, at, number = outcome
        start, end = end, end + size
        if code == batch.LOGIC:
            solved = (first[start:end],)
            checks.append(Check(board, logic, tier, solved, _ASSUMED_BY_BITS[needs], needs_assumed))
            continue
        result = Check(board, batch.VERDICTS[code], nodes=nodes)
        if code == batch.UNSOLVABLE:
            result.trouble = _clashing_givens(board)
            if not result.trouble:
                result.trouble = _no_solution(board.room, trouble, at, number)
                result.reached = first[start:end]
        else:
            result.solved_cells = tuple(each[start:end] for each in (first, second) if each[start])
            flat = [CANDIDATE_TEXTS[mask] for mask in judged.candidates[start:end].tolist()]
            width = board.room.width
            result.candidates = [flat[row : row + width] for row in range(0, size, width)]
            result.trouble = _stall(result, flat)
        checks.append(result)
    return checks


def _check_beyond(boards: Sequence[Board], allowed: int, budget: int) -> list[Check]:
    checks = _check_batch(boards, allowed, budget)
    if stuck := [each for each in checks if each.verdict is Verdict.STUCK]:
        from .beyond.compiled.batch import needs_beyond

        rooms, cells = packed([each.board for each in stuck])
        answers = needs_beyond(rooms, cells, allowed, [budget - each.nodes for each in stuck])
        for each, answer in zip(stuck, answers, strict=True):
            each.beyond = answer
            each.trouble = Trouble(f"{each.reason}; {answer.text}", each.marked)
    return checks


def _stall(result: Check, candidates: list[str]) -> Trouble:
    squares = result.board.room.squares
    if result.verdict is Verdict.AMBIGUOUS:
        both = zip(squares, *result.solved_cells, strict=True)
        differ = tuple(square for square, one, other in both if one != other)
        where = f"{len(differ)} squares, starting at {square_name(differ[0])}"
        return Trouble(f"it has more than one solution; two of them differ in {where}", differ)
    left = tuple(square for square, some in zip(squares, candidates, strict=True) if len(some) > 1)
    stall = f"the techniques stall with {len(left)} squares empty"
    if result.verdict is Verdict.STUCK:
        return Trouble(f"it has one solution, but {stall}", left)
    return Trouble(
        f"{stall}, and the search for solutions used up its budget of {result.nodes:,} nodes", left
    )


def _clashing_givens(board: Board) -> Trouble | None:
    if not (broken := list(clashes(board))):
        return None
    squares = tuple(sorted({square for clash in broken for square in clash.squares}))
    more = f", and {len(broken) - 1} more" if len(broken) > 1 else ""
    return Trouble(f"the givens clash: {broken[0].text}{more}", squares)


def _no_solution(room: Room, kind: int, at: int, number: int) -> Trouble:
    if not kind:
        return Trouble("the techniques stall, and a complete search found no solution", ())
    reached = contradiction(room, kind, at, number)
    return Trouble(f"the techniques reach a contradiction: {reached.text}", reached.squares)


def contradiction(room: Room, kind: int, at: int, number: int) -> Trouble:
    """Put into words the trouble that compiled code noted."""
    from .compiled import grid

    number += 1
    if kind in (grid.LINE_SHORT, grid.LINE_OVER):
        line = grid.line_of(room, at)
        fault = "too few places left for" if kind == grid.LINE_SHORT else "more than its quota of"
        return Trouble(f"{line.name} has {fault} {number}s", line.squares)
    if kind == grid.RUNS_SHORT:
        line = grid.line_of(room, at)
        text = f"{line.name} can't fit its {so_many(line.quota, number)} without two touching"
        return Trouble(text, line.squares)
    if kind in (grid.REST_SHORT, grid.REST_OVER):
        line = grid.line_of(room, at)
        rest = room.rest_of(line)
        mats = "mats" if len(line.squares) - len(rest) > room.mat_length else "mat"
        fault = "too few places left for" if kind == grid.REST_SHORT else "too many"
        return Trouble(f"{line.name} has {fault} {number}s outside the {mats} along it", rest)
    square = grid.square_of(at)
    if kind == grid.MAT_SHORT:
        mat = room.mat_of[square]
        return Trouble(f"the mat {span_name(mat)} has no place left for its {number}", mat)
    if kind == grid.NO_CANDIDATE:
        return Trouble(f"{square_name(square)} has no candidate left", (square,))
    if kind == grid.FORCED_CLASH:
        return Trouble(f"{square_name(square)} must take {number}, which breaks a rule", (square,))
    raise AssertionError(f"trouble of kind {kind} has no words")
