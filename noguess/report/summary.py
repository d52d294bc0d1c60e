"""summary.md: short enough for a pull request comment."""

import html
import re
from collections.abc import Iterable, Sequence

from .. import __version__
from ..output.figures import chance_text, mean_text
from ..output.terminal import plain, short
from ..results.analysis import SAMPLE_NOTICE, Analysis

TITLE = "# noguess report"
ROWS = 12


def summary_text(analysis: Analysis) -> str:
    parts = [TITLE, *([f"**{SAMPLE_NOTICE}**"] if analysis.sample else [])]
    parts.append(
        "\n".join(
            f"- **{each.kind.capitalize()}:** {_text(each.text)}" for each in analysis.findings
        )
    )
    if analysis.tatami and analysis.tatami.failing:
        failing = [
            (short(each.id), each.level, each.verdict, each.reason)
            for each in analysis.tatami.failing
        ]
        parts += _table("Failing boards", ("id", "level", "verdict", "why"), failing)
    if analysis.pairs:
        players = [
            (
                name,
                chance_text(own.win_rate),
                mean_text(own.adds_used),
                mean_text(own.hints_used),
                mean_text(own.score, ",.0f"),
            )
            for name, own in analysis.pairs.overall.players.items()
        ]
        parts += _table(
            "Simulated Pairs players", ("player", "wins", "adds", "hints", "score"), players
        )
    if analysis.invalid:
        causes = [(short(each.result.id), each.result.reason) for each in analysis.invalid]
        parts += _table("Invalid records", ("id", "cause"), causes)
    parts.append(
        f"Estimated figures come from {analysis.time_model} and simulated ones from simulated "
        "players. Intervals are 95%, and about these very records, not about others like them. "
        f"Made by noguess {__version__} with seed {analysis.setup.seed}."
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
