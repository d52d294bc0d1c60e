"""Messages that many places share, each told once with a count."""

from collections import Counter, defaultdict
from collections.abc import Iterator

_PLACES_NAMED = 4


class Tally:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._places = defaultdict[str, list[str]](list)

    def add(self, place: str, text: str) -> bool:
        """Returns whether the text is new."""
        self.counts[text] += 1
        if self.counts[text] <= _PLACES_NAMED:
            self._places[text].append(place)
        return self.counts[text] == 1

    def others(self, text: str) -> str:
        """Such as "2 more: a.csv:3, a.csv:7", or nothing."""
        count, named = self.counts[text] - 1, self._places[text][1:]
        return f"{count:,} more: {', '.join(named)}{', …' * (count > len(named))}" if count else ""

    def first(self, text: str) -> str:
        return self._places[text][0]

    def messages(self) -> Iterator[str]:
        for text in self.counts:
            others = self.others(text)
            yield f"{self.first(text)}: {text}{f' (and {others})' if others else ''}"
