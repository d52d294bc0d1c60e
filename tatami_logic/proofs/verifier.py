"""Replay a saved proof in plain Python.

This is the second opinion: it restates the techniques on sets of candidates, straight from the
rules, and shares no deduction code with the solver.
"""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from itertools import groupby
from typing import Any, assert_never

from noguess_core.arguments import require

from ..beyond.terms import BeyondTechnique, allowed_by
from ..model.board import Board
from ..model.room import Line
from ..model.terms import (
    DEFAULT_BUDGET,
    TECHNIQUES,
    TIERS,
    BoardError,
    Mark,
    Square,
    Technique,
    square_name,
    switched_off,
)
from .budget import Budget, OutOfBudget
from .proof import BEYOND_FORMAT_VERSION, FORMAT_VERSION, Proof
from .verifier_beyond import fills, has_contradiction

Squares = tuple[Square, ...]
Effect = tuple[set[Mark], set[Mark]]
"""What one use of a technique may place, and what it may remove."""


class ProofError(ValueError):
    """What was given is not a saved proof at all."""


class _Refusal(Exception):
    pass


@dataclass(frozen=True)
class Verification:
    ok: bool
    reason: str | None = None
    step: int | None = None
    """The index, from 0, of the step that was refused."""

    def __bool__(self) -> bool:
        return self.ok


def verify(
    proof: Proof | Mapping[str, Any],
    *,
    without: Iterable[str] = (),
    allow: str | None = None,
    budget: int = DEFAULT_BUDGET,
    max_tier: int = 3,
) -> Verification:
    """Whether a proof takes its board to a solution by justified steps alone.

    It refuses line-fill and what-if unless `allow` names them; `budget` bounds the former.
    """
    saved = proof.to_dict() if isinstance(proof, Proof) else proof
    if not isinstance(saved, Mapping):
        raise ProofError(f"not a proof: expected a Proof or a mapping, not {type(saved).__name__}")
    board, steps, off = _open(saved)
    off += switched_off(without)
    replay = _Replay(board, off, allowed_by(allow), Budget(require.budget(budget)))
    max_tier = require.count("max_tier", max_tier, min(TIERS), max(TIERS))
    for index, step in enumerate(steps):
        try:
            replay.take(index, step)
            if max_tier < max(TIERS) and not _is_within(step["technique"], max_tier):
                raise _Refusal(f"{step['technique']} is above tier {max_tier}, the highest allowed")
        except _Refusal as refusal:
            return Verification(False, f"step {index + 1} (steps[{index}]): {refusal}", index)
    if empty := [square for square in board.room.squares if square not in replay.written]:
        left = f"{len(empty)} squares are" if empty[1:] else "1 square is"
        where = f"{left} still empty, starting at {square_name(empty[0])}"
        return Verification(False, f"the proof stops short after step {len(steps)}: {where}")
    if broken := replay.broken_rule():
        return Verification(False, f"after step {len(steps)} the board breaks {broken}")
    return _judge_claims(saved, {step["technique"] for step in steps})


def _is_within(name: str, max_tier: int) -> bool:
    return name in TECHNIQUES and Technique(name).tier <= max_tier


def _judge_claims(saved: Mapping[str, Any], used: set[str]) -> Verification:
    """What a proof says of itself must agree with its steps."""
    went_beyond = next(
        (name for name in reversed(BeyondTechnique) if name in used),
        None,
    )
    verdict = "stuck" if went_beyond else "logic"
    if saved.get("verdict", verdict) != verdict:
        how = " from beyond the help page" if went_beyond else ""
        reason = f"the steps finish the board{how}, but the verdict isn't {verdict!r}"
        return Verification(False, reason)
    if went_beyond and saved["format_version"] == FORMAT_VERSION:
        return Verification(False, f"format_version {FORMAT_VERSION} has only documented steps")
    if saved.get("beyond", went_beyond) != went_beyond:
        hardest = went_beyond or "the documented techniques alone"
        return Verification(False, f"the steps use {hardest}, but `beyond` says otherwise")
    return Verification(True)


def _open(saved: Mapping[str, Any]) -> tuple[Board, list[Any], tuple[Technique, ...]]:
    for key in ("steps", "mats", "givens", "format_version"):
        if key not in saved:
            raise ProofError(f"not a proof: it has no {key!r}")
    for key in ("steps", "mats", "givens", "without"):
        if not isinstance(saved.get(key, []), list):
            raise ProofError(f"{key}: expected a list")
    version = saved["format_version"]
    if type(version) is not int or version not in (FORMAT_VERSION, BEYOND_FORMAT_VERSION):
        known = f"only {FORMAT_VERSION} and {BEYOND_FORMAT_VERSION} are known"
        raise ProofError(f"format_version is {version!r:.20}, but {known}")
    try:
        board = Board(saved["mats"], saved["givens"])
        return board, saved["steps"], switched_off(saved.get("without", []))
    except BoardError as error:
        raise ProofError(str(error)) from None
    except ValueError as error:
        raise ProofError(f"without: {error}") from None


class _Replay:
    def __init__(
        self,
        board: Board,
        off: tuple[Technique, ...],
        allowed: tuple[BeyondTechnique, ...],
        budget: Budget,
    ) -> None:
        self.off, self.allowed, self.budget = off, allowed, budget
        self.room, self.written = board.room, board.numbers
        self.numbers = range(1, self.room.mat_length + 1)
        self.candidates = {
            square: {self.written[square]} if square in self.written else set(self.numbers)
            for square in self.room.squares
        }

    def take(self, index: int, step: Any) -> None:
        technique = self._technique(step)
        rests_on = step.get("rests_on", [])
        if not isinstance(rests_on, list) or not all(
            type(earlier) is int and 0 <= earlier < index for earlier in rests_on
        ):
            raise _Refusal("rests_on must list the indices of earlier steps")
        place, remove = self._marks(step, "place"), self._marks(step, "remove")
        if not place and not remove:
            raise _Refusal("it changes nothing")
        if isinstance(technique, Technique):
            self._justify(technique, place, remove)
        else:
            self._justify_beyond(technique, place, remove, step.get("chain"))
        for row, column, number in remove:
            self.candidates[row, column].remove(number)
        for row, column, number in place:
            if (row, column) in self.written:
                raise _Refusal(f"it writes r{row}c{column} twice")
            self.written[row, column], self.candidates[row, column] = number, {number}

    def _technique(self, step: Any) -> Technique | BeyondTechnique:
        name = step.get("technique") if isinstance(step, dict) else None
        if name in self.allowed:
            return BeyondTechnique(name)
        if name in tuple(BeyondTechnique):
            raise _Refusal(f"{name} lies beyond the help page, and isn't allowed")
        if name not in TECHNIQUES:
            raise _Refusal("it names none of the eight techniques")
        if name in self.off:
            raise _Refusal(f"{name} is switched off")
        return Technique(name)

    def _marks(self, step: dict[str, Any], key: str) -> set[Mark]:
        marks = step.get(key, [])
        if not isinstance(marks, list) or not all(
            isinstance(mark, list) and [type(part) for part in mark] == [int] * 3 for mark in marks
        ):
            raise _Refusal(f"{key} must be a list of [row, column, number]")
        for row, column, number in marks:
            if (row, column) not in self.candidates:
                raise _Refusal(f"r{row}c{column} is not on the board")
            if (row, column) in self.written:
                raise _Refusal(f"r{row}c{column} is already written")
            if number not in self.candidates[row, column]:
                raise _Refusal(f"{number} is not a candidate of r{row}c{column}")
        return {(row, column, number) for row, column, number in marks}

    def _justify(self, technique: Technique, place: set[Mark], remove: set[Mark]) -> None:
        row, column, _ = min(place | remove)
        effects = list(self._effects(technique, (row, column)))
        if any(place <= may_place and remove <= may_remove for may_place, may_remove in effects):
            return
        for marks, side, verb in ((place, 0, "writing {} in"), (remove, 1, "removing {} from")):
            if stray := marks.difference(*(effect[side] for effect in effects)):
                mark = min(stray)
                raise _Refusal(
                    f"{technique} doesn't justify {verb.format(mark[2])} {square_name(mark)}"
                )
        raise _Refusal(f"no single use of {technique} makes all of its changes")

    def _justify_beyond(
        self, technique: BeyondTechnique, place: set[Mark], remove: set[Mark], chain: Any
    ) -> None:
        if place:
            raise _Refusal(f"{technique} writes no number")
        match technique:
            case BeyondTechnique.LINE_FILL:
                self._justify_line_fill(remove)
            case BeyondTechnique.WHAT_IF:
                self._justify_what_if(remove, chain)
            case _:
                assert_never(technique)

    def _justify_line_fill(self, remove: set[Mark]) -> None:
        squares, faults = {mark[:2] for mark in remove}, []
        for line in self.room.lines:
            if squares <= set(line.squares):
                if not (fault := self._fill_using(line, remove)):
                    return
                faults.append(fault)
        raise _Refusal(", and ".join(faults) or "line-fill removes from one line only")

    def _fill_using(self, line: Line, marks: set[Mark]) -> str | None:
        for row, column, number in sorted(marks):
            supposed = self.candidates | {(row, column): {number}}
            try:
                way = next(fills(self.room, line.squares, supposed, self.budget), None)
            except OutOfBudget:
                return f"the budget ran out while listing the ways to fill {line.name}"
            if way:
                text = "".join(map(str, way))
                return f"{line.name} can be filled as {text}, with {number} in r{row}c{column}"
        return None

    def _justify_what_if(self, remove: set[Mark], chain: Any) -> None:
        if len(remove) != 1 or not isinstance(chain, list):
            raise _Refusal("what-if removes one candidate, and needs a chain: a list of steps")
        ((row, column, number),) = remove
        trial = copy(self)
        trial.allowed, trial.written = (), self.written | {(row, column): number}
        trial.candidates = {square: set(numbers) for square, numbers in self.candidates.items()}
        trial.candidates[row, column] = {number}
        for index, step in enumerate(chain):
            try:
                trial.take(index, step)
            except _Refusal as refusal:
                raise _Refusal(f"in its chain, step {index + 1}: {refusal}") from None
        if not has_contradiction(self.room, trial.candidates, trial.written, self.off):
            raise _Refusal(f"its chain from {number} in r{row}c{column} reaches no contradiction")

    def _effects(self, technique: Technique, square: Square) -> Iterator[Effect]:
        """Every use of the technique that could change this square."""
        room, mat = self.room, self.room.mat_of[square]
        row, column = room.lines[square[0] - 1], room.lines[room.height + square[1] - 1]
        lines = [(line, len(line) // room.mat_length) for line in (row.squares, column.squares)]
        match technique:
            case Technique.TOUCH:
                for other in room.neighbours(square):
                    if other in self.written:
                        yield (
                            set(),
                            {
                                (*neighbour, self.written[other])
                                for neighbour in room.neighbours(other)
                            },
                        )
            case Technique.MAT_TAKEN:
                taken = {self.written[other] for other in mat if other in self.written}
                yield set(), {(*place, number) for place in mat for number in taken}
            case Technique.LAST_NUMBER:
                if len(self.candidates[square]) == 1:
                    yield {(*square, number) for number in self.candidates[square]}, set()
            case Technique.MAT_PLACE:
                yield self._needed(mat, 1), set()
            case Technique.LINE_FULL:
                yield from ((set(), self._full(line, quota)) for line, quota in lines)
            case Technique.LINE_NEEDS:
                yield from ((self._needed(line, quota), set()) for line, quota in lines)
            case Technique.MAT_SUPPLY:
                yield from (self._supplied(line, quota) for line, quota in lines)
            case Technique.RUN_SPACING:
                yield from ((self._spaced(line, quota), set()) for line, quota in lines)
            case _:
                assert_never(technique)

    def _supplied(self, line: Squares, quota: int) -> Effect:
        mats = {self.room.mat_of[square] for square in line}
        along = {mat for mat in mats if set(mat) <= set(line)}
        if not along:
            return set(), set()
        rest = tuple(square for square in line if self.room.mat_of[square] not in along)
        return self._needed(rest, quota - len(along)), self._full(rest, quota - len(along))

    def _full(self, squares: Squares, quota: int) -> set[Mark]:
        held = [self.written.get(square) for square in squares]
        return {(*square, n) for n in self.numbers if held.count(n) == quota for square in squares}

    def _needed(self, squares: Squares, quota: int) -> set[Mark]:
        places = {
            n: [square for square in squares if n in self.candidates[square]] for n in self.numbers
        }
        return {(*place, n) for n in self.numbers if len(places[n]) == quota for place in places[n]}

    def _spaced(self, line: Squares, quota: int) -> set[Mark]:
        forced: set[Mark] = set()
        for number in self.numbers:
            holds = {square: number in self.candidates[square] for square in line}
            runs = [list(run) for can, run in groupby(line, holds.get) if can]
            if sum((len(run) + 1) // 2 for run in runs) == quota:
                forced |= {(*place, number) for run in runs if len(run) % 2 for place in run[::2]}
        return forced

    def broken_rule(self) -> str | None:
        for mat in self.room.mats:
            if sorted(self.written[square] for square in mat) != list(self.numbers):
                return f"rule 1 in the mat at {square_name(mat[0])}"
        for line in self.room.lines:
            held = [self.written[square] for square in line.squares]
            if len({held.count(number) for number in self.numbers}) != 1:
                return f"rule 2 in {line.name}"
        for square, number in self.written.items():
            if any(self.written[other] == number for other in self.room.neighbours(square)):
                return f"rule 3 at {square_name(square)}"
        return None
