"""Files compressed with gzip or bzip2, told by their first bytes."""

import bz2
import gzip
import io
import re
from typing import Any, cast

from .decoding import HEAD

_GZIP = b"\x1f\x8b"
_BZIP2 = re.compile(b"BZh[1-9](1AY&SY|\x17rE8P)")


def unpacked_stream(stream: Any) -> io.BufferedReader:
    """Its `peek` gives the whole head, however a pipe hands the bytes over."""
    packed = io.BufferedReader(stream, HEAD)
    head: bytes = packed.peek(HEAD)
    if head.startswith(_GZIP):
        return io.BufferedReader(gzip.open(packed), HEAD)
    if _BZIP2.match(head):
        return io.BufferedReader(cast(Any, io.BufferedReader(_Bzip2(packed))), HEAD)
    return packed


class _Bzip2(io.RawIOBase):
    """`bz2.open` would drop whatever follows the compressed part without a word."""

    def __init__(self, packed: io.BufferedReader) -> None:
        self._packed, self._part = packed, bz2.BZ2Decompressor()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            data = b""
            if self._part.eof:
                if not (data := self._part.unused_data or self._packed.read1()):
                    return 0
                self._part = bz2.BZ2Decompressor()
            elif self._part.needs_input and not (data := self._packed.read1()):
                raise EOFError("it ends too soon")
            try:
                plain = self._part.decompress(data, len(buffer))
            except OSError:
                raise EOFError("a part of it isn't bzip2") from None
            if plain:
                buffer[: len(plain)] = plain
                return len(plain)
