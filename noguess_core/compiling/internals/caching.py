"""Numba's cache, with a checksum. Numba would load damaged machine code, and crash."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache


class CheckedCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, *arguments: Any) -> Any:
        try:
            if self._noted_checksum.read_text("ascii") == self._checksum():
                # Numba's own would first import all of its library, which our code doesn't call.
                return self._load_overload(*arguments)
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

    @property
    def _noted_checksum(self) -> Path:
        return Path(self.cache_path, f"{self._impl.filename_base}.crc")

    def _files(self) -> list[Path]:
        return sorted(Path(self.cache_path).glob(f"{self._impl.filename_base}*.nb[ic]"))

    def _checksum(self) -> str:
        return " ".join(f"{zlib.crc32(path.read_bytes()):08x}" for path in self._files())
