"""A setting is a field of a data class, declared once with its default, comment and range.

The class checks itself by that, and the config reads and prints it by that.
"""

from dataclasses import field, fields
from enum import StrEnum
from typing import Any

from .arguments import Range, Requirements, is_like_number


def setting(default: Any, comment: str = "", allowed: Range | None = None) -> Any:
    """`dataclasses.MISSING` stands for no default."""
    metadata = {"comment": comment, "allowed": allowed}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=metadata)
    return field(default=default, metadata=metadata)


def comments_of(settings: Any) -> dict[str, str]:
    """By name, for the fields that have one."""
    return {
        declared.name: comment
        for declared in fields(settings)
        if (comment := declared.metadata.get("comment"))
    }


def check_settings(settings: Any, require: Requirements) -> None:
    """For `__post_init__`. A whole number becomes an int, and a choice its enum."""
    for declared in fields(settings):
        name, value = declared.name, getattr(settings, declared.name)
        if value is None and declared.default is None:
            continue
        if declared.type is bool:
            if not (is_like_number(value) and value in (0, 1)):
                raise require.refusal(name, "True or False", value)
        elif isinstance(declared.default, StrEnum):
            choices = type(declared.default)
            if not (isinstance(value, str) and value in list(choices)):
                raise require.refusal(name, f"one of {', '.join(choices)}", value)
            object.__setattr__(settings, name, choices(value))
        elif allowed := declared.metadata.get("allowed"):
            if declared.type in (int, int | None):
                whole = require.count(name, value, allowed.least, allowed.most)
                object.__setattr__(settings, name, whole)
            else:
                for number in [value] if declared.type in (float, float | None) else value:
                    require.number(name, number, allowed)
