"""A board's squares, drawn as SVG."""

from math import ceil

UNIT = 36


def as_svg(cells: bytes | bytearray, columns: int) -> str:
    width, height = columns * UNIT + 2, ceil(len(cells) / columns) * UNIT + 2
    corners = [(index % columns * UNIT, index // columns * UNIT) for index in range(len(cells))]
    boxes = "".join(f"M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z" for x, y in corners)
    numbers = "".join(
        f'<text x="{x + UNIT // 2}" y="{y + UNIT // 2 + 7}">{number}</text>'
        for (x, y), number in zip(corners, cells, strict=True)
        if number
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width} {height}" width="{width}" '
        'role="img" aria-label="A Pairs board" font-family="sans-serif" font-size="20" '
        f'text-anchor="middle"><path d="{boxes}" style="fill:var(--paper,#fff);'
        f'stroke:var(--rule,#ccc)"/><g style="fill:var(--ink,#222)">{numbers}</g></svg>'
    )
