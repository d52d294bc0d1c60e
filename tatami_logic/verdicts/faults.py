"""The faults that keep a board from shipping, each with its sentence."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from noguess_core.faults import Fault

from ..model.board import read_numbers
from ..model.levels import Level
from ..model.room import shape_name
from ..model.terms import square_name
from .checking import Check
from .grading import Grade

_OPEN_ENDED = 10**8


class FaultKind(StrEnum):
    """What is wrong with a board. The first four are verdicts."""

    UNSOLVABLE = "unsolvable"
    AMBIGUOUS = "ambiguous"
    STUCK = "stuck"
    UNKNOWN = "unknown"
    ABOVE_MAX_TIER = "above-max-tier"
    NO_LEVEL = "no-level"
    NO_SUCH_LEVEL = "no-such-level"
    WRONG_SIZE = "wrong-size"
    OFF_TIER = "off-tier"
    OFF_NEEDS = "off-needs"
    OFF_DIFFICULTY = "off-difficulty"
    WRONG_SOLUTION = "wrong-solution"

    @property
    def concerns_logic(self) -> bool:
        """Whether the board has this fault whatever its level and its stated solution are."""
        return self in _OF_LOGIC


_OF_LOGIC = {
    FaultKind.UNSOLVABLE,
    FaultKind.AMBIGUOUS,
    FaultKind.STUCK,
    FaultKind.UNKNOWN,
    FaultKind.ABOVE_MAX_TIER,
}
BoardFault = Fault[FaultKind]

NO_LEVEL = Fault(FaultKind.NO_LEVEL, "it has no level, so it can't be held to the levels' targets")


def not_solved(check: Check) -> BoardFault:
    sentence = check.reason or check.verdict.value
    return Fault(FaultKind(check.verdict.value), sentence, check.beyond, squares=check.marked)


def above_max_tier(tier: int, max_tier: int) -> BoardFault:
    sentence = f"it needs tier {tier}, above the highest allowed, {max_tier}"
    return Fault(FaultKind.ABOVE_MAX_TIER, sentence, tier, max_tier)


def no_such_level(number: int, schedule: Mapping[int, Level]) -> BoardFault:
    first, last = min(schedule, default=0), max(schedule, default=0)
    sentence = f"level {number} is not in the schedule, which runs from {first} to {last}"
    return Fault(FaultKind.NO_SUCH_LEVEL, sentence, number, (first, last))


def wrong_size(shape: tuple[int, int, int], number: int, level: Level) -> BoardFault:
    sentence = f"level {number} calls for {shape_name(*level.shape)}, not {shape_name(*shape)}"
    return Fault(FaultKind.WRONG_SIZE, sentence, shape, level.shape)


def missed_targets(
    check: Check, grade: Grade | None, number: int, level: Level
) -> Iterator[BoardFault]:
    """Yield the level's targets that a board misses. The gate's techniques must finish it."""
    found = check.tier or check.beyond
    it_needs = f"it needs tier {check.tier}" if check.tier else f"it needs {check.beyond}"
    if level.tier and check.tier != level.tier:
        sentence = f"{it_needs}, but level {number} asks for tier {level.tier}"
        yield Fault(FaultKind.OFF_TIER, sentence, found, level.tier)
    if level.needs and check.beyond != level.needs:
        sentence = f"{it_needs}, but level {number} asks for a board that needs {level.needs}"
        yield Fault(FaultKind.OFF_NEEDS, sentence, found, level.needs)
    if level.difficulty:
        assert grade
        low, high = level.difficulty
        if not low <= grade.difficulty <= high:
            band = f"{low:,.0f} or more" if high > _OPEN_ENDED else f"{low:,.0f} to {high:,.0f}"
            sentence = f"its difficulty is {grade.difficulty:,}, but level {number} asks for {band}"
            yield Fault(FaultKind.OFF_DIFFICULTY, sentence, grade.difficulty, level.difficulty)


def wrong_solution(check: Check, solution: Sequence[str]) -> BoardFault | None:
    """Compare a stated solution with the board's, if that is proved to be the only one."""
    room = check.board.room
    stated = read_numbers(room, solution, "solution")
    if not (check.tier or check.solution) or stated == check.solved_cells[0]:
        return None
    both = zip(room.squares, check.solved_cells[0], stated, strict=True)
    squares = tuple(square for square, right, given in both if right != given)
    more = f" and {len(squares) - 1} more" if len(squares) > 1 else ""
    where = f"{square_name(squares[0])}{more}"
    sentence = f"the record's solution differs from the only one, at {where}"
    return Fault(FaultKind.WRONG_SOLUTION, sentence, list(solution), check.solution, squares)
