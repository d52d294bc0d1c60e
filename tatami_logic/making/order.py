"""What the generator is asked for, and a batch of tries at it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, floor
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from noguess_core.arguments import NO_LIMIT, require

from ..beyond.terms import Beyond
from ..model.board import Board
from ..model.levels import Level
from ..model.room import Room, shape_name
from ..model.symmetry import Symmetry, fingerprint, twins
from ..model.terms import TIERS, Technique, allowed_bits
from ..verdicts.checking import check_many
from ..verdicts.grading import grade_many

if TYPE_CHECKING:
    from ..compiled.digging import MadeBoards


class Candidate(NamedTuple):
    board: Board
    tier: int
    difficulty: int | None
    fingerprint: bytes
    is_of_kind: bool = True
    """Whether it needs, or teaches, what was asked."""


def most_givens(level: Level) -> int:
    """Aiming at a difficulty never gives more than two thirds of the squares."""
    return 2 * int(level.height) * int(level.width) // 3


@dataclass(frozen=True)
class Order:
    level: Level
    off: tuple[Technique, ...]
    max_tier: int
    budget: int
    unique_only: bool
    teach: Technique | None
    symmetry: Symmetry | None
    rooms: Sequence[Room]

    def __post_init__(self) -> None:
        level, teach = self.level, self.teach
        kinds = {"needs": level.needs, "teach": teach, "unique_only": self.unique_only}
        if len(asked := [name for name in kinds if kinds[name]]) > 1:
            raise ValueError(f"{asked[0]} doesn't go with {asked[1]}")
        if level.needs and (level.tier or self.max_tier < max(TIERS)):
            tier = level.tier or self.max_tier
            raise ValueError(f"a board that needs {level.needs} is above tier {tier}")
        if teach in self.off:
            raise ValueError(f"{teach} is switched off, so no board can teach it")
        if teach and level.tier not in (None, teach.tier):
            raise ValueError(f"{teach} is of tier {teach.tier}, not {level.tier}")
        if self.tier > self.max_tier:
            raise ValueError(f"tier {self.tier} is above the highest allowed, {self.max_tier}")
        for room in self.rooms:
            if not isinstance(room, Room) or room.shape != level.shape:
                raise require.refusal("rooms", f"Rooms that are {shape_name(*level.shape)}", room)

    @property
    def tier(self) -> int:
        return self.teach.tier if self.teach else int(self.level.tier or 0)

    @property
    def band(self) -> tuple[int, int] | None:
        if not self.level.difficulty:
            return None
        lowest, highest = (min(max(bound, -1), NO_LIMIT) for bound in self.level.difficulty)
        return ceil(lowest), floor(highest)

    @property
    def most_empty(self) -> int:
        """A lesson has two lines' worth of empty squares at most, and then their twins."""
        if not self.teach:
            return NO_LIMIT
        return max(2 * self.level.height, 2 * self.level.width, 12) * (2 if self.symmetry else 1)

    def candidates(self, tries: list[tuple[int, int]]) -> list[Candidate]:
        """Each try has its number, by which it takes its turn among the rooms, and its seed."""
        from ..compiled.digging import Recipe, make

        level, seeds, allowed = self.level, [seed for _, seed in tries], allowed_bits(self.off)
        height, width, mat_length = map(int, level.shape)
        twin, extra = twins(height, width, self.symmetry), int(level.extra_givens)
        if self.teach or level.needs:
            extra = 0
        steered_extra = (
            extra if self.band and not self.tier else 0
        )  # steering keeps no tier as it adds
        recipe = Recipe(
            *(height, width, mat_length, allowed),
            dig_with=allowed_bits(self.off, self.tier or self.max_tier),
            unique_only=self.unique_only,
            extra_givens=min(extra - steered_extra, NO_LIMIT),
            keeps_tier=bool(self.tier),
            budget=self.budget,
            lays_mats=not self.rooms,
            twin=twin,
        )
        rooms = [self.rooms[turn % len(self.rooms)].packed for turn, _ in tries if self.rooms]
        made = make(recipe, seeds, rooms)
        difficulties: list[int | None] = [None] * len(seeds)
        if self.teach:
            from ..compiled.teaching import make_lessons

            make_lessons(made, seeds, recipe.dig_with, self.teach.bit, twin)
            return self._graded(_boards(made))
        if level.needs:
            self._dig_beyond(made, seeds, twin.tolist())
            return self._graded(_boards(made))
        if self.band:
            from ..compiled.steering import NOT_STEERED, Aim, steer

            most, within_gate = most_givens(level), allowed_bits(self.off, self.max_tier)
            aim = Aim(
                *self.band, self.tier, min(steered_extra, most), most, allowed, within_gate, twin
            )
            reached = steer(aim, seeds, made)
            difficulties = [None if value == NOT_STEERED else value for value in reached]
        boards = _boards(made)
        return list(
            map(Candidate, boards, made.tiers.tolist(), difficulties, map(fingerprint, boards))
        )

    def _dig_beyond(self, made: "MadeBoards", seeds: list[int], twin: list[int]) -> None:
        """Go on removing givens, for as long as the technique finishes the board."""
        from ..beyond.compiled.batch import needs_beyond

        allowed, with_what_if = allowed_bits(self.off), self.level.needs == Beyond.WHAT_IF
        for packed, givens, seed in zip(made.rooms, made.givens, seeds, strict=True):
            cells = [cell for cell in givens.nonzero()[0].tolist() if cell <= twin[cell]]
            draw = Random(seed).random  # which, unlike shuffle, stays the same across versions
            for cell in sorted(cells, key=lambda _cell: draw()):
                fewer = givens.copy()
                fewer[[cell, twin[cell]]] = 0
                board = [packed.tobytes()], [fewer.tobytes()]
                (needs,) = needs_beyond(*board, allowed, [self.budget], with_what_if)
                if needs in (Beyond.LINE_FILL, Beyond.WHAT_IF):
                    givens[:] = fewer

    def _graded(self, boards: list[Board]) -> list[Candidate]:
        needs = self.level.needs
        if self.band:
            graded = grade_many(boards, without=self.off, budget=self.budget, allow=needs)
        else:
            checks = check_many(boards, without=self.off, budget=self.budget, beyond=bool(needs))
            graded = [(check, None) for check in checks]
        return [
            Candidate(
                check.board,
                check.tier or 0,
                grade.difficulty if grade else None,
                fingerprint(check.board),
                is_of_kind=check.beyond == needs and 0 < check.board.blanks <= self.most_empty,
            )
            for check, grade in graded
        ]


def _boards(made: "MadeBoards") -> list[Board]:
    return [
        Board.from_cells(_room(packed.tobytes()), cells.tobytes())
        for packed, cells in zip(made.rooms, made.givens, strict=True)
    ]


@lru_cache(maxsize=1024)
def _room(packed: bytes) -> Room:
    height, width, mat_length, *layout = packed
    return Room(height, width, mat_length, bytes(layout))
