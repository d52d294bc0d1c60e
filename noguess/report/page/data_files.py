"""results.json and the two CSV files: every record, written a chunk at a time."""

from collections.abc import Iterator, Sequence

import msgspec

from ... import __version__
from ...cli.batches import chunks
from ...config.text import config_text
from ...output.formats import csv_text
from ...output.keys import Result, csv_columns, keyed
from ...pairs.players import player_names
from ...pairs.score import ScoreResult
from ...reading.model import GameName
from ..analysis import Analysis
from ..board_set import BoardResult

FORMAT_VERSION = 1
OPENING = b'{"report":"noguess",'
_ROWS_AT_ONCE = 2048


def results_json(analysis: Analysis) -> Iterator[bytes]:
    """A line for each result, so that two reports can be compared with diff."""
    seed, tatami, pairs = analysis.setup.seed, analysis.tatami, analysis.pairs
    head = {
        "format_version": FORMAT_VERSION,
        "version": __version__,
        "seed": str(seed) if abs(seed) >> 63 else seed,
        "sample": analysis.sample,
    }
    lists: dict[str, Sequence[Result | str]] = {
        "findings": [
            analysis.headline.result(),
            *(finding.result() for finding in (*analysis.first, *analysis.others)),
        ],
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
    }
    yield OPENING + msgspec.json.encode(head)[1:-1]
    for key, items in lists.items():
        yield from _listed(key, items)
    gate = {
        "max_tier": analysis.gate.max_tier,
        "allow": analysis.gate.allow,
        "without": list(analysis.gate.without),
    }
    yield b',\n"gate":' + msgspec.json.encode(gate)
    yield from _listed("pairs_series", pairs.series.levels if pairs else ())
    yield b"}\n"


def _listed(key: str, items: Sequence[Result | str]) -> Iterator[bytes]:
    yield f',\n"{key}":['.encode()
    for index, chunk in enumerate(chunks(items, _ROWS_AT_ONCE)):
        values = (result if isinstance(result, str) else keyed(result) for result in chunk)
        yield (b",\n" if index else b"\n") + b",\n".join(map(msgspec.json.encode, values))
    yield b"]"


def results_csv(analysis: Analysis, game: GameName) -> Iterator[bytes]:
    """Invalid records come last."""
    tatami, pairs = analysis.tatami, analysis.pairs
    results: list[Result]
    if game is GameName.TATAMI:
        columns, results = csv_columns(BoardResult), list(tatami.boards if tatami else ())
    else:
        columns = csv_columns(ScoreResult, players=player_names(analysis.setup.config))
        columns += ["ok", "misses"]
        results = list(pairs.deals if pairs else ())
    results += [invalid.result for invalid in analysis.invalid if invalid.game is game]
    yield csv_text(columns, ()).encode("utf-8-sig")  # Excel needs the BOM
    for chunk in chunks(results, _ROWS_AT_ONCE):
        yield csv_text(columns, map(keyed, chunk), header=False).encode()
