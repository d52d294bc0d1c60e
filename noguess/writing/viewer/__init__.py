"""The viewer, which draws any record from its account, in the report or on a page alone."""

import gzip
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

import msgspec
from msgspec.structs import replace

from ...errors import UserError
from ...version import __version__
from ..account import Account, address_of, invalid_account
from ..results import Invalid, RecordResult
from ..rows import Row
from ..sink import Sink
from ..terms import TERMS

MOST_ON_A_PAGE = 50


def is_page(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() in (".html", ".htm")


def asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def viewer_style() -> str:
    return asset("theme.css") + asset("viewer.css")


def viewer_script() -> str:
    terms = msgspec.json.encode(TERMS).decode()
    return f'"use strict";\nconst TERMS = {terms};\n{asset("drawing.js")}{asset("viewer.js")}'


def packed(accounts: Sequence[Account]) -> str:
    """Return an element that holds accounts. Of two with one address, the page's later counts."""
    data = gzip.compress(msgspec.json.encode(accounts), compresslevel=6, mtime=0)
    return f'<script type="text/plain" class="accounts">{b64encode(data).decode()}</script>\n'


class PageWriter:
    """Writes the viewer alone, for the few records of an `explain`."""

    def __init__(self, sink: Sink) -> None:
        self._sink, self._rows = sink, list[Row]()

    def add(self, rows: list[Row]) -> None:
        self._rows += rows
        if len(self._rows) > MOST_ON_A_PAGE:
            raise UserError(
                f"a page of its own holds at most {MOST_ON_A_PAGE} records; choose one with --id, "
                "or use noguess report"
            )

    def finish(self) -> None:
        accounts, copies = [], Counter[str]()
        for row in self._rows:
            assert isinstance(row.result, RecordResult)
            copies[name := str(row.result.id)] += 1
            accounts.append(replace(_account_of(row), address=address_of(name, copies[name])))
        links = (f'<a href="#{escape(one.address)}">{escape(one.name)}</a>' for one in accounts)
        page = Template(asset("alone.html")).substitute(
            version=__version__,
            title=escape(accounts[0].name),
            links=f'<nav aria-label="Records">{" ".join(links)}</nav>' if accounts[1:] else "",
            first=escape(accounts[0].address),
            accounts=packed(accounts),
            style=viewer_style(),
            script=viewer_script(),
        )
        self._sink.write(page)


def _account_of(row: Row) -> Account:
    if row.account:
        return row.account()
    assert isinstance(row.result, Invalid)
    return invalid_account(row.result)
