"""results.json and the two CSV files: every record, written a chunk at a time."""

from collections.abc import Iterable, Iterator
from itertools import chain

import msgspec

from .. import __version__
from ..batches import chunks
from ..commands import pairs_score, tatami_grade
from ..commands.tatami_check import Gate, check_row
from ..commands.tatami_levels import level_data
from ..commands.tatami_make import repair_data
from ..config_text import config_text
from ..job import invalid_row
from ..output.formats import csv_text
from ..output.rows import Data
from ..reading.model import Game
from .analysis import Analysis
from .findings import findings

FORMAT_VERSION = 1
OPENING = b'{"report":"noguess",'
TATAMI_KEYS = (
    "id",
    "level",
    "ok",
    "verdict",
    "tier",
    "needs",
    "needs_assumed",
    *tatami_grade.CSV_KEYS,
    "reason",
)
_ROWS_AT_ONCE = 2048


def board_results(analysis: Analysis) -> Iterator[Data]:
    """What `check` and `grade` give, together, with the board itself."""
    config = analysis.job.config
    gate = Gate(config.schedule)
    for board in analysis.tatami.boards if analysis.tatami else ():
        record = board.record
        data = check_row(gate, record, board.check).data
        data |= tatami_grade.grade_data(board.grade, record.level, config, analysis.player)
        data |= {"mats": record.board.mats, "givens": record.board.givens}
        yield data | ({"repair": repair_data(board.repair)} if board.repair else {})


def deal_results(analysis: Analysis) -> Iterator[Data]:
    for deal in analysis.pairs.deals if analysis.pairs else ():
        yield deal.data | {
            "rows": deal.record.position.rows,
            "adds_left": deal.record.position.adds_left,
        }


def results_json(analysis: Analysis) -> Iterator[bytes]:
    """A line for each result, so that two reports can be compared with diff."""
    job, tatami, pairs = analysis.job, analysis.tatami, analysis.pairs
    head = {
        "format_version": FORMAT_VERSION,
        "version": __version__,
        "seed": str(job.seed) if abs(job.seed) >> 63 else job.seed,
    }
    head |= {"sample": analysis.sample}
    lists: dict[str, Iterable[object]] = {
        "findings": (finding._asdict() for finding in findings(analysis)),
        "assumptions": analysis.assumptions,
        "config": config_text(job.config).splitlines(),
        "tatami_levels": (
            level_data(level, analysis.player) for level in (tatami.levels if tatami else ())
        ),
        "pairs_levels": pairs.levels if pairs else (),
        "pairs_tips": pairs.tips if pairs else (),
        "pairs_early_adds": pairs.early_adds if pairs else (),
        "tatami": board_results(analysis),
        "pairs": deal_results(analysis),
        "invalid": (invalid_row(record).data for record in analysis.invalid),
    }
    yield OPENING + msgspec.json.encode(head)[1:-1]
    for key, items in lists.items():
        yield f',\n"{key}":['.encode()
        for at, chunk in enumerate(chunks(items, _ROWS_AT_ONCE)):
            yield (b",\n" if at else b"\n") + b",\n".join(map(msgspec.json.encode, chunk))
        yield b"]"
    yield b"}\n"


def results_csv(analysis: Analysis, game: Game) -> Iterator[bytes]:
    """Invalid records come last. One of no known game goes with the boards, if there are any."""
    unknown = Game.PAIRS if analysis.pairs and not analysis.tatami else Game.TATAMI
    invalid = (
        invalid_row(each).data for each in analysis.invalid if (each.game or unknown) is game
    )
    results = board_results(analysis) if game is Game.TATAMI else deal_results(analysis)
    yield csv_header(game)
    for chunk in chunks(chain(results, invalid), _ROWS_AT_ONCE):
        yield csv_text(_keys(game), chunk, header=False).encode()


def csv_header(game: Game) -> bytes:
    return csv_text(_keys(game), ()).encode()


def _keys(game: Game) -> tuple[str, ...]:
    return TATAMI_KEYS if game is Game.TATAMI else pairs_score.KEYS
