"""The assumptions and the settings."""

from markupsafe import Markup

from ....configuration.text import pairs_text, tatami_text
from ....reading.model import GameName
from ...analysis import Analysis
from ..rendering import TABLE_BYTES, Allowance, rendered


def section(analysis: Analysis) -> Markup:
    texts = {GameName.TATAMI: tatami_text, GameName.PAIRS: pairs_text}
    text = "\n".join(texts[game](analysis.setup.config) for game in analysis.games)
    lines = text.splitlines(keepends=True)
    return rendered(
        "method.html",
        setup=analysis.setup,
        games=analysis.games,
        assumptions=analysis.assumptions,
        config=Allowance(TABLE_BYTES // 8).fitting(map(Markup.escape, lines)),
    )
