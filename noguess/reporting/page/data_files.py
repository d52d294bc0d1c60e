"""results.json and the two CSV files: every record, written a chunk at a time."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ...calls.workers import chunks
from ...configuration.text import config_text
from ...pairs.players import player_names
from ...pairs.scores import ScoreResult
from ...reading.model import GameName
from ...version import __version__
from ...writing.formats import csv_text
from ...writing.keys import Result, csv_columns, keyed
from ..analysis import Analysis
from ..board_set import BoardResult

FORMAT_VERSION = 1
OPENING = b'{"report":"noguess",'
_JSON, _ROWS_AT_ONCE = "results.json", 2048


def data_parts(analysis: Analysis) -> Iterator[tuple[str, bytes]]:
    """Each with its file's name. A record's keys are worked out once, for both of its files."""
    columns = {f"{game}": _csv_columns(analysis, game) for game in GameName}
    for game, keys in columns.items():
        yield f"{game}.csv", csv_text(keys, ()).encode("utf-8-sig")  # Excel needs the BOM
    yield _JSON, OPENING + msgspec.json.encode(_head(analysis))[1:-1]
    for key, items in _contents(analysis).items():
        yield _JSON, f',\n"{key}":'.encode()
        if isinstance(items, dict):
            yield _JSON, msgspec.json.encode(items)
            continue
        yield _JSON, b"["
        for index, chunk in enumerate(chunks(items, _ROWS_AT_ONCE)):
            values: list[Any] = [item if isinstance(item, str) else keyed(item) for item in chunk]
            lines = b",\n".join(map(msgspec.json.encode, values))  # so that line diffs are short
            yield _JSON, (b",\n" if index else b"\n") + lines
            if key in columns:
                yield f"{key}.csv", csv_text(columns[key], values, header=False).encode()
        yield _JSON, b"]"
    yield _JSON, b"}\n"
    for game, keys in columns.items():
        unread = (keyed(record.result) for record in analysis.invalid if record.game == game)
        yield f"{game}.csv", csv_text(keys, unread, header=False).encode()


def _head(analysis: Analysis) -> dict[str, object]:
    seed = analysis.setup.seed
    return {
        "format_version": FORMAT_VERSION,
        "version": __version__,
        "seed": str(seed) if abs(seed) >> 63 else seed,
        "sample": analysis.sample,
    }


def _contents(analysis: Analysis) -> dict[str, Sequence[Result | str] | dict[str, object]]:
    tatami, pairs, gate = analysis.tatami, analysis.pairs, analysis.setup.config.gate
    return {
        "findings": analysis.finding_results,
        "assumptions": analysis.assumptions,
        "config": config_text(analysis.setup.config).splitlines(),
        "tatami_levels": tatami.levels if tatami else (),
        "pairs_levels": pairs.levels if pairs else (),
        "pairs_tips": pairs.tips if pairs else (),
        "pairs_early_adds": pairs.early_adds if pairs else (),
        "tatami": tatami.boards if tatami else (),
        "pairs": pairs.deals if pairs else (),
        "invalid": [invalid.result for invalid in analysis.invalid],
        "pairs_farming": pairs.farming if pairs else (),
        "changes": analysis.changes,
        "gate": {"max_tier": gate.max_tier, "allow": gate.allow, "without": list(gate.without)},
        "pairs_series": pairs.series.levels if pairs else (),
    }


def _csv_columns(analysis: Analysis, game: GameName) -> list[str]:
    if game is GameName.TATAMI:
        return csv_columns(BoardResult)
    return [*csv_columns(ScoreResult, players=player_names(analysis.setup)), "misses"]
