"""Judge a solve, by a person or by a maker's own solver, entry by entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from noguess_core.arguments import require

from ..beyond.terms import Beyond
from ..model.board import Board, captioned, check_board, draw, svg
from ..model.drawing import STAR_LEGEND
from ..model.entries import Entry, entries_on
from ..model.terms import (
    DEFAULT_BUDGET,
    Mark,
    Square,
    Technique,
    Verdict,
    allowed_bits,
    listing,
    square_name,
    switched_off,
)
from ..verdicts.checking import CANDIDATE_TEXTS, check
from ..verdicts.gate import Gate
from .budget import Budget, OutOfBudget
from .hints import ruled_out_at_once
from .next_round import NextRound
from .solutions import Solutions


class EntryKind(StrEnum):
    """An entry has the first of these that fits."""

    TIER_1 = "tier-1"
    TIER_2 = "tier-2"
    TIER_3 = "tier-3"
    AHEAD = "ahead"
    BEYOND = "beyond"
    GUESS = "guess"
    WRONG = "wrong"
    UNKNOWN = "unknown"


_BY_REACH = (None, EntryKind.TIER_1, EntryKind.TIER_2, EntryKind.TIER_3, EntryKind.AHEAD)
_LAST_JUDGED = (EntryKind.GUESS, EntryKind.WRONG, EntryKind.UNKNOWN)


@dataclass(frozen=True)
class Review:
    board: Board
    without: tuple[Technique, ...]
    verdict: Verdict
    """The board's own. A solve with no fault proves no more than the entries that it has."""
    entries: tuple[Entry, ...]
    kinds: tuple[EntryKind, ...]
    """One for each entry judged: none follows a `guess`, a `wrong` or an `unknown`."""
    numbers: int
    """How many of the judged entries write a number in an empty square, or overwrite one."""
    hinted: int
    """How many of those were the number that `hint` would have named."""
    fault: int | None = None
    """The first entry that the gate's techniques don't lead to, counted from 1."""
    reason: str | None = None
    counterexample: list[str] | None = None
    """A solution that the faulty entry rules out, if there is one."""

    @property
    def ok(self) -> bool:
        return self.fault is None

    @property
    def faulty_entry(self) -> Entry | None:
        return None if self.fault is None else self.entries[self.fault - 1]

    @property
    def rule(self) -> str | None:
        return self.faulty_entry.rule if self.faulty_entry else None

    @property
    def position(self) -> Board:
        """With the numbers written before the fault, or else with them all."""
        return _position(self.board, self._made)

    @property
    def shown(self) -> dict[Square, str]:
        """What a drawing should show: the position, with the candidates of its empty squares."""
        ahead = NextRound(self.position, allowed_bits(self.without), every_tier=True)
        ahead.strike(_struck(self._made))
        candidates = {square: CANDIDATE_TEXTS[mask] for square, mask in ahead.candidates().items()}
        empty = {square: f"({numbers})" for square, numbers in candidates.items()}
        return empty | {square: str(number) for square, number in ahead.numbers.items()}

    @property
    def marked(self) -> tuple[Square, ...]:
        return (self.faulty_entry.square,) if self.faulty_entry else ()

    @property
    def _made(self) -> Sequence[Entry]:
        return self.entries if self.fault is None else self.entries[: self.fault - 1]

    @property
    def _headline(self) -> str:
        if self.fault is None:
            return f"Every entry follows, and {self.position.blanks or 'no'} squares are left."
        return f"Entry {self.fault} ({self.kinds[self.fault - 1]}): {self.reason}."

    def __repr__(self) -> str:
        return f"<Review {'ok' if self.ok else f'fault at entry {self.fault}'}>"

    def __str__(self) -> str:
        lines = [self._headline, draw(self.board, self.shown, self.marked, stars=True)]
        marked = ", and [brackets] the entry's square" if self.marked else ""
        lines.append(f"{STAR_LEGEND}, (12) the candidates of an empty square{marked}")
        if self.counterexample:
            lines.append(f"That solution, row by row: {' '.join(self.counterexample)}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return captioned(svg(self.board, self.shown, self.marked), self._headline)


def review(
    board: Board,
    entries: Iterable[Entry | Mark],
    *,
    without: Iterable[str] = (),
    max_tier: int = 3,
    allow: str | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Review:
    """Judge each entry from the givens and the entries before it.

    `max_tier` and `allow` change no entry's kind, only which entries are faults.
    """
    from ..compiled.jit import field_rows
    from ..compiled.solves import judge_solve

    check_board(board)
    off, made = switched_off(without), entries_on(board, entries)
    judge = _Judge(board, Gate({}, max_tier, allow, off), require.budget(budget))
    judged = judge_solve(board, made, allowed_bits(off), allowed_bits(off, max_tier))
    kinds, numbers, hinted = list[EntryKind](), 0, 0
    fault: tuple[int, str, list[str] | None] | None = None
    rows = field_rows(judged, "reach", "is_within", "is_repeat", "is_hinted", count=len(made))
    for index, (reach, is_within, is_repeat, is_hinted) in enumerate(rows):
        entry, kind, solution = made[index], _BY_REACH[reach], None
        if kind is None:
            kind, solution = judge.by_search(made[:index], entry)
        kinds.append(kind)
        numbers, hinted = numbers + (not entry.remove and not is_repeat), hinted + is_hinted
        if not (fault or is_within) and (
            why := judge.objection(made[:index], entry, kind, solution)
        ):
            fault = (index + 1, f"{_deed(entry)}, but {why}", solution.givens if solution else None)
        if kind in _LAST_JUDGED:
            break
    counted = (tuple(made), tuple(kinds), numbers, hinted)
    return Review(board, off, judge.verdict, *counted, *(fault or ()))


class _Searched(NamedTuple):
    kind: EntryKind
    counterexample: Board | None = None


class _Judge:
    """For the entries that the gate's techniques don't get to."""

    def __init__(self, board: Board, gate: Gate, budget: int) -> None:
        self.board, self.gate, self.off = board, gate, switched_off(gate.without)
        checked = check(board, without=self.off, budget=budget)
        self.verdict, self.budget = checked.verdict, Budget(max(budget - checked.nodes, 0))
        self.solutions, self.why_none = Solutions(checked, self.budget), checked.reason

    def by_search(self, before: list[Entry], entry: Entry) -> _Searched:
        position = _position(self.board, before)
        others = set(range(1, self.board.room.mat_length + 1)) - {entry.number}
        kept, lost = (others, {entry.number}) if entry.remove else ({entry.number}, others)
        try:
            is_possible = self.solutions.with_any(position, entry.square, sorted(kept))
            ruled_out = self.solutions.with_any(position, entry.square, sorted(lost))
        except OutOfBudget:
            return _Searched(EntryKind.UNKNOWN)
        if not is_possible:
            return _Searched(EntryKind.WRONG, ruled_out)
        return _Searched(EntryKind.GUESS, ruled_out) if ruled_out else _Searched(EntryKind.BEYOND)

    def objection(
        self, before: list[Entry], entry: Entry, kind: EntryKind, solution: Board | None
    ) -> str | None:
        """Why the entry is a fault; None if the gate allows what it takes."""
        if kind is EntryKind.UNKNOWN:
            return "the techniques don't lead to that, and the budget ran out in the search"
        if kind is EntryKind.BEYOND:
            return self._what_it_takes(before, entry)
        if kind not in _LAST_JUDGED:
            return f"that takes more than tier {self.gate.max_tier}, the highest allowed"
        if solution is None:
            return f"the board has no solution: {self.why_none}"
        has = f"has {solution.numbers[entry.square]} there"
        if kind is EntryKind.GUESS:
            return f"that is a guess, as one of the board's solutions {has}"
        if self.verdict in (Verdict.LOGIC, Verdict.STUCK):
            objection = f"the only solution {has}"
        else:
            objection = (
                f"every solution {has}" if entry.remove else f"no solution does, and one {has}"
            )
        position = _position(self.board, before)
        why = None if entry.remove else ruled_out_at_once(position, entry.mark, self.off)
        return f"{objection}; {why.removesuffix('.')}" if why else objection

    def _what_it_takes(self, before: list[Entry], entry: Entry) -> str | None:
        from ..beyond.compiled.batch import entry_needs
        from ..compiled.solves import judge_solve

        position, allowed = _position(self.board, before), allowed_bits(self.off)
        needs = entry_needs(position, _struck(before), entry, allowed, self.budget.left)
        if needs.value in self.gate.allowed:
            return None
        stall = "the techniques stall before that; it is right, and"

        def is_reached_without(off: Iterable[Technique]) -> bool:
            bits = allowed_bits(tuple(off))
            return bool(judge_solve(self.board, [*before, entry], bits, bits)[-1].reach)

        if self.off and is_reached_without(()):
            alone = [name for name in self.off if is_reached_without(set(self.off) - {name})]
            named = listing(alone, "or") if alone else f"more than one of {listing(self.off)}"
            return f"{stall} takes what is switched off: {named}"
        if needs is Beyond.UNKNOWN:
            return f"{stall} the budget ran out before line-fill or what-if got to it"
        if needs is Beyond.DEEPER:
            return f"{stall} takes more than line-fill and what-if"
        return f"{stall} takes {needs}"


def _position(board: Board, entries: Iterable[Entry]) -> Board:
    return board.with_numbers(entry.mark for entry in entries if not entry.remove)


def _struck(entries: Iterable[Entry]) -> list[Mark]:
    return [entry.mark for entry in entries if entry.remove]


def _deed(entry: Entry) -> str:
    deed = f"removes {entry.number} from" if entry.remove else f"writes {entry.number} in"
    return f"it {deed} {square_name(entry.square)}"
