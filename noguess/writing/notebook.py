"""Results as a notebook shows them."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from .rows import Layout, Row
from .table import SHORT, cell_lines, story


def html_table(rows: Sequence[Row], layout: Layout[Any], remarks: Iterable[str]) -> str:
    """Return the command's table as HTML. Of many rows, the failing ones are shown first."""
    shown = rows if len(rows) <= SHORT else sorted(rows, key=lambda row: not row.status)[:SHORT]
    if layout.columns:
        head = _line("th", [column.title for column in layout.columns])
        body = [_line("td", line) for row in shown for line in cell_lines(row, layout.columns)]
    else:
        head, body = "", [f"<tr><td>{_text(story(row))}</td></tr>" for row in shown]
    footnote = layout.footnote() if callable(layout.footnote) else layout.footnote
    lines = [f"{SHORT} of {len(rows):,} are shown."] if len(rows) > SHORT else []
    lines += [*footnote.splitlines(), *remarks]
    under = _text("\n".join(dict.fromkeys(lines)))
    return f"<table><thead>{head}</thead><tbody>{''.join(body)}</tbody></table>{under}"


def _line(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _text(text: str) -> str:
    return f'<pre style="text-align:left;white-space:pre-wrap">{escape(text)}</pre>'
