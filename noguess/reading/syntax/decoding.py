"""From bytes to text."""

import codecs
import io
from collections.abc import Iterable, Iterator
from contextlib import suppress
from xml.parsers import expat

from ... import limits
from ..model import Unreadable

HEAD = limits.MB
"""The start of a file, by which its encoding and its layout are told."""
ZIP = b"PK\x03\x04"
_BLOCK = 1 << 16
_PROMISED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = {
    ZIP: "this is a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "this is an old or a locked workbook; save it as .xlsx or CSV",
    b"\xfd7zXZ": "this is compressed with xz; unpack it, or pipe it in through xzcat",
    b"\x28\xb5\x2f\xfd": "this is compressed with zstd; unpack it, or pipe it in through zstdcat",
}


def text_blocks(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """Whole lines, the head first. Only a line over the limit for a record comes in pieces."""
    head = stream.peek(HEAD)
    if advice := next((_NOT_TEXT[magic] for magic in _NOT_TEXT if head.startswith(magic)), None):
        raise Unreadable(advice)
    try:
        text = io.TextIOWrapper(stream, encoding or _declared(head) or _detected(head), "replace")
        block, blank = text.read(HEAD).removeprefix("\ufeff"), 0
        if "\0" in block.partition("\n")[0]:
            raise Unreadable("this is not a text file; if it is, --encoding names its encoding")
        while block:
            yield block + text.readline(limits.RECORD_LENGTH + 1)
            blank = blank + len(block) if block.isspace() else 0
            if blank > limits.BLANK_STRETCH:
                raise too_large(limits.BLANK_STRETCH, "blank lines; the rest is unread")
            block = text.read(_BLOCK)
    except (LookupError, UnicodeError) as error:
        raise Unreadable(f"{error}; --encoding names the file's encoding") from None


def _detected(head: bytes) -> str:
    # charset-normalizer takes some UTF-8 that is all digits and signs for another encoding.
    with suppress(UnicodeError):
        if "\0" not in codecs.getincrementaldecoder("utf_8")().decode(head, len(head) < HEAD):
            return "utf_8"
    while len(head) > HEAD // 2 and not head[-4:].isascii():
        head = head[:-4]  # so as not to end inside a character
    from charset_normalizer import from_bytes

    if (found := from_bytes(head, cp_isolation=_PROMISED, threshold=1).best()) is None:
        raise UnicodeError("this is not text in UTF-8, UTF-16, UTF-32 or Windows-1252")
    return found.encoding


def _declared(head: bytes) -> str | None:
    """By an XML declaration. Editors that save as another UTF leave it as it was."""
    names: list[str] = []
    parser = expat.ParserCreate("latin1")
    parser.XmlDeclHandler = lambda _version, name, _standalone: names.append(name or "utf")
    with suppress(expat.ExpatError, ValueError):
        parser.Parse(head[:200] if head.startswith(b"<?") else b"")
    return next((name for name in names if not name.lower().startswith("utf")), None)


def joined(blocks: Iterable[str], limit: int, what: str) -> str:
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        if (size := size + len(block)) > limit:
            raise too_large(limit, what)
    return "".join(kept)


def too_large(limit: int, what: str) -> Unreadable:
    return Unreadable(f"over {limit // limits.MB:,} MB, the limit for {what}")
