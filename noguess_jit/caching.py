"""Numba's cache, with a checksum. Numba would load damaged machine code, and crash."""

import time
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache

from .linking import IS_TRIED_NUMBA

_LONGEST_WAIT = 30  # seconds; the other process may have been suspended


class CheckedCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        # Numba's own would first import all of its library, which our code doesn't call.
        load = self._load_overload if IS_TRIED_NUMBA else super().load_overload
        try:
            if self._noted_checksum.read_text("ascii") == self._checksum():
                return load(*arguments)
        except (OSError, ValueError):
            pass
        for path in self._files():
            with suppress(OSError):
                path.unlink()
        return None

    def save_overload(self, *arguments: Any) -> None:
        with suppress(Exception):  # a full disk, or damage that couldn't be removed
            super().save_overload(*arguments)
            self._noted_checksum.write_text(self._checksum(), "ascii")

    def in_turn(self, load_or_compile: Callable[[Any], Any], signature: Any) -> Any:
        """Wait for a process that is compiling this function, to load what it saves."""
        with ExitStack() as stack:
            with suppress(ImportError, OSError):  # with no lock, both compile it
                from fcntl import LOCK_EX, LOCK_NB, flock

                file = stack.enter_context(self._noted_checksum.with_suffix(".lock").open("a"))
                deadline = time.monotonic() + _LONGEST_WAIT
                while time.monotonic() < deadline:
                    with suppress(BlockingIOError):
                        flock(file, LOCK_EX | LOCK_NB)
                        break
                    time.sleep(0.02)
            return load_or_compile(signature)

    @property
    def _noted_checksum(self) -> Path:
        return Path(self.cache_path, f"{self._impl.filename_base}.crc")

    def _files(self) -> list[Path]:
        return sorted(Path(self.cache_path).glob(f"{self._impl.filename_base}*.nb[ic]"))

    def _checksum(self) -> str:
        return " ".join(f"{zlib.crc32(path.read_bytes()):08x}" for path in self._files())
