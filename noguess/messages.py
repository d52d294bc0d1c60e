"""What a call has to say beside its results."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from .errors import Status

_PLACES_NAMED = 4


class Kind(StrEnum):
    ERROR = "error"
    FAILURE = "failure"
    WARNING = "warning"
    NOTE = "note"
    SUMMARY = "summary"


class Message(NamedTuple):
    kind: Kind
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}" if self.kind in (Kind.WARNING, Kind.NOTE) else self.text


class Messages:
    """The messages of one call, and its status so far. A warning or a note is given only once."""

    def __init__(self, on_message: Callable[[Message], object] | None = None) -> None:
        self.said: list[Message] = []
        self.status = Status.OK
        self._on_message, self._given = on_message, dict[Message, Message]()

    def of_kind(self, *kinds: Kind) -> list[str]:
        return [message.text for message in self.said if message.kind in kinds]

    def worsen(self, status: Status) -> None:
        self.status = max(self.status, status)

    def error(self, text: str) -> None:
        """Say that something wasn't read, though the call goes on."""
        self.worsen(Status.BAD_INPUT)
        self._add(Message(Kind.ERROR, text))

    def fail(self, text: str) -> None:
        """Say that a count, a level or a fit isn't as it must be."""
        self.worsen(Status.FAILED)
        self._add(Message(Kind.FAILURE, text))

    def warn(self, text: str) -> None:
        """Say that something was read and judged rightly, but looks unintended."""
        self._add_once(Message(Kind.WARNING, text))

    def note(self, text: str) -> None:
        self._add_once(Message(Kind.NOTE, text))

    def say(self, text: str) -> None:
        """Add a line to the call's summary."""
        self._add(Message(Kind.SUMMARY, text))

    def _add_once(self, message: Message) -> None:
        if self._given.setdefault(message, message) is message:  # one step, as threads may race
            self._add(message)

    def _add(self, message: Message) -> None:
        self.said.append(message)
        if self._on_message:
            self._on_message(message)


class SharedMessages:
    """Messages that many places share, each told once with a count."""

    def __init__(self) -> None:
        self.counts = Counter[str]()
        self._places = defaultdict[str, list[str]](list)

    def add(self, place: str, text: str) -> bool:
        """Count a message, and return whether its text is new."""
        self.counts[text] += 1
        if self.counts[text] <= _PLACES_NAMED:
            self._places[text].append(place)
        return self.counts[text] == 1

    def others(self, text: str) -> str:
        """Return a text's later places, such as "2 more: a.csv:3, a.csv:7", or nothing."""
        count, named = self.counts[text] - 1, self._places[text][1:]
        if count > len(named):
            named = [*named, "…"]
        return f"{count:,} more: {', '.join(named)}" if count else ""

    def first(self, text: str) -> str:
        return self._places[text][0]

    def messages(self) -> Iterator[str]:
        for text in self.counts:
            others = self.others(text)
            yield f"{self.first(text)}: {text}{f' (and {others})' if others else ''}"
