"""Lines of words among grids, and what they say of the puzzle that they go with."""

import re
from typing import NamedTuple

from ..model import Fields
from ..names import PUZZLE_KEYS, Names
from ..slips import key_meant_by
from ..values.cells import ROUNDED_NUMBER, shown

DATE = re.compile(r"\b(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})(?!\d)")
_LEVEL = r"level\s*+[#:=]?\s*+(\d++)"
_PHRASE = re.compile(
    rf"(?:{_LEVEL}"
    r"|(\d++|no)\s++(add|hint)s?(?:[ _]left)?(?!\s*+[:=])"
    r"|(add|hint)s(?:[ _]?left)?\s*+[:=]?\s*+(\d++)"
    r"|(\d\d?\s?[x×]\s?\d\d?))"
    r"(?!\w)[-–—\s,;:.|()]*+",
    re.I,
)
_SEVERAL_LEVELS = re.compile(rf"\b{_LEVEL}(?:[-–/]\d|.*\blevel\s*+[#:=]?\s*+(?!\1\b)\d)", re.I)
_SETTING = re.compile(r"([^\W\d][\w ]{0,40}+)[:=]\s*+(\S.*)")
_SPOILT_ROW = re.compile(r"#[-0-9._xX#,;\t]{5,}+$|#(N/A|[A-Z/0]++[!?])")
_A_ROW = re.compile(
    r"(?=[-.x*_]{0,8}[0-9])[-0-9.x*_]{9}"  # as wide as a deal
    r"|(?=[0-9._]{0,4}[._]{2})[0-9._]{6}"  # givens
    r"|(?:[+┌-╋╒-╬][-─━═]++){2}"  # the walls of a drawing
    r"|^(?:\w[ ,;\t]){3,}+\w$"  # labels of mats
    r'|\{\s*+"'  # a JSON record
    # Squares with spaces or commas between them.
    r"""|(?<![\w.])(?:["']?(?:[-0-9._]|null)["']?[ ,;\t]++){5}["']?[-0-9._](?![\w.])"""
)


class Title(NamedTuple):
    line: int
    fields: Fields
    """What it sets, under the names that it uses."""
    is_setting: bool = False
    """Such as `adds: 2`, which may stand under its grid as well as over it."""
    problem: str | None = None


def is_comment(line: str) -> bool:
    """Return whether a line is a comment or a code fence, and not a row with a stray # in it."""
    line = line.strip()
    return line.startswith(("#", "//", "```")) and not _SPOILT_ROW.match(line)


def has_row(text: str) -> bool:
    """Return whether a text has a row of a puzzle in it, and so is no title."""
    return bool(_A_ROW.search(DATE.sub(" ", text)) or ROUNDED_NUMBER.search(text))


def stated_title(number: int, line: str, names: Names) -> Title | None:
    """Return the title that a line is if it is wholly made of our phrases, or is a setting."""
    text = line.strip()
    if (fields := _phrases(text)) is not None:
        is_setting = not {"level", "size"} & fields.keys() or _SETTING.fullmatch(text)
        return Title(number, fields, bool(is_setting), _two_levels(text, names))
    if not (match := _SETTING.fullmatch(text)):
        return None
    name, value = match[1].strip(), match[2]
    key = names.key_of(name)
    if key is None and key_meant_by(name) and value.isdecimal():
        return Title(number, {name: value}, is_setting=True)  # to be refused, as in JSON
    is_figure = key in ("level", "adds_left", "hints_left", "size", "width", "height", "mat_length")
    if key is None or key in PUZZLE_KEYS or (is_figure and not re.fullmatch(r"-?\d\S*+", value)):
        return None
    return Title(number, {name: value}, is_setting=True)


def other_title(number: int, line: str, names: Names) -> Title:
    """Return any other line of words as a title, which sets a level if it starts with one."""
    text = line.strip()
    if has_row(text):
        problem = f"this line has a row of squares in it, but can't be read: {shown(text)}"
        return Title(number, {}, problem=f"{problem}. If it is a title, put # before it")
    level = re.match(rf"{_LEVEL}(?!\w)", text, re.I)
    return Title(number, {"level": level[1]} if level else {}, problem=_two_levels(text, names))


def title_of(number: int, line: str, names: Names) -> Title:
    return stated_title(number, line, names) or other_title(number, line, names)


def _phrases(text: str) -> Fields | None:
    fields: Fields = {}
    position = 0
    while position < len(text):
        if not (match := _PHRASE.match(text, position)):
            return None
        level, count, noun, noun_first, count_after, size = match.groups()
        if level or size:
            key, value = ("level", level) if level else ("size", size)
        else:
            key, value = f"{(noun or noun_first).lower()}s", count or count_after
            is_bare_setting = noun_first and "left" not in match[0].lower()
            key = key if is_bare_setting else f"{key}_left"
        if key in fields:
            return None
        fields[key] = "0" if value.lower() == "no" else value
        position = match.end()
    return fields or None


def _two_levels(text: str, names: Names) -> str | None:
    if "level" in names.reading.mapping or not _SEVERAL_LEVELS.search(text[:1000]):
        return None
    return (
        f"this title names more than one level: {shown(text)}. Leave just one, or give "
        "--columns level= to read no levels"
    )
