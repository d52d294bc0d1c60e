"""summary.md: short enough for a pull request comment."""

import html
import re
from collections.abc import Iterable, Sequence

from .. import __version__
from ..commands.pairs_score import chance_cell, mean_cell
from ..output.terminal import plain
from .analysis import Analysis
from .findings import SAMPLE_NOTICE, findings, short

TITLE = "# noguess report"
ROWS = 12


def summary_text(analysis: Analysis) -> str:
    parts = [TITLE, *([f"**{SAMPLE_NOTICE}**"] if analysis.sample else [])]
    parts.append(
        "\n".join(f"- **{kind.capitalize()}:** {_text(text)}" for kind, text in findings(analysis))
    )
    if analysis.tatami and analysis.tatami.failing:
        failing = [
            (short(each.record.id), each.record.level, each.check.verdict, each.fault)
            for each in analysis.tatami.failing
        ]
        parts += _table("Failing boards", ("id", "level", "verdict", "why"), failing)
    if analysis.pairs:
        players = [
            (
                name,
                chance_cell(data, "win_rate"),
                mean_cell(data, "adds_used"),
                mean_cell(data, "hints_used"),
                mean_cell(data, "score", ",.0f"),
            )
            for name, data in analysis.pairs.overall["players"].items()
        ]
        parts += _table(
            "Simulated Pairs players", ("player", "wins", "adds", "hints", "score"), players
        )
    if analysis.invalid:
        causes = [(short(each.id), each.problem) for each in analysis.invalid]
        parts += _table("Invalid records", ("id", "cause"), causes)
    parts.append(
        "Estimated figures come from an assumed time model and simulated ones from simulated "
        "players; "
        f"intervals are 95%. Made by noguess {__version__} with seed {analysis.job.seed}."
    )
    return "\n\n".join(parts) + "\n"


def _table(title: str, header: tuple[str, ...], rows: Sequence[Sequence[object]]) -> list[str]:
    def line(cells: Iterable[object]) -> str:
        return (
            f"| {' | '.join('' if cell is None else _text(short(cell, 200)) for cell in cells)} |"
        )

    table = "\n".join([line(header), "|" + " --- |" * len(header), *map(line, rows[:ROWS])])
    more = [f"And {len(rows) - ROWS:,} more, in results.json."] if len(rows) > ROWS else []
    return [f"## {title}", table, *more]


def _text(text: object) -> str:
    """No markup, maths, link or mention."""
    escaped = re.sub(r"([\\`*_\[\]|$~!#])", r"\\\1", html.escape(plain(text), quote=False))
    return re.sub(r"@|:(?=//)|(?<=www)\.", lambda mark: f"&#{ord(mark[0])};", escaped)
