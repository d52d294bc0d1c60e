"""The words that a page explains where it first shows them."""

import re
from collections.abc import Iterator

TECHNIQUES = {
    "touch": "A written number can't also go in a square that shares an edge with it.",
    "mat-taken": "A written number can't also go elsewhere in its mat.",
    "last-number": "A square that has only one possible number left takes it.",
    "mat-place": "If only one square of a mat can hold a number, it goes there.",
    "line-full": "A row or column that has its share of a number can take no more of it.",
    "line-needs": "If a row or column has just enough places left for a number, it goes in each.",
    "mat-supply": "A mat that lies along a row or column gives it one of each number.",
    "run-spacing": "Equal numbers can't touch, so a stretch of squares holds only so many.",
    "line-fill": "List every way to fill one row or column. The game doesn't teach this.",
    "what-if": "Try a number, and follow it to a contradiction. The game doesn't teach this.",
}
TERMS = TECHNIQUES | {
    "tier": "How hard a technique is: 1 looks at one mat, 2 counts along a line, 3 is run-spacing.",
    "stall": "The techniques can write no more numbers, though the board isn't full.",
    "round": "One look over a board, in which a player writes all that the easiest tier finds.",
    "run": "One player's way through the levels in order, until a loss.",
    "clearing line": "A sequence of moves that empties a Pairs board.",
    "starves": "Most of the player's games need a hint when it has none.",
    "hoards": "The player holds at least five more hints than it uses.",
    "rank correlation": "How alike two orderings are: 1 is the same order, and 0 is unrelated.",
}


def terms_in(text: str) -> Iterator[str]:
    for term in TERMS:
        if term != "touch" and re.search(rf"(?<![\w-]){term}(s|ed)?(?![\w-])", text):
            yield term
