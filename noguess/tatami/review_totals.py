"""What many reviews add up to: the kinds of entry, and the rules that are to blame."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from tatami_logic import EntryKind, Review, Verdict

from ..reading.model import Record
from ..text import counted, short
from ..writing.figures import percent
from ..writing.results import heading

MOST_RULES_DRAWN = 12


@dataclass
class Blame:
    """The first faults of one rule; or, of those with no rule, the ones of one kind."""

    name: str
    smallest: tuple[Record, Review]
    """The one whose position has the fewest empty squares."""
    kinds: Counter[EntryKind] = field(default_factory=Counter)


@dataclass
class ReviewTotals:
    kinds: Counter[EntryKind] = field(default_factory=Counter)
    numbers: int = 0
    hinted: int = 0
    unjudged: int = 0
    has_removals: bool = False
    faultless_but_short: int = 0
    faultless_but_unsolvable: int = 0
    blames: dict[str, Blame] = field(default_factory=dict)

    def add(self, record: Record, review: Review) -> None:
        self.kinds.update(review.kinds)
        self.numbers += review.numbers
        self.hinted += review.hinted
        self.unjudged += len(review.entries) - len(review.kinds)
        self.has_removals |= any(entry.remove for entry in review.entries)
        if review.fault is None:
            self.faultless_but_short += review.position.blanks > 0
            self.faultless_but_unsolvable += review.verdict is Verdict.UNSOLVABLE
            return
        kind = review.kinds[review.fault - 1]
        name = f"{kind}, with no rule named" if review.rule is None else f'rule "{review.rule}"'
        if review.verdict is Verdict.UNSOLVABLE:
            name = "the board has no solution, which is no rule's fault"
        blame = self.blames.setdefault(name, Blame(name, (record, review)))
        blame.kinds[kind] += 1
        if review.position.blanks < blame.smallest[1].position.blanks:
            blame.smallest = record, review

    def summary(self) -> Iterator[str]:
        if judged := self.kinds.total():
            yield f"{counted(judged, 'entry', 'entries')} judged:"
            for kind in (kind for kind in EntryKind if self.kinds[kind]):
                share = percent(self.kinds[kind] / judged, 1)
                yield f"  {kind:8} {self.kinds[kind]:9,} {share:>7}"
        if self.unjudged:
            yield f"not judged, as they come after a guess, wrong or unknown: {self.unjudged:,}"
        if self.numbers:
            share = percent(self.hinted / self.numbers, 1)
            times = f"{self.hinted:,} of {counted(self.numbers, 'time')}"
            yield f"our hint was the number written next {times} ({share})"
        if self.faultless_but_short:
            count = counted(self.faultless_but_short, "solve")
            yield f"no fault, but squares left empty, so no proof of the board: {count}"
        yield from self._blamed()

    def _blamed(self) -> Iterator[str]:
        blames = sorted(self.blames.values(), key=lambda blame: -blame.kinds.total())
        if blames:
            yield "first faults:"
        for blame in blames:
            kinds = ", ".join(f"{count:,} {kind}" for kind, count in blame.kinds.most_common())
            told = "" if blame.smallest[1].rule is None else f" ({kinds})"
            yield f"  {blame.kinds.total():7,}  {short(blame.name)}{told}"
        if not self.has_removals and any(blame.smallest[1].rule for blame in blames):
            yield "no entry is a removal, so a rule that only removes is never the one blamed"
        for blame in blames[:MOST_RULES_DRAWN]:
            record, review = blame.smallest
            left = counted(review.position.blanks, "empty square")
            yield from (
                "",
                f"{short(blame.name)}: the smallest case is {heading(record)}, with {left}",
            )
            yield from str(review).splitlines()
        if blames[MOST_RULES_DRAWN:]:
            yield from ("", f"Only the {MOST_RULES_DRAWN} most often to blame are drawn.")
