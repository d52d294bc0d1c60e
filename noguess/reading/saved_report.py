"""The part of a report's results.json that a comparison needs."""

import re
from pathlib import Path

import msgspec

from ..errors import UserError
from .model import GameName, Unreadable
from .sources import STDIN, Source

_OPENING = re.compile(rb'\W*"report"\s*:\s*"noguess"')
KNOWN_VERSION = 1


class SavedBoard(msgspec.Struct):
    level: int | None
    ok: bool
    difficulty: int | None
    finish_chance: float | None
    player: str


class SavedPlayer(msgspec.Struct):
    win_rate: float


class SavedPlayers(msgspec.Struct):
    regular: SavedPlayer


class SavedDeal(msgspec.Struct):
    level: int | None
    min_adds: int | None
    difficulty: float
    players: SavedPlayers


class SavedInvalid(msgspec.Struct):
    level: int | None
    game: GameName | None = None
    """The game that it seems to be of, which a file doesn't keep."""


class _Version(msgspec.Struct):
    format_version: int


class SavedGate(msgspec.Struct):
    max_tier: int = 3
    allow: str | None = None


class SavedReport(msgspec.Struct):
    tatami: list[SavedBoard]
    pairs: list[SavedDeal]
    invalid: list[SavedInvalid]
    gate: SavedGate = msgspec.field(default_factory=SavedGate)


def saved_report(path: str) -> SavedReport | None:
    """From a results.json, or a report's folder. None for anything else."""
    file = Path(path) / "results.json" if Path(path).is_dir() else Path(path)
    if path == STDIN or not file.is_file():
        return None
    try:
        with Source(str(file)).opened() as stream:
            if not _OPENING.match(stream.peek(64)):
                return None
            text = stream.read().removeprefix(b"\xef\xbb\xbf")
        if (version := msgspec.json.decode(text, type=_Version).format_version) != KNOWN_VERSION:
            raise Unreadable(f"format_version is {version}, but only {KNOWN_VERSION} is known")
        return msgspec.json.decode(text, type=SavedReport)
    except (Unreadable, msgspec.DecodeError) as error:
        raise UserError(f"{file}: {error}") from None
