"""Text for a person to read. Users' text is shown, never obeyed."""

import re

_CONTROLS = "\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_IN_A_LINE = re.compile(f"[\n{_CONTROLS}]")
_IN_LINES = re.compile(f"[{_CONTROLS}]")


def plain(text: object) -> str:
    """One line, with control characters spelt out."""
    return _IN_A_LINE.sub(_spelt_out, str(text))


def short(text: object, length: int = 60) -> str:
    shown = plain(text)
    return shown if len(shown) <= length else f"{shown[: length - 1]}…"


def short_id(name: object, length: int = 60) -> str:
    """Long ids are paths, which differ at the end."""
    shown = plain(name)
    return (
        shown
        if len(shown) <= length
        else f"{shown[: length // 5]}…{shown[length // 5 + 1 - length :]}"
    )


def plain_lines(text: str) -> str:
    """As `plain`, keeping line ends. In JSON, what it spells out still means the same."""
    return _IN_LINES.sub(_spelt_out, text)


def _spelt_out(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
