"""The records: the failing ones of each game, those that couldn't be read, and a table of all."""

from collections import Counter
from collections.abc import Collection

from markupsafe import Markup

from ...analysis import Analysis
from ..rendering import TABLE_BYTES, Allowance, parts, rendered

MOST_FAILURES = 50


def section(analysis: Analysis, drawn: Collection[str]) -> Markup:
    failing = [row for row in analysis.listed if row.faults]
    invalid = [row for row in failing if row.result == "invalid"]
    rows = (
        parts().record_row(row, analysis.games, row.summary.address in drawn)
        for row in analysis.listed
    )
    by_game = {
        game: [row for row in failing if row.summary.game.lower() == game][:MOST_FAILURES]
        for game in analysis.games
    }
    unread = Counter(record.game for record in analysis.invalid)
    return rendered(
        "records.html",
        analysis=analysis,
        rows=Allowance(TABLE_BYTES).fitting(rows),
        undrawn=analysis.records - len(analysis.invalid) - len(drawn),
        failing=by_game,
        unread=unread,
        invalid=invalid[:MOST_FAILURES],
    )
