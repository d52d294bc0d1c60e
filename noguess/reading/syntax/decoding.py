"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator

import chardet

from ... import limits
from ..model import Unreadable

HEAD = limits.MB
"""The start of a file, by which its encoding and its layout are told."""
ZIP = b"PK\x03\x04"
_BLOCK = 1 << 16
_PROMISED = (
    *("ascii", "utf-8", "utf-8-sig", "cp1252"),
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
)
_NOT_TEXT = {
    ZIP: "this is a workbook or a zip file; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "this is an old or a locked workbook; save it as .xlsx or CSV",
    b"\xfd7zXZ": "this is compressed with xz; unpack it, or pipe it in through xzcat",
    b"\x28\xb5\x2f\xfd": "this is compressed with zstd; unpack it, or pipe it in through zstdcat",
}
_DECLARED = re.compile(rb"""<\?xml [^>]{0,200}encoding=["'](?!utf)([\w.-]+)""", re.I)
"""Editors that save XML as another UTF leave its declaration as it was, so those don't count."""
_MISFIT = "\udfff"
"""Stands for a byte that doesn't fit the encoding, until its line is known. No text has it."""
codecs.register_error("noguess-misfit", lambda error: (_MISFIT, error.end))


def text_blocks(stream: io.BufferedReader, encoding: str | None = None) -> Iterator[str]:
    """Yield whole lines, the head first. A line over the limit for a record comes in pieces."""
    head = stream.peek(HEAD)
    if advice := next((_NOT_TEXT[magic] for magic in _NOT_TEXT if head.startswith(magic)), None):
        raise Unreadable(advice)
    encoding = encoding or _encoding_of(head)
    try:
        text = io.TextIOWrapper(stream, encoding, "noguess-misfit")
        block, blank, line = text.read(HEAD).removeprefix("\ufeff"), 0, 1
        while block:
            block += text.readline(limits.RECORD_LENGTH + 1)
            if (misfit := block.find(_MISFIT)) >= 0:
                raise Unreadable(
                    f"a byte on this line isn't {encoding}, so the rest is unread; "
                    "--encoding names the file's encoding",
                    line + block.count("\n", 0, misfit),
                )
            yield block
            line += block.count("\n")
            blank = blank + len(block) if block.isspace() else 0
            if blank > limits.BLANK_STRETCH:
                raise too_large(limits.BLANK_STRETCH, "blank lines; the rest is unread")
            block = text.read(_BLOCK)
    except (LookupError, UnicodeError) as error:
        raise Unreadable(f"{error}; --encoding names the file's encoding") from None


def _encoding_of(head: bytes) -> str:
    if declared := _DECLARED.match(head):
        return declared[1].decode()
    encoding = chardet.detect(head, max_bytes=HEAD, include_encodings=_PROMISED)["encoding"]
    if encoding is None:
        raise Unreadable("this is not a text file; if it is, --encoding names its encoding")
    return "utf-8" if encoding == "ascii" else encoding  # other letters may come after the head


def joined(blocks: Iterable[str], limit: int, what: str) -> str:
    kept, size = [], 0
    for block in blocks:
        kept.append(block)
        if (size := size + len(block)) > limit:
            raise too_large(limit, what)
    return "".join(kept)


def too_large(limit: int, what: str) -> Unreadable:
    return Unreadable(f"over {limit // limits.MB:,} MB, the limit for {what}")
