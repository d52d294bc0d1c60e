"""A room and its givens, drawn as text and as SVG."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from html import escape

from noguess_core.arguments import require

from .room import Room
from .terms import Square

Givens = Mapping[Square, int]
Shown = Mapping[Square, str] | None

STAR_LEGEND = "* marks a given"

UNIT = 40
"""The side of a square in an SVG drawing."""
_MARGIN = 16  # for the numbers of the rows and columns

_STYLE = {
    "paper": 'style="fill:var(--paper,#fff)"',
    "marked": 'style="fill:var(--marked,#ffd9a8)"',
    "lit": 'style="fill:var(--focus,#d8ebfa)"',
    "axes": 'font-size="11" style="fill:var(--muted,#59626c)"',
    "squares": 'style="fill:none;stroke:var(--rule,#d0d0d0)"',
    "walls": 'style="fill:none;stroke:var(--ink,#222);stroke-width:3;stroke-linecap:square"',
    "givens": 'style="fill:var(--ink,#222);font-weight:700"',
    "shown": 'style="fill:var(--pencil,#0b62a4)"',
}


def as_text(
    room: Room, givens: Givens, shown: Shown, marked: Collection[Square], stars: bool
) -> str:
    marked = set(require.items("marked", marked, "squares"))
    texts = {square: str(number) for square, number in givens.items()} | _texts(shown)
    if stars:
        texts |= {square: f"{n}*" for square, n in givens.items() if texts[square] == str(n)}
    width = max([1, *map(len, texts.values())]) + 2
    columns = range(1, room.width + 1)
    drawn = []
    for row in range(1, room.height + 2):
        walls = (_wall(room, (row - 1, column), (row, column)) for column in columns)
        drawn.append("+" + "".join(("-" if wall else " ") * width + "+" for wall in walls))
        if row <= room.height:
            line = "|"
            for column in columns:
                text = texts.get((row, column), "")
                line += (f"[{text or ' '}]" if (row, column) in marked else text).center(width)
                line += "|" if _wall(room, (row, column), (row, column + 1)) else " "
            drawn.append(line)
    return "\n".join(drawn)


def as_svg(
    room: Room, givens: Givens, shown: Shown, marked: Collection[Square], lit: Collection[Square]
) -> str:
    marked = require.items("marked", marked, "squares")
    width, height = room.width * UNIT, room.height * UNIT
    squares = [f"M0 {y}h{width}" for y in range(UNIT, height, UNIT)]
    squares += [f"M{x} 0v{height}" for x in range(UNIT, width, UNIT)]
    walls = "".join(_box(mat[0], mat[-1]) for mat in room.mats)
    others = {square: text for square, text in _texts(shown).items() if square not in givens}
    axes = [
        f'<text x="{x + UNIT // 2}" y="-6">{x // UNIT + 1}</text>' for x in range(0, width, UNIT)
    ]
    axes += [f'<text x="-9" y="{y + 24}">{y // UNIT + 1}</text>' for y in range(0, height, UNIT)]
    across, down = width + _MARGIN + 2, height + _MARGIN + 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{_MARGIN} -{_MARGIN} {across} {down}" '
        f'width="{across}" role="img" aria-label="A {room.height} by {room.width} Tatami board" '
        'font-family="sans-serif" font-size="22" text-anchor="middle">'
        f'<rect width="{width}" height="{height}" {_STYLE["paper"]}/>'
        f'<g class="axes" {_STYLE["axes"]}>{"".join(axes)}</g>'
        f'<path class="faint" d="{"".join(map(_box, lit, lit))}" {_STYLE["lit"]}/>'
        f'<path class="marked" d="{"".join(map(_box, marked, marked))}" {_STYLE["marked"]}/>'
        f'<path d="{"".join(squares)}" {_STYLE["squares"]}/><path d="{walls}" {_STYLE["walls"]}/>'
        f"<g {_STYLE['givens']}>{_labels(givens)}</g>"
        f'<g class="shown" {_STYLE["shown"]}>'
        f"{_labels(others)}</g></svg>"
    )


def _texts(shown: Shown) -> dict[Square, str]:
    with suppress(TypeError, ValueError):
        texts = dict(shown or {})
        if all(isinstance(text, str) for text in texts.values()):
            return texts
    raise require.refusal("shown", "a mapping from squares to texts", shown)


def _wall(room: Room, one: Square, other: Square) -> bool:
    return room.mat_of.get(one) != room.mat_of.get(other)


def _box(first: Square, last: Square) -> str:
    wide, tall = (last[1] - first[1] + 1) * UNIT, (last[0] - first[0] + 1) * UNIT
    return f"M{(first[1] - 1) * UNIT} {(first[0] - 1) * UNIT}h{wide}v{tall}h-{wide}z"


def _labels(texts: Mapping[Square, object]) -> str:
    return "".join(_label(square, str(text)) for square, text in texts.items())


def _label(square: Square, text: str) -> str:
    x, y = square[1] * UNIT - UNIT // 2, square[0] * UNIT - UNIT // 2
    if len(text) == 1:
        return f'<text x="{x}" y="{y + 8}">{escape(text)}</text>'
    size = min(14, 56 // max(len(text), 1))
    return f'<text x="{x}" y="{y + size // 3}" font-size="{size}">{escape(text)}</text>'
