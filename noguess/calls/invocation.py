"""The user's own files and options, for a command that a message advises."""

import os
import re
import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..reading.sources import STDIN
from .arguments import flag

STAND_IN = "FILE"
"""For records that came from no file."""


@dataclass(frozen=True)
class Invocation:
    paths: Sequence[str] = ()
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Those that were given and that results depend on, each with its values."""

    @classmethod
    def of(cls, items: Sequence[object], options: Mapping[str, Sequence[str]]) -> "Invocation":
        """Return the invocation for a source's items, of which only some may be paths."""
        paths = [item for item in items if isinstance(item, str)]
        return cls(paths if 0 < len(paths) == len(items) else [*paths, STDIN], options)

    def command(
        self,
        words: str,
        *more: object,
        paths: Sequence[str] | None = None,
        takes: Collection[str] | None = None,
    ) -> str:
        """Return a command to paste into a shell, with the options among `takes`, or with all.

        An option in `more` takes the place of the one that was given.
        """
        files = map(_as_argument, self.paths if paths is None else paths)
        given = [
            word
            for name, values in self.options.items()
            if (takes is None or name in takes) and flag(name) not in more
            for value in values
            for word in (flag(name), value)
        ]
        return " ".join(map(_quoted, ["noguess", *words.split(), *files, *given, *more]))

    def new_file(self, name: str) -> str:
        """Return a name for --out that isn't among the inputs."""
        taken = {Path(path).name for path in (*self.paths, *self.options.get("config", ()))}
        while name in taken:
            name = f"new-{name}"
        return name


def _as_argument(path: str) -> str:
    return STAND_IN if path == STDIN else f"./{path}" if path.startswith("-") else path


def _quoted(word: object) -> str:
    """Use double quotes where they are safe, since sh, cmd.exe and PowerShell all take those."""
    text = str(word).replace(os.sep, "/")
    if shlex.quote(text) == text:
        return text
    return shlex.quote(text) if re.search(r'["$`\\!\n“”]', text) else f'"{text}"'
