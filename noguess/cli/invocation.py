"""The user's own files and options, for a command that a message advises."""

import shlex
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

OF_TATAMI_ALONE = ("without", "max_tier", "allow")
OF_PAIRS_ALONE = ("plays", "trailing_blanks")
STAND_IN = "FILE"
"""For records that came from no file."""


@dataclass(frozen=True)
class Invocation:
    paths: Sequence[str] = ()
    options: Mapping[str, Sequence[object]] = field(default_factory=dict)
    """Those that were given and that results depend on, each with its values."""

    def command(
        self,
        words: str,
        *more: object,
        paths: Sequence[str] | None = None,
        lacks: Collection[str] = (),
    ) -> str:
        """As a shell takes it. An option in `more` takes the place of the one that was given."""
        other_game = {"tatami": OF_PAIRS_ALONE, "pairs": OF_TATAMI_ALONE}.get(words.split()[0], ())
        files = map(_as_argument, self.paths if paths is None else paths)
        given = [
            word
            for name, values in self.options.items()
            if name not in (*lacks, *other_game) and _flag(name) not in more
            for value in values
            for word in (_flag(name), value)
        ]
        return shlex.join(["noguess", *words.split(), *files, *map(str, [*given, *more])])

    def new_file(self, name: str) -> str:
        """For --out: one that isn't among the inputs."""
        taken = {Path(str(path)).name for path in (*self.paths, *self.options.get("config", ()))}
        while name in taken:
            name = f"new-{name}"
        return name


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _as_argument(path: str) -> str:
    return STAND_IN if path == "-" else f"./{path}" if path.startswith("-") else path
