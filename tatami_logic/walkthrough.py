"""Build a proof that a player could follow: always the easiest number next."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from .arguments import check_flag, check_limit
from .board import Board
from .checking import check
from .next_round import Cause, NextRound
from .proof import Proof, Step
from .rules import Trouble, clashes
from .terms import (
    DEFAULT_BUDGET,
    TECHNIQUES,
    Mark,
    Square,
    Technique,
    allowed_bits,
    switched_off,
)
from .wording import Deduction, sentence

_RANK = {technique: rank for rank, technique in enumerate(TECHNIQUES)}


@dataclass(frozen=True)
class _Draft:
    deduction: Deduction
    tier: int
    needs: tuple[Mark, ...]
    """The written numbers and the removed candidates that it relies on."""

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple((*square, self.deduction.number) for square in self.deduction.squares)


def explain(
    board: Board,
    *,
    without: Iterable[str] = (),
    all_steps: bool = False,
    budget: int = DEFAULT_BUDGET,
    max_numbers: int | None = None,
) -> Proof:
    """The board's proof, or the steps as far as they go.

    Removals that nothing uses are left out unless `all_steps` is set. With `max_numbers`, it
    stops after the step that writes that many.
    """
    off, all_steps = switched_off(without), check_flag("all_steps", all_steps)
    most = None if max_numbers is None else check_limit("max_numbers", max_numbers)
    result = check(board, without=off, budget=budget)
    if next(clashes(board), None):
        return Proof(board, off, result.verdict, (), result.trouble)
    regretted: set[Mark] = set()
    while True:
        walk = _Walk(board, allowed_bits(off), regretted)
        trouble = walk.run(board.blanks if most is None else most)
        if walk.regrets <= regretted:
            break
        regretted = regretted | walk.regrets
    drafts = walk.drafts if all_steps else _prune(walk.drafts, walk.last_needs)
    return Proof(board, off, result.verdict, tuple(_number(drafts)), trouble or result.trouble)


class _Walk:
    """A candidate is removed only once. If tier 2 removes one that tier 1 would have removed later,
    a tier-1 number may have to cite that step. The walk regrets it, and the next one avoids it.
    """

    def __init__(self, board: Board, allowed: int, avoid: set[Mark]) -> None:
        self.avoid, self.regrets = avoid, set[Mark]()
        self.ahead = NextRound(board, allowed)
        self.drafts: list[_Draft] = []
        self.removed: dict[Mark, int] = {}  # with the tier that removed it
        self.last_needs: list[Mark] = []
        self.last_square = (1, 1)

    def run(self, numbers: int) -> Trouble | None:
        """Write up to so many numbers; return the contradiction, if one is reached."""
        ahead, stop_at = self.ahead, len(self.ahead.numbers) + numbers
        while len(ahead.numbers) < stop_at or not ahead.tier:
            self._remove(ahead.new_tier_1_removals())
            if not ahead.tier:
                self._remove(ahead.removals())
                if ahead.trouble:
                    self.last_needs = ahead.needs_of_trouble()
                    return replace(ahead.trouble, text=f"a contradiction: {ahead.trouble.text}")
                return None
            deduction, needs = self._easiest()
            self._remove(mark for mark in needs if mark[:2] not in ahead.numbers)
            self.drafts.append(_Draft(deduction, ahead.tier, needs))
            self.last_square = deduction.squares[-1]
            ahead.write(self.drafts[-1].marks)
        return None

    def _easiest(self) -> tuple[Deduction, tuple[Mark, ...]]:
        """The simplest technique, nearest to where the player is looking."""
        ahead, (row, column) = self.ahead, self.last_square

        def effort(deduction: Deduction) -> tuple[int, int]:
            first = deduction.squares[0]
            distance = abs(first[0] - row) + abs(first[1] - column)
            return _RANK[deduction.technique], distance

        choices = sorted(ahead.openings(), key=effort)
        for choice in choices:
            needs = ahead.needs(choice)
            if not self._too_hard(needs) and (
                ahead.tier == 1 or self.avoid.isdisjoint(self._unmade(needs))
            ):
                return ahead.described(choice), needs
        needs = ahead.needs(choices[0])
        self.regrets.update(self._too_hard(needs))
        return ahead.described(choices[0]), needs

    def _too_hard(self, needs: Iterable[Mark]) -> list[Mark]:
        return [mark for mark in needs if self.removed.get(mark, 1) > self.ahead.tier]

    def _unmade(self, marks: Iterable[Mark]) -> list[Mark]:
        return [mark for mark in marks if mark not in self.removed]

    def _remove(self, marks: Iterable[Mark]) -> None:
        squares_by_cause: defaultdict[Cause, list[Square]] = defaultdict(list)
        for mark in sorted(self._unmade(marks)):
            squares_by_cause[self.ahead.cause(mark)].append(mark[:2])
        for cause in sorted(squares_by_cause, key=lambda cause: (_RANK[cause.technique], cause)):
            deduction = self.ahead.removal(cause, tuple(squares_by_cause[cause]))
            needs = tuple((*square, deduction.number) for square in deduction.holders)
            draft = _Draft(deduction, deduction.technique.tier, needs)
            self.drafts.append(draft)
            self.removed.update(dict.fromkeys(draft.marks, draft.tier))


def _prune(drafts: list[_Draft], last_needs: list[Mark]) -> list[_Draft]:
    """Keep the removals that some number depends on, each just before its first use."""
    import networkx as nx

    graph: nx.DiGraph[Mark | int] = nx.DiGraph()
    end = len(drafts)
    graph.add_node(end)
    graph.add_edges_from((mark, end) for mark in last_needs)
    for index, draft in enumerate(drafts):
        if draft.deduction.writes:
            graph.add_edge(index, end)
            graph.add_edges_from((mark, index) for mark in draft.needs)
    used = nx.ancestors(graph, end)
    ordered: list[tuple[int, int, _Draft]] = []
    for index, draft in enumerate(drafts):
        if draft.deduction.writes:
            ordered.append((index, index, draft))
            continue
        uses = sorted(
            (min(user for user in graph.successors(mark) if isinstance(user, int)), mark[:2])
            for mark in draft.marks
            if mark in used
        )
        for user, group in groupby(uses, key=lambda use: use[0]):
            squares = tuple(square for _, square in group)
            part = replace(draft, deduction=replace(draft.deduction, squares=squares))
            ordered.append((user, index, part))
    return [draft for *_, draft in sorted(ordered, key=lambda entry: entry[:2])]


def _number(drafts: list[_Draft]) -> Iterator[Step]:
    made_by: dict[Mark, int] = {}
    for index, draft in enumerate(drafts):
        deduction, marks = draft.deduction, draft.marks
        place, remove = (marks, ()) if deduction.writes else ((), marks)
        rests_on = tuple(sorted({made_by[mark] for mark in draft.needs if mark in made_by}))
        focus = deduction.holders if deduction.technique is Technique.TOUCH else deduction.scope
        text = sentence(deduction)
        yield Step(deduction.technique, draft.tier, place, remove, rests_on, text, focus)
        made_by.update(dict.fromkeys(marks, index))
