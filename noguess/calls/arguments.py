"""The forms that a call's own arguments take: as they are typed in a flag, or as Python values."""

import os
from collections.abc import Mapping, Sequence
from enum import EnumType
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec
from msgspec import Meta

from ..configuration.bands import Band
from ..errors import UserError, errors_name

FilePath = Annotated[str, "or a Path"]
Levels = str | int | Sequence[int]
"""Such as "1-40", 5 or range(1, 41)."""
Between = str | int | tuple[float, float]
"""Such as "10-20", (10, 20) or the name of a band."""
Names = str | Sequence[str]
Declared = int | str | Sequence[str] | Mapping[str, str]
"""Such as "mats=Layout" or {"mats": "Layout"}."""
Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Tier = Annotated[int, Meta(ge=1, le=3)]
AnyBand = TypeVar("AnyBand", bound=Band)


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def checked(name: str, value: Any, kind: Any) -> Any:
    """Return an argument as the type that it is annotated with, or raise a UserError."""
    try:
        return msgspec.convert(msgspec.to_builtins(value, enc_hook=plain_value), kind, strict=False)
    except (msgspec.ValidationError, TypeError) as error:
        enums = [one for one in get_args(kind) or [kind] if isinstance(one, EnumType)]
        cause = str(error).replace("`", "").replace(" | null", "")
        if enums:
            cause = f"Expected one of {', '.join(enums[0])}"
        raise UserError(f"{flag(name)}: {value!r:.60} won't do. {cause}") from None


def plain_value(value: Any) -> Any:
    """Return a path, a range, or numpy's array or number, as what JSON can hold."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, range):
        return list(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} can't be read")


def user_path(path: str | os.PathLike[str]) -> Path:
    """Expand a leading ~, which Windows' shells leave to the program."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for a name like ~$a)


def as_flag_values(value: Declared | None) -> list[str]:
    """Return an argument as the values of a flag that may be repeated."""
    if isinstance(value, Mapping):
        return [f"{key}={name}" for key, name in value.items()]
    return [str(value)] if isinstance(value, str | int) else list(value or ())


def levels_as_typed(levels: Levels) -> str:
    return str(levels) if isinstance(levels, str | int) else ",".join(map(str, levels))


def band_option(option: str, kind: type[AnyBand], value: Between | None) -> AnyBand | None:
    with errors_name(option):
        text = str(Band(value) if isinstance(value, tuple) else value)
        return None if value is None else kind.read(text)
