"""summary.md: short enough for a pull request comment. Users' text is always in a code span.

It has no links, as those to the files beside it would be dead wherever it is pasted.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from ...text import plain, short, short_id
from ...version import __version__
from ...writing.figures import chance_text, change_text, mean_text, points_text
from ...writing.finding import Finding, advised_once
from ..analysis import SAMPLE_NOTICE, Analysis
from ..diff.changes import Answer

TITLE = "# noguess report"
ROWS = 12
_TONES = {"fails": "❌", "warns": "⚠️", "good": "✅", "note": "🔹"}


def summary_text(analysis: Analysis) -> str:
    parts = [TITLE, *([f"**{SAMPLE_NOTICE}**"] if analysis.sample else [])]
    marked = (
        f"{_TONES['fails' if sentence.fails else 'good']} {sentence.text}"
        for sentence in analysis.headline.sentences
    )
    parts += [f"## {' '.join(marked)}", analysis.headline.meaning]
    parts += [f"Warning: {_code(short_id(warning, 300))}" for warning in analysis.warnings[:3]]
    findings = list(map(_finding, advised_once([*analysis.first, *analysis.others])))
    first, others = findings[: len(analysis.first)], findings[len(analysis.first) :]
    parts.append("\n".join(f"{place}. {text}" for place, text in enumerate(first, 1)))
    parts += _tables(analysis)
    if others:
        parts += ["## Also", "\n".join(f"- {text}" for text in others)]
    parts.append(" ".join(_closing(analysis)))
    return "\n\n".join(filter(None, parts)) + "\n"


def _closing(analysis: Analysis) -> Iterator[str]:
    if analysis.tatami:
        yield f"Estimated figures come from {analysis.time_model} of a player's time."
    if analysis.pairs:
        yield "Simulated figures come from simulated players."
    yield "Intervals are 95%, and about these very records unless they compare two sets."
    if stand_in := analysis.commands.stand_in:
        yield f"In a command, {stand_in} stands for a file of these records."
    yield "The evidence is in the report's index.html."
    yield f"Made by noguess {__version__} with seed {analysis.setup.seed}."


def _finding(finding: Finding) -> str:
    names = ", ".join(_code(short_id(record_id)) for record_id in finding.named)
    said = f"{finding.lead}{': ' * bool(names)}{names} {finding.more}".rstrip()
    advice = (
        f" {text} {_code(plain(command))}" if command else f" {text}"
        for text, command in finding.advice
    )
    return f"{_TONES[finding.tone]} {said}. *({finding.kind})*{''.join(advice)}"


def _tables(analysis: Analysis) -> Iterator[str]:
    changed = [
        (
            change.game,
            change.place,
            change.answer,
            f"{change.failures_old} to {change.failures_new}",
            change_text(change.difficulty_change),
            points_text(change.chance_change),
        )
        for change in sorted(analysis.changes, key=lambda result: result.scope != "all")
        if change.scope == "all" or change.answer is Answer.CHANGED
    ]
    yield from _table(
        "What changed", ("game", "level", "answer", "failures", "difficulty", "chance"), changed
    )
    failing = [
        (_cell(short_id(board.id)), board.level, board.verdict, short(board.reason, 200))
        for board in (analysis.tatami.failing if analysis.tatami else ())
    ]
    yield from _table("Failing boards", ("id", "level", "verdict", "why"), failing)
    deals = [
        (_cell(short_id(deal.id)), deal.level, _cell(short(deal.reason, 200)))
        for deal in (analysis.pairs.failing if analysis.pairs else ())
    ]
    yield from _table("Failing deals", ("id", "level", "why"), deals)
    causes = [
        (_cell(short_id(invalid.result.id)), _cell(short_id(invalid.result.reason, 240)))
        for invalid in analysis.invalid
    ]
    yield from _table("Invalid records", ("id", "cause"), causes)
    players = [
        (
            _cell(name),
            chance_text(player.win_rate),
            mean_text(player.adds_used),
            mean_text(player.hints_used),
            mean_text(player.score, ",.0f"),
        )
        for name, player in (analysis.pairs.averages.items() if analysis.pairs else ())
    ]
    yield from _table(
        "Simulated Pairs players, over all levels",
        ("player", "wins", "adds", "hints", "score"),
        players,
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
