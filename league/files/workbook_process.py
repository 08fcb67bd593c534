"""The program that opens a workbook: its bytes on standard input, its visible worksheets as JSON on output.

It is a process of its own because calamine allocates the whole grid between a file's outermost cells: for two
cells far apart it takes gigabytes, or aborts beyond any `except`. To start quickly, it imports no Django.
"""

import contextlib
import io
import json
import re
import sys
import zipfile
from collections import defaultdict
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 512 * 1024 * 1024
TOO_LARGE, UNREADABLE = 3, 4
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

# The first and the last cell of each, as row and column from 0.
Ranges = list[tuple[tuple[int, int], tuple[int, int]]]


def as_text(value: object) -> str:
    """Numbers as a spreadsheet shows them, without the noise of a sum of floats."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def hidden_in_xlsx(archive: zipfile.ZipFile, data: bytes) -> dict[str, list[int]]:
    """By worksheet. calamine does not report them, and nothing here reads them from the old XLS format."""
    pages = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
    if not any(re.search(rb'row [^>]*hidden="(1|true)"', page) for page in pages):
        return {}
    from openpyxl import load_workbook

    return {
        page.title: [number for number, row in page.row_dimensions.items() if row.hidden]
        for page in load_workbook(io.BytesIO(data)).worksheets
    }


def hidden_and_merged_in_ods(content: bytes, max_rows: int) -> tuple[dict[str, list[int]], dict[str, Ranges]]:
    """By worksheet. calamine reports neither for this format."""
    hidden: defaultdict[str, list[int]] = defaultdict(list)
    merged: defaultdict[str, Ranges] = defaultdict(list)
    has_either = b":visibility=" in content or b":number-rows-spanned=" in content
    for table in ElementTree.fromstring(content).iter(f"{_ODS}table") if has_either else ():
        name, top = table.get(f"{_ODS}name", ""), 0
        for row in table.iter(f"{_ODS}table-row"):
            following, left = top + int(row.get(f"{_ODS}number-rows-repeated", 1)), 0
            if row.get(f"{_ODS}visibility", "visible") != "visible":
                hidden[name] += range(top + 1, min(following + 1, max_rows))
            for cell in row:
                if height := cell.get(f"{_ODS}number-rows-spanned"):
                    merged[name].append(((top, left), (top + int(height) - 1, left)))
                left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            top = following
    return hidden, merged


def beside_the_cells(data: bytes, max_rows: int) -> tuple[dict[str, list[int]], dict[str, Ranges] | None]:
    """The hidden rows, and the merged cells unless calamine knows them."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return {}, None
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "content.xml" in archive.namelist():
            return hidden_and_merged_in_ods(archive.read("content.xml"), max_rows)
        return hidden_in_xlsx(archive, data), None


def main(max_rows: int, max_cells: int) -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS does not take this limit.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    pages = []
    try:
        data = sys.stdin.buffer.read()
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        hidden, merged_in_ods = beside_the_cells(data, max_rows)
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=merged_in_ods is None)
            last_row, last_column = sheet.end or (-1, -1)
            max_rows -= last_row + 1
            max_cells -= (last_row + 1) * (last_column + 1)
            if max_rows < 0 or max_cells < 0:
                return TOO_LARGE
            rows = sheet.to_python(skip_empty_area=False)
            ranges = sheet.merged_cell_ranges if merged_in_ods is None else merged_in_ods[about.name]
            merged = [
                (top + 1, min(end[0], last_row) + 1, left) for (top, left), end in ranges if end[0] > top
            ]
            texts = [[as_text(value) for value in row] for row in rows]
            pages.append((about.name, texts, merged, hidden.get(about.name, [])))
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in calamine is no `Exception`.
        return TOO_LARGE if "Cell limit exceeded" in str(error) else UNREADABLE
    sys.stdout.write(json.dumps(pages))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
