"""Titles and other lines of words among grids."""

import re
from typing import Any

_SETTING = re.compile(
    r"(id|level|adds[ _]?left|hints[ _]?left|adds|hints|moves|solution|entries)\s*[:=]\s*(\S.*)",
    re.I,
)
_LEVEL = re.compile(r"\blevel\s*#?\s*([0-9]+)\b", re.I)
_ROLE = re.compile(r"(mats|givens|solution|entries)\s*:?", re.I)
_DATE = re.compile(r"(19|20)\d\d-\d\d-\d\d|\d\d?/\d\d?/\d{4}")
_SPOILT_ROW = re.compile(r"[#%][-0-9._xX#,;\t]{5,}$|#(N/A|[A-Z/0]+[!?])")
_WORD = re.compile(r"[^\W\d_xX]{2}|[^\W\d_]{2}(?<![xX]{2})")


def is_comment(line: str) -> bool:
    """A comment or a code fence, but not a row spoilt by a stray # or a spreadsheet error."""
    line = line.strip()
    return line.startswith(("#", "//", "%", "```")) and not _SPOILT_ROW.match(line)


def has_words(line: str) -> bool:
    return bool(_WORD.search(line))


def is_surely_heading(line: str) -> bool:
    line = line.strip()
    return bool(
        _SETTING.fullmatch(line)
        or _ROLE.fullmatch(line)
        or _DATE.fullmatch(line)
        or (line.endswith(":") and has_words(line))
    )


def heading_fields(line: str) -> dict[str, Any]:
    """What a heading says of the record below it; `role` is what the next grid is."""
    line = line.strip()
    if match := _SETTING.fullmatch(line):
        key = match[1].lower()
        return {
            f"{key[:4] if key[0] == 'a' else key[:5]}_left" if key[0] in "ah" else key: match[2]
        }
    if match := _ROLE.fullmatch(line):
        return {"role": match[1].lower()}
    return {"level": match[1]} if (match := _LEVEL.search(line)) else {}
