"""From a stall to the next number, by the simplest deductions beyond the help page."""

from noguess_core.arguments import NO_LIMIT

from ..beyond.terms import Beyond, BeyondTechnique
from ..model.terms import Mark
from .budget import Budget
from .line_fills import LineFill, LineFiller
from .next_round import NextRound
from .reasoning import RANK, Strike
from .what_ifs import WhatIf, first_what_if, shortest_what_if


def strike(ahead: NextRound, deduction: LineFill | WhatIf) -> None:
    """Make its removals, and note why for the sentences that cite them."""
    after = ahead.strikes_among(deduction.needs)
    holders = ahead.written_behind(mark for mark in deduction.needs if mark not in after)
    turn = next(ahead.turns)
    if isinstance(deduction, LineFill):
        why = Strike(BeyondTechnique.LINE_FILL, deduction.line, holders, tuple(after), turn)
    else:
        why = Strike(BeyondTechnique.WHAT_IF, None, holders, tuple(after), turn)
    ahead.strikes.update(dict.fromkeys(deduction.marks, why))
    ahead.strike(deduction.marks)


class Explorer:
    def __init__(self, ahead: NextRound, budget: int) -> None:
        self._ahead, self._budget = ahead, Budget(budget)
        self._filler = LineFiller(ahead.room, self._budget)
        self._is_choosy = True
        self.hardest = Beyond.LINE_FILL

    def stop_choosing(self) -> None:
        """From now on take each first deduction found, with no budget.

        All are kept, needed or not, so no candidate has to be ruled out twice.
        """
        self._is_choosy, self._budget.left = False, NO_LIMIT

    def way_on(self, all_steps: bool) -> list[LineFill | WhatIf]:
        """The deductions that the next number needs; with `all_steps`, all that came before it.

        The stall is left as it was.
        """
        ahead, found = self._ahead, list[LineFill | WhatIf]()
        find = self._simplest if self._is_choosy else self._first
        try:
            while not ahead.tier and (deduction := find()):
                found.append(deduction)
                strike(ahead, deduction)
            return self._needed(found) if self._is_choosy and not all_steps else found
        finally:
            ahead.restore(mark for removal in found for mark in removal.marks)

    def _first(self) -> LineFill | WhatIf | None:
        if use := next(self._filler.uses(self._ahead), None):
            return use
        self.hardest = Beyond.WHAT_IF
        return first_what_if(self._ahead, self._budget)

    def _simplest(self) -> LineFill | WhatIf | None:
        if uses := list(self._filler.uses(self._ahead)):
            return min(uses, key=lambda use: (not self._leads_to_number(use.marks), use.effort))
        self.hardest = Beyond.WHAT_IF
        return shortest_what_if(self._ahead, self._budget, self._leads_to_number)

    def _leads_to_number(self, marks: tuple[Mark, ...]) -> bool:
        self._ahead.strike(marks)
        leads = bool(self._ahead.tier)
        self._ahead.restore(marks)
        return leads

    def _needed(self, found: list[LineFill | WhatIf]) -> list[LineFill | WhatIf]:
        ahead, kept = self._ahead, []
        struck = set(ahead.struck())
        choices = [
            (len(struck.intersection(needs)), RANK[opening.technique], needs)
            for opening in ahead.openings()
            for needs in [ahead.needs(opening)]
        ]
        wanted = set(min(choices)[-1] if choices else ())
        for deduction in reversed(found):
            if not (used := tuple(mark for mark in deduction.marks if mark in wanted)):
                continue
            if isinstance(deduction, LineFill):
                # With its ways listed, a line's other removals come free for later numbers.
                chosen = deduction if deduction.ways else deduction.only(used)
                deduction = self._filler.with_fewest_needs(chosen, struck)
            kept.append(deduction)
            wanted.update(deduction.needs)
        return kept[::-1]
