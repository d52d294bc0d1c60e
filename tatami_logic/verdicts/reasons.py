"""Why a board isn't `logic`, in words."""

from collections.abc import Sequence

from ..model.board import Board
from ..model.room import Room
from ..model.rules import Trouble, clashes
from ..model.terms import so_many, span_name, square_name


def ambiguity(room: Room, solutions: Sequence[bytes]) -> Trouble:
    both = zip(room.squares, *solutions, strict=True)
    differ = tuple(square for square, one, other in both if one != other)
    where = f"{len(differ)} squares, starting at {square_name(differ[0])}"
    return Trouble(f"it has more than one solution; two of them differ in {where}", differ)


def stall(room: Room, candidates: Sequence[str], is_unique: bool, nodes: int) -> Trouble:
    left = tuple(
        square for square, numbers in zip(room.squares, candidates, strict=True) if len(numbers) > 1
    )
    stalled = f"the techniques stall with {len(left)} squares empty"
    if is_unique:
        return Trouble(f"it has one solution, but {stalled}", left)
    return Trouble(
        f"{stalled}, and the search for solutions used up its budget of {nodes:,} positions", left
    )


def clashing_givens(board: Board) -> Trouble | None:
    if not (broken := list(clashes(board))):
        return None
    squares = tuple(sorted({square for clash in broken for square in clash.squares}))
    more = f", and {len(broken) - 1} more" if len(broken) > 1 else ""
    return Trouble(f"the givens clash: {broken[0].text}{more}", squares)


def no_solution(room: Room, kind: int, index: int, number: int) -> Trouble:
    if not kind:
        return Trouble("the techniques stall, and a complete search found no solution", ())
    reached = contradiction(room, kind, index, number)
    return Trouble(f"the techniques reach a contradiction: {reached.text}", reached.squares)


def contradiction(room: Room, kind: int, index: int, number: int) -> Trouble:
    """Put into words the trouble that compiled code noted."""
    from ..compiled import grid

    number += 1
    if kind in (grid.LINE_SHORT, grid.LINE_OVER):
        line = grid.line_of(room, index)
        fault = "too few places left for" if kind == grid.LINE_SHORT else "more than its quota of"
        return Trouble(f"{line.name} has {fault} {number}s", line.squares)
    if kind == grid.RUNS_SHORT:
        line = grid.line_of(room, index)
        text = f"{line.name} can't fit its {so_many(line.quota, number)} without two touching"
        return Trouble(text, line.squares)
    if kind in (grid.REST_SHORT, grid.REST_OVER):
        line = grid.line_of(room, index)
        rest = room.rest_of(line)
        mats = "mats" if len(line.squares) - len(rest) > room.mat_length else "mat"
        fault = "too few places left for" if kind == grid.REST_SHORT else "too many"
        return Trouble(f"{line.name} has {fault} {number}s outside the {mats} along it", rest)
    square = grid.square_of(index)
    if kind == grid.MAT_SHORT:
        mat = room.mat_of[square]
        return Trouble(f"the mat {span_name(mat)} has no place left for its {number}", mat)
    if kind == grid.NO_CANDIDATE:
        return Trouble(f"{square_name(square)} has no candidate left", (square,))
    if kind == grid.FORCED_CLASH:
        return Trouble(f"{square_name(square)} must take {number}, which breaks a rule", (square,))
    raise AssertionError(f"trouble of kind {kind} has no words")
