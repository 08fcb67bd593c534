import io

import pytest
import xlsxwriter

from league.files.limits import MAX_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES
from league.files.numbers import read_total
from league.files.rows import Row, read_pages
from tests.files.helpers import ods, problems_of, xlsx, zipped

TABLE = [["Name", "Punkte"], ["Jürgen Weiß", "30½"], ["Öller, Käthi", "27"]]
TOO_LARGE = "The table is too large"


def cells(data):
    return [row.cells for row in read_pages(data)[0].rows]


def only_problem(data):
    [problem] = problems_of(read_pages, data)
    return problem


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_read_pages_any_way_of_saving_text(encoding, separator, line_end):
    lines = [separator.join(f'"{cell}"' if separator in cell else cell for cell in row) for row in TABLE]

    assert cells(line_end.join(lines).encode(encoding)) == TABLE


@pytest.mark.parametrize("save", [ods, lambda rows: xlsx(Liste=rows)])
def test_read_pages_workbook_numbers_as_shown(save):
    assert cells(save([["Käthi", 30.5, 27, 0.1 + 0.2]])) == [["Käthi", "30.5", "27", "0.3"]]


def test_read_pages_keeps_row_numbers_and_tidies_cells():
    text = 'sep=;\n\n Ju\u0308rgen\u00a0 Weiß ; "a\nb"\n;;\n\u200bResi;\'=1+1\n'

    assert read_pages(text.encode())[0].rows == [Row(3, ["Jürgen Weiß", "a b"]), Row(5, ["Resi", "=1+1"])]


def test_read_pages_hidden_and_empty_worksheets_left_out():
    data = xlsx(Eins=[["a"]], Leer=[], Alt=[["b"]], Zwei=[[], ["", "c"]], hidden=["Alt"])

    assert [(page.name, page.rows) for page in read_pages(data)] == [
        ("Eins", [Row(1, ["a"])]),
        ("Zwei", [Row(2, ["", "c"])]),
    ]


@pytest.mark.parametrize(
    ("make", "start"),
    [
        (lambda: b"", "The file is empty"),
        (lambda: b";;\n \n", "The file is empty"),
        (lambda: b'Name,Notiz\nAnna,"zahlt bar\nBert,\n', "Row 2: A quotation mark opens"),
        (lambda: b"Name\n" + b"x" * 200_000, "Row 2: An entry is far too long"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9 + b"\0", "This is neither text nor a workbook"),
        (lambda: xlsx(Liste=TABLE)[:900], "This is no workbook"),
        (lambda: zipped({"word/document.xml": "<a/>"}), "This is no workbook"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "This is no workbook"),
        (lambda: b"a" * (MAX_BYTES + 1), "The file is larger than 5 MB"),
        (lambda: zipped({"content.xml": bytes(MAX_UNPACKED_BYTES + 1)}), "Unpacked, the workbook is larger"),
        (lambda: b"a\n" * (MAX_ROWS + 1), TOO_LARGE),
    ],
)
def test_read_pages_refuses_with_the_cause(make, start):
    assert only_problem(make()).startswith(start)


@pytest.mark.parametrize("corner", [(1_048_575, 16_383), (MAX_ROWS, 0), (500, 16_383), (5000, 16_383)])
def test_read_pages_sparse_huge_grid(corner):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as workbook:
        worksheet = workbook.add_worksheet()
        worksheet.write(0, 0, "Name")
        worksheet.write(*corner, "x")

    assert only_problem(data.getvalue()).startswith(TOO_LARGE)


def test_read_pages_ods_that_repeats_a_row_without_end():
    tail = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
        'office:value="1" table:number-columns-repeated="90"/></table:table-row>'
    )

    assert only_problem(ods(TABLE, tail=tail)).startswith(TOO_LARGE)


@pytest.mark.parametrize(
    "text",
    ["2348,5", "2348.50", "2.348,5", "2,348.5", "2'348.5", "2 348,5", "2348½", "2.348 ½", "2.3485E+03"],
)
def test_read_total_any_spelling(text):
    assert read_total(text) == 4697


@pytest.mark.parametrize(
    ("text", "halves"), [("2.500", 5000), ("2348,3", None), ("2.34.8", None), ("x", None)]
)
def test_read_total_thousands_and_nonsense(text, halves):
    assert read_total(text) == halves
