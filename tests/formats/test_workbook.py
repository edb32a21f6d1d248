import openpyxl
import pytest

from ciyi import CiyiError
from ciyi.formats.number_formats import shown_number
from ciyi.formats.sources import read_dataset, read_instances

HEADER = ["word", "sense", "gloss", "examples"]


@pytest.fixture
def book():
    return openpyxl.Workbook()


@pytest.fixture
def saved(book, tmp_path):
    def saved(*rows):
        for row in rows:
            book.active.append(row)
        book.save(tmp_path / "a.xlsx")
        return tmp_path / "a.xlsx"

    return saved


def test_a_merged_cell_counts_for_each_of_its_rows(book, saved):
    saved(["词表"], HEADER, ["花", "a", "花朵", "买花"], [None, None, None, "种花"])
    for cells in ("A1:D1", "A3:A5", "B3:B4", "C3:C4"):
        book.active.merge_cells(cells)
    book.active["B5"], book.active["C5"] = "b", "用掉"
    assert [(s.word, s.sense, s.gloss) for s in read_dataset([saved()]).senses] == [
        ("花", "a", "花朵"),
        ("花", "a", "花朵"),
        ("花", "b", "用掉"),
    ]


def test_a_formula_with_no_result_and_an_error_value_are_named_by_their_cells(saved):
    path = saved(["text", "sense", "note"], ['="买"&"【花】"'], ["【花】钱", "#N/A", "#REF!"])
    with pytest.raises(CiyiError, match=r"cell A2 is a formula.*\n.*cell B3 shows the error #N/A"):
        read_dataset([path])


def test_a_sheet_that_goes_on_without_a_header_is_never_skipped(book, saved):
    book.create_sheet("更多").append(["打", "hit", "敲击"])
    with pytest.raises(CiyiError, match=r"sheet 更多: .* no header row"):
        read_dataset([saved(HEADER, ["花", "a", "花朵"])])


def test_formatted_numbers_are_read_as_the_sheet_shows_them(book, saved):
    saved(["id", "text", "score"], [7, "买【花】", 0.25])
    book.active["A2"].number_format, book.active["C2"].number_format = "0000", "0%"
    table, (instance,) = read_instances(saved())
    assert (instance.id, table.rows[0].cells[2]) == ("0007", "25%")


@pytest.mark.parametrize(
    ("number", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (2.0, "General", "2"),
        (0.005, "0.00%", "0.50%"),
        (2.5, "0", "3"),
        (-1234.5, "#,##0.00", "-1,234.50"),
        (12, '"No."000', "No.012"),
        (9.9, "[$¥-804]#,##0.00_);[Red](0)", "¥9.90"),
        (0.75, "# ?/?", "0.75"),
        (1234.5, "0.00E+00", "1234.5"),
        (7, "@", "7"),
    ],
)
def test_number_formats(number, number_format, shown):
    assert shown_number(number, number_format) == shown
