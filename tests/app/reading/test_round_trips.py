"""The same records, written by other programs' libraries in varied ways, read back the same."""

import csv
import io
import json
from xml.etree import ElementTree

import openpyxl
from hypothesis import given
from hypothesis import strategies as st
from reading import records
from samples import boards

import pairs_logic as pairs

names = st.text(st.sampled_from("ab7é×盤😀 ,;:\"'<>&#/\\[]{}"), max_size=6).map("n{}z".format)
deals = st.integers(0, 99).map(pairs.deal)
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])


@st.composite
def tables(draw):
    """Rows whose keys come in one order, and the id, level and puzzle of each."""
    puzzles = draw(
        st.lists(boards(), min_size=1, max_size=3) | st.lists(deals, min_size=1, max_size=3)
    )
    wanted = [
        (f"{draw(names)}{index}", draw(st.integers(1, 30)), puzzle)
        for index, puzzle in enumerate(puzzles)
    ]
    grids = ["rows"] if isinstance(puzzles[0], pairs.Position) else ["mats", "givens"]
    keys = draw(st.permutations(["id", "level", *grids]))
    rows = [
        {"id": name, "level": level} | {key: "/".join(getattr(puzzle, key)) for key in grids}
        for name, level, puzzle in wanted
    ]
    return [{key: row[key] for key in keys} for row in rows], wanted


def read_back(content):
    warnings = []
    found = records(content, warnings)
    assert warnings == []
    return [(record.id, record.level, record.puzzle or record.problem) for record in found]


def with_spaces_for_blanks(rows):
    return [
        row | {key: row[key].replace(".", " ") for key in row if key == "givens"} for row in rows
    ]


@given(tables(), st.data(), encodings, st.booleans())
def test_json(table, data, encoding, as_lists):
    rows, wanted = table
    for row in rows if as_lists else ():
        row |= {key: row[key].split("/") for key in row if key not in ("id", "level")}
    commas = st.sampled_from([",", ", ", ",\n", "\n,", "\r\n,\r\n"])
    style = {
        "indent": data.draw(st.sampled_from([None, 0, 2, "\t"])),
        "separators": (data.draw(commas), data.draw(st.sampled_from([":", ": ", " : "]))),
        "ensure_ascii": data.draw(st.booleans()),
    }
    lines = [json.dumps(row, ensure_ascii=style["ensure_ascii"]) for row in rows]
    listed, gaps = data.draw(commas).join(lines), st.sampled_from(["", "\n"])
    array = f"[{data.draw(gaps)}{listed}{data.draw(gaps)}]"
    texts = [json.dumps(rows, **style), json.dumps({"version": 1, "records": rows}, **style)]
    texts += ["\n".join(json.dumps(row, **style) for row in rows), "\n".join(lines)]
    for text in (*texts, array, f'{{"records":{array}}}'):
        assert read_back(text.encode(encoding)) == wanted, text


@given(tables(), st.data(), st.sampled_from(["utf-8", "utf-16", "us-ascii", "koi8-r", "cp1252"]))
def test_xml(table, data, encoding):
    rows, wanted = table
    space = data.draw(st.sampled_from(["", "{urn:game}"]))
    root = ElementTree.Element(f"{space}set")
    for row in data.draw(st.sampled_from([rows, with_spaces_for_blanks(rows)])):
        element = ElementTree.SubElement(root, f"{space}item")
        element.append(ElementTree.Comment(" <level>99</level> "))
        for key, value in row.items():
            if data.draw(st.booleans()):
                element.set(space + key, str(value))
            else:
                ElementTree.SubElement(element, space + key).text = str(value)
    if data.draw(st.booleans()):
        ElementTree.indent(root)
    text = ElementTree.tostring(root, encoding, short_empty_elements=data.draw(st.booleans()))
    assert read_back(text) == wanted, text


@given(
    tables(),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    st.sampled_from(["\n", "\r\n"]),
    encodings,
)
def test_csv(table, delimiter, quoting, ending, encoding):
    (rows, wanted), text = table, io.StringIO()
    writer = csv.DictWriter(
        text, rows[0], delimiter=delimiter, quoting=quoting, lineterminator=ending
    )
    writer.writeheader()
    writer.writerows(with_spaces_for_blanks(rows) if quoting == csv.QUOTE_ALL else rows)
    assert read_back(text.getvalue().encode(encoding)) == wanted, text.getvalue()


@given(tables(), st.integers(1, 3), st.integers(1, 3), st.booleans())
def test_workbook(table, top, left, has_spaces):
    (rows, wanted), book, saved = table, openpyxl.Workbook(), io.BytesIO()
    rows = with_spaces_for_blanks(rows) if has_spaces else rows
    for line, values in enumerate([rows[0].keys(), *map(dict.values, rows)], top):
        for column, value in enumerate(values, left):
            book.active.cell(line, column, value)
    book.save(saved)
    assert read_back(saved.getvalue()) == wanted
