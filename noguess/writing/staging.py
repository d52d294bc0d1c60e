"""Files that take their place only once they are complete."""

import os
import shutil
import threading
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path

_lock = threading.Lock()
_unpublished: set["StagedFile"] = set()


class StagedFile:
    """A hidden file beside its target."""

    def __init__(self, target: Path) -> None:
        self.target = target.resolve()
        self.path = self.target.with_name(f".{self.target.name[:100]}.{os.urandom(4).hex()}.tmp")
        with _lock:
            self.file = self.path.open("xb")
            _unpublished.add(self)

    def discard(self) -> None:
        """Does nothing to a file that was published."""
        with suppress(OSError):
            self.file.close()
        self.path.unlink(missing_ok=True)
        _unpublished.discard(self)


def publish(staged_files: Iterable[StagedFile]) -> None:
    """Put all the files in place, or none. The command's Ctrl-C waits for the last."""
    staged_files = list(staged_files)
    for staged in staged_files:
        staged.file.flush()
        os.fsync(staged.file.fileno())
        staged.file.close()
        if staged.target.exists():
            shutil.copymode(staged.target, staged.path)
    with _lock:
        if len(staged_files) == 1:
            staged_files[0].path.replace(staged_files[0].target)
        else:
            _replace_together(staged_files)


def _replace_together(staged_files: list[StagedFile]) -> None:
    """Move the earlier files aside first, as Windows refuses that for one that Excel has open."""
    earlier = {
        staged.target: staged.path.with_suffix(".old")
        for staged in staged_files
        if staged.target.exists()
    }
    with ExitStack() as undo:
        for target, aside in earlier.items():
            target.replace(aside)
            undo.callback(aside.replace, target)
        for staged in staged_files:
            staged.path.replace(staged.target)
            undo.callback(staged.target.unlink)
        undo.pop_all()
    for aside in earlier.values():
        aside.unlink()


def discard_all() -> None:
    """For a process about to end: the lock is kept, so nothing is published after this."""
    if _lock.acquire(timeout=2):
        for staged in list(_unpublished):
            with suppress(OSError):
                if os.name == "nt":  # an open file can't be removed there
                    staged.file.raw.close()
                staged.path.unlink(missing_ok=True)
