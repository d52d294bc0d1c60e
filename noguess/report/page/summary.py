"""summary.md: short enough for a pull request comment. Users' text is always in a code span."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ... import __version__
from ...output.figures import chance_text, change_text, mean_text
from ...output.finding import Finding
from ...output.terminal import short, short_id
from ..analysis import SAMPLE_NOTICE, Analysis

TITLE = "# noguess report"
ROWS = 12
_TONES = {"fails": "❌", "warns": "⚠️", "good": "✅", "note": "🔹"}


def summary_text(analysis: Analysis) -> str:
    parts = [TITLE, *([f"**{SAMPLE_NOTICE}**"] if analysis.sample else [])]
    parts.append(
        f"## {_TONES['fails' if analysis.headline.fails else 'good']} {analysis.headline.text}"
    )
    parts.append(
        "\n".join(
            f"{index}. {_finding(finding)}" for index, finding in enumerate(analysis.first, 1)
        )
    )
    parts += _tables(analysis)
    if analysis.others:
        parts += ["## Also", "\n".join(f"- {_finding(finding)}" for finding in analysis.others)]
    parts.append(
        f"Estimated figures come from {analysis.time_model}, and simulated ones from simulated "
        "players. Intervals are 95%, and about these very records unless they compare two sets. "
        f"Made by noguess {__version__} with seed {analysis.setup.seed}."
    )
    return "\n\n".join(filter(None, parts)) + "\n"


def _finding(finding: Finding) -> str:
    names = (
        f": {', '.join(_code(short_id(record_id)) for record_id in finding.named)}"
        if finding.ids
        else ""
    )
    said = f"{finding.lead}{names}{finding.ending} {finding.action or ''}".rstrip()
    return f"{_TONES[finding.tone]} {said} ([{finding.kind}](index.html#{finding.evidence}))"


def _tables(analysis: Analysis) -> Iterator[str]:
    changed = [
        (
            change.game,
            change.place,
            f"{change.failures_old} to {change.failures_new}",
            change_text(change.difficulty_change),
            change_text(change.chance_change),
        )
        for change in sorted(analysis.changes, key=lambda result: result.scope != "all")
        if change.scope == "all" or not change.ok
    ]
    yield from _table(
        "What changed", ("game", "level", "failures", "difficulty", "chance"), changed
    )
    failing = [
        (_cell(short_id(board.id)), board.level, board.verdict, short(board.reason, 200))
        for board in (analysis.tatami.failing if analysis.tatami else ())
    ]
    yield from _table("Failing boards", ("id", "level", "verdict", "why"), failing)
    causes = [
        (_cell(short_id(invalid.result.id)), _cell(short_id(invalid.result.reason, 240)))
        for invalid in analysis.invalid
    ]
    yield from _table("Invalid records", ("id", "cause"), causes)
    players = [
        (
            name,
            chance_text(player.win_rate),
            mean_text(player.adds_used),
            mean_text(player.hints_used),
            mean_text(player.score, ",.0f"),
        )
        for name, player in (analysis.pairs.overall.players.items() if analysis.pairs else ())
    ]
    yield from _table(
        "Simulated Pairs players", ("player", "wins", "adds", "hints", "score"), players
    )


def _table(title: str, header: tuple[str, ...], rows: Sequence[Sequence[object]]) -> list[str]:
    def line(cells: Iterable[object]) -> str:
        return f"| {' | '.join('' if cell is None else str(cell) for cell in cells)} |"

    table = "\n".join([line(header), "|" + " --- |" * len(header), *map(line, rows[:ROWS])])
    more = [f"And {len(rows) - ROWS:,} more, in results.json."] if len(rows) > ROWS else []
    return [f"## {title}", table, *more] if rows else []


def _code(text: str) -> str:
    """Nothing in it is markup, a link or a mention."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    padding = " " * (len(fence) > 1 or not text.strip())
    return f"{fence}{padding}{text}{padding}{fence}"


def _cell(text: str) -> str:
    """A table is split at its bars before its code spans are read."""
    return _code(re.sub(r"(\\*)\|", r"\1\1\\|", text))
