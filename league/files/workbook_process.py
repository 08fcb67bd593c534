"""The program that opens a workbook: its bytes on standard input, its visible worksheets as JSON on output.

It is a process of its own because calamine allocates the whole grid between a file's outermost cells: for two
cells far apart it takes gigabytes, or aborts beyond any `except`. To start quickly, it imports no Django.
"""

import contextlib
import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 512 * 1024 * 1024
TOO_LARGE, UNREADABLE = 3, 4


def as_text(value: object) -> str:
    """Numbers as a spreadsheet shows them, without the noise of a sum of floats."""
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def main(max_rows: int, max_cells: int) -> int:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # macOS does not take this limit.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    pages = []
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in workbook.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = workbook.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (-1, -1)
            max_rows -= last_row + 1
            max_cells -= (last_row + 1) * (last_column + 1)
            if max_rows < 0 or max_cells < 0:
                return TOO_LARGE
            rows = sheet.to_python(skip_empty_area=False)
            pages.append((about.name, [[as_text(value) for value in row] for row in rows]))
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # A panic in calamine is no `Exception`.
        return TOO_LARGE if "Cell limit exceeded" in str(error) else UNREADABLE
    sys.stdout.write(json.dumps(pages))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
