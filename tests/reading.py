"""Boards and deals in each layout, and reading a text as if it were a file."""

import io
import json
from contextlib import nullcontext
from dataclasses import dataclass

from samples import record

from noguess.reading.model import Reading
from noguess.reading.reader import Reader
from noguess.reading.sources import Source
from noguess.reading.syntax.compression import unpacked_stream
from tatami_logic import Board

BOARD = Board(["AAABCD", "EEEBCD", "FFFBCD"], ["1...2.", "......", ".3...1"])


@dataclass(frozen=True)
class InMemory(Source):
    data: bytes = b""

    def opened(self):
        return nullcontext(unpacked_stream(io.BufferedReader(io.BytesIO(self.data))))


def records(content, warnings=None, **options):
    data = content.encode() if isinstance(content, str) else content
    warn = ([] if warnings is None else warnings).append
    reader = Reader(Reading(**options), warn, [].append)
    found = [record for batch in reader.read(InMemory("file", data=data)) for record in batch]
    reader.sum_up()
    return found


def read(content, warnings=None, **options):
    """Each record's board or position, or else its problem."""
    return [record.puzzle or record.problem for record in records(content, warnings, **options)]


def numbered(board):
    return [
        [board.room.mats.index(board.room.mat_of[square]) + 1 for square in row.squares]
        for row in board.room.lines[: board.room.height]
    ]


def nested(rows, blank):
    return [[blank if mark == "." else int(mark) for mark in row] for row in rows]


def lines(rows, between=" ", blank="."):
    return "".join(
        between.join(blank if cell == "." else str(cell) for cell in row) + "\n" for row in rows
    )


def marked(board, before, after):
    return "".join(f"{before}{line}{after}\n" for line in str(board).split("\n"))


def as_json(mats, givens, **more):
    return json.dumps({"mats": mats, "givens": givens, **more}) + "\n"


BOARD_FORMS = {
    "nested": lambda b: as_json(numbered(b), nested(b.givens, None)),
    "flat": lambda b: as_json(
        [x for row in numbered(b) for x in row],
        [x for row in nested(b.givens, 0) for x in row],
        width=b.room.width,
    ),
    "strings": lambda b: as_json("/".join(b.mats), "".join(b.givens)),
    "squares": lambda b: as_json(b.room.mats, nested(b.givens, "")),
    "square objects": lambda b: as_json(
        [[{"x": c - 1, "y": r - 1} for r, c in mat] for mat in b.room.mats], b.givens
    ),
    "indented": lambda b: json.dumps([record(b)], indent=2) + "\n",
    "wrapped": lambda b: json.dumps({"meta": {"v": 1}, "boards": [record(b)]}) + "\n",
    "sized": lambda b: (
        f"{b.room.height} {b.room.width}\n{lines(b.givens, blank='-')}{lines(numbered(b))}\n"
    ),
    "titled": lambda b: f"My best puzzle\n\n{lines(b.givens, blank='_')}\n{lines(b.mats)}\n",
    "mats first": lambda b: f"# a comment\n{lines(b.mats, '')}\n{lines(b.givens, '', '0')}\n",
    "labelled": lambda b: f"Mats:\n{lines(b.mats, '')}Givens:\n{lines(b.givens, '')}",
    "letters": lambda b: (
        f"{lines(b.givens).translate(str.maketrans('123456', 'ABCDEF'))}\n{lines(numbered(b))}\n"
    ),
    "drawn": lambda b: f"id: drawn\n{b}\n\n",
    "boxes": lambda b: str(b).translate(str.maketrans("+-|", "┼─│")) + "\n\n",
    "table": lambda b: f"ID;MATS;Givens\na;{'/'.join(b.mats)};{'/'.join(b.givens)}\n",
    "sheet": lambda b: f"Level 5\n{lines(b.givens, ',', '')}\n{lines(b.mats, ',')}",
    "tabs": lambda b: f"Board one\n{lines(numbered(b), chr(9))}\n{lines(b.givens, chr(9), '')}",
    "packed": lambda b: f"Board 1: {'/'.join(b.givens)} {'/'.join(b.mats)}\n",
    "no header": lambda b: f"a,{'/'.join(b.mats)},{'/'.join(b.givens)}\n",
    "keywords": lambda b: (
        f"begin\npuzzle patchwork\nauthor A. Maker\nrows {b.room.height}\ncols {b.room.width}\n"
        f"depth {b.room.mat_length}\nproblem\n{lines(b.givens, blank='-')}"
        f"areas\n{lines(numbered(b))}moves\naa,1;ba,2;\ncb,3;\nend\n"
    ),
    "bracketed": lambda b: (
        f"[setup]\npuzzle = patchwork\n\n[areas]\n{lines(b.mats)}\n"
        f"[problem]\n{lines(b.givens)}[end]\n"
    ),
    "areas": lambda b: (
        json.dumps({"file": "a", "data": {"problem": nested(b.givens, "-"), "areas": numbered(b)}})
        + "\n"
    ),
    "corners": lambda b: as_json(
        [
            {
                "row": r - 1,
                "col": c - 1,
                "horizontal": r == end[0],
                "length": len(rest) + 2,
            }
            for (r, c), *rest, end in b.room.mats
        ],
        b.givens,
    ),
    "xml": lambda b: (
        "<level>\n<help>1. Fill each mat with 1, 2 and 3.\n2. No equal numbers touch.</help>\n"
        f"<![CDATA[\n{marked(b, '', '`')}]]>\n</level>\n"
    ),
    "attributes": lambda b: f'<board mats="{"/".join(b.mats)}" clues="{"/".join(b.givens)}"/>\n',
    "source code": lambda b: f"boards.add(\n{marked(b, '    ' + chr(34), chr(34) + ' +')});\n",
}
DEAL_FORMS = {
    "nested": lambda p: json.dumps({"rows": nested(p.rows, 0)}),
    "string": lambda p: json.dumps({"rows": "".join(p.rows)}),
    "grid": lambda p: lines(p.rows, "", "x"),
    "spaced": lambda p: f"Level 3\n\n{lines(p.rows, ' ', '0')}",
    "line": lambda p: "".join(p.rows),
    "table": lambda p: f"Id\tRows\na\t{'/'.join(p.rows)}",
    "objects": lambda p: json.dumps(
        {"cells": [{"value": cell or 7, "removed": not cell} for cell in p.cells], "moves": []}
    ),
    "sheet": lambda p: lines(p.rows, ";", ""),
}
