"""The part of a report's results.json that a comparison needs."""

import re
from itertools import chain
from pathlib import Path

import msgspec

from .. import limits
from ..errors import UserError
from .model import GameName, Unreadable
from .sources import STDIN, Source
from .syntax.decoding import ZIP, text_blocks, too_large

_MARK = re.compile(r'(?<!\\)"report"\s*:\s*"noguess"')
KNOWN_VERSION = 1
REPORT_FILES = ("index.html", "summary.md", "results.json", "tatami.csv", "pairs.csv")


class SavedBoard(msgspec.Struct):
    level: int | None
    ok: bool
    difficulty: int | None
    finish_chance: float | None
    player: str
    mats: tuple[str, ...]
    givens: tuple[str, ...]


class SavedPlayer(msgspec.Struct):
    win_rate: float
    win_rate_interval: tuple[float, float]


class SavedPlayers(msgspec.Struct):
    regular: SavedPlayer


class SavedDeal(msgspec.Struct):
    level: int | None
    min_adds: int | None
    difficulty: float
    difficulty_interval: tuple[float, float]
    players: SavedPlayers
    rows: tuple[str, ...]
    ok: bool | None = None
    """None in a report that asked only for a clearing line."""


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
    config: list[str] = []
    """The lines of the config that it was made with."""


def saved_report(path: str, encoding: str | None = None) -> SavedReport | None:
    """From a results.json. None for anything else."""
    file = Path(path)
    if path == STDIN or not file.is_file():
        return None
    try:
        with Source(str(file)).opened() as stream:
            if stream.peek(len(ZIP)).startswith(ZIP):
                return None
            blocks = text_blocks(stream, encoding)
            head = next(blocks, "")
            if not (head.lstrip().startswith("{") and _MARK.search(head)):
                return None
            text = bytearray()  # which grows in place, and which msgspec reads without a copy
            for block in chain([head], blocks):
                text += block.encode()
                if len(text) > limits.SAVED_REPORT:
                    raise too_large(limits.SAVED_REPORT, "a report's results")
        if (version := msgspec.json.decode(text, type=_Version).format_version) != KNOWN_VERSION:
            raise Unreadable(f"format_version is {version}, but only {KNOWN_VERSION} is known")
        return msgspec.json.decode(text, type=SavedReport)
    except Unreadable as error:
        raise UserError(f"{file}: {error}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"{file}: these results are damaged or cut short ({error})") from None
