"""Titles and other lines of words among grids."""

import re
from typing import Any

_KEYS = r"id|level|(?:adds|hints)(?:[ _]?left)?|moves|solution|entries"
_SETTING = re.compile(rf"({_KEYS})\s*[:=]\s*(\S.*)", re.I)
_COUNT_IN_TITLE = re.compile(r"\b(level|adds|hints)(?:[ _]?left)?\s*[#:=]?\s*([0-9]+)\b", re.I)
_ROLE = re.compile(r"(mats|givens|solution|entries)\s*:?", re.I)
_DATE = re.compile(r"\b((19|20)\d\d-\d\d-\d\d|\d\d?/\d\d?/\d{4})\b")
_SPOILT_ROW = re.compile(r"[#%][-0-9._xX#,;\t]{5,}$|#(N/A|[A-Z/0]+[!?])")
_WORD = re.compile(r"[^\W\d_]{2}(?<![xX]{2})")


def is_comment(line: str) -> bool:
    """A comment or a code fence, but not a row spoilt by a stray # or a spreadsheet error."""
    line = line.strip()
    return line.startswith(("#", "//", "%", "```")) and not _SPOILT_ROW.match(line)


def has_words(line: str) -> bool:
    return bool(_WORD.search(line))


def is_mostly_squares(line: str) -> bool:
    """Whether a line with words is more likely a row with a slip or a note than a title."""
    line = _DATE.sub("", line).strip()
    squares = sum(mark in "0123456789._" for mark in line)
    return squares >= 5 and (not line[0].isalpha() or sum(map(str.isalpha, line)) <= 2)


def is_setting(line: str) -> bool:
    """Such as `adds left: 2`, which may stand above or below its grid."""
    return bool(_SETTING.fullmatch(line.strip()))


def is_surely_heading(line: str) -> bool:
    line = line.strip()
    is_label = line.endswith(":") and has_words(line)
    return bool(is_label or is_setting(line) or _ROLE.fullmatch(line) or _DATE.fullmatch(line))


def heading_fields(line: str) -> dict[str, Any]:
    """What a heading says of its record; `role` is what the next grid is."""
    line = line.strip()
    if match := _ROLE.fullmatch(line):
        return {"role": match[1].lower()}
    setting = _SETTING.fullmatch(line)
    if setting and not (setting[2][0].isdigit() and len(_COUNT_IN_TITLE.findall(line)) > 1):
        return {_key(setting[1]): setting[2]}
    return {_key(name): value for name, value in _COUNT_IN_TITLE.findall(line)}


def _key(name: str) -> str:
    name = re.sub(r"[ _]?left$", "", name.lower())
    return f"{name}_left" if name in ("adds", "hints") else name
