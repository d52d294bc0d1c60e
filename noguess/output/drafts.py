"""Files that take their place only once they are complete."""

import os
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

_lock = threading.Lock()
_open_drafts: set["Draft"] = set()


class Draft:
    """A hidden file beside its target."""

    def __init__(self, target: Path) -> None:
        self.target = target.resolve()
        self.path = self.target.with_name(f".{self.target.name[:100]}.{os.urandom(4).hex()}.tmp")
        with _lock:
            self.file = self.path.open("xb")
            _open_drafts.add(self)

    def discard(self) -> None:
        """Does nothing to a draft that was published."""
        with suppress(OSError):
            self.file.close()
        self.path.unlink(missing_ok=True)
        _open_drafts.discard(self)


def publish(drafts: Iterable[Draft]) -> None:
    """All drafts are on disk before the first takes its place, and Ctrl-C waits for the last."""
    drafts = list(drafts)
    for draft in drafts:
        draft.file.flush()
        os.fsync(draft.file.fileno())
        draft.file.close()
        if draft.target.exists():
            shutil.copymode(draft.target, draft.path)
    with _lock:
        for draft in drafts:
            draft.path.replace(draft.target)


def discard_all() -> None:
    """For a process about to end: the lock is kept, so nothing is published after this."""
    if _lock.acquire(timeout=2):
        for draft in list(_open_drafts):
            with suppress(OSError):
                if os.name == "nt":  # an open file can't be removed there
                    draft.file.raw.close()
                draft.path.unlink(missing_ok=True)
