"""XML or HTML: records as attributes or child elements, and typed grids among help text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..model import Fields
from ..names import PUZZLE_KEYS, Around, Item, Names, RawRecord, unreadable
from ..syntax.elements import Element, Text, tree
from ..typed.assembly import Gap, Part, records_in
from ..typed.grids import Block
from ..typed.text import parts_of
from ..typed.titles import title_of
from .json_records import SETTINGS
from .sheet import sheet_parts
from .table import from_table, record_header

_OF_A_PAGE = ("p", "pre", "code", "div", "span", "section", "article", "li", "table")
"""One of these may hold a puzzle while another holds help. Other elements of one name are alike."""
_ROWS = ("row", "string")
_GRID_KEYS = (*PUZZLE_KEYS, "solution")


def from_markup(text: str, names: Names) -> Iterator[Item]:
    document = _Document(names)
    document.walk(tree(text), Around())
    found = [*document.records, *records_in(document.parts, names)]
    return iter(sorted(found, key=lambda item: item.line))


class _Document:
    """Gathers the records that elements state, and the parts of all the text between them."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.records: list[Item] = []
        self.parts: list[Part] = []
        self._found = 0
        """Records and blocks so far."""

    def walk(self, element: Element, around: Around) -> None:
        if element.name == "include" and "href" in dict(element.attributes):
            self.records.append(
                unreadable(element.line, "this includes another file, which isn't read")
            )
        if element.name == "table":
            self._table(element, around)
            return
        counts = Counter(child.name for child in element.children)
        leaves = [child for child in element.children if self._is_member(child, counts[child.name])]
        members, repeated = self._members(element, leaves)
        rows = [child for child in element.children if child.name in _ROWS]
        if rows and self._names.key_of(element.name) == "rows":  # such as <deal id="a"><row>
            leaves, members = [*leaves, *rows], members | {"rows": [row.text for row in rows]}
            members.pop(rows[0].name, None)
        raw = self._names.raw(element.line, members, around)
        if raw.meaning and raw.meaning.is_whole and not self._has_typed_grids(raw, leaves):
            raw.problem = repeated
            self.records.append(raw)
            self._found += 1
            around = Around()
        else:
            if repeated:
                self.records.append(unreadable(element.line, repeated))
            typed = {leaf.name for leaf in leaves if self._names.key_of(leaf.name) in _GRID_KEYS}
            leaves = [leaf for leaf in leaves if leaf.name not in typed]
            said = {name: value for name, value in members.items() if name not in typed}
            around = around.within(self._names.said_by(said))
            if max(counts.values(), default=0) > 1:
                around = around.without_id()
        self._content(element, {id(leaf) for leaf in leaves}, around)

    def _content(self, element: Element, used: set[int], around: Around) -> None:
        holders, empty = set(), []
        for part in element.content:
            found_before = self._found
            if isinstance(part, Text):
                self._text(part, element, around)
            elif id(part) not in used:
                self.walk(part, around)
                if self._found > found_before:
                    holders.add(part.name)
                elif part.name not in _OF_A_PAGE:
                    empty.append(part)
        for child in empty:
            if child.name in holders:
                problem = f"this <{child.name}> stands among records, but none can be read in it"
                self.records.append(unreadable(child.line, problem))

    def _has_typed_grids(self, raw: RawRecord, leaves: list[Element]) -> bool:
        """Return whether the only grid is an element such as <board>, which may hold a drawing."""
        assert raw.meaning
        grids = [name for key, name in raw.meaning.names.items() if key in PUZZLE_KEYS]
        shares_mats = raw.around is not None and "mats" in raw.around.fields
        is_an_element = len(grids) == 1 and any(leaf.name == grids[0] for leaf in leaves)
        return is_an_element and not (shares_mats or raw.meaning.has_exact_name)

    def _is_member(self, child: Element, namesakes: int) -> bool:
        """Return whether an element is a value under a name, rather than something to walk."""
        key = self._names.key_of(child.name)
        if child.children:
            return key is not None and all(
                row.name in _ROWS and not row.children for row in child.children
            )
        if child.attributes:
            is_empty_level = (
                key == "level" and not child.text.strip() and len(child.attributes) == 1
            )
            return is_empty_level and namesakes == 1  # such as <level value="7"/>, to be refused
        is_one_line = "\n" not in child.text.strip() and "/" not in child.text
        if key is None:
            is_of_page = child.name in _OF_A_PAGE or re.fullmatch("h[1-6]|[bh]r", child.name)
            return namesakes == 1 and is_one_line and not is_of_page
        return namesakes == 1 if key in PUZZLE_KEYS else is_one_line or key != "level"

    def _members(self, element: Element, leaves: list[Element]) -> tuple[Fields, str | None]:
        """Return an element's attributes and values, and the problem if it gives a key twice."""
        pairs: list[tuple[str, Any]] = [
            *element.attributes,
            *((leaf.name, _value(leaf)) for leaf in leaves),
        ]
        for child in element.children:
            if child.name in SETTINGS:
                said = [*child.attributes, *((leaf.name, _value(leaf)) for leaf in child.children)]
                pairs += [
                    (name, value)
                    for name, value in said
                    if self._names.key_of(name) not in (None, "id")
                ]
        members: Fields = {}
        repeated = None
        for name, value in pairs:
            is_height = name == "rows" and re.fullmatch(r"[0-9]{1,2}", str(value))
            if (
                members.setdefault(name, int(value) if is_height else value) != value
                and not is_height
            ):
                repeated = f"<{element.name}> gives its {name} twice"
        return members, repeated

    def _text(self, part: Text, element: Element, around: Around) -> None:
        text = "".join(part.pieces)
        if not text.strip():
            return
        is_one_line = "\n" not in text.strip() and "/" not in text
        is_for_grids = element.name == "pre" or self._names.key_of(element.name) in _GRID_KEYS
        if is_one_line and not is_for_grids:
            self._add([title_of(part.line, text, self._names)], around)
        else:
            self._add(list(parts_of(enumerate(text.split("\n"), part.line), self._names)), around)

    def _add(self, parts: list[Part], around: Around) -> None:
        for part in parts:
            if isinstance(part, Block):
                part.around = around
                self._found += 1
        self.parts += [*parts, Gap()]

    def _table(self, element: Element, around: Around) -> None:
        rows = [
            (row.line, [cell.whole_text.strip() for cell in row.children])
            for part in (element, *element.children)
            for row in part.children
            if row.name == "tr"
        ]
        if header := record_header(self._names, rows):
            self.records += from_table(header, iter(rows), self._names)
            self._found += 1
        else:
            self._add(list(sheet_parts(iter(rows), self._names)), around)


def _value(leaf: Element) -> Any:
    """Return an element's text, without the line breaks and the indentation around its rows."""
    if leaf.children:
        return [row.text for row in leaf.children]
    if not leaf.text.strip() and leaf.attributes:
        return dict(leaf.attributes)
    if "\n" in leaf.text:
        return "\n".join(filter(None, map(str.strip, leaf.text.split("\n"))))
    return leaf.text
