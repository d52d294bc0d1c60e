"""Titles and other lines of words among grids."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..fields.cells import DATE
from ..fields.leftovers import set_aside
from ..fields.names import GRID_KEYS, PUZZLE_KEYS, Rank, fits, key_of
from ..model import Fields, Item

_SETTING = re.compile(r"([^\W\d][\w ]{0,20}+)[:=]\s*+(?![\[({]$)(\S.*)")
_COUNTED = r"(adds?|hints?)(?:[ _]?left)?\b(?! (?:used|spent))"
_NUMBER_AFTER = r"\s*+[#:=]?\s*+([0-9]++)\b"
_LEVEL = re.compile(rf"\blevel{_NUMBER_AFTER}", re.I)
_WORD_FIRST = re.compile(rf"\b(adds|hints)(?:[ _]?left)?{_NUMBER_AFTER}", re.I)
_NUMBER_FIRST = re.compile(rf"\b([0-9]++)\s++{_COUNTED}(?!\s*+[#:=]\s*+[0-9])", re.I)
_ENDS_WITH_WORD = re.compile(rf"{_COUNTED}(?!{_NUMBER_AFTER})", re.I)
_SIZE = re.compile(
    r"(?<![\w.-])(?!1\b|1[xX×])[0-9]{1,2}(?: ?[xX×] ?| by )(?!1\b)[0-9]{1,2}(?![\w-])"
)
_SPOILT_ROW = re.compile(r"[#%][-0-9._xX#,;\t]{5,}+$|#(N/A|[A-Z/0]++[!?])")
_WORD = re.compile(r"[^\W\d_]{2}(?<![xX]{2})")


class Heading(NamedTuple):
    line: int
    text: str

    @property
    def fields(self) -> Fields:
        """What it says of its record."""
        if setting := setting_in(self.text):
            return dict([setting])
        return {} if role_in(self.text) else _in_title(self.text)

    @property
    def size(self) -> str | None:
        """The one size that a title names, such as 8x8."""
        sizes = _SIZE.findall(self.text)
        return sizes[0] if len(sizes) == 1 and not is_setting(self.text) else None

    def leftovers(self) -> Iterator[Item]:
        return iter(()) if is_setting(self.text) else set_aside(self.line, self.text)


def level_in_title(text: str) -> Fields:
    """If that is all that it says."""
    return {"level": match[1]} if (match := _LEVEL.fullmatch(text.strip())) else {}


def is_comment(line: str) -> bool:
    """A comment or a code fence, but not a row spoilt by a stray # or a spreadsheet error."""
    line = line.strip()
    return line.startswith(("#", "//", "%", "```")) and not _SPOILT_ROW.match(line)


def has_words(line: str) -> bool:
    return bool(_WORD.search(line))


def is_mostly_squares(line: str) -> bool:
    """Whether a line with words is more likely a row with a slip or a note than a title."""
    line = DATE.sub("", line).strip()
    squares, letters = sum(mark in "0123456789._" for mark in line), sum(map(str.isalpha, line))
    return squares >= 5 and (letters <= 2 or (not line[0].isalpha() and letters <= squares))


def setting_in(line: str) -> tuple[str, str] | None:
    """Such as `adds left: 2`, which may stand above or below its grid."""
    match = _SETTING.fullmatch(line.strip())
    if not match or not (key := key_of(match[1])) or key in PUZZLE_KEYS:
        return None
    if match[2][0].isdigit() and key != "id" and _in_title(line).keys() - {key}:
        return None
    is_ours = key in ("id", "level", "solution", "entries") and key_of(match[1], Rank.EXACT)
    is_of_pairs = key in ("adds_left", "hints_left", "moves")
    if not (is_ours or is_of_pairs or fits(key, match[2])):
        return None
    return (key if is_ours or key != "id" else "name"), match[2]


def is_setting(line: str) -> bool:
    return setting_in(line) is not None


def role_in(line: str) -> str | None:
    """What the next grid is, by a label such as `Mats:`. `Puzzle` could head either."""
    label = line.strip().removesuffix(":").strip("[] ")
    key = key_of(label, Rank.SYNONYM) if label.isalpha() else None
    is_sure = key == "mats" or key_of(label, Rank.EXACT)
    return key if key in GRID_KEYS and key != "rows" and is_sure else None


def is_surely_heading(line: str) -> bool:
    line = line.strip()
    is_label = line.endswith(":") and has_words(line)
    return bool(is_label or is_setting(line) or role_in(line) or DATE.fullmatch(line))


def _in_title(line: str) -> Fields:
    """`Level 3, adds 2, hints 0`, or `Level 3: 2 adds, no hint`."""
    fields = {"level": levels[-1]} if (levels := _LEVEL.findall(line)) else {}
    rest = re.sub(r"\bno(?= +(add|hint))", "0", _LEVEL.sub(";", line), flags=re.I)
    if _ENDS_WITH_WORD.search(rest):
        counts = [(word, count) for count, word in _NUMBER_FIRST.findall(rest)]
        rest = _NUMBER_FIRST.sub(";", rest)
    else:
        counts = []
    counts += _WORD_FIRST.findall(rest)
    return fields | {f"{word.lower().rstrip('s')}s_left": count for word, count in counts}
