import io
import zipfile

import openpyxl
import pytest
import xlsxwriter
from reading import BOARD, nested, read, records
from samples import DEAL

from noguess import limits
from pairs_logic import Position

LINE, MATS, GIVENS = "".join(DEAL), "/".join(BOARD.mats), "/".join(BOARD.givens)


def workbook(merged=(), change=lambda sheet: None, **sheets):
    """The last sheet has the merged ranges and the change."""
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merged_cells.add(cells)
    change(sheet)
    book.save(saved)
    return saved.getvalue()


def test_each_sheet_of_a_workbook_is_a_table_or_a_grid():
    table = [["Mats", "Givens", "seed"], ["/".join(BOARD.mats), "/".join(BOARD.givens), 7.0]]
    grid = [*nested(BOARD.givens, None), [], *map(list, BOARD.mats)]
    warnings = []
    found = records(
        workbook(List=table, Level_2=grid, Deal=nested(DEAL, 0), Notes=[["To do"]]), warnings
    )
    assert [(record.id, record.level, record.puzzle, record.own) for record in found] == [
        ("file[List]:2", None, BOARD, {"seed": "7"}),
        ("file[Level 2]:1", 2, BOARD, None),
        ("file[Deal]:1", None, Position.of(DEAL), None),
    ]
    assert warnings == ["file[Notes]: skipped this sheet, which has no records"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (
            workbook(S=[["id", "rows"], ["a", float(LINE)]]),
            "file[S]:2: rows: a spreadsheet has rounded",
        ),
        (workbook(S=[[1, "=A1"]]), "the formula in S!B1 has no saved result"),
        (workbook(S=[[1]])[:-30], "damaged"),
    ],
    ids=["rounded", "formula", "cut"],
)
def test_a_workbooks_faults_are_named(content, said):
    assert said in read(content)[0]


def test_a_workbooks_limit_is_on_its_unpacked_size(monkeypatch):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * (limits.MB + 1))
    monkeypatch.setattr(limits, "WHOLE_FILE", limits.MB)
    assert "over 1 MB, the limit for an unpacked workbook" in read(packed.getvalue())[0]


def test_a_merged_value_holds_for_each_record_in_its_range():
    rows = [["My set"], ["level", "id", "mats", "givens"], [3, "a", MATS, GIVENS]]
    rows += [[None, "b", None, GIVENS], [], [None, "c", MATS, GIVENS]]
    found = records(workbook(["A1:D1", "A3:A5", "C3:C5", "B4:B5"], S=rows))
    wanted = [("a", 3, BOARD), ("b", 3, BOARD), ("c", None, BOARD)]
    assert [(record.id, record.level, record.puzzle) for record in found] == wanted


def test_mats_may_be_merged_cells_under_a_merged_title():
    rows = [["Level 2"], *nested(BOARD.givens, 0), [], ["A", None, None, *"BCD"], ["E"], ["F"]]
    merged = ["A1:F1", "A6:C6", "A7:C7", "A8:C8", "D6:D8", "E6:E8", "F6:F8"]
    (record,) = records(workbook(merged, S=rows))
    assert (record.level, record.puzzle) == (2, BOARD)


def by_xlsxwriter(*formula):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved) as book:
        sheet = book.add_worksheet("S")
        sheet.write_row(0, 0, ["id", "rows", "adds"])
        sheet.write_row(1, 0, ["a\rb", "\r\n".join(DEAL)])
        sheet.write_formula("C2", *formula)
    return saved.getvalue()


def test_a_placeholder_for_a_result_is_refused():
    assert "the formula in S!C2 has no saved result" in read(by_xlsxwriter("=1+2"))[0]


def test_a_saved_result_is_read_and_line_ends_are_decoded():
    (record,) = records(by_xlsxwriter("=1+2", None, 3))
    assert (record.id, record.puzzle) == ("a\nb", Position.of(DEAL, adds_left=3))


def test_a_result_of_zero_counts_once_a_spreadsheet_has_calculated_it():
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(by_xlsxwriter("=1-1"))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b' fullCalcOnLoad="1"', b""))
    assert read(saved.getvalue()) == [Position.of(DEAL, adds_left=0)]


@pytest.mark.parametrize(
    ("hide", "said"),
    [
        (lambda sheet: setattr(sheet, "sheet_state", "veryHidden"), "b.xlsx[S]: this sheet"),
        (lambda sheet: setattr(sheet.row_dimensions[3], "hidden", True), "b.xlsx[S]:3: this row"),
    ],
)
def test_what_is_hidden_is_read_with_a_note(noguess, save, hide, said):
    content = workbook(change=hide, S=[["id", "rows"], ["a", LINE], ["b", LINE]])
    ran = noguess("convert --strict", save(content, "b.xlsx"))
    assert (ran.status, [result["id"] for result in ran.results]) == (0, ["a", "b"])
    assert f"note: {said} is hidden" in ran.err


@pytest.mark.parametrize("mapping", [{}, {"rows": "rows"}])
@pytest.mark.parametrize(
    "notes",
    [
        [["Made in the editor"], ["Ask before any change"]],
        [["Author", "the team"], ["Version", 3], ["2026-01-31"], ["Boards", "=1+1"]],
    ],
)
def test_a_sheet_of_notes_is_skipped_with_a_warning(notes, mapping):
    warnings, content = [], workbook(Notes=notes, S=[["id", "rows"], ["a", LINE]])
    assert read(content, warnings, mapping=mapping) == [Position.of(DEAL)]
    assert warnings == ["file[Notes]: skipped this sheet, which has no records"]


def test_a_board_among_notes_is_not_skipped():
    content = workbook(Notes=[["Still to place"], ["This one", MATS, GIVENS, "is hard"]])
    assert len(read(content)) >= 1


def test_the_limit_on_cells_is_for_all_sheets_together():
    far = {f"S{number}": [{16384: 1}] * 100 for number in range(13)}
    assert read(workbook(**far)) == ["file: its sheets span over 20,000,000 cells, the limit"]
    assert "span over" in read(workbook(["A1:XFD1048576"], S=[[1]]))[0]


@pytest.mark.parametrize(
    ("rows", "merged"),
    [
        ([["level", "mats", None, "givens"], [2, MATS, None, GIVENS]], ["B1:C1", "B2:C2", "D2:E2"]),
        ([["Level", 2], *nested(BOARD.givens, 0), [], *map(list, BOARD.mats)], ["B1:F1"]),
    ],
)
def test_a_cell_that_is_only_widened_stays_one(rows, merged):
    (record,) = records(workbook(merged, S=rows))
    assert (record.level, record.puzzle) == (2, BOARD)
